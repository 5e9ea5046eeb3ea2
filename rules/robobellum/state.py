"""The components, and the state of a game. Nothing here is hidden."""

from dataclasses import dataclass
from typing import Annotated, Final, Literal, NamedTuple, TypeAlias

from msgspec import Meta

from rules.core.game import Setup
from rules.core.packs import Component
from rules.core.state import State

ZOMBIES: Final = (1, 2, 3, 4, 5, 6)
DICE: Final = 5
REROLLS: Final = 2
TRIPLE: Final = 3

# Faces, sorted.
Dice: TypeAlias = tuple[int, ...]
Rounds: TypeAlias = Annotated[int, Meta(ge=0)]


class StartingAmmo(Component, frozen=True):
    easy: Rounds
    medium: Rounds
    hard: Rounds
    deadly: Rounds


class Components(Component, frozen=True):
    magazine: Annotated[int, Meta(ge=1, le=6)]
    waves: Annotated[int, Meta(ge=1, le=6)]
    ammo: StartingAmmo


class Shot(NamedTuple):
    """How an attack ended."""

    dice: Dice
    result: Literal["kill", "reload", "miss"]
    killed: tuple[int, ...] = ()


@dataclass
class Commando:
    ammo: int
    # Those still standing in this wave.
    zombies: tuple[int, ...] = ZOMBIES
    alive: bool = True
    last_shot: Shot | None = None

    @property
    def is_fighting(self) -> bool:
        return self.alive and bool(self.zombies)


@dataclass
class RobobellumState(State):
    commandos: list[Commando]
    magazine: int
    # None in survival, which has no last wave.
    waves: int | None
    reloads: bool
    versus: bool
    wave: int = 0
    phase: Literal["start_wave", "attack", "end_wave"] = "start_wave"
    turn: int = 0
    dice: Dice = ()
    rerolls: int = 0
    # Those who have cleared this wave, the first to do so first.
    finished: tuple[int, ...] = ()
    # The team ended the last wave fully loaded, so this one opens with a kill.
    free_kill: bool = False


def is_versus(setup: Setup[Components]) -> bool:
    return setup.seats > 1 and setup.options["team"] == "versus"
