"""What leaves the home screen for a while: a table, a lesson or a replay."""

from asyncio import CancelledError
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from client.home.navigator import Navigator
from client.launch import run_table
from client.term.stdio import say

if TYPE_CHECKING:
    from client.home.table_setup import TableSetup
    from client.hosting.online import Network
    from client.model import Phrase
    from client.options import PlayerOptions
    from client.session.start import Opening
    from net.reach.invites import Invite
    from rules.core.game import Game


def play(navigator: Navigator, table_setup: "TableSetup") -> None:
    from client.session import start

    held = table_setup.at_keyboard
    plan = table_setup.table_options(held, table_setup.seats - held)
    _open_table(navigator, partial(start.play, plan), companions=table_setup.companions)


def host(
    navigator: Navigator, table_setup: "TableSetup", bots: int, clock: int, network: "Network"
) -> None:
    from client.session import start

    companions = table_setup.companions
    plan = replace(table_setup.table_options(1 + len(companions), bots), clock=clock)
    _open_table(navigator, partial(start.host, plan, network=network), companions=companions)


def resume(navigator: Navigator, save: Path) -> None:
    from client.session import start

    _open_table(navigator, partial(start.resume, save))


def join(
    navigator: Navigator, invite: "Invite", watch: bool, companions: tuple[str, ...] = ()
) -> None:
    from client.session import start

    _open_table(
        navigator,
        partial(start.join, invite, watching=watch),
        navigator.text("connecting"),
        companions,
    )


def rejoin(navigator: Navigator, record: Path) -> None:
    from client.session import start

    _open_table(navigator, partial(start.rejoin, record), navigator.text("connecting"))


def learn(navigator: Navigator, game: "Game[Any, Any]") -> None:
    from client.launch import teach

    async def action() -> str:
        finished = await teach(game, navigator.name, navigator.lang, navigator.plain)
        return navigator.text("bye.learnt") if finished else ""

    navigator.action = action


def replay(navigator: Navigator, record: Path) -> None:
    from client.launch import show_replay

    async def action() -> str:
        await show_replay(record, navigator.lang, navigator.plain)
        return ""

    navigator.action = action


def _open_table(
    navigator: Navigator,
    open_table: "Callable[[PlayerOptions], Opening]",
    notice: str = "",
    companions: tuple[str, ...] = (),
) -> None:
    from client.options import PlayerOptions

    async def action() -> str:
        say(notice)
        farewells: list[Phrase] = []
        opening = open_table(PlayerOptions(lang=navigator.lang, companions=companions))
        try:
            await run_table(opening, navigator.lang, navigator.plain, on_farewell=farewells.append)
        except CancelledError:  # Ctrl-C in line mode, or a signal: the home screen is left too
            say(_worded(navigator, farewells))
            raise
        return _worded(navigator, farewells)

    navigator.action = action


def _worded(navigator: Navigator, farewells: "list[Phrase]") -> str:
    """The home screen has its own wording for most, which names a menu and not a command."""
    for key, fields in ((farewell.key, farewell.fields) for farewell in farewells):
        own = f"home.{key}"
        return navigator.texts.text(own if navigator.texts.has(own) else key, **fields)
    return ""
