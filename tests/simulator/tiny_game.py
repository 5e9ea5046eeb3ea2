"""A game of one scene, small enough to try every way through it."""

import sys
from contextlib import contextmanager
from dataclasses import dataclass
from types import SimpleNamespace
from unittest.mock import patch

from rules.core import library
from rules.core.flow import Countdown, ask, finish, gather, race, roll, seal
from rules.core.game import Game
from rules.core.info import GameInfo, Option
from rules.core.packs import Component
from rules.core.questions import Choice, Prompt
from rules.core.state import State

_SIDE = Choice("side", ("left", "right"))


async def _roll(seats):
    await ask(0, _SIDE)
    await roll(6)


async def _rolls(seats):
    for seat in (0, 1):
        await ask(seat, _SIDE)
        await roll(6)


async def _move(seats):
    await ask(1, _SIDE)
    await ask(0, _SIDE)


async def _seal(seats):
    await seal(dict.fromkeys(seats, _SIDE))


async def _window(seats):
    await gather(dict.fromkeys(seats, Prompt(_SIDE)), Countdown("beat", 2))


async def _timer(seats):
    await race({1: None}, lambda seat: Prompt(_SIDE), [Countdown("deal", 2)])


SCENES = {
    "roll": _roll,
    "rolls": _rolls,
    "move": _move,
    "seal": _seal,
    "window": _window,
    "timer": _timer,
}


@dataclass
class Stage(State):
    scene: str
    seats: int


class Tiny(Game):
    info = GameInfo("tiny", 2, 3, 2, (Option("scene", "roll", tuple(SCENES)),))
    components_type = Component
    has_secrets = False

    @property
    def own_components(self):
        return {}

    def start(self, setup):
        return Stage(setup.options["scene"], setup.seats)

    async def step(self, state):
        await SCENES[state.scene](range(state.seats))
        finish((), "played")

    def view(self, state, viewer):
        return {}


@contextmanager
def tiny_game():
    """Puts it in the library, as "tiny"."""
    ids, module = [*library.game_ids(), "tiny"], SimpleNamespace(INFO=Tiny.info, GAME=Tiny())
    module.__spec__ = None
    names = "rules.tiny", "rules.tiny.game"
    sys.modules.update(dict.fromkeys(names, module))
    try:
        with patch.object(library, "game_ids", lambda: ids):
            yield
    finally:
        for name in names:
            del sys.modules[name]
