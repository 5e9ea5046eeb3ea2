"""What leaves the home screen for a while: a table, a lesson or a replay."""

from asyncio import CancelledError
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from client.home.navigator import Navigator
from client.launch import show
from client.term.stdio import say

if TYPE_CHECKING:
    from client.home.table_setup import TableSetup
    from client.hosting.online import Network
    from client.model import Session
    from client.options import PlayerOptions, TableOptions
    from client.session.start import Opening
    from net.reach.invites import Invite
    from rules.core.game import Game

# How long a host stays after the end, for a guest who has yet to hear of it.
LINGER_SECONDS = 2


def play(navigator: Navigator, table_setup: "TableSetup") -> None:
    from client.session import start

    plan = _plan(table_setup, table_setup.held, table_setup.seats - table_setup.held)
    _go(navigator, partial(start.play, plan))


def host(
    navigator: Navigator, table_setup: "TableSetup", bots: int, clock: int, network: "Network"
) -> None:
    from client.session import start

    plan = replace(_plan(table_setup, 1, bots), clock=clock)
    _go(navigator, partial(start.host, plan, network=network))


def resume(navigator: Navigator, save: Path) -> None:
    from client.session import start

    _go(navigator, partial(start.resume, save))


def join(navigator: Navigator, invite: "Invite", watch: bool) -> None:
    from client.session import start

    _go(navigator, partial(start.join, invite, watching=watch), navigator.text("connecting"))


def rejoin(navigator: Navigator, record: Path) -> None:
    from client.session import start

    _go(navigator, partial(start.rejoin, record), navigator.text("connecting"))


def learn(navigator: Navigator, game: "Game[Any, Any]") -> None:
    from client.launch import teach

    async def errand() -> str:
        finished = await teach(game, navigator.name, navigator.lang, navigator.plain)
        return navigator.text("bye.learnt") if finished else ""

    navigator.errand = errand


def replay(navigator: Navigator, record: Path) -> None:
    from client.launch import show_replay

    async def errand() -> str:
        await show_replay(record, navigator.lang, navigator.plain)
        return ""

    navigator.errand = errand


def _plan(table_setup: "TableSetup", held: int, bots: int) -> "TableOptions":
    from client.options import TableOptions

    levels = [table_setup.level] * bots
    return TableOptions(
        table_setup.game.info.id,
        table_setup.seats,
        table_setup.given,
        table_setup.components(),
        levels,
        held,
    )


def _go(
    navigator: Navigator, open_table: "Callable[[PlayerOptions], Opening]", meanwhile: str = ""
) -> None:
    from client.options import PlayerOptions

    async def errand() -> str:
        say(meanwhile)
        async with open_table(PlayerOptions(lang=navigator.lang)) as session:
            try:
                await show(session, navigator.lang, navigator.plain)
            except CancelledError:  # Ctrl-C in line mode, which leaves the home screen too
                say(_farewell(navigator, session))
                raise
            if session.host and session.snapshot.phase == "over":
                await session.host.linger(LINGER_SECONDS)
            return _farewell(navigator, session)

    navigator.errand = errand


def _farewell(navigator: Navigator, session: "Session") -> str:
    farewell = session.farewell()
    return navigator.text(farewell.key) if farewell else ""
