"""Opens hosts and guests in one process, over loopback."""

import asyncio
from functools import wraps

from client.hosting.online import Network
from client.options import PlayerOptions, TableOptions
from client.session import start
from net.reach.invite_parser import parse_invite
from tests.programs import PATIENCE

LOOPBACK = Network("127.0.0.1", 0, announce=False)


def in_a_loop(test):
    @wraps(test)
    def run(*arguments, **named):
        asyncio.run(asyncio.wait_for(test(*arguments, **named), PATIENCE))

    return run


async def until(condition):
    while not condition():
        await asyncio.sleep(0.005)


def offered(session):
    return [command.id for command in session.commands()]


async def ready(*sessions):
    for session in sessions:
        await until(lambda: "ready" in offered(session))  # noqa: B023
        session.run("ready")
    await until(lambda: not any(session.snapshot.unready for session in sessions))


def hosting(game, seats, bot=None, **plan):
    return start.host(
        TableOptions(game, seats, **plan), PlayerOptions("Host", bot=bot, pace=0), LOOPBACK
    )


def joining(host, name="Guest", bot=None, **more):
    return start.join(
        parse_invite(host.snapshot.invite), PlayerOptions(name, bot=bot, pace=0, **more)
    )
