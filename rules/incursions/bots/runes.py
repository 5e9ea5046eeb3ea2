"""How much work stands between the team and the runes that it lacks."""

from functools import cache, lru_cache
from math import exp, inf, log
from typing import NamedTuple, TypeAlias

from rules.core.game import View
from rules.incursions.bots.position import Hands, Position, distances
from rules.incursions.bots.weights import WEIGHTS as W
from rules.incursions.components import Atlas
from rules.incursions.odds import turns_left
from rules.incursions.terms import ACTIONS, COLOURS, RUNE_CARDS, rune_cost

# The cost of passing a card, by the two players' distances to its city.
Meetings: TypeAlias = list[list[float]]


class Reach(NamedTuple):
    """The actions that a player has left: today, and in the whole game."""

    today: int
    ever: int


def cards_in_deck(view: View, atlas: Atlas) -> dict[str, int]:
    seen = {*view["discards"], *(card for hand in view["hands"] for card in hand)}
    return {colour: len(cards - seen) for colour, cards in atlas.of_colour.items()}


class RuneWork:
    """Estimates the actions that the missing runes will take, once `mover` has played today."""

    def __init__(self, view: View, atlas: Atlas, mover: int) -> None:
        self._atlas = atlas
        roles, turns = view["roles"], turns_left(view)
        self._costs = [rune_cost(role) for role in roles]
        self._fence = roles.index("fence") if "fence" in roles else None
        self.in_deck = cards_in_deck(view, atlas)
        # For each colour, the wait for each next card that one player draws.
        self._draws = {
            colour: _waits(left if turns else 0, len(roles))
            for colour, left in self.in_deck.items()
        }
        days = max(0, (turns - view["ended"].count(False)) // len(roles) + 1)
        span = atlas.diameter + 1
        self._reach = [
            Reach(0 if seat == mover else actions, min(span, actions + ACTIONS * days))
            for seat, actions in enumerate(view["actions"])
        ]
        self._meetings = [
            [_meetings(span, one, other, "noble" in roles) for other in self._reach]
            for one in self._reach
        ]
        self.holdings = cache(self._holdings_of)
        self._effort = cache(self._effort_of)

    def work(self, position: Position) -> float:
        pawns, hands, _, temples, runes, *_ = position
        work = -W.forged * len(runes)
        for colour, holding in self.holdings(hands, runes):
            work += self._effort(colour, holding, pawns, temples)
        return work

    def _holdings_of(self, hands: Hands, runes: frozenset[str]) -> list[tuple[str, Hands]]:
        """For each rune still to forge, each seat's cards of its colour."""
        return [
            (colour, tuple([hand & self._atlas.of_colour[colour] for hand in hands]))
            for colour in COLOURS
            if colour not in runes
        ]

    def _effort_of(
        self, colour: str, holding: Hands, pawns: tuple[str, ...], temples: frozenset[str]
    ) -> float:
        """Each player might be the collector, getting each missing card the cheapest way."""
        steps, fence, rivalry = distances(self._atlas, temples), self._fence, W.rivalry
        # Each card's holder, the way to its city from anywhere, and from where its holder is.
        cards = [
            (seat, row := steps[card], row[pawns[seat]])
            for seat, held in enumerate(holding)
            for card in held
        ]
        odds = 0.0
        for seat, here in enumerate(pawns):
            missing, to_temple = self._costs[seat] - len(holding[seat]), steps.to_temple[here]
            if missing <= 0:
                is_late = to_temple >= self._reach[seat].ever
                odds += exp(-(W.trip * to_temple + W.hopeless * is_late) / rivalry)
                continue
            meetings, ways = self._meetings[seat], self._draws[colour][:missing]
            for holder, row, theirs in cards:
                if holder != seat:
                    way = meetings[holder][row[here]][theirs]
                    if holder == fence:
                        walk = steps[here][pawns[holder]] / len(holding[holder])
                        way = min(way, W.fence_share + W.fence_step * walk)
                    ways.append(way)
            ways.sort()
            odds += exp(-(sum(ways[:missing]) + W.unready + W.early_trip * to_temple) / rivalry)
        return -rivalry * log(odds)


def _waits(in_deck: int, seats: int) -> list[float]:
    wait = min(W.hopeless, W.draw + W.scarcity / (in_deck / seats + W.scarce0))
    return [wait if card < in_deck else W.hopeless for card in range(RUNE_CARDS)]


@lru_cache(maxsize=1024)
def _meetings(span: int, reach: Reach, other_reach: Reach, has_noble: bool) -> Meetings:
    def cost(one: int, other: int) -> float:
        cost = W.share + W.step * (one + other) + W.farther * max(one, other)
        if has_noble:
            cost = min(cost, W.share + W.noble_step * min(one, other) + W.summons)
        elif one > reach.ever or other > other_reach.ever:
            return inf
        can_arrive = one <= reach.today and other <= other_reach.today
        has_action_left = one + other < reach.today + other_reach.today
        return cost * W.today if can_arrive and has_action_left else cost

    return [[cost(one, other) for other in range(span)] for one in range(span)]
