"""The cells of a player's board, and the dice that each of them takes."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Final, NamedTuple, TypeAlias

from rules.arena.components import Components, LightCard
from rules.arena.state import SLOTS, Fighter
from rules.core.questions import Choice

# One die, named by its face, or one of the two below.
Payment: TypeAlias = int | str
SUM: Final = "sum"
DOUBLE: Final = "double"

RED: Final = "red"
POWER: Final = "power"
ANY_DIE: Final = (1, 2, 3, 4, 5, 6)


class Need(NamedTuple):
    """The dice and the level that a cell requires."""

    faces: tuple[int, ...] = ()
    sums: tuple[int, ...] = ()
    # The level from which the power of a double opens the cell, if it ever does.
    double: int | None = None
    # The level needed whatever the dice.
    level: int = 0

    @property
    def shorthand(self) -> str:
        """As on a card: `1/2` is either face, `?` any die, `+7` a sum, and `=` a double."""
        faces = ["?"] if self.faces == ANY_DIE else list(map(str, self.faces))
        sums = [f"+{total}" for total in self.sums]
        if len(sums) > 2 and self.sums == tuple(range(self.sums[0], self.sums[-1] + 1)):
            sums = [f"+{self.sums[0]}-{self.sums[-1]}"]
        ways = faces + sums
        return "/".join(ways if self.double is None else [*ways, "="])

    def payments(self, faces: tuple[int, ...], double: bool, level: int) -> tuple[Payment, ...]:
        """The ways in, for a player whose unspent free dice show `faces`."""
        if level < self.level:
            return ()
        ways: list[Payment] = [face for face in sorted(set(faces)) if face in self.faces]
        # A die that gets in by its face leaves the power of the double unspent.
        if double and faces and not ways and self.double is not None and level >= self.double:
            ways.append(DOUBLE)
        if len(faces) == 2 and sum(faces) in self.sums:
            ways.append(SUM)
        return tuple(ways)


# In the order of the menu: the cells that any die opens come last.
CELLS: Final[Mapping[str, Need]] = {
    POWER: Need(double=0),
    "attack": Need((6,), (6,)),
    "heal": Need((5,), (5,)),
    "reinforce": Need((4,), (4,)),
    "gnak_attack": Need((3,), (3,)),
    "gnak_heal": Need((2,), (2,)),
    "shield": Need((1,)),
    "judge": Need(sums=(8, 11), double=2),
    "wizz": Need(sums=(7, 8, 9, 10), double=0),
    "purple": Need((6,), (6,), double=1),
    "star": Need(ANY_DIE),
    "peek": Need(ANY_DIE),
    "dark": Need(ANY_DIE),
    "light": Need(ANY_DIE, level=1),
    "green": Need(ANY_DIE, level=1),
    RED: Need(ANY_DIE),
}


def trigger(card: LightCard) -> Need:
    return Need(card.faces, card.sums, 0 if card.double else None)


def cells_of(fighter: Fighter, components: Components) -> dict[str, Need]:
    """Every cell of a board, with the light cards placed on it."""
    placed = zip(SLOTS, fighter.slots, strict=True)
    slots = {slot: trigger(components.light_cards[card]) for slot, card in placed if card}
    return {**slots, **CELLS}


@lru_cache(maxsize=4096)
def how_to_pay(
    need: Need, faces: tuple[int, ...], double: bool, level: int
) -> Choice[Payment] | None:
    ways = need.payments(faces, double, level)
    return Choice("pay", ways) if ways else None


@lru_cache(maxsize=1024)
def printed_cells_open(
    faces: tuple[int, ...], double: bool, level: int
) -> Mapping[str, Choice[Payment]]:
    ways = {cell: how_to_pay(need, faces, double, level) for cell, need in CELLS.items()}
    return {cell: payment for cell, payment in ways.items() if payment}
