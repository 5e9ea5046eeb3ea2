"""What the cubes on the map are likely to cost. The unit is roughly one action."""

from functools import cache
from itertools import accumulate
from operator import mul
from typing import Final

from rules.core.game import View
from rules.incursions.bots.sketch import Sketch, journeys
from rules.incursions.components import Atlas
from rules.incursions.odds import expected_draws, turns_left
from rules.incursions.terms import CITY_CUBES, COLOURS

# What a city's first, second and third cube cost, for each draw of that city that is expected
# at this end of turn, within four and within ten; and what they cost in any case.
NOW: Final = (0.4, 1.0, 5.0)
SOON: Final = (0.75, 1.1, 12.0)
LATE: Final = (0.55, 1.8, 3.5)
ANYWAY: Final = (0.7, 0.7, 1.6)
# An outbreak is worse by this share for each full neighbour, and for each neighbour and its cubes.
CHAIN, SPILL = 0.65, 0.07
# The share of a cost that a pawn in the city takes away, and how that fades with each step.
GUARD, FADING = 0.33, 0.55
# The share that is left beside the Witch Hunter, who may walk away.
WARDED: Final = 0.5
# Past so many cubes of a colour, the supply may run out.
CROWD, CROWDING = 15, 0.09
ERADICATION: Final = 17.0


class Menace:
    def __init__(self, view: View, atlas: Atlas, time_left: float, horizon: float) -> None:
        self._atlas, self._time_left = atlas, time_left
        self._cities = tuple(view["cubes"])
        self._hunter = view["roles"].index("hunter") if "hunter" in view["roles"] else None
        self._is_last_day = not turns_left(view)
        rates = atlas.components.rates
        later_rate = rates[min(view["invasions"] + 1, len(rates) - 1)]
        now, soon, late = (expected_draws(view, turns, later_rate) for turns in (1, 4, 10))
        # By city, then by its number of cubes.
        self._now: list[list[float]] = []
        self._later: list[list[float]] = []
        for city in self._cities:
            around = [view["cubes"].get(neighbour, 0) for neighbour in atlas.roads[city]]
            harm = 1 + CHAIN * around.count(CITY_CUBES) + SPILL * (len(around) + sum(around))
            at_once = 0 if view["quiet_nights"] else now.get(city, 0)
            later = [
                a * soon.get(city, 0) + b * late.get(city, 0) + c * horizon
                for a, b, c in zip(SOON, LATE, ANYWAY, strict=True)
            ]
            self._now.append(_running([at_once * cost for cost in NOW], harm))
            self._later.append(_running(later, harm))
        self._costs = cache(self._costs_of)
        self._exposure = cache(self._exposure_of)
        self._colours = cache(self._colours_of)

    def cost(self, sketch: Sketch) -> float:
        now, later = self._costs(sketch.cubes, self._hunter_in(sketch))
        exposure = map(min, *[self._exposure(sketch.temples, pawn) for pawn in sketch.pawns])
        lasting: float = sum(map(mul, later, exposure))
        return now + lasting + self._colours(sketch.cubes, sketch.runes)

    def imminent(self, sketch: Sketch) -> float:
        """The part of the cost that the next incursion phase brings."""
        return self._costs(sketch.cubes, self._hunter_in(sketch))[0]

    def _hunter_in(self, sketch: Sketch) -> str | None:
        return None if self._hunter is None else sketch.pawns[self._hunter]

    def _costs_of(self, cubes: tuple[int, ...], hunter: str | None) -> tuple[float, list[float]]:
        safe = (hunter, *self._atlas.roads[hunter]) if hunter else ()
        now, later = 0.0, []
        for place, count in enumerate(cubes):
            if self._cities[place] in safe:
                later.append(WARDED * self._later[place][count])
            else:
                later.append(self._later[place][count])
                now += self._now[place][count]
        return now, later

    def _exposure_of(self, temples: frozenset[str], pawn: str) -> list[float]:
        steps = journeys(self._atlas, temples)[pawn]
        return [1 - GUARD * FADING ** steps[city] for city in self._cities]

    def _colours_of(self, cubes: tuple[int, ...], runes: frozenset[str]) -> float:
        if self._is_last_day:
            return 0.0
        placed = dict.fromkeys(COLOURS, 0)
        for city, count in zip(self._cities, cubes, strict=True):
            placed[self._atlas.colour[city]] += count
        crowding = sum(max(0, count - CROWD) ** 2 for count in placed.values())
        wiped = sum(1 / (1 + count) for colour, count in placed.items() if colour in runes)
        return CROWDING * crowding - ERADICATION * self._time_left * wiped


def _running(costs: list[float], harm: float) -> list[float]:
    """Totals for 0 to 3 cubes. Only the second and the third lead towards an outbreak."""
    first, *others = costs
    return [0.0, *accumulate((first, *(harm * cost for cost in others)))]
