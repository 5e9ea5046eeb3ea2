"""What rivals are expected to do: which card they play, whom they invite, which side they join.

Each is a logit choice: an option's odds grow with its weighted features. A rival is thus likelier
to do what suits it, the more so as more is at stake, but is never certain to.
"""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate
from math import exp, log1p
from operator import itemgetter, mul
from typing import Final, NamedTuple

from rules.cosmic.bots.strong.hands import force
from rules.cosmic.bots.strong.weights import PLAY, Features
from rules.cosmic.model.cards import COMPROMISE, value_of
from rules.cosmic.model.places import ATTACK
from rules.cosmic.verbs.pawns import SHIP_LOAD

# The cards that a seat is taken to expect of its opponent, in rising order.
USUAL_ATTACKS: Final = (4, 6, 6, 8, 8, 10, 10, 12, 14, 15, 18, 20, 24, 30, 40)
USUAL_LOW_ATTACKS: Final = (0, 1, 2, 4, 4, 4, 5, 6, 6, 6, 7, 8, 8, 10, 12)
# An Attack above this is a loss to the hand, and one below it a riddance.
PLAIN_ATTACK: Final = 9
PLAY_FEATURES: Final = (
    "wins", "wins.stake", "spent", "extension",
    "compromise", "compromise.stake", "compromise.pawns", "compromise.deal", "compromise.pacifist",
)  # fmt: skip
_WINS, _WINS_STAKE, _SPENT, _EXTENSION, *_COMPROMISE = map(PLAY.__getitem__, PLAY_FEATURES)


class Totals(NamedTuple):
    """Both sides before the cards. A total is the base plus the Attacks times the multiplier."""

    attack: int
    attack_times: int
    defence: int
    defence_times: int
    lower_wins: bool

    def level(self, side: str, attack: float) -> float:
        """The other side's card that would draw level with this one, ties to the defender."""
        tie = -0.5 if self.lower_wins else 0.5
        if side == ATTACK:
            return (
                self.attack + attack * self.attack_times - self.defence - tie
            ) / self.defence_times
        return (self.defence + attack * self.defence_times + tie - self.attack) / self.attack_times


class PlayFactors(NamedTuple):
    """What a main has to go on when it picks a card."""

    side: str
    totals: Totals
    # What a win adds to the log of its odds, and the part of that which a deal would bring.
    stake: float
    deal: float
    pawns: int
    is_pacifist: bool
    # The log of the odds that its conduct adds to a hand, for each unit of that hand's strength.
    confidence: float
    # It is the Sorcerer, and hands this card to its opponent.
    swaps: bool = False


class PossiblePlay(NamedTuple):
    """A play. `attack` is the sum of its Attacks, or None for a Compromise."""

    attack: int | None
    cards: int = 1


_single: Final = cache(PossiblePlay)


def options_of(hand: Sequence[str]) -> list[PossiblePlay]:
    """Each card alone, and the highest Attacks together under the best extension."""
    attacks, reach = [], 1
    for card in hand:
        if card.startswith("attack"):
            attacks.append(value_of(card))
        elif card.startswith("extension"):
            reach = max(reach, value_of(card))
    attacks.sort(reverse=True)
    options = list(map(_single, dict.fromkeys(attacks)))
    options += [
        PossiblePlay(sum(attacks[:n]), n) for n in range(2, min(reach, len(attacks), 4) + 1)
    ]
    return [*options, _single(None)] if COMPROMISE in hand else options


def strength_of(options: Sequence[PossiblePlay], likes_low: bool) -> float:
    """From 0 to 1, the force of a hand's best play."""
    attacks = [option.attack for option in options if option.attack is not None]
    if not attacks:
        return 0
    return force(min(attacks), "antimatter") if likes_low else force(max(attacks), "")


def sign_features(side: str, pawns: int, invited: float | None) -> Features:
    """What a main's conduct says of its hand: one that asks for no help tends to need none.

    `invited` is the share of the other seats that it has invited, or None if it has not been asked.
    """
    features = {f"{side}.bias": 1, f"{side}.pawns": min(pawns, SHIP_LOAD) / SHIP_LOAD - 0.5}
    return features if invited is None else features | {f"{side}.invited": invited - 0.5}


@lru_cache(maxsize=1 << 14)
def _wins(totals: Totals, side: str, attack: int) -> float:
    """The share of usual Attacks that this one beats."""
    usual = USUAL_LOW_ATTACKS if totals.lower_wins else USUAL_ATTACKS
    below = bisect_left(usual, totals.level(side, attack)) / len(usual)
    return 1 - below if totals.lower_wins else below


def _spent(option: PossiblePlay, likes_low: bool) -> float:
    assert option.attack is not None
    surplus = (option.attack - PLAIN_ATTACK * option.cards) / 10
    return max(-surplus if likes_low else surplus, -0.4)


