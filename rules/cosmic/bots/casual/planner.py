"""The casual bot's estimates: of each seat's chances, and of what a rival will play."""

from collections.abc import Mapping, Sequence
from math import exp
from typing import Final

from rules.core.chance import Rng
from rules.cosmic.bots.casual import duels
from rules.cosmic.bots.casual.evaluation import standing
from rules.cosmic.bots.memory import Memory
from rules.cosmic.bots.planner import Planner
from rules.cosmic.bots.values import card_worth
from rules.cosmic.forecast import Bid, active
from rules.cosmic.model.cards import COMPROMISE, is_duel_card, of_kind, value_of
from rules.cosmic.model.state import Galaxy
from rules.cosmic.view import CosmicView

# How fast a lead in standing turns into chances of winning.
SHARPNESS: Final = 0.5
SHARED_WIN: Final = 0.8
EDICT_PRICE: Final = 0.15
IMAGINED_HANDS: Final = 40
# How often a rival is expected to put down its best play, rather than any card.
EARNEST: Final = 0.5


class CasualPlanner(Planner):
    noise = 0.6

    def __init__(self, g: Galaxy, view: CosmicView, memory: Memory, rng: Rng) -> None:
        super().__init__(g, view, memory, rng)
        self._likes_low = any(power.seat == self.me for power in active(g, "antimatter"))
        self._standings: dict[object, tuple[float, int]] = {}
        self._hands: dict[int, list[list[str]]] = {}
        self._bids: dict[tuple[int, bool], list[tuple[Bid, float]]] = {}
        share = min(max(self.chances(self.me), 0.03), 0.9)
        self.slope = SHARPNESS * share * (1 - share)

    def standing(self, seat: int) -> tuple[float, int]:
        g = self.g
        key = seat, *g.moons, *g.pawns[seat].items()
        if (found := self._standings.get(key)) is None:
            found = self._standings[key] = standing(g, seat)
        return found

    def chances(self, seat: int, extra: Mapping[int, float] | None = None) -> float:
        standings = [self.standing(each) for each in self.g.seats]
        if winners := [each for each, (_, short) in enumerate(standings) if not short]:
            return 0 if seat not in winners else 1 if len(winners) == 1 else SHARED_WIN
        scores = [score for score, _ in standings]
        for each, more in (extra or {}).items():
            scores[each] += more
        weights = [exp(SHARPNESS * score) for score in scores]
        return weights[seat] / sum(weights)

    def card_worth(self, card: str) -> float:
        return card_worth(card, self._likes_low)

    def edict_price(self, source: str) -> float:
        return EDICT_PRICE

    def prospect(self) -> float:
        return duels.prospect(self)

    def worth_after(self, winner: str | None) -> float:
        return duels.stakes(self).of(winner)

    def system_worth(self, system: int) -> float:
        return duels.system_worth(self, system)

    def hands_of(self, seat: int) -> list[list[str]]:
        if seat not in self._hands:
            self._hands[seat] = self._imagine_hands(seat)
        return self._hands[seat]

    def bids_of(self, seat: int, lower_wins: bool) -> list[tuple[Bid, float]]:
        if (seat, lower_wins) not in self._bids:
            self._bids[seat, lower_wins] = _likely_bids(self.hands_of(seat), lower_wins)
        return self._bids[seat, lower_wins]

    def _imagine_hands(self, seat: int) -> list[list[str]]:
        """As they are when this seat comes to play: with no duel card it renews."""
        g, size = self.g, self.view["seats"][seat]["cards"]
        known, unseen = self.memory.known[seat][:size], self.memory.unseen(g)
        hands = []
        for _ in range(IMAGINED_HANDS):
            hand = known + self.rng.sample(unseen, min(size - len(known), len(unseen)))
            if not any(map(is_duel_card, hand)):
                hand = self.rng.sample(g.inventory.cards, g.components.start.cards)
            hands.append(hand)
        return hands


def _likely_bids(hands: Sequence[Sequence[str]], lower_wins: bool) -> list[tuple[Bid, float]]:
    """What a rival with one of these hands plays, and how likely each play is."""
    odds: dict[Bid, float] = {}
    for hand in hands:
        attacks = [value_of(card) for card in of_kind("attack", hand)]
        reach = max([1, *map(value_of, of_kind("extension", hand))])
        singles: list[Bid] = [(value,) for value in attacks]
        singles = singles + [None] * hand.count(COMPROMISE) or [()]
        best = singles[0]
        if attacks:
            best = (attacks[-1],) if lower_wins else (sum(attacks[: min(reach, 3)]),)
        odds[best] = odds.get(best, 0) + EARNEST / len(hands)
        for bid in singles:
            odds[bid] = odds.get(bid, 0) + (1 - EARNEST) / len(hands) / len(singles)
    return list(odds.items())
