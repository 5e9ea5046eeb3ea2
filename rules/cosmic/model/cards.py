"""Cards are strings: "attack:12", "compromise", "extension:3", "edict:plague", "flare:macron"."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Final

COMPROMISE: Final = "compromise"
KINDS: Final = ("attack", COMPROMISE, "extension", "edict", "flare")
DUEL_KINDS: Final = ("attack", COMPROMISE)
HIGHEST_ATTACK: Final = 50
DUEL_CARDS: Final = frozenset([COMPROMISE, *[f"attack:{n}" for n in range(HIGHEST_ATTACK + 1)]])


def kind_of(card: str) -> str:
    return card.partition(":")[0]


def name_of(card: str) -> str:
    return card.partition(":")[2]


@lru_cache(maxsize=256)
def value_of(card: str) -> int:
    """The number on an Attack or an extension."""
    return int(name_of(card))


def is_duel_card(card: str) -> bool:
    return card.startswith(DUEL_KINDS)


def of_kind(kind: str | tuple[str, ...], cards: Iterable[str]) -> list[str]:
    return sorted([card for card in cards if card.startswith(kind)], key=_position)


def in_order(cards: Iterable[str]) -> list[str]:
    """As a player sorts a hand: by kind, then highest first or by name."""
    return sorted(cards, key=_position)


def distinct(cards: Iterable[str]) -> list[str]:
    return in_order(set(cards))


@lru_cache(maxsize=256)
def _position(card: str) -> tuple[int, int, str]:
    name = name_of(card)
    return KINDS.index(kind_of(card)), -int(name) if name.isdigit() else 0, name