def play_features(option: PossiblePlay, factors: PlayFactors, likes_low: bool) -> tuple[float, ...]:
    """In the order of `PLAY_FEATURES`."""
    stake = log1p(factors.stake)
    if option.attack is None:
        wins_anyway = factors.is_pacifist or factors.swaps
        return 0, 0, 0, 0, 1, stake, factors.pawns, stake * factors.deal, stake * wins_anyway
    wins = _wins(factors.totals, factors.side, option.attack)
    wins = 1 - wins if factors.swaps else wins
    return wins, wins * stake, _spent(option, likes_low), option.cards > 1, 0, 0, 0, 0, 0


class AttackOdds(NamedTuple):
    """The odds of a main's play: its Attacks in rising order, and the odds of those below each."""

    attacks: Sequence[int]
    below: Sequence[float]

    @property
    def compromise(self) -> float:
        return 1 - self.below[-1]

    def beaten(self, totals: Totals, side: str, attack: float) -> float:
        """The odds that it is an Attack, and loses to this one on `side`."""
        lower = self.below[bisect_left(self.attacks, totals.level(side, attack))]
        return self.below[-1] - lower if totals.lower_wins else lower


def certain(attack: int | None) -> AttackOdds:
    return AttackOdds((), (0,)) if attack is None else AttackOdds((attack,), (0, 1))


class RivalPlays:
    """All the plays of a rival's imagined hands, arranged to give their odds quickly."""

    def __init__(self, hands: Sequence[Sequence[str]], likes_low: bool) -> None:
        held = [options_of(hand) or [PossiblePlay(0)] for hand in hands]
        # The Compromise goes last. A spare place follows, so that a getter always gives a tuple.
        fights = sorted({option for options in held for option in options} - {PossiblePlay(None)})
        index = {option: place for place, option in enumerate([*fights, PossiblePlay(None)])}
        holders: list[list[int]] = [[] for _ in index]
        for number, options in enumerate(held):
            for option in options:
                holders[index[option]].append(number)
        self._attacks = [option.attack or 0 for option in fights]
        self._costs = [
            _SPENT * _spent(option, likes_low) + _EXTENSION * (option.cards > 1)
            for option in fights
        ]
        self._of_hand = [itemgetter(*map(index.__getitem__, options), -1) for options in held]
        self._of_play = [itemgetter(*numbers, -1) for numbers in holders[:-1]]
        self._strengths = [strength_of(options, likes_low) for options in held]
        self._known: dict[PlayFactors, AttackOdds] = {}
        self._hand_odds: dict[float, list[float]] = {}

    def _likelihoods(self, confidence: float) -> list[float]:
        """How likely each hand is, given the rival's conduct."""
        if confidence not in self._hand_odds:
            odds = [exp(confidence * strength) for strength in self._strengths]
            total = sum(odds)
            self._hand_odds[confidence] = [each / total for each in odds]
        return self._hand_odds[confidence]

    def bids(self, factors: PlayFactors) -> AttackOdds:
        if factors not in self._known:
            odds = self._odds(factors)
            hands = zip(self._likelihoods(factors.confidence), self._of_hand, strict=True)
            shares = [likelihood / sum(get(odds)) for likelihood, get in hands] + [0]
            held = [sum(get(shares)) for get in self._of_play]
            below = list(accumulate(map(mul, odds, held), initial=0.0))
            self._known[factors] = AttackOdds(self._attacks, below)
        return self._known[factors]

    def _odds(self, factors: PlayFactors) -> list[float]:
        """`play_features` weighed, for every play at once."""
        side, totals = factors.side, factors.totals
        keenness = _WINS + _WINS_STAKE * log1p(factors.stake)
        wins = [_wins(totals, side, attack) for attack in self._attacks]
        if factors.swaps:
            wins = [1 - share for share in wins]
        odds = [exp(keenness * share + cost) for share, cost in zip(wins, self._costs, strict=True)]
        peace = play_features(PossiblePlay(None), factors, False)[-len(_COMPROMISE) :]
        return [*odds, exp(sum(map(mul, _COMPROMISE, peace))), 0]


class SeatProspects(NamedTuple):
    """A seat, as one who weighs an alliance sees it."""

    chance: float
    # The attack's win would be a new base for it, or the game.
    gains_base: bool
    wins_game: bool
    spare_pawns: int


def alliance_features(
    side: str, guest: SeatProspects, attacker: SeatProspects, defender: SeatProspects, lead: float
) -> Features:
    """For an invitation and for its answer. `lead` is the attack's, from -1 to 1."""
    features = {
        "bias": 1,
        "lead": lead,
        "guest.chance": guest.chance,
        "guest.gains_base": guest.gains_base,
        "guest.wins_game": guest.wins_game,
        "guest.few_pawns": max(1 - guest.spare_pawns / 6, 0),
        "attacker.chance": attacker.chance,
        "attacker.gains_base": attacker.gains_base,
        "attacker.wins_game": attacker.wins_game,
        "defender.chance": defender.chance,
        "both.win_game": guest.wins_game and attacker.wins_game,
    }
    return {f"{side}.{name}": value for name, value in features.items()}
