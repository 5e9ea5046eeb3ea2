"""Teammates. They keep nothing between moves, since the view is the whole game."""

from functools import lru_cache
from typing import ClassVar

from msgspec import json

from rules.core.bots import WAIT, Bot
from rules.core.game import View
from rules.core.questions import Menu, Pick, Prompt, Value
from rules.incursions.bots.cards import before_ending, gentlest_first, make_room
from rules.incursions.bots.planner import Planner
from rules.incursions.components import Atlas, Components, atlas_of
from rules.incursions.odds import turns_left
from rules.incursions.offers import END
from rules.incursions.terms import ACTIONS, HAND_LIMIT


class Casual(Bot[Components]):
    """Plans narrowly, and plays without waiting to see what the other bots do."""

    beam: ClassVar[int] = 1

    def answer(self, view: View, prompt: Prompt) -> Value:
        question = prompt.question
        if isinstance(question, Pick):
            return gentlest_first(self._planner(view), question.options)
        assert isinstance(question, Menu)
        if "discard" in question.branches:
            return make_room(self._planner(view), self.seat, question.branches)
        return WAIT if view["ended"][self.seat] else self._play(view, question)

    def _play(self, view: View, menu: Menu) -> Value:
        planner = self._planner(view)
        if move := planner.plan(self.seat).move:
            return move
        if not turns_left(view):
            # Ending now would lose, so it waits for all who can act. It uses up its own actions
            # first, or two such bots would wait for each other.
            if view["actions"][self.seat]:
                return "road", self.rng.choice(planner.atlas.roads[view["pawns"][self.seat]])
            if any(view["actions"]):
                return WAIT
        return self._end(view, menu)

    def _end(self, view: View, menu: Menu) -> Value:
        if self._is_held_back(view):
            return WAIT
        return before_ending(self._planner(view), menu.branches) or END

    def _is_held_back(self, view: View) -> bool:
        """People choose when the incursions come, and no turn ends during a Divination."""
        playing = [seat for seat in self.people if seat != self.seat and not view["ended"][seat]]
        return bool(playing) or view["diviner"] is not None

    def _planner(self, view: View) -> Planner:
        atlas = atlas_of(self.setup.components)
        return _planner(json.encode(view), atlas, self.people - {self.seat}, self.beam)


class Strong(Casual):
    """The table's bots play one after another, whichever has the best plan first.

    So each of them sees what the last one drew. They all work out the same order from the same
    view, and the first never waits for another bot.
    """

    beam = 6

    def _play(self, view: View, menu: Menu) -> Value:
        crew = sorted(self.setup.bots - self.people)
        if self.seat not in crew:
            return super()._play(view, menu)
        if any(len(view["hands"][seat]) > HAND_LIMIT or seat == view["diviner"] for seat in crew):
            return WAIT
        planner = self._planner(view)
        may_end = bool(turns_left(view)) and not self._is_held_back(view)
        first = _first_of(planner, [seat for seat in crew if not view["ended"][seat]], may_end)
        if first == self.seat:
            return planner.plan(first).move or self._end(view, menu)
        others_can_act = any(n for seat, n in enumerate(view["actions"]) if seat not in crew)
        is_hopeless = first is None and not turns_left(view) and not others_can_act
        return super()._play(view, menu) if is_hopeless else WAIT


def _first_of(planner: Planner, seats: list[int], may_end: bool) -> int | None:
    """One who has begun a turn goes on with it. None if nobody has anything to do."""
    actions = planner.view["actions"]
    for group in ([seat for seat in seats if actions[seat] < ACTIONS], seats):
        able = [seat for seat in group if may_end or (actions[seat] and planner.plan(seat).move)]
        if able:
            return max(able, key=lambda seat: planner.plan(seat).value)
    return None


@lru_cache(maxsize=4)
def _planner(view: bytes, atlas: Atlas, people: frozenset[int], beam: int) -> Planner:
    """The bots of one process see the same view, so they need only think about it once."""
    return Planner(json.decode(view), atlas, people, beam)
