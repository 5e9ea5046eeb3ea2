"""The strong bot's answer to each question, with the reason that a hint shows."""

from collections.abc import Callable
from typing import Any, Final

from rules.core.bots import WAIT, Advice
from rules.core.chance import Rng
from rules.core.game import Setup
from rules.core.questions import Form, Menu, Prompt, Question, Several, Value
from rules.cosmic.bots.base import CosmicBot
from rules.cosmic.bots.strong import alliances, cards, deals, launches, minor_choices, reactions
from rules.cosmic.bots.strong.memory import StrongMemory
from rules.cosmic.bots.strong.planner import Caches, StrongPlanner
from rules.cosmic.forecast import imagine
from rules.cosmic.model.components import Components
from rules.cosmic.view import CosmicView


def _with_power(p: StrongPlanner, question: Form) -> Advice:
    fields: dict[str, Any] = dict(question.fields)
    if "play" in fields:
        return cards.play(p, fields["play"], in_form=True)
    return alliances.invite(p, fields["invite"], fields["power:magnet"])


_ADVISERS: Final[dict[str, Callable[[StrongPlanner, Any], Advice]]] = {
    **dict.fromkeys(("launch", "launch.anywhere"), launches.launch),
    "invite": alliances.invite,
    "ally": alliances.ally,
    "play": cards.play,
    "with_power": _with_power,
    "amoeba": cards.flow,
}


class StrongBot(CosmicBot):
    memory_type = StrongMemory
    memory: StrongMemory

    def __init__(self, seat: int, setup: Setup[Components], rng: Rng) -> None:
        super().__init__(seat, setup, rng)
        self._caches = Caches()

    def planner(self, view: CosmicView) -> StrongPlanner:
        self._caches = self._caches.for_duel(view["duel"]["number"])
        g = imagine(view, self.setup, self.inventory)
        return StrongPlanner(g, view, self.memory, self.rng, self.setup.edition, self._caches)

    def decide(self, view: CosmicView, question: Question[Any]) -> Value:
        return self._advise(view, question).answer

    def explain(self, view: Any, prompt: Prompt) -> Advice | None:
        """None where there is nothing to weigh, or where it can't see the table."""
        question = prompt.question
        about = getattr(question, "about", None) or {}
        if view["senses"] != "table" or question.is_forced() or "behalf" in about:
            return None
        if about.get("time_asked"):
            return None
        answer, reason, scores = self._advise(view, question)
        scores = [(question.check(each), chance) for each, chance in scores]
        return Advice(answer if answer is WAIT else question.check(answer), reason, scores)

    def _advise(self, view: CosmicView, question: Question[Any]) -> Advice:
        p = self.planner(view)
        if isinstance(question, Several):
            return reactions.react(p, question)
        if isinstance(question, Menu) and question.key == "deal":
            return deals.bargain(p, question, p.g.duel.opponent(self.seat) in self.people)
        if question.key in _ADVISERS:
            return _ADVISERS[question.key](p, question)
        return minor_choices.answer(p, question)
