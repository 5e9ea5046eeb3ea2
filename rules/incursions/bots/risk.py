"""What the cubes on the map are likely to cost."""

from functools import cache
from itertools import accumulate
from operator import mul

from rules.core.game import View
from rules.incursions.bots.position import Position, distances
from rules.incursions.bots.weights import WEIGHTS as W
from rules.incursions.components import Atlas
from rules.incursions.odds import expected_draws, next_incursions, turns_left
from rules.incursions.terms import CITY_CUBES, COLOURS
from rules.incursions.view import owing_seats


class CubeRisk:
    """Estimates the cost of a position's cubes, from the odds of the next incursion cards."""

    def __init__(self, view: View, atlas: Atlas, time_left: float, horizon: float) -> None:
        self._atlas, self._time_left = atlas, time_left
        self._cities = tuple(view["cubes"])
        self._hunter = view["roles"].index("hunter") if "hunter" in view["roles"] else None
        self._is_last_day = not turns_left(view) and not owing_seats(view)
        # By city, then by its number of cubes.
        self._now, self._later = _cost_tables(view, atlas, horizon)
        self._costs = cache(self._costs_of)
        self._exposure = cache(self._exposure_of)
        self._joint_exposure = cache(self._joint_exposure_of)

    def cost(self, position: Position) -> float:
        if self._is_last_day:
            return 0.0
        pawns, _, cubes, temples, runes, *_ = position
        now, later, by_colour = self._costs(cubes, self._hunter_in(pawns), runes)
        lasting: float = sum(map(mul, later, self._joint_exposure(temples, pawns)))
        return now + lasting + by_colour

    def imminent(self, position: Position) -> float:
        """The part of the cost that the next incursion phase brings."""
        return self._costs(position.cubes, self._hunter_in(position.pawns), position.runes)[0]

    def _hunter_in(self, pawns: tuple[str, ...]) -> str | None:
        return None if self._hunter is None else pawns[self._hunter]

    def _costs_of(
        self, cubes: tuple[int, ...], hunter: str | None, runes: frozenset[str]
    ) -> tuple[float, list[float], float]:
        """The next phase's cost, each city's later cost, and that of the colours' totals."""
        safe = (hunter, *self._atlas.roads[hunter]) if hunter else ()
        now, later, placed = 0.0, [], dict.fromkeys(COLOURS, 0)
        for place, (city, count) in enumerate(zip(self._cities, cubes, strict=True)):
            placed[self._atlas.colour[city]] += count
            if city in safe:
                later.append(W.warded * self._later[place][count])
            else:
                later.append(self._later[place][count])
                now += self._now[place][count]
        crowding = sum([(count - W.crowd) ** 2 for count in placed.values() if count > W.crowd])
        wiped = sum([1 / (1 + count) for colour, count in placed.items() if colour in runes])
        return now, later, W.crowding * crowding - W.eradication * self._time_left * wiped

    def _joint_exposure_of(self, temples: frozenset[str], pawns: tuple[str, ...]) -> list[float]:
        """For each city, the share of its cost that the nearest pawn leaves."""
        return list(map(min, *[self._exposure(temples, pawn) for pawn in pawns]))

    def _exposure_of(self, temples: frozenset[str], pawn: str) -> list[float]:
        steps = distances(self._atlas, temples)[pawn]
        return [1 - W.guard * W.fading ** steps[city] for city in self._cities]


def _cost_tables(
    view: View, atlas: Atlas, horizon: float
) -> tuple[list[list[float]], list[list[float]]]:
    """For each city with cubes, the cost of 0 to 3 of them: in the next phase, and later."""
    rates, cubes = atlas.components.rates, view["cubes"]
    later_rate = rates[min(view["invasions"] + 1, len(rates) - 1)]
    draws_now, draws_soon, draws_late = (expected_draws(view, n, later_rate) for n in (1, 4, 10))
    if view["quiet_nights"]:
        draws_now = {}
    elif owing_seats(view):
        draws_now = next_incursions(view)
    bottom = view["threats"][-1] if view["threats"] else ()
    invasions = min(sum([hides_one for _, hides_one in view["segments"]]), turns_left(view) / 4)
    fear = W.panic_fear ** ((view["panic"] - 2) / 3)
    now_costs, later_costs = [], []
    for city in cubes:
        around = [cubes.get(neighbour, 0) for neighbour in atlas.roads[city]]
        spread = W.chain * around.count(CITY_CUBES) + W.spill_cubes * sum(around)
        harm = fear * (1 + spread + W.spill * len(around))
        now, soon, late = draws_now.get(city, 0), draws_soon.get(city, 0), draws_late.get(city, 0)
        invaded = invasions / len(bottom) if city in bottom else 0
        first = W.soon1 * soon + W.late1 * late + W.any1 * horizon + W.bottom * invaded
        second = W.soon2 * soon + W.late2 * late + W.any2 * horizon
        third = W.soon3 * soon + W.late3 * late + W.any3 * horizon
        now_costs.append(list(accumulate((0, W.now1 * now, W.now2 * now, W.now3 * now * harm))))
        later_costs.append(list(accumulate((0, first, second, third * harm))))
    return now_costs, later_costs
