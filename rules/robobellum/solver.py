"""Exact play, by dynamic programming.

Standing zombies are interchangeable, and so are fallen ones. So dice matter only by their shape:
how many show each standing number and how many show each fallen one, whichever numbers those are.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Final, NamedTuple, TypeAlias

from rules.robobellum.state import DICE, REROLLS, TRIPLE, ZOMBIES, Dice

PRECISION: Final = 1e-12

# Dice by standing number, then dice by fallen number; each sorted.
Shape: TypeAlias = tuple[tuple[int, ...], tuple[int, ...]]


class Stakes(NamedTuple):
    """What each end of an attack is worth."""

    miss: float
    hit: float
    # Five of a kind, on a fallen zombie's number and on a standing one's.
    stray_critical: float
    critical: float


ANY_HIT: Final = Stakes(0, 1, 1, 1)
ANY_CRITICAL: Final = Stakes(0, 0, 1, 1)


class ShapeGraph:
    """The shapes of up to five dice, numbered by size, each linked to those with one more die."""

    def __init__(self, standing: int) -> None:
        self.shapes: list[Shape] = [((0,) * standing, (0,) * (len(ZOMBIES) - standing))]
        self.index = {self.shapes[0]: 0}
        # For each shape short of five dice: those that one more die makes, with their chances.
        self.grown: list[list[tuple[int, float]]] = []
        # For each shape: itself, and every shape that can be kept from it.
        self.within: list[set[int]] = [{0}]
        for number, shape in enumerate(self.shapes):
            if sum(map(sum, shape)) == DICE:
                break
            ways = Counter(self._number(bigger) for bigger in _with_one_more(shape))
            self.grown.append([(bigger, count / len(ZOMBIES)) for bigger, count in ways.items()])
            for bigger in ways:
                self.within[bigger] |= self.within[number]

    def _number(self, shape: Shape) -> int:
        if shape not in self.index:
            self.index[shape] = len(self.shapes)
            self.within.append({len(self.shapes)})
            self.shapes.append(shape)
        return self.index[shape]

    def worths(self, stakes: Stakes) -> list[list[float]]:
        """By rerolls that would remain: the worth of keeping each shape and rolling the rest."""
        partial = len(self.grown)
        rolled = [_final_worth(shape, stakes) for shape in self.shapes[partial:]]
        tables = []
        for _ in range(REROLLS + 1):
            worth = [0.0] * partial + rolled
            for number in reversed(range(partial)):
                worth[number] = sum([worth[big] * chance for big, chance in self.grown[number]])
            tables.append(worth)
            rolled = [max([worth[kept] for kept in within]) for within in self.within[partial:]]
        return tables


shape_graph = cache(ShapeGraph)


@lru_cache(maxsize=1024)
def _worths(standing: int, stakes: Stakes) -> list[list[float]]:
    return shape_graph(standing).worths(stakes)


def worth_of_keeping(kept: Dice, zombies: Sequence[int], rerolls: int, stakes: Stakes) -> float:
    """The worth of spending one of `rerolls` on the other dice, with best play afterwards."""
    return _worths(len(zombies), stakes)[rerolls - 1][_number_of(kept, zombies)]


def worth_of_stopping(dice: Dice, zombies: Sequence[int], stakes: Stakes) -> float:
    return _worths(len(zombies), stakes)[0][_number_of(dice, zombies)]


def chance_to_hit(kept: Dice, zombies: Sequence[int], rerolls: int) -> float:
    return worth_of_keeping(kept, zombies, rerolls, ANY_HIT)


def best_keep(dice: Dice, zombies: tuple[int, ...], rerolls: int, stakes: Stakes) -> Dice:
    """The best dice to keep. All five means shoot, which it prefers when nothing is better."""
    shape = _best_within(len(zombies), _number_of(dice, zombies), rerolls, stakes)
    fallen = [zombie for zombie in ZOMBIES if zombie not in zombies]
    kept: list[int] = []
    for faces, counts in zip((zombies, fallen), shape, strict=True):
        for face, count in zip(sorted(faces, key=dice.count), counts, strict=True):
            kept += [face] * count
    return tuple(sorted(kept))


@lru_cache(maxsize=2**14)
def _best_within(standing: int, number: int, rerolls: int, stakes: Stakes) -> Shape:
    worths = _worths(standing, stakes)
    best, most = number, worths[0][number]
    for kept in sorted(shape_graph(standing).within[number] - {number}):
        if worths[rerolls - 1][kept] > most + PRECISION:
            best, most = kept, worths[rerolls - 1][kept]
    return shape_graph(standing).shapes[best]


def _number_of(dice: Dice, zombies: Sequence[int]) -> int:
    standing = tuple(sorted([dice.count(zombie) for zombie in zombies]))
    fallen = tuple(sorted([dice.count(zombie) for zombie in ZOMBIES if zombie not in zombies]))
    return shape_graph(len(zombies)).index[standing, fallen]


class WavePlan:
    """The value of each position of a wave under best play, by zombies standing and ammo."""

    def __init__(self, cleared: Sequence[float], reloads: bool) -> None:
        self.reloads = reloads
        # By zombies standing, then by ammo.
        self.worth = [list(cleared)]
        for standing in range(1, len(ZOMBIES) + 1):
            self.worth.append(row := [0.0] * len(cleared))
            # A miss and a reload lead back to one another, so the row is a fixed point.
            change = 1.0
            while change > PRECISION:
                before = sum(row)
                for ammo in range(len(row)):
                    row[ammo] = shape_graph(standing).worths(self.stakes(standing, ammo))[-1][0]
                change = sum(row) - before if reloads else 0

    def stakes(self, standing: int, ammo: int) -> Stakes:
        one, two = self.after_kills(standing, ammo, 1), self.after_kills(standing, ammo, 2)
        reload = self.after_reload(standing, ammo)
        miss = self.worth[standing][ammo - 1] if ammo else 0.0
        return Stakes(miss, one, max(one, reload), max(two, reload))

    def after_kills(self, standing: int, ammo: int, kills: int) -> float:
        return self.worth[max(0, standing - kills)][ammo]

    def after_reload(self, standing: int, ammo: int) -> float:
        row = self.worth[standing]
        return row[ammo + 1] if self.reloads and ammo + 1 < len(row) else 0.0


@cache
def plan_to_win(waves: int, magazine: int, reloads: bool) -> WavePlan:
    """For the first of `waves` that must all be cleared. Worth is the chance of doing so."""
    if waves == 1:
        return WavePlan([1.0] * (magazine + 1), reloads)
    return WavePlan(plan_to_win(waves - 1, magazine, reloads).worth[-1], reloads)


@cache
def plan_to_last(horizon: int, magazine: int) -> WavePlan:
    """Worth is how many of the next `horizon` waves will be cleared, on average."""
    later = plan_to_last(horizon - 1, magazine).worth[-1] if horizon > 1 else [0] * (magazine + 1)
    return WavePlan([1 + waves for waves in later], reloads=True)


@cache
def plan_to_hoard(magazine: int) -> WavePlan:
    """Among rivals, any wave may be the last: survive it, with as much ammo as can be."""
    return WavePlan([1.0 + ammo for ammo in range(magazine + 1)], reloads=True)


def _with_one_more(shape: Shape) -> Iterator[Shape]:
    standing, fallen = shape
    yield from ((more, fallen) for more in _raised(standing))
    yield from ((standing, more) for more in _raised(fallen))


def _raised(counts: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    for place, count in enumerate(counts):
        yield tuple(sorted((*counts[:place], count + 1, *counts[place + 1 :])))


def _final_worth(shape: Shape, stakes: Stakes) -> float:
    standing, fallen = shape
    if DICE in standing:
        return stakes.critical
    if DICE in fallen:
        return stakes.stray_critical
    return stakes.hit if standing[-1] >= TRIPLE else stakes.miss
