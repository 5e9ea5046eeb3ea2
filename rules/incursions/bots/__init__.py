"""The bots. They work from the view, and remember only their current plan."""

from contextlib import suppress
from functools import lru_cache
from typing import ClassVar

from msgspec import json

from rules.core.bots import WAIT, Advice, Bot, Reason
from rules.core.errors import Refused
from rules.core.game import Setup, View
from rules.core.questions import Branch, Menu, Pick, Prompt, Value
from rules.incursions.bots.cards import DRAW_EVENTS, event_before_draws, make_room, safest_first
from rules.incursions.bots.hints import advise
from rules.incursions.bots.planner import Plan, Planner
from rules.incursions.bots.reasons import announcement
from rules.incursions.bots.suggestions import loses_game
from rules.incursions.bots.team import QUICK_BEAM, next_to_play
from rules.incursions.components import Atlas, Components, atlas_of
from rules.incursions.odds import turns_left
from rules.incursions.offers import END
from rules.incursions.terms import HAND_LIMIT
from rules.incursions.view import owing_seats


class CasualBot(Bot[Components]):
    """Plans narrowly, and plays without waiting to see what the other bots do."""

    beam: ClassVar[int] = 1
    _suggestion: Value = None
    _current: tuple[Planner, Plan] | None = None
    _announcement: Reason | None = None
    # The day on which it last told its plan.
    _told_on = 0

    def answer(self, view: View, prompt: Prompt) -> Value:
        question = prompt.question
        if (suggestion := self._suggested(view, prompt)) is not None:
            return suggestion
        if isinstance(question, Pick):
            return safest_first(self._planner(view), question.options)
        assert isinstance(question, Menu)
        if "discard" in question.branches:
            return make_room(self._planner(view), self.seat, question.branches)
        return self._play(view, question)

    def suggest(self, answer: Value) -> None:
        self._suggestion = answer

    def plan(self) -> Reason | None:
        told, self._announcement = self._announcement, None
        return told

    def _play(self, view: View, menu: Menu) -> Value:
        if view["ended"][self.seat]:
            return WAIT
        if move := self._next_move(self._planner(view)):
            return move
        if not turns_left(view):
            # Ending now would lose, so it waits for all who can act. It uses up its own actions
            # first, or two such bots would wait for each other.
            if view["actions"][self.seat]:
                roads = atlas_of(self.setup.components).roads
                return "road", self.rng.choice(roads[view["pawns"][self.seat]])
            if any(view["actions"]):
                return WAIT
        return self._end(view, menu)

    def _next_move(self, planner: Planner) -> Branch | None:
        """The first of a new plan, whose goal it tells once a day."""
        plan = self._best_plan(planner)
        self._current = planner, plan
        day = planner.view["day"]
        # A refusal that is still to be told comes first.
        is_due = self._told_on != day and self._announcement is None
        if is_due and (told := announcement(planner, self.seat, plan)):
            self._announcement, self._told_on = told, day
        return plan.first_move

    def _best_plan(self, planner: Planner) -> Plan:
        return planner.plan(self.seat, self.beam)

    def _end(self, view: View, menu: Menu) -> Value:
        if self._is_held_back(view):
            return WAIT
        planner = self._planner(view)
        return event_before_draws(planner, menu.branches, planner.start) or END

    def _is_held_back(self, view: View) -> bool:
        """People choose when the incursions come, and no turn ends during a Divination."""
        others = self.people - {self.seat}
        is_playing = any(not view["ended"][seat] or seat in owing_seats(view) for seat in others)
        return is_playing or view["diviner"] is not None

    def _suggested(self, view: View, prompt: Prompt) -> Value:
        """The teammate's suggestion, or None if there is none to follow."""
        suggestion, self._suggestion = self._suggestion, None
        if suggestion is None:
            return None
        with suppress(Refused):
            suggestion = prompt.question.check(suggestion)
            is_order = isinstance(prompt.question, Pick)
            if is_order or not loses_game(self._planner(view), self.seat, suggestion):
                return suggestion
            self._announcement = Reason("plan.refuse")
        return None

    def _planner(self, view: View) -> Planner:
        atlas = atlas_of(self.setup.components)
        return _shared_planner(json.encode(view), atlas, self.people - {self.seat})


class StrongBot(CasualBot):
    """Plans widely, and plays in the order that `team` settles among the table's bots."""

    beam = 24

    def explain(self, view: View, prompt: Prompt) -> Advice | None:
        planner = self._planner(view)
        return advise(planner, self.seat, prompt.question, self._best_plan)

    def _play(self, view: View, menu: Menu) -> Value:
        planner, crew = self._planner(view), sorted(self.setup.bots - self.people)
        if self._current and (move := self._current[0].next_move(self._current[1], planner)):
            with suppress(Refused):
                return menu.check(move)
        if self.seat not in crew:
            return super()._play(view, menu)
        if any(len(view["hands"][seat]) > HAND_LIMIT or seat == view["diviner"] for seat in crew):
            return WAIT
        has_ended = view["ended"][self.seat]
        if has_ended and menu.branches.keys().isdisjoint(DRAW_EVENTS):
            return WAIT
        may_end = bool(turns_left(view)) and not self._is_held_back(view)
        first = next_to_play(planner, [seat for seat in crew if not view["ended"][seat]], may_end)
        if first == self.seat:
            return self._next_move(planner) or self._end(view, menu)
        if first is not None and may_end:
            # Nobody waits for this event, since its holder might be a bot of another kind.
            expected = planner.plan(first, QUICK_BEAM).result
            return event_before_draws(planner, menu.branches, expected) or WAIT
        others_can_act = any(n for seat, n in enumerate(view["actions"]) if seat not in crew)
        is_hopeless = first is None and not turns_left(view) and not others_can_act
        return super()._play(view, menu) if is_hopeless else WAIT

    def _best_plan(self, planner: Planner) -> Plan:
        """Never nothing when the quick search finds something, since teammates go by that one."""
        wide, quick = planner.plan(self.seat, self.beam), planner.plan(self.seat, QUICK_BEAM)
        return wide if wide.steps and wide.score >= quick.score else quick


@lru_cache(maxsize=4)
def _shared_planner(view: bytes, atlas: Atlas, people: frozenset[int]) -> Planner:
    """The bots of one process see the same view, so they need only think about it once."""
    return Planner(json.decode(view), atlas, people)


def calibration_features(view: View, setup: Setup[Components]) -> tuple[float, ...]:
    """What `Evaluator.win_chance` is fitted on."""
    planner = Planner(view, atlas_of(setup.components), frozenset())
    return planner.evaluator.features(planner.start, 0)
