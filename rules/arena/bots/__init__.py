"""The bots. Both plan their own turn; the casual one hardly looks ahead, and misjudges."""

from typing import Any, ClassVar, Final

from rules.arena.bots.evaluation import evaluator_for, win_chance
from rules.arena.bots.planner import WON, Planner
from rules.arena.components import Components
from rules.arena.view import imagine
from rules.core.bots import Advice, Bot, Reason
from rules.core.chance import Rng
from rules.core.game import Setup
from rules.core.questions import Prompt, Value

NARROW: Final = 4


class StrongBot(Bot[Components]):
    width: ClassVar[int] = 24
    # The most by which it misjudges a position, in HP.
    noise: ClassVar[float] = 0

    def __init__(self, seat: int, setup: Setup[Components], rng: Rng) -> None:
        super().__init__(seat, setup, rng)
        self.planner = Planner(evaluator_for(setup.components), self.width, self._error)

    def answer(self, view: Any, prompt: Prompt) -> Value:
        if prompt.question.key == "alien":
            return prompt.question.sample(self.rng)
        return self.planner.choose(imagine(view, self.setup.components), prompt.question)

    def explain(self, view: Any, prompt: Prompt) -> Advice:
        question = prompt.question
        if question.key == "alien":
            return Advice(question.sample(self.rng), Reason("why.alien"))
        g, evaluator = imagine(view, self.setup.components), self.planner.evaluator
        answers = self.planner.worth_trying(g, question)
        best = self.planner.search(g, answers)
        # The one search drops poor answers half-way, so each gets a narrow search of its own.
        narrow = Planner(evaluator, NARROW, self._error)
        leads = [
            best.result if answer == best.first else narrow.search(g, [answer]).result
            for answer in answers
        ]
        chances = [win_chance(min(lead, best.result)) for lead in leads]
        if best.result >= WON:
            reason = Reason("why.win")
        elif gains := evaluator.gains(g, best.duel, self.seat):
            reason = Reason("why.gains", {"gains": tuple(gains[:2])})
        else:
            reason = Reason("why.nothing")
        return Advice(best.first, reason, list(zip(answers, chances, strict=True)))

    def _error(self) -> float:
        return self.noise and self.noise * self.rng.random()


class CasualBot(StrongBot):
    width = 1
    noise = 14
