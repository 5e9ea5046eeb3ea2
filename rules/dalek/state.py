"""The state of a game, and what can be read off it."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Final, Literal, NamedTuple, TypeAlias

from rules.core.piles import Pile
from rules.core.state import State
from rules.dalek.components import COLOURS, DAVROS, Components
from rules.dalek.sector import CENTRE, EDGE, LINES, SLOTS

# A piece is a seat's Time Lord, or this.
TARDIS: Final = -1

Phase: TypeAlias = Literal["deal", "equip", "daleks", "tardis", "move", "act", "neutralise"]


class Dalek(NamedTuple):
    """A Dalek on a slot. `step` is how far its pawn has advanced."""

    kind: str
    colours: str
    step: int = 0
    weapon: str | None = None
    # The pieces caught in its Temporal Prison.
    holds: tuple[int, ...] = ()

    @staticmethod
    @lru_cache(maxsize=1024)
    def of(card: str) -> "Dalek":
        kind, _, colours = card.partition("-")
        return Dalek(kind, colours)

    @property
    def card(self) -> str:
        return f"{self.kind}-{self.colours}"

    @property
    def advances_left(self) -> int:
        """The last of them destroys a zone."""
        return EDGE + 1 - self.step


@dataclass(slots=True)
class Lord:
    """A seat's Time Lord."""

    life: int
    # The life that this incarnation started with.
    full_life: int
    tile: int = CENTRE
    tokens: str = ""
    neutralisers: int = 0
    # How many of those were taken this turn, and so can't be placed yet.
    fresh: int = 0
    # The Time Destructor has taken their next Time Lord phase.
    stalled: bool = False


class FightRoll(NamedTuple):
    """The latest fight's dice."""

    seat: int
    dice: str
    targets: tuple[str, ...]


class Shot(NamedTuple):
    """One Dalek's shot, and the seats that it hits."""

    slot: str
    # Where it stops. None if it crosses the sector.
    tile: int | None
    damage: int
    seats: tuple[int, ...]


@dataclass(kw_only=True)
class DalekState(State):
    components: Components
    initiation: bool
    lords: list[Lord]
    phase: Phase = "deal"
    active: int = 0
    turn: int = 0
    # By tile, and by slot.
    allies: dict[int, str] = field(default_factory=dict)
    slot_colours: dict[str, str] = field(default_factory=dict)
    ruins: tuple[int, ...] = ()
    daleks: dict[str, Dalek] = field(default_factory=dict)
    # The slots that hold a neutraliser.
    traps: tuple[str, ...] = ()
    tardis: int | None = None
    # The colour under the Space Security Service's marker.
    waived: str | None = None
    throw: FightRoll | None = None
    # Davros is not in the pool: he comes by the count of draws, so that no order exists to read.
    pool: Pile = field(default_factory=Pile)
    drawn: int = 0
    discards: list[str] = field(default_factory=list)
    armoury: Pile = field(default_factory=Pile)
    spent_weapons: list[str] = field(default_factory=list)

    @property
    def lord(self) -> Lord:
        return self.lords[self.active]

    @property
    def fatal_ruins(self) -> int:
        return 4 if self.initiation else 3

    @property
    def until_davros(self) -> int:
        """How many more draws bring him. Zero or less once he has come."""
        return self.components.davros.after[len(self.lords) - 1] + 1 - self.drawn

    @property
    def until_bomb(self) -> int:
        return self.until_davros + self.components.davros.countdown

    @property
    def neutralisers_left(self) -> int:
        taken = len(self.traps) + sum([lord.neutralisers for lord in self.lords])
        return self.components.neutralisers - taken

    def supply(self, colour: str) -> int:
        return self.components.tokens - sum([lord.tokens.count(colour) for lord in self.lords])

    def in_supply(self, colours: str = COLOURS) -> tuple[str, ...]:
        held, each = "".join([lord.tokens for lord in self.lords]), self.components.tokens
        return tuple([colour for colour in colours if held.count(colour) < each])

    def tile_of(self, ally: str) -> int:
        return next(tile for tile, there in self.allies.items() if there == ally)

    def living(self) -> list[int]:
        """In turn order, from the active seat."""
        lords = self.lords
        return [seat for seat in _turn_order(len(lords), self.active) if lords[seat].life]

    def on(self, tile: int | None) -> list[int]:
        """The living on a tile, in turn order."""
        lords = self.lords
        order = _turn_order(len(lords), self.active)
        return [seat for seat in order if lords[seat].tile == tile and lords[seat].life]

    def tokens_on(self, tile: int) -> str:
        """The tokens that a fight from this tile can use."""
        return "".join([lord.tokens for lord in self.lords if lord.tile == tile])

    def is_held(self, piece: int) -> bool:
        for dalek in self.daleks.values():  # noqa: SIM110 (a generator takes twice as long)
            if piece in dalek.holds:
                return True
        return False

    def occupied(self) -> tuple[str, ...]:
        return tuple([slot for slot in SLOTS if slot in self.daleks])

    def free(self) -> tuple[str, ...]:
        return tuple([slot for slot in SLOTS if slot not in self.daleks])

    def davros_slot(self) -> str | None:
        return next((slot for slot, dalek in self.daleks.items() if dalek.kind == DAVROS), None)

    def damage(self, dalek: Dalek) -> int:
        return self.components.weapons[dalek.weapon].damage if dalek.weapon else 1

    def next_ruin(self, slot: str) -> int | None:
        """The tile that a Dalek on `slot` would destroy."""
        return next((tile for tile in LINES[slot] if tile not in self.ruins), None)

    def shots(self) -> Iterator[Shot]:
        """What each Dalek would hit, were they to fire now."""
        targets = self.targets()
        for slot in self.occupied():
            stop = first_in_line(slot, targets)
            yield Shot(slot, stop, self.damage(self.daleks[slot]), targets.get(stop, ()))

    def targets(self) -> dict[int | None, tuple[int, ...]]:
        """The tiles that stop a shot, each with the living Time Lords on it."""
        tiles: dict[int | None, tuple[int, ...]] = {self.tardis: ()}
        for seat, lord in enumerate(self.lords):
            if lord.life:
                tiles[lord.tile] = (*tiles.get(lord.tile, ()), seat)
        return tiles


def first_in_line(slot: str, tiles: Container[int | None]) -> int | None:
    for tile in LINES[slot]:
        if tile in tiles:
            return tile
    return None


@cache
def _turn_order(seats: int, first: int) -> tuple[int, ...]:
    return (*range(first, seats), *range(first))
