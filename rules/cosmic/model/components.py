"""The shape of components.toml."""

from typing import Annotated

from msgspec import Meta

from rules.core.packs import Component
from rules.cosmic.model.cards import HIGHEST_ATTACK

Copies = Annotated[int, Meta(ge=0, le=20)]
Word = Annotated[str, Meta(min_length=1, max_length=40)]
Words = Annotated[tuple[Word, ...], Meta(max_length=1000)]


class Start(Component, frozen=True):
    pawns_per_planet: Annotated[int, Meta(ge=2, le=6)]
    lucre: Annotated[int, Meta(ge=0, le=20)]
    cards: Annotated[int, Meta(ge=3, le=12)]
    discs: Annotated[int, Meta(ge=2, le=6)]


class Attacks(Component, frozen=True):
    value: Annotated[int, Meta(ge=0, le=HIGHEST_ATTACK)]
    copies: Copies


class Extensions(Component, frozen=True):
    value: Annotated[int, Meta(ge=0, le=5)]
    copies: Copies


class Deck(Component, frozen=True):
    compromises: Annotated[int, Meta(ge=4, le=60)]
    attacks: Annotated[tuple[Attacks, ...], Meta(max_length=51)]
    extensions: Annotated[tuple[Extensions, ...], Meta(max_length=6)]
    edicts: Annotated[dict[Word, Copies], Meta(max_length=12)]


class Vocabulary(Component, frozen=True):
    yes_no: Words
    left_hand: Word
    slang: Words
    # Sanité forbids these words, and any word that starts with one of `smoking`.
    smoking_words: Words = ()
    smoking: Words = ()


class Components(Component, frozen=True):
    powers: Annotated[tuple[Word, ...], Meta(max_length=24)]
    incompatible: Annotated[tuple[tuple[Word, Word], ...], Meta(max_length=6)]
    start: Start
    deck: Deck
    moons: Annotated[dict[Word, Annotated[int, Meta(ge=1, le=99)]], Meta(max_length=99)]
    talk: Vocabulary
