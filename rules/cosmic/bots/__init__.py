"""The bots. Both weigh each move by their chances of winning after it; the casual one roughly."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Final

from rules.core.bots import WAIT, Bot
from rules.core.chance import Rng
from rules.core.game import Setup
from rules.core.questions import Menu, Prompt, Question, Several, Value
from rules.core.state import Event
from rules.cosmic.bots import deals, duels, manners
from rules.cosmic.bots.chores import CHORES
from rules.cosmic.bots.memory import Memory
from rules.cosmic.bots.mind import Mind
from rules.cosmic.bots.reactions import react
from rules.cosmic.forecast import imagine
from rules.cosmic.inventory import inventory_of
from rules.cosmic.model.components import Components
from rules.cosmic.view import CosmicView

_ANSWERS: Final[dict[str, Callable[[Mind, Any], Value]]] = {
    **CHORES,
    **dict.fromkeys(("launch", "launch.anywhere"), duels.launch),
    "invite": duels.invite,
    "ally": duels.ally,
    "play": duels.play,
    "with_power": duels.with_power,
    "amoeba": duels.flow,
    "deal": deals.haggle,
}


class StrongBot(Bot[Components]):
    # The most by which it misjudges a move, in foreign bases.
    blur: ClassVar[float] = 0.02
    # How often it thinks of reacting in a window.
    alertness: ClassVar[float] = 1

    def __init__(self, seat: int, setup: Setup[Components], rng: Rng) -> None:
        super().__init__(seat, setup, rng)
        self._box = inventory_of(setup)
        self._memory = Memory(seat, setup.seats)
        # The table as it last saw it, and the events since.
        self._last: CosmicView | None = None
        self._since: list[Event] = []
        self._charge: Value = None
        # The last duels in which it spoke, and in which it thought of cheating.
        self._spoke = self._tempted = 0

    def observe(self, events: Sequence[Event]) -> None:
        self._since += events
        for event in events:
            self._memory.observe(event)

    def answer(self, view: Any, prompt: Prompt) -> Value:
        question = prompt.question
        if view["senses"] != "table":
            self._last = None
            return self._grope(question)
        self._watch(view)
        if question.is_forced():
            return question.simplest()
        # A blindfolded neighbour can't expect better than chance of a rival.
        if "behalf" in (getattr(question, "about", None) or {}):
            return question.sample(self.rng)
        if isinstance(question, Several):
            return self._react(view, question)
        if question.key not in _ANSWERS:
            return question.sample(self.rng)
        return _ANSWERS[question.key](self._mind(view), question)

    def remark(self, view: Any) -> str | None:
        """Once in each duel that it fights."""
        if view["senses"] != "table" or (duel := view["duel"])["number"] == self._spoke:
            return None
        if self.seat not in (duel["attacker"], duel["defender"]):
            return None
        self._spoke = duel["number"]
        return manners.line_for(view, self.seat, self._box, self.setup.components.talk, self.rng)

    def interject(self) -> Value:
        charge, self._charge = self._charge, None
        return charge and ("denounce", charge)

    def _mind(self, view: CosmicView) -> Mind:
        return Mind(imagine(view, self.setup, self._box), view, self._memory, self.rng, self.blur)

    def _react(self, view: CosmicView, question: Several) -> Value:
        ways = question.branches.get("moon:furtiva")
        if isinstance(ways, Menu) and self._tempted != view["duel"]["number"]:
            self._tempted = view["duel"]["number"]
            if self.rng.random() < 1 / manners.ONE_IN:
                return (("moon:furtiva", manners.cheat(self._mind(view), ways)),)
        # A secret Squatter allies here, and is as sure to think of it as if it were asked.
        if isinstance(sides := question.branches.get("power:squatter"), Menu):
            order = duels.ally(self._mind(view), Menu("ally", {**sides.branches, "none": None}))
            if order[0] != "none":
                return (("power:squatter", order),)
        return react(self._mind(view), question) if self.rng.random() < self.alertness else ()

    def _watch(self, view: CosmicView) -> None:
        if self._last and "cheats" in self._box.features:
            charges = list(manners.unexplained(self._last, self._since, view, self.seat))
            if charges and self.rng.random() < 1 / manners.ONE_IN:
                self._charge = self.rng.choice(charges)
        self._last, self._since = view, []

    def _grope(self, question: Question[Any]) -> Value:
        """Standing in for a person who is blindfolded, it has no board to think with."""
        if isinstance(question, Menu) and question.key == "deal":
            return ("give_up", None) if "give_up" in question.branches else WAIT
        is_passive = isinstance(question, Several) or question.key == "ally"
        return question.simplest() if is_passive else question.sample(self.rng)


class CasualBot(StrongBot):
    blur = 0.6
    alertness = 0.4
