"""How much work stands between the team and the runes that it lacks, roughly in actions."""

from functools import cache, lru_cache
from math import exp, inf, log
from typing import Final, TypeAlias

from rules.core.game import View
from rules.incursions.bots.sketch import Sketch, journeys
from rules.incursions.components import Atlas
from rules.incursions.odds import turns_left
from rules.incursions.terms import ACTIONS, COLOURS, EVENTS, RUNE_CARDS, rune_cost

# The cards of one colour, by seat.
Holding: TypeAlias = tuple[frozenset[str], ...]

# Passing a card: the action, each step of either player, and each step of the farther one again.
SHARE, STEP, FARTHER = 2.0, 0.85, 0.38
SUMMONS: Final = 2.0
FENCE_SHARE, FENCE_STEP = 2.4, 0.45
# Waiting to draw a card: at best, more as the deck runs short of its colour, and once it has none.
DRAW, SCARCITY, HOPELESS = 2.0, 3.4, 14.4
# Each step to a temple with a full set, and without one yet.
TRIP, EARLY_TRIP = 0.4, 0.14
# A second collector counts for something while within about this much of the best.
RIVALRY: Final = 2.5
FORGED: Final = 11.0


class Quest:
    def __init__(self, view: View, atlas: Atlas) -> None:
        self._atlas = atlas
        roles, turns = view["roles"], turns_left(view)
        self._costs = [rune_cost(role) for role in roles]
        self._fence = roles.index("fence") if "fence" in roles else None
        self._cards = {
            colour: frozenset(city for city in atlas.ids if atlas.colour[city] == colour)
            for colour in COLOURS
        }
        seen = {*view["discards"], *(card for hand in view["hands"] for card in hand), *EVENTS}
        self.in_deck = {colour: len(cards - seen) for colour, cards in self._cards.items()}
        # For each colour, the wait for each next card that one player draws.
        self._draws = {
            colour: _waits(left if turns else 0, len(roles))
            for colour, left in self.in_deck.items()
        }
        days = max(0, (turns - sum(not ended for ended in view["ended"])) // len(roles) + 1)
        size = len(atlas.ids)
        reach = [min(size, actions + ACTIONS * days) for actions in view["actions"]]
        self._meetings = [
            [_meetings(size, one, other, "noble" in roles) for other in reach] for one in reach
        ]
        self.holdings = cache(self._holdings_of)
        self._effort = cache(self._effort_of)

    def work(self, sketch: Sketch) -> float:
        pawns, temples = sketch.pawns, sketch.temples
        work = -FORGED * len(sketch.runes)
        for colour, holding in self.holdings(sketch.hands, sketch.runes):
            work += self._effort(colour, holding, pawns, temples)
        return work

    def _holdings_of(self, hands: Holding, runes: frozenset[str]) -> list[tuple[str, Holding]]:
        return [
            (colour, tuple([hand & cards for hand in hands]))
            for colour, cards in self._cards.items()
            if colour not in runes
        ]

    def _effort_of(
        self, colour: str, holding: Holding, pawns: tuple[str, ...], temples: frozenset[str]
    ) -> float:
        """Each player might be the collector, getting each missing card the cheapest way."""
        steps, fence = journeys(self._atlas, temples), self._fence
        # Each card's holder, the way to its city from anywhere, and from where its holder is.
        cards = [
            (seat, row := steps[card], row[pawns[seat]])
            for seat, held in enumerate(holding)
            for card in held
        ]
        odds = 0.0
        for seat, here in enumerate(pawns):
            missing = self._costs[seat] - len(holding[seat])
            if missing <= 0:
                odds += exp(-TRIP * steps.to_temple[here] / RIVALRY)
                continue
            meetings, ways = self._meetings[seat], self._draws[colour][:missing]
            for holder, row, theirs in cards:
                if holder != seat:
                    way = meetings[holder][row[here]][theirs]
                    if holder == fence:
                        walk = steps[here][pawns[holder]] / len(holding[holder])
                        way = min(way, FENCE_SHARE + FENCE_STEP * walk)
                    ways.append(way)
            ways.sort()
            effort = sum(ways[:missing]) + 2 * TRIP + EARLY_TRIP * steps.to_temple[here]
            odds += exp(-effort / RIVALRY)
        return -RIVALRY * log(odds)


def _waits(in_deck: int, seats: int) -> list[float]:
    wait = min(HOPELESS, DRAW + SCARCITY / (in_deck / seats + 0.2))
    return [wait if card < in_deck else HOPELESS for card in range(RUNE_CARDS)]


@lru_cache(maxsize=512)
def _meetings(size: int, reach: int, other_reach: int, has_noble: bool) -> list[list[float]]:
    """Passing a card, by the two players' distances to its city, given how far each can get."""

    def cost(one: int, other: int) -> float:
        on_foot = SHARE + STEP * (one + other) + FARTHER * max(one, other)
        if has_noble:
            return min(on_foot, SHARE + (STEP + FARTHER) * min(one, other) + SUMMONS)
        return on_foot if one <= reach and other <= other_reach else inf

    return [[cost(one, other) for other in range(size)] for one in range(size)]
