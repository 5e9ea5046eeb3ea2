"""How good a position is for the team.

The weights here, in `menace` and in `quest` were fitted by self-play at four seats.
"""

from functools import cache
from math import exp
from typing import Final

from rules.core.game import View
from rules.incursions.bots.menace import Menace
from rules.incursions.bots.quest import Holding, Quest
from rules.incursions.bots.sketch import Sketch, journeys
from rules.incursions.components import Atlas
from rules.incursions.odds import turns_left
from rules.incursions.terms import CARDS_DRAWN, COLOURS, EVENTS, HAND_LIMIT, RUNE_CARDS

WON: Final = 1e6
USUAL_TURNS: Final = 25
# With fewer turns than this to go, what lasts is worth less and less.
HORIZON: Final = 8
# Runes weigh this much against cubes at first, and ever more as the deck runs down.
URGENCY, HASTE = 0.4, 4.6
# Having no card to spare of a colour, counting those still in the deck.
NO_SLACK: Final = 40.0
CARD, TIGHT_HAND, OVERLOAD = 0.4, 0.17, 2.7
EVENT, TRAVEL_EVENT = 2.7, 3.3
# For each step that the average city lies from a temple.
REMOTENESS: Final = 7.3


class Judge:
    """Judges the positions that actions can lead to from one view."""

    def __init__(self, view: View, atlas: Atlas) -> None:
        self._atlas = atlas
        turns = turns_left(view)
        self._time_left, self.horizon = turns / USUAL_TURNS, min(1.0, turns / HORIZON)
        self._urgency = URGENCY * exp(HASTE * (1 - self._time_left))
        self.menace = Menace(view, atlas, self._time_left, self.horizon)
        self._quest = Quest(view, atlas)
        self._assets = cache(self._assets_of)

    def value(self, sketch: Sketch) -> float:
        if len(sketch.runes) == len(COLOURS):
            return WON
        assets = self._assets(sketch.hands, sketch.runes, sketch.stored, sketch.temples)
        return assets - self.menace.cost(sketch) - self._urgency * self._quest.work(sketch)

    def _assets_of(
        self, hands: Holding, runes: frozenset[str], stored: str | None, temples: frozenset[str]
    ) -> float:
        value = -REMOTENESS * self._time_left * journeys(self._atlas, temples).remoteness
        for colour, holding in self._quest.holdings(hands, runes):
            spare = sum(map(len, holding)) + self._quest.in_deck[colour] - RUNE_CARDS
            value -= NO_SLACK * exp(-max(spare, -2) / 2)
        for hand in hands:
            value += CARD * len(hand.difference(EVENTS))
            value -= OVERLOAD * max(0, len(hand) - HAND_LIMIT)
            value -= TIGHT_HAND * self.horizon * max(0, len(hand) + CARDS_DRAWN - HAND_LIMIT)
        held = frozenset((stored,)).union(*hands)
        worth = {"pegasus": TRAVEL_EVENT, "fervour": TRAVEL_EVENT * self._time_left}
        events = sum(worth.get(event, EVENT) for event in EVENTS if event in held)
        return value + self.horizon * events
