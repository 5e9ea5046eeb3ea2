"""What six Laser dice can beat, with which tokens, and how often. Sets of colours are bit masks."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement
from math import factorial, prod
from typing import Final, NamedTuple, TypeAlias

from rules.dalek.components import COLOURS, FACES, JOKER, letters
from rules.dalek.state import Dalek

DICE: Final = 6
BITS: Final = {colour: 1 << place for place, colour in enumerate(COLOURS)}


class Need(NamedTuple):
    """The colours that a fight must pay, besides one joker for grey."""

    # Paid by a die or a token.
    printed: int
    # An extra copy, that only a die can pay.
    doubled: int


# Any one of them will do: the fighter chooses which colour an Entropy Engine doubles.
Needs: TypeAlias = tuple[Need, ...]


class Tally(NamedTuple):
    """The colours that a roll shows at least once, and at least twice."""

    once: int
    twice: int
    jokers: int


class Payment(NamedTuple):
    """One way to win a fight: the tokens that it takes, and the jokers that it leaves."""

    tokens: str
    jokers: int

    def is_cheaper_than(self, other: "Payment") -> bool:
        return set(self.tokens) < set(other.tokens)

    def outdoes(self, other: "Payment") -> bool:
        return self.is_cheaper_than(other) and self.jokers >= other.jokers


class Odds(NamedTuple):
    """The chance to beat at least one of the Daleks named, and to beat them all."""

    some: float
    every: float


def mask(colours: Iterable[str]) -> int:
    return sum([BITS[colour] for colour in set(colours)])


def needs_of(daleks: Iterable[Dalek], waived: str | None) -> Needs:
    """What it takes to beat all of `daleks` at once. A colour that they share counts once."""
    printed, doublings = 0, [0]
    for dalek in daleks:
        colours = mask(dalek.colours)
        printed |= colours
        if dalek.weapon == "shield":
            doublings = [doubled | colours for doubled in doublings]
        elif dalek.weapon == "engine":
            doublings = [doubled | BITS[one] for doubled in doublings for one in dalek.colours]
    printed &= ~mask(waived or "")
    return tuple([Need(printed, doubled) for doubled in sorted(set(doublings))])


@cache
def tally(dice: str) -> Tally:
    once = mask(dice.replace(JOKER, ""))
    twice = mask(colour for colour in COLOURS if dice.count(colour) > 1)
    return Tally(once, twice, dice.count(JOKER))


def shortfall(need: Need, shown: Tally) -> tuple[int, int]:
    """The printed colours that no die shows, and the jokers free to stand for them.

    With fewer than no jokers free, no token can help.
    """
    printed, doubled = need
    once, twice, jokers = shown
    missing = printed & ~(once & ~doubled | twice)
    return missing, jokers - 1 - (doubled & ~once).bit_count()


@lru_cache(maxsize=8192)
def winning_payments(needs: Needs, dice: str, tokens: str) -> tuple[Payment, ...]:
    """Each payment that wins, but for those that keep no more jokers than a part of them would.

    A token may fill a gap, or pay in place of a joker.
    """
    jokers_left: dict[str, int] = {}
    for need in needs:
        missing, jokers = shortfall(need, tally(dice))
        if jokers < 0:
            continue
        short = missing.bit_count() - jokers
        usable = [colour for colour in COLOURS if BITS[colour] & missing and colour in tokens]
        for count in range(max(short, 0), len(usable) + 1):
            for spent in map("".join, combinations(usable, count)):
                jokers_left[spent] = max(jokers_left.get(spent, 0), count - short)
    payments = list(map(Payment._make, jokers_left.items()))
    return tuple([one for one in payments if not any(other.outdoes(one) for other in payments)])


def leftovers(dice: str, beaten: Iterable[Dalek], payment: Payment) -> str:
    """After a win, dice of the losers' colours are gone, needed or not."""
    gone = "".join([dalek.colours for dalek in beaten]) + JOKER
    return "".join([face for face in dice if face not in gone]) + JOKER * payment.jokers


@lru_cache(maxsize=8)
def all_rolls(die: str) -> dict[str, float]:
    """Every roll, its dice in order, with its probability."""
    faces = letters(die)
    share = {face: faces.count(face) / len(faces) for face in FACES if face in faces}
    return {
        "".join(dice): factorial(DICE)
        * prod(share[face] ** count / factorial(count) for face, count in Counter(dice).items())
        for dice in combinations_with_replacement(share, DICE)
    }


@lru_cache(maxsize=8)
def _rolls_by_chance(die: str) -> dict[float, int]:
    """A set of rolls is a bit mask too, over `all_rolls`."""
    groups: dict[float, int] = {}
    for place, chance in enumerate(all_rolls(die).values()):
        groups[chance] = groups.get(chance, 0) | 1 << place
    return groups


@lru_cache(maxsize=8192)
def _winning_rolls(die: str, need: Need, tokens: int) -> int:
    winning = 0
    for (missing, jokers), rolls in _rolls_by_shortfall(die, need).items():
        if (missing & ~tokens).bit_count() <= jokers:
            winning |= rolls
    return winning


@lru_cache(maxsize=1024)
def _rolls_by_shortfall(die: str, need: Need) -> dict[tuple[int, int], int]:
    groups: dict[tuple[int, int], int] = {}
    for place, dice in enumerate(all_rolls(die)):
        if (short := shortfall(need, tally(dice)))[1] >= 0:
            groups[short] = groups.get(short, 0) | 1 << place
    return groups


@lru_cache(maxsize=8192)
def _chance(die: str, any_of: Needs, tokens: int) -> float:
    winning = 0
    for need in any_of:
        winning |= _winning_rolls(die, need, tokens & need.printed)
    groups = _rolls_by_chance(die).items()
    return sum([chance * (rolls & winning).bit_count() for chance, rolls in groups])


def odds(die: str, daleks: Sequence[Dalek], waived: str | None, tokens: str = "") -> Odds:
    """Exact, for a fighter who would spend any of `tokens`."""
    return _odds(die, tuple(daleks), waived, mask(tokens))


@lru_cache(maxsize=8192)
def _odds(die: str, daleks: tuple[Dalek, ...], waived: str | None, tokens: int) -> Odds:
    either = tuple([need for dalek in daleks for need in needs_of([dalek], waived)])
    return Odds(_chance(die, either, tokens), _chance(die, needs_of(daleks, waived), tokens))
