"""What both bots do alike: talk, cheat, denounce, grant time, and stand in blindfolded."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar

from rules.core.bots import WAIT, Bot
from rules.core.chance import Rng
from rules.core.game import Setup
from rules.core.questions import Menu, Prompt, Question, Several, Value
from rules.core.state import Event
from rules.cosmic.bots import chat, cheating
from rules.cosmic.bots.memory import Memory
from rules.cosmic.bots.planner import Planner
from rules.cosmic.inventory import inventory_of
from rules.cosmic.model.components import Components
from rules.cosmic.view import CosmicView


class CosmicBot(Bot[Components], ABC):
    memory_type: ClassVar[type[Memory]] = Memory

    def __init__(self, seat: int, setup: Setup[Components], rng: Rng) -> None:
        super().__init__(seat, setup, rng)
        self.inventory = inventory_of(setup)
        self.memory = self.memory_type(seat, setup.seats)
        # The table as it last saw it, and the events since.
        self._last: CosmicView | None = None
        self._since: list[Event] = []
        self._charge: Value = None
        # The last duels in which it spoke, and in which it thought of cheating.
        self._spoke = self._tempted = 0

    @abstractmethod
    def planner(self, view: CosmicView) -> Planner: ...

    @abstractmethod
    def decide(self, view: CosmicView, question: Question[Any]) -> Value:
        """The answer to a question of its own that has several, with the table in sight."""

    def observe(self, events: Sequence[Event]) -> None:
        self._since += events
        for event in events:
            self.memory.observe(event)

    def answer(self, view: Any, prompt: Prompt) -> Value:
        question = prompt.question
        if view["senses"] != "table":
            self._last = None
            return self._answer_blind(question)
        self._watch_for_cheats(view)
        if question.is_forced():
            return question.simplest()
        about = getattr(question, "about", None) or {}
        # A blindfolded neighbour can't expect better than chance of a rival.
        if "behalf" in about:
            return question.sample(self.rng)
        if about.get("time_asked"):
            return "more_time", None
        if isinstance(question, Several) and (cheat := self._cheat(view, question)):
            return cheat
        return self.decide(view, question)

    def remark(self, view: Any) -> str | None:
        """Once in each duel that it fights."""
        if view["senses"] != "table" or (duel := view["duel"])["number"] == self._spoke:
            return None
        if self.seat not in (duel["attacker"], duel["defender"]):
            return None
        self._spoke = duel["number"]
        return chat.line_for(view, self.seat, self.inventory, self.setup.components.talk, self.rng)

    def interject(self) -> Value:
        charge, self._charge = self._charge, None
        return charge and ("denounce", charge)

    def _cheat(self, view: CosmicView, question: Several) -> Value:
        ways = question.branches.get("moon:furtiva")
        if isinstance(ways, Menu) and self._tempted != view["duel"]["number"]:
            self._tempted = view["duel"]["number"]
            if self.rng.random() < 1 / cheating.ONE_IN:
                return (("moon:furtiva", cheating.cheat(self.planner(view), ways)),)
        return None

    def _watch_for_cheats(self, view: CosmicView) -> None:
        if self._last and "cheats" in self.inventory.features:
            charges = list(cheating.unexplained(self._last, self._since, view, self.seat))
            if charges and self.rng.random() < 1 / cheating.ONE_IN:
                self._charge = self.rng.choice(charges)
        self._last, self._since = view, []

    def _answer_blind(self, question: Question[Any]) -> Value:
        """Standing in for a person who is blindfolded, it has no board to think with."""
        if isinstance(question, Menu) and question.key == "deal":
            return ("give_up", None) if "give_up" in question.branches else WAIT
        is_passive = isinstance(question, Several) or question.key == "ally"
        return question.simplest() if is_passive else question.sample(self.rng)
