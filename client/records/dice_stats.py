"""Each seat's dice, against the range that chance allows."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from math import exp, lgamma, log
from typing import Final, NamedTuple

from rules.core.state import Event

# How often a game with fair dice has any count at all outside its range, at most.
FALSE_ALARMS: Final = 0.01
MOST_SIDES: Final = 100


class Rolls(NamedTuple):
    # None for the dice that the table rolled.
    seat: int | None
    # How often each face came up, from the 1.
    counts: list[int]
    low: int
    high: int

    @property
    def strays(self) -> list[int]:
        """The faces whose counts are out of range."""
        return [face for face, n in enumerate(self.counts, 1) if not self.low <= n <= self.high]


def rolls(events: Iterable[Event], seats: int) -> list[Rolls]:
    """One for each seat and kind of die. The audit has checked the faces against the shares."""
    thrown: dict[tuple[int, int], Counter[int]] = defaultdict(Counter)
    for event in events:
        if event.get("kind") == "dice" and event["values"] and 1 < event["sides"] <= MOST_SIDES:
            seat = event.get("seat", seats)
            thrown[seat if seat in range(seats) else seats, event["sides"]].update(event["values"])
    # Among many counts, one is bound to look odd: they share the risk of a false alarm.
    risk = FALSE_ALARMS / max(sum(sides for _, sides in thrown), 1)
    return [
        Rolls(
            None if seat == seats else seat,
            [faces[face] for face in range(1, sides + 1)],
            *allowed(faces.total(), sides, risk),
        )
        for (seat, sides), faces in sorted(thrown.items())
    ]


def allowed(dice: int, sides: int, risk: float) -> tuple[int, int]:
    """A face's count falls under or over these with probability `risk` at most, half each way."""

    def chance_of(count: int) -> float:
        ways = lgamma(dice + 1) - lgamma(count + 1) - lgamma(dice - count + 1)
        return exp(ways + (dice - count) * log(sides - 1) - dice * log(sides))

    def first_likely(counts: range) -> int:
        tail = 0.0
        return next(count for count in counts if (tail := tail + chance_of(count)) > risk / 2)

    return first_likely(range(dice + 1)), first_likely(range(dice, -1, -1))
