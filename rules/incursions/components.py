"""The map as a pack describes it, its checks, and the tables worked out from it."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import Annotated, Final

from msgspec import Meta

from rules.core.packs import Component, mistake
from rules.incursions.terms import COLOURS, EVENTS, RUNE_CARDS

COLUMNS: Final = 13
ROWS: Final = 8

Name = Annotated[str, Meta(min_length=1, max_length=24)]
Label = Annotated[str, Meta(min_length=1, max_length=9)]
Rate = Annotated[int, Meta(ge=1, le=9)]


class City(Component, frozen=True):
    id: str
    colour: str
    col: Annotated[int, Meta(ge=0, lt=COLUMNS)]
    row: Annotated[int, Meta(ge=0, lt=ROWS)]
    en: Name
    fr: Name
    label_en: Label
    label_fr: Label
    roads: tuple[str, ...]

    def name(self, lang: str) -> str:
        return self.fr if lang == "fr" else self.en

    def label(self, lang: str) -> str:
        return self.label_fr if lang == "fr" else self.label_en


class Components(Component, frozen=True, cache_hash=True):
    start: str
    temples: Annotated[int, Meta(ge=1, le=12)]
    rates: Annotated[tuple[Rate, ...], Meta(min_length=7, max_length=7)]
    cities: tuple[City, ...]


class Atlas:
    """The map's look-up tables: cities, colours and roads, in the pack's order."""

    def __init__(self, components: Components) -> None:
        self.components = components
        self.cities = {city.id: city for city in components.cities}
        self.ids = tuple(self.cities)
        self.colour = {city.id: city.colour for city in components.cities}
        self.roads = {
            city.id: tuple(sorted(city.roads, key=self.ids.index)) for city in components.cities
        }
        self.of_colour = {
            colour: frozenset(city for city in self.ids if self.colour[city] == colour)
            for colour in COLOURS
        }
        self.elsewhere = {here: tuple(to for to in self.ids if to != here) for here in self.ids}
        by_colour = sorted(self.ids, key=lambda city: COLOURS.index(self.colour[city]))
        # The order of the cards in a hand.
        self.rank = {card: rank for rank, card in enumerate((*by_colour, *EVENTS))}

    def __deepcopy__(self, memo: object) -> "Atlas":
        return self

    @cached_property
    def diameter(self) -> int:
        return max(max(self.distances(city).values()) for city in self.ids)

    def distances(self, origin: str) -> dict[str, int]:
        """By road, to every city that roads reach."""
        steps = {origin: 0}
        queue = [origin]
        for city in queue:
            for neighbour in self.roads[city]:
                if neighbour not in steps:
                    steps[neighbour] = steps[city] + 1
                    queue.append(neighbour)
        return steps


@lru_cache(maxsize=8)
def atlas_of(components: Components) -> Atlas:
    return Atlas(components)


def check_components(components: Components) -> None:
    cities: dict[str, City] = {}
    for number, city in enumerate(components.cities, 1):
        _check_city(f"cities #{number}", city, cities)
        cities[city.id] = city
    for number, city in enumerate(components.cities, 1):
        _check_roads(f"cities #{number}, roads", city, cities)
    sizes = Counter(city.colour for city in components.cities)
    for colour in COLOURS:
        if sizes[colour] < RUNE_CARDS:
            raise mistake("cities", "pack.few", colour=colour, least=RUNE_CARDS)
    if components.start not in cities:
        raise mistake("start", "pack.no_city", value=components.start)
    reached = atlas_of(components).distances(components.start)
    for number, city in enumerate(components.cities, 1):
        if city.id not in reached:
            raise mistake(f"cities #{number}, roads", "pack.cut_off", value=city.id)


def _check_city(place: str, city: City, earlier: Mapping[str, City]) -> None:
    if not re.fullmatch("[A-Z0-9]{3}", city.id):
        raise mistake(f"{place}, id", "pack.id", value=city.id)
    if city.id in earlier:
        raise mistake(f"{place}, id", "pack.repeated", value=city.id)
    if city.colour not in COLOURS:
        raise mistake(f"{place}, colour", "pack.unknown", value=city.colour, known=COLOURS)
    if (city.col + city.row) % 2:
        raise mistake(f"{place}, col", "pack.stagger")
    for other in earlier.values():
        if (other.col, other.row) == (city.col, city.row):
            raise mistake(f"{place}, col", "pack.occupied", value=other.id)
    for field in ("en", "fr", "label_en", "label_fr"):
        if not getattr(city, field).replace("\u00a0", " ").isprintable():
            raise mistake(f"{place}, {field}", "pack.unprintable")


def _check_roads(place: str, city: City, cities: Mapping[str, City]) -> None:
    for end, times in Counter(city.roads).items():
        if end not in cities:
            raise mistake(place, "pack.no_city", value=end)
        if end == city.id:
            raise mistake(place, "pack.loop", value=end)
        if times > 1:
            raise mistake(place, "pack.repeated", value=end)
        if city.id not in cities[end].roads:
            raise mistake(place, "pack.one_way", value=end, origin=city.id)
