"""Finds the best use of one player's remaining actions, by a beam search."""

from collections.abc import Iterator
from functools import cache
from heapq import nlargest
from itertools import pairwise
from operator import attrgetter
from typing import Final, NamedTuple

from rules.core.game import View
from rules.core.questions import Branch
from rules.incursions.bots.evaluation import WON, Evaluator
from rules.incursions.bots.moves import MoveFinder, Moves, Step
from rules.incursions.bots.position import Position, position_of
from rules.incursions.components import Atlas
from rules.incursions.terms import EVENTS

# A longer plan must be better by this much.
WORTHWHILE: Final = 0.01
# While these fields of the view stand, no card has been drawn, and a plan's odds still hold.
DECKS: Final = ("day", "cards_left", "threats", "struck", "quiet_nights")


class Plan(NamedTuple):
    """A sequence of one seat's moves, with the position that it reaches and its score."""

    score: float
    result: Position
    # Empty if doing nothing is best.
    steps: tuple[Step, ...] = ()

    @property
    def first_move(self) -> Branch | None:
        return self.steps[0][0] if self.steps else None


_score = attrgetter("score")


class Planner:
    """Plans from one view. It never moves the pawns of `people`, nor spends what they collect."""

    def __init__(self, view: View, atlas: Atlas, people: frozenset[int]) -> None:
        self.view, self.atlas = view, atlas
        self.evaluator = Evaluator(view, atlas)
        self.start = position_of(view, view["cubes"])
        self.moves = MoveFinder(view, atlas, people, self.evaluator)
        self.plan = cache(self._plan)

    def idle(self, seat: int) -> Plan:
        return Plan(self.evaluator.score(self.start, seat), self.start)

    def next_move(self, plan: Plan, later: "Planner") -> Branch | None:
        """The move that goes on with `plan`, if nothing but its own steps led to a `later` view."""
        if any(later.view[field] != self.view[field] for field in DECKS):
            return None
        now = position_of(later.view, self.view["cubes"])
        for (_, reached), (move, _) in pairwise(plan.steps):
            if reached == now:
                return move
        return None

    def plans_by_first_move(self, seat: int) -> Iterator[Plan]:
        """For each move that is weighed at all, a quick plan that begins with it."""
        actions = self.view["actions"][seat]
        steps = list(self.moves.events(self.start, seat))
        steps += self.moves.actions(self.start, seat) if actions else ()
        for step in steps:
            yield self._plan_after(seat, step)

    def _plan_after(self, seat: int, step: Step) -> Plan:
        move, result = step
        actions = self.view["actions"][seat] - (move[0] not in EVENTS)
        root = Plan(self.evaluator.score(result, seat), result, (step,))
        return self._search(seat, root, actions, width=1)

    def _plan(self, seat: int, width: int) -> Plan:
        return self._search(seat, self.idle(seat), self.view["actions"][seat], width)

    def _search(self, seat: int, root: Plan, actions: int, width: int) -> Plan:
        seen, score, finder = {self.start, root.result}, self.evaluator.score, self.moves

        def extend(plan: Plan, moves: Moves) -> Iterator[Plan]:
            for step in moves:
                if (result := step[1]) not in seen:
                    seen.add(result)
                    yield Plan(score(result, seat), result, (*plan.steps, step))

        best, beam = root, [root]
        for left in range(actions, -1, -1):
            # Events have too many targets to try on more than the leading plan.
            leader = beam[0]
            if free := list(extend(leader, finder.events(leader.result, seat))):
                beam = nlargest(width, beam + free, key=_score)
                beam += [leader] * (leader not in beam)
            if beam[0].score > best.score + WORTHWHILE:
                best = beam[0]
            if not left or best.score == WON:
                break
            longer = [each for p in beam for each in extend(p, finder.actions(p.result, seat))]
            if not (beam := nlargest(width, longer, key=_score)):
                break
        return best
