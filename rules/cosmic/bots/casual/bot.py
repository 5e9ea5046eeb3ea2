"""Which of the casual bot's rules answers each question."""

from collections.abc import Callable
from typing import Any, Final

from rules.core.questions import Branch, Menu, Question, Several, Value
from rules.cosmic.bots.base import CosmicBot
from rules.cosmic.bots.casual import deals, duels
from rules.cosmic.bots.casual.planner import CasualPlanner
from rules.cosmic.bots.small_questions import SMALL_QUESTIONS
from rules.cosmic.bots.windows import JUDGES, LEAST_GAIN, gains
from rules.cosmic.forecast import imagine
from rules.cosmic.view import CosmicView

# How often it thinks of reacting in a window.
ALERTNESS: Final = 0.4

_ANSWERS: Final[dict[str, Callable[[CasualPlanner, Any], Value]]] = {
    **SMALL_QUESTIONS,
    **dict.fromkeys(("launch", "launch.anywhere"), duels.launch),
    "invite": duels.invite,
    "ally": duels.ally,
    "play": duels.play,
    "with_power": duels.with_power,
    "amoeba": duels.flow,
    "deal": deals.bargain,
}


class CasualBot(CosmicBot):
    def planner(self, view: CosmicView) -> CasualPlanner:
        return CasualPlanner(imagine(view, self.setup, self.inventory), view, self.memory, self.rng)

    def decide(self, view: CosmicView, question: Question[Any]) -> Value:
        if isinstance(question, Several):
            return self._react(view, question)
        if question.key not in _ANSWERS:
            return question.sample(self.rng)
        return _ANSWERS[question.key](self.planner(view), question)

    def _react(self, view: CosmicView, question: Several) -> tuple[Branch, ...]:
        """One declaration at most: it opens another round, in which to think again."""
        # A secret Squatter allies here, and is as sure to think of it as if it were asked.
        if isinstance(sides := question.branches.get("power:squatter"), Menu):
            order = duels.ally(self.planner(view), Menu("ally", {**sides.branches, "none": None}))
            if order[0] != "none":
                return (("power:squatter", order),)
        if self.rng.random() >= ALERTNESS:
            return ()
        p = self.planner(view)
        worthwhile = [each for each in gains(p, question, JUDGES) if each[0] > LEAST_GAIN]
        return (p.best(worthwhile, lambda each: each[0])[1],) if worthwhile else ()
