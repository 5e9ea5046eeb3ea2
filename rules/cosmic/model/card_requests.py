"""The cards that an offer asks for.

A request is "any", a kind of card, "attack:12" or "extension:2" for that value or more, or the name
of an Edict or a Flare.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final

from rules.cosmic.model.cards import COMPROMISE, KINDS, kind_of, name_of, of_kind, value_of

ANY: Final = "any"
MOST_OF_A_KIND: Final = 3


@lru_cache(maxsize=256)
def possible_requests(faces: tuple[str, ...], most: int) -> tuple[str, ...]:
    """What can be asked of a hand of `most` cards, each as often as it may be."""
    kinds = [kind for kind in KINDS for _ in range(min(most, MOST_OF_A_KIND))]
    named = [face for face in faces if face != COMPROMISE and name_of(face) != "0"]
    return (*[ANY] * most, *kinds, *named) if most else ()


def matches(card: str, request: str) -> bool:
    if request in (ANY, card, kind_of(card)):
        return True
    is_threshold = name_of(request).isdigit() and kind_of(request) == kind_of(card)
    return is_threshold and value_of(card) >= value_of(request)


def supply(requests: Sequence[str], hand: Sequence[str]) -> list[str] | None:
    """Cards for these requests, the lowest that will do, or None if the hand falls short."""
    left = [card for kind in KINDS for card in reversed(of_kind(kind, hand))]
    given = []
    # Any two requests are nested or disjoint, so serving the narrowest first never goes wrong.
    for request in sorted(requests, key=_breadth):
        card = next((card for card in left if matches(card, request)), None)
        if card is None:
            return None
        left.remove(card)
        given.append(card)
    return given


def can_supply(requests: Sequence[str], hand: Sequence[str]) -> bool:
    return supply(requests, hand) is not None


def _breadth(request: str) -> tuple[int, int]:
    if request == ANY or request in KINDS:
        return 2 if request == ANY else 1, 0
    return 0, -value_of(request) if name_of(request).isdigit() else 0
