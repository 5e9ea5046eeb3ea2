"""Hosts and guests in this process, on loopback."""

import asyncio
from dataclasses import replace
from functools import wraps

import pytest

from client.hosting.online import Network
from client.i18n.messages import client_texts, explain
from client.options import PlayerOptions, TableOptions
from client.session import start
from net.problem import Problem
from net.reach.invite_parser import parse_invite
from tests.programs import PATIENCE


def in_a_loop(test):
    @wraps(test)
    def run(*arguments, **named):
        asyncio.run(asyncio.wait_for(test(*arguments, **named), PATIENCE))

    return run


async def until(condition):
    while not condition():
        await asyncio.sleep(0.005)


def loopback(port=0, **network):
    return Network("127.0.0.1", port, announce=False, **network)


def hosting(game="arena", seats=2, name="Host", bot=None, save=None, pace=0, **network):
    person = PlayerOptions(name, bot=bot, pace=pace)
    return start.host(TableOptions(game, seats, save=save), person, loopback(**network))


def joining(invite, name="Guest", bot=None, pace=0, record=None, watching=False, **changes):
    person = PlayerOptions(name, bot=bot, pace=pace, record=record)
    return start.join(replace(parse_invite(invite), **changes), person, watching)


async def refusal(opening):
    """What the player is told, in English."""
    with pytest.raises(Problem) as raised:
        async with opening:
            pass
    return explain(raised.value, "en")


def reach(lines):
    return " ".join(client_texts("en").text(key, **fields) for key, fields in lines)


def routes(host):
    return {peer.name: peer.route for peer in host.host.table.peers if not peer.local}


def is_in(guest):
    return guest.seat.live and guest.link.away is None


async def playing(*sessions):
    await until(lambda: all(each.snapshot.phase == "playing" for each in sessions))


async def verdicts(*sessions):
    await until(lambda: all(each.verdicts for each in sessions))
    return {verdict for each in sessions for verdict in each.verdicts.values()}
