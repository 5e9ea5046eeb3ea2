"""The shape of components.toml."""

from typing import Annotated

from msgspec import Meta

from rules.core.packs import Component

Copies = Annotated[int, Meta(ge=0, le=20)]
Word = Annotated[str, Meta(min_length=1, max_length=40)]


class Start(Component, frozen=True):
    pawns_per_planet: Annotated[int, Meta(ge=2, le=6)]
    lucre: Annotated[int, Meta(ge=0, le=20)]
    cards: Annotated[int, Meta(ge=3, le=12)]
    discs: Annotated[int, Meta(ge=2, le=6)]


class Attacks(Component, frozen=True):
    value: Annotated[int, Meta(ge=0, le=50)]
    copies: Copies


class Extensions(Component, frozen=True):
    value: Annotated[int, Meta(ge=0, le=5)]
    copies: Copies


class Deck(Component, frozen=True):
    compromises: Annotated[int, Meta(ge=4, le=60)]
    attacks: tuple[Attacks, ...]
    extensions: tuple[Extensions, ...]
    edicts: dict[str, Copies]


class Vocabulary(Component, frozen=True):
    yes_no: tuple[Word, ...]
    smoking: tuple[Word, ...]
    left_hand: Word
    slang: tuple[Word, ...]


class Components(Component, frozen=True):
    powers: tuple[str, ...]
    incompatible: tuple[tuple[str, str], ...]
    start: Start
    deck: Deck
    moons: dict[str, Annotated[int, Meta(ge=1, le=99)]]
    talk: Vocabulary
