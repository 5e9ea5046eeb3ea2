"""The part of a game that actions can change, light enough to copy by the thousand."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple, TypeAlias, TypeVar

from rules.core.game import View
from rules.incursions.components import Atlas
from rules.incursions.terms import EVENTS
from rules.incursions.view import recalled_events

T = TypeVar("T")
Hands: TypeAlias = tuple[frozenset[str], ...]


class Position(NamedTuple):
    pawns: tuple[str, ...]
    hands: Hands
    # For each city that has cubes in the view, in the view's order. Actions never add any.
    cubes: tuple[int, ...]
    temples: frozenset[str]
    runes: frozenset[str]
    # The events that the Wizard has recalled, and those that could be.
    stored: frozenset[str]
    spent: frozenset[str]

    def without(self, seat: int, cards: Iterable[str]) -> "Position":
        hands = replaced(self.hands, seat, self.hands[seat].difference(cards))
        return Position(self.pawns, hands, *self[2:])

    def after_playing(self, seat: int, event: str) -> "Position":
        if event in self.stored:
            return self._replace(stored=self.stored - {event})
        return self.without(seat, (event,))._replace(spent=self.spent | {event})

    def after_sharing(self, card: str, giver: int, taker: int) -> "Position":
        hands = replaced(self.hands, giver, self.hands[giver] - {card})
        return self._replace(hands=replaced(hands, taker, hands[taker] | {card}))


def position_of(view: View, cities: Iterable[str]) -> Position:
    """`cities` are those whose cubes it counts."""
    seats = range(len(view["roles"]))
    return Position(
        tuple(view["pawns"]),
        tuple(map(frozenset, view["hands"])),
        tuple([view["cubes"].get(city, 0) for city in cities]),
        frozenset(view["temples"]),
        frozenset(view["runes"]),
        frozenset([event for seat in seats for event in recalled_events(view, seat)]),
        frozenset(view["discards"]).intersection(EVENTS),
    )


def replaced(items: tuple[T, ...], place: int, item: T) -> tuple[T, ...]:
    return (*items[:place], item, *items[place + 1 :])


class Distances(dict[str, dict[str, int]]):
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
def distances(atlas: Atlas, temples: frozenset[str]) -> Distances:
    return Distances(atlas, temples)


@lru_cache(maxsize=8)
def _by_road(atlas: Atlas) -> dict[str, dict[str, int]]:
    return {city: atlas.distances(city) for city in atlas.ids}
