"""The bots. Both plan their own turn; the casual one hardly looks ahead, and misjudges."""

from typing import Any, ClassVar

from rules.arena.appraisal import appraiser_for
from rules.arena.components import Components
from rules.arena.planner import Planner
from rules.arena.view import imagine
from rules.core.bots import Bot
from rules.core.chance import Rng
from rules.core.game import Setup
from rules.core.questions import Prompt, Value


class StrongBot(Bot[Components]):
    width: ClassVar[int] = 24
    # The most by which it misjudges a position, in HP.
    blur: ClassVar[float] = 0

    def __init__(self, seat: int, setup: Setup[Components], rng: Rng) -> None:
        super().__init__(seat, setup, rng)
        self.planner = Planner(appraiser_for(setup.components), self.width, self._error)

    def answer(self, view: Any, prompt: Prompt) -> Value:
        if prompt.question.key == "alien":
            return prompt.question.sample(self.rng)
        return self.planner.choose(imagine(view, self.setup.components), prompt.question)

    def _error(self) -> float:
        return self.blur and self.blur * self.rng.random()


class CasualBot(StrongBot):
    width = 1
    blur = 14
