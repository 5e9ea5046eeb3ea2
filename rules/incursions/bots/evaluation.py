"""How good a position is for the team: what it holds, less the cubes' risk and the runes' work."""

from functools import cache
from math import exp
from typing import Final

from rules.core.game import View
from rules.incursions.bots.position import Hands, Position, distances
from rules.incursions.bots.risk import CubeRisk
from rules.incursions.bots.runes import RuneWork
from rules.incursions.bots.weights import WEIGHTS as W
from rules.incursions.components import Atlas
from rules.incursions.odds import turns_left
from rules.incursions.terms import CARDS_DRAWN, COLOURS, EVENTS, HAND_LIMIT, RUNE_CARDS

WON: Final = 1e6
USUAL_TURNS: Final = 25
# The log-odds of a win: a constant, then a weight for each of `Evaluator.features`.
# Fitted by `benchmarks.coop_study`, at four seats on expert.
CALIBRATION: Final = (1.1, -0.00628, -0.0682, -0.281, 0.161, -0.291)


class Evaluator:
    """Scores the positions that a player's actions can lead to from one view."""

    def __init__(self, view: View, atlas: Atlas) -> None:
        self._view, self._atlas = view, atlas
        turns = turns_left(view)
        self._time_left, horizon = turns / USUAL_TURNS, min(1.0, turns / W.horizon)
        self._horizon = horizon
        self._urgency: float = W.urgency * W.haste ** (0.5 - self._time_left)
        self.event_values = {
            "quiet": horizon * W.quiet,
            "pegasus": horizon * W.pegasus,
            "fervour": horizon * W.fervour * self._time_left,
            "resilience": horizon * W.resilience * self._time_left,
            "divination": horizon * W.divination,
        }
        self.risk = CubeRisk(view, atlas, self._time_left, horizon)
        self._runes = [RuneWork(view, atlas, seat) for seat in range(len(view["roles"]))]
        self._assets = cache(self._assets_of)

    def score(self, position: Position, mover: int) -> float:
        _, hands, _, temples, runes, stored, _ = position
        if len(runes) == len(COLOURS):
            return WON
        work = self._urgency * self._runes[mover].work(position)
        return self._assets(hands, runes, stored, temples) - self.risk.cost(position) - work

    def features(self, position: Position, mover: int) -> tuple[float, ...]:
        """What the chance of winning is estimated from."""
        view = self._view
        invasions = sum([hides_one for _, hides_one in view["segments"]])
        work = self._runes[mover].work(position)
        return self.risk.cost(position), work, view["panic"], turns_left(view), invasions

    def win_chance(self, position: Position, mover: int, shortfall: float = 0) -> float:
        """With `shortfall`, for another position that scores so much less than this one."""
        base, *weights = CALIBRATION
        features = self.features(position, mover)
        log_odds = base + sum([w * x for w, x in zip(weights, features, strict=True)])
        # Scores stretch as the deck runs down, so a point costs what that much work would.
        per_point = max(weights[0], weights[1] / self._urgency)
        return 1 / (1 + exp(min(50, -log_odds - per_point * shortfall)))

    def _assets_of(
        self, hands: Hands, runes: frozenset[str], stored: frozenset[str], temples: frozenset[str]
    ) -> float:
        value = -W.remoteness * self._time_left * distances(self._atlas, temples).remoteness
        work = self._runes[0]
        for colour, holding in work.holdings(hands, runes):
            spare = sum(map(len, holding)) + work.in_deck[colour] - RUNE_CARDS
            value -= W.no_slack * exp(-max(spare, -2) / W.slack_scale)
        for hand in hands:
            value += W.card * len(hand.difference(EVENTS))
            value -= W.overload * max(0, len(hand) - HAND_LIMIT)
            value -= W.tight * self._horizon * max(0, len(hand) + CARDS_DRAWN - HAND_LIMIT)
        held = stored.union(*hands)
        return value + sum([worth for event, worth in self.event_values.items() if event in held])
