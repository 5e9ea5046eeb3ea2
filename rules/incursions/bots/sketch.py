"""The part of a game that actions can change, light enough to imagine by the thousand."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple, TypeVar

from rules.core.game import View
from rules.incursions.components import Atlas
from rules.incursions.terms import EVENTS

T = TypeVar("T")


class Sketch(NamedTuple):
    pawns: tuple[str, ...]
    hands: tuple[frozenset[str], ...]
    # For each city that has cubes in the view, in the view's order. Actions never add any.
    cubes: tuple[int, ...]
    temples: frozenset[str]
    runes: frozenset[str]
    # The event that the Wizard has recalled, and those that could be.
    stored: str | None
    spent: frozenset[str]

    def without(self, seat: int, cards: Iterable[str]) -> "Sketch":
        return self._replace(hands=swapped(self.hands, seat, self.hands[seat].difference(cards)))

    def after_playing(self, seat: int, event: str) -> "Sketch":
        if event == self.stored:
            return self._replace(stored=None)
        return self.without(seat, (event,))._replace(spent=self.spent | {event})

    def after_sharing(self, card: str, giver: int, taker: int) -> "Sketch":
        hands = swapped(self.hands, giver, self.hands[giver] - {card})
        return self._replace(hands=swapped(hands, taker, hands[taker] | {card}))


def sketch_of(view: View) -> Sketch:
    return Sketch(
        tuple(view["pawns"]),
        tuple(map(frozenset, view["hands"])),
        tuple(view["cubes"].values()),
        frozenset(view["temples"]),
        frozenset(view["runes"]),
        next(filter(None, view["stored"]), None),
        frozenset(view["discards"]).intersection(EVENTS),
    )


def swapped(items: tuple[T, ...], place: int, item: T) -> tuple[T, ...]:
    return (*items[:place], item, *items[place + 1 :])


class Journeys(dict[str, dict[str, int]]):
    """Actions from any city to any other without a card: by road, or by the Express Way."""

    def __init__(self, atlas: Atlas, temples: frozenset[str]) -> None:
        self._by_road = _by_road(atlas)
        rows = [self._by_road[temple] for temple in temples]
        self.to_temple = {city: min([row[city] for row in rows]) for city in atlas.ids}
        self.remoteness = sum(self.to_temple.values()) / len(atlas.ids)

    def __missing__(self, origin: str) -> dict[str, int]:
        boarding, onward = self.to_temple[origin] + 1, self.to_temple
        roads = self._by_road[origin].items()
        row = self[origin] = {to: min(steps, boarding + onward[to]) for to, steps in roads}
        return row


@lru_cache(maxsize=128)
def journeys(atlas: Atlas, temples: frozenset[str]) -> Journeys:
    return Journeys(atlas, temples)


@lru_cache(maxsize=8)
def _by_road(atlas: Atlas) -> dict[str, dict[str, int]]:
    return {city: atlas.distances(city) for city in atlas.ids}
