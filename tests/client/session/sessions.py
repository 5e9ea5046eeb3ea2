"""Opens hosts and guests in one process, over loopback."""

from client.hosting.online import Network
from client.options import PlayerOptions, TableOptions
from client.session import start
from net.reach.invite_parser import parse_invite
from tests.client.guest.tables import until

LOOPBACK = Network("127.0.0.1", 0, announce=False)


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
