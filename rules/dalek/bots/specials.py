"""What the dice left over from a fight are worth, given the gain from each special."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Final

from rules.dalek.dice import all_rolls, leftovers, needs_of, winning_payments
from rules.dalek.specials import SPECIALS, Bundle, bundles
from rules.dalek.state import Dalek

# An ally asked twice in a turn has less left to give.
AGAIN: Final = 0.6

# In the order of `SPECIALS`.
Gains = tuple[float, ...]


def best_purchase(spare: Iterable[str], gains: Gains) -> float:
    return max([_bundle_gain(bundle, gains) for dice in spare for bundle in bundles(dice)])


@lru_cache(maxsize=4096)
def expected_purchase(die: str, colours: str, gains: Gains) -> float:
    """After a fight with an unarmed Dalek of these colours, won or lost."""
    possible, outcomes = _purchases(die, colours)
    gain_of = [_bundle_gain(bundle, gains) for bundle in possible].__getitem__
    return sum([chance * max(map(gain_of, choices)) for choices, chance in outcomes])


def _bundle_gain(bundle: Bundle, gains: Gains) -> float:
    total, last = 0.0, ""
    for special in bundle:
        total += gains[SPECIALS.index(special)] * (AGAIN if special == last else 1)
        last = special
    return total


@lru_cache(maxsize=256)
def _purchases(die: str, colours: str) -> tuple[list[Bundle], list[tuple[Sequence[int], float]]]:
    """The bundles that the fight may offer, then each choice among them with its chance."""
    daleks = [Dalek("", colours)]
    needs = needs_of(daleks, None)
    chances: dict[frozenset[Bundle], float] = {}
    for dice, chance in all_rolls(die).items():
        payments = winning_payments(needs, dice, "")
        choices = bundles(leftovers(dice, daleks, payments[0]) if payments else dice)
        chances[choices] = chances.get(choices, 0) + chance
    possible = sorted(frozenset[Bundle]().union(*chances))
    return possible, [(list(map(possible.index, choices)), p) for choices, p in chances.items()]
