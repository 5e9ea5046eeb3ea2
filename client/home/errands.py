"""What leaves the home screen for a while: a table, a lesson or a replay."""

from asyncio import CancelledError
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from client.home.hall import Hall
from client.lines import say
from client.screens import show

if TYPE_CHECKING:
    from client.home.wishes import Wishes
    from client.plan import Person, Plan
    from client.reach import Network
    from client.sitting import Sitting
    from client.start import Opening
    from net.invite import Invite
    from rules.core.game import Game

# How long a host stays after the end, for a guest who has yet to hear of it.
LINGER_SECONDS = 2


def play(hall: Hall, wishes: "Wishes") -> None:
    from client import start

    plan = _plan(wishes, wishes.held, wishes.seats - wishes.held)
    _go(hall, partial(start.play, plan))


def host(hall: Hall, wishes: "Wishes", bots: int, clock: int, network: "Network") -> None:
    from client import start

    plan = replace(_plan(wishes, 1, bots), clock=clock)
    _go(hall, partial(start.host, plan, network=network))


def resume(hall: Hall, save: Path) -> None:
    from client import start

    _go(hall, partial(start.resume, save))


def join(hall: Hall, invite: "Invite", watch: bool) -> None:
    from client import start

    _go(hall, partial(start.join, invite, watching=watch), hall.text("connecting"))


def rejoin(hall: Hall, record: Path) -> None:
    from client import start

    _go(hall, partial(start.rejoin, record), hall.text("connecting"))


def learn(hall: Hall, game: "Game[Any, Any]") -> None:
    from client.lesson import teach

    async def errand() -> str:
        finished = await teach(game, hall.name, hall.lang, hall.plain)
        return hall.text("bye.learnt") if finished else ""

    hall.errand = errand


def replay(hall: Hall, record: Path) -> None:
    from client.replay_show import show_replay

    async def errand() -> str:
        await show_replay(record, hall.lang, hall.plain)
        return ""

    hall.errand = errand


def _plan(wishes: "Wishes", held: int, bots: int) -> "Plan":
    from client.plan import Plan

    levels = [wishes.level] * bots
    return Plan(wishes.game.info.id, wishes.seats, wishes.given, wishes.components(), levels, held)


def _go(hall: Hall, open_table: "Callable[[Person], Opening]", meanwhile: str = "") -> None:
    from client.plan import Person

    async def errand() -> str:
        say(meanwhile)
        async with open_table(Person(lang=hall.lang)) as sitting:
            try:
                await show(sitting, hall.lang, hall.plain)
            except CancelledError:  # Ctrl-C in line mode, which leaves the home screen too
                say(_farewell(hall, sitting))
                raise
            if sitting.host and sitting.picture.phase == "over":
                await sitting.host.linger(LINGER_SECONDS)
            return _farewell(hall, sitting)

    hall.errand = errand


def _farewell(hall: Hall, sitting: "Sitting") -> str:
    farewell = sitting.farewell()
    return hall.text(farewell.key) if farewell else ""
