"""What a hand is worth: its strongest plays, what else it holds, and how soon it is renewed."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from math import exp
from typing import Any, Final, NamedTuple

from rules.cosmic.bots.strong.weights import POSITION, Features, weigh
from rules.cosmic.model.cards import COMPROMISE, kind_of, value_of
from rules.cosmic.model.state import Galaxy

# The powers that change which cards are good, in order of precedence for a seat with two.
STYLES: Final = ("antimatter", "virus", "sorcerer", "pacifist", "clone")
# The Attack that wins half of all duels, and the points over which the odds change e-fold.
EVEN_ATTACK, SPREAD = 17, 6
# An extension is not spent on a first card as high as this, nor filled beyond it.
ENOUGH: Final = 28
# What a Compromise is as good as, for the Pacifist and the Sorcerer.
WINNING_COMPROMISE: Final = 25
# The force of the two best plays of an average new hand, and of the best of a few odd cards.
NEW_BEST, NEW_SECOND, ODD_CARD = 0.65, 0.35, 0.2


class HandValue(NamedTuple):
    """A hand's worth. `best` and `second` are the forces of two plays, weighed by the position."""

    best: float
    second: float
    rest: float


def style_of(g: Galaxy, seat: int) -> str:
    names = [power.name for power in g.powers_of(seat) if power.is_active(g)]
    return next((name for name in STYLES if name in names), "")


@lru_cache(maxsize=1024)
def force(attack: float, style: str) -> float:
    """Roughly the share of duels that this Attack wins."""
    if style == "antimatter":
        attack = 32 - 1.3 * attack
    elif style == "virus":
        attack = 2 * attack - 3
    elif style == "sorcerer":
        attack = max(attack, 22 - attack)
    return 1 / (1 + exp((EVEN_ATTACK - attack) / SPREAD))


def _forces(attacks: list[int], extensions: list[int], style: str) -> list[float]:
    """Of the plays that these cards make. Both lists are in rising order, and are used up."""
    forces = []
    while attacks:
        total = attacks.pop()
        if extensions and attacks and total < ENOUGH and style != "antimatter":
            for _ in range(extensions.pop() - 1):
                if attacks and total < ENOUGH:
                    total += attacks.pop()
        forces.append(force(total, style))
    return forces


@cache
def _parsed(card: str) -> tuple[str, Any]:
    kind = kind_of(card)
    return kind, value_of(card) if kind in ("attack", "extension") else card


def hand_features(cards: Sequence[str], style: str) -> tuple[float, float, Features]:
    """The forces of its two best plays, and its other features."""
    kinds: dict[str, list[Any]] = {}
    for kind, face in map(_parsed, cards):
        kinds.setdefault(kind, []).append(face)
    attacks = sorted(kinds.get("attack", ()))
    compromises = len(kinds.get(COMPROMISE, ()))
    duel_cards = len(attacks) + compromises
    features: dict[str, float] = {"flares": len(kinds.get("flare", ()))}
    if not duel_cards:
        return NEW_BEST, NEW_SECOND, features | {"duel_cards.0": 1}
    extensions = sorted([size for size in kinds.get("extension", ()) if size > 1])
    forces = _forces(attacks, extensions, style)
    if style in ("pacifist", "sorcerer"):
        forces += [force(WINNING_COMPROMISE, "")] * compromises
    best, second, third, fourth, *_ = sorted(forces, reverse=True) + [0.0] * 4
    if style == "clone":
        second = third = fourth = best
    features |= {
        "later_plays": third + fourth / 2,
        "compromises": min(compromises, 2),
        "spare_extension": bool(extensions),
        f"duel_cards.{min(duel_cards, 5)}": 1,
    }
    for edict in kinds.get("edict", ()):
        features[edict] = 1
        features["edicts"] = features.get("edicts", 0) + 1
    return best, second, features


@lru_cache(maxsize=1 << 14)
def _value(cards: tuple[str, ...], style: str) -> HandValue:
    best, second, features = hand_features(cards, style)
    return HandValue(best, second, weigh(POSITION, features))


def hand_value(cards: Iterable[str], style: str) -> HandValue:
    return _value(tuple(sorted(cards)), style)


def average(values: Sequence[HandValue]) -> HandValue:
    return HandValue(*[sum(column) / len(values) for column in zip(*values, strict=True)])


def after_robbery(hand: HandValue, share: float) -> HandValue:
    """What is left, on average, once that share of the cards has been taken at random."""
    kept = 1 - share
    best = kept * hand.best + share * (kept * hand.second + share * min(ODD_CARD, hand.second))
    return HandValue(best, kept * hand.second, hand.rest * (1 - share / 2))


def without(cards: Sequence[str], spent: Iterable[str]) -> list[str]:
    left = list(cards)
    for card in spent:
        left.remove(card)
    return left
