"""The aliens and the cards, as a pack describes them."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Annotated, Final, Literal, TypeAlias, get_args

from msgspec import Meta

from rules.core.packs import Component, mistake

Symbol: TypeAlias = Literal[
    "shield", "gnak_heal", "gnak_attack", "reinforce", "heal", "attack", "star", "draw", "peek",
    "dark", "light", "wizz", "judge", "green", "purple", "black",
]  # fmt: skip
SYMBOLS: Final[tuple[Symbol, ...]] = get_args(Symbol)

# Answers that are offered beside cards, and the glossary's other entries. No card may bear these.
DECK: Final = "deck"
DECLINE: Final = "decline"
TERMS: Final = ("red", "power", "double", "sum", "locked", "river")
RESERVED: Final = frozenset((DECK, DECLINE, *SYMBOLS, *TERMS))

Name: TypeAlias = Annotated[str, Meta(min_length=1, max_length=30)]
Symbols: TypeAlias = Annotated[tuple[Symbol, ...], Meta(min_length=1, max_length=6)]


class Named(Component, frozen=True, kw_only=True):
    id: Annotated[str, Meta(pattern=r"^[a-z][a-z0-9_-]*\Z", max_length=30)]
    en: Name
    fr: Name


class Card(Named, frozen=True, kw_only=True):
    symbols: Symbols
    copies: Annotated[int, Meta(ge=1, le=20)] = 1


class DarkCard(Card, frozen=True, kw_only=True):
    level: Annotated[int, Meta(ge=0, le=3)] = 0


class LightCard(Card, frozen=True, kw_only=True):
    faces: tuple[Annotated[int, Meta(ge=1, le=6)], ...] = ()
    sums: tuple[Annotated[int, Meta(ge=2, le=12)], ...] = ()
    double: bool = False


class Alien(Named, frozen=True, kw_only=True):
    power: Symbols
    light: Annotated[tuple[LightCard, ...], Meta(max_length=3)]
    dark: Annotated[tuple[DarkCard, ...], Meta(max_length=3)]


class Components(Component, frozen=True, dict=True):
    dark: Annotated[tuple[DarkCard, ...], Meta(max_length=100)]
    light: Annotated[tuple[LightCard, ...], Meta(max_length=100)]
    aliens: Annotated[tuple[Alien, ...], Meta(min_length=1, max_length=30)]

    @cached_property
    def alien(self) -> Mapping[str, Alien]:
        return {alien.id: alien for alien in self.aliens}

    @cached_property
    def dark_cards(self) -> Mapping[str, DarkCard]:
        return {card.id: card for owner in self._owners() for card in owner.dark}

    @cached_property
    def light_cards(self) -> Mapping[str, LightCard]:
        return {card.id: card for owner in self._owners() for card in owner.light}

    @cached_property
    def cards(self) -> Mapping[str, Card]:
        return {**self.dark_cards, **self.light_cards}

    @cached_property
    def common(self) -> frozenset[str]:
        return frozenset(cards_of(self))

    def check(self) -> None:
        seen = set()
        for place, item in self._places():
            if item.id in RESERVED:
                raise mistake(f"{place}, id", "pack.reserved", value=item.id)
            if item.id in seen:
                raise mistake(f"{place}, id", "pack.repeated", value=item.id)
            if not (item.en + item.fr).isprintable():
                raise mistake(place, "pack.unprintable")
            if isinstance(item, LightCard) and not (item.faces or item.sums or item.double):
                raise mistake(place, "pack.no_trigger", value=item.id)
            seen.add(item.id)

    def _owners(self) -> "tuple[Components | Alien, ...]":
        return self, *self.aliens

    def _places(self) -> Iterator[tuple[str, Named]]:
        yield from _card_places("", self)
        for number, alien in enumerate(self.aliens, 1):
            yield f"aliens #{number}", alien
            yield from _card_places(f"aliens #{number}, ", alien)


def cards_of(owner: Components | Alien) -> tuple[str, ...]:
    """Every copy of the common deck's cards, or of an alien's own."""
    return tuple(sorted(card.id for card in owner.dark + owner.light for _ in range(card.copies)))


def _card_places(within: str, owner: Components | Alien) -> Iterator[tuple[str, Named]]:
    for colour, cards in (("dark", owner.dark), ("light", owner.light)):
        yield from ((f"{within}{colour} #{number}", card) for number, card in enumerate(cards, 1))
