"""The bots. Each answer is worked out from the view alone."""

from contextlib import suppress
from typing import Any, ClassVar, Final

from rules.core.bots import Advice, Bot, Reason
from rules.core.chance import Rng
from rules.core.errors import Refused
from rules.core.game import Setup
from rules.core.questions import Choice, Menu, Prompt, Value
from rules.dalek.bots.evaluation import PARTS, WON, Evaluator, win_chance
from rules.dalek.bots.planner import Planner, copy_position
from rules.dalek.bots.scoring import Scorer
from rules.dalek.components import Components
from rules.dalek.dice import odds
from rules.dalek.turn import branch_targets
from rules.dalek.verbs import move
from rules.dalek.view import state_from_view

# An answer that scores this far below both the best and the present position loses the game.
FATAL: Final = 120.0
# Scores closer than this are a tie.
TIE: Final = 0.05
# The allies that teammates like to hear of beforehand.
WORTH_TELLING: Final = ("gallifrey", "oods", "unit", "sss")


class StrongBot(Bot[Components]):
    """Tries every answer, with the exact odds of each fight and of the specials that follow."""

    uses_specials: ClassVar[bool] = True
    # The most by which it misjudges a choice.
    noise: ClassVar[float] = 0

    def __init__(self, seat: int, setup: Setup[Components], rng: Rng) -> None:
        super().__init__(seat, setup, rng)
        self._evaluator = Evaluator(setup.components)
        self._suggestion: Value = None
        self._refused = False
        # The last move, while its plan has not been told.
        self._moved: tuple[Planner, int] | None = None

    def answer(self, view: Any, prompt: Prompt) -> Value:
        scorer = self._scorer(view, prompt, self._evaluator)
        scores = scorer.scores()
        answer = self._suggested(prompt, scores, scorer.planner.now)
        if answer is None:
            answer = self._best(prompt, scores)
        self._moved = (scorer.planner, answer) if prompt.question.key == "move" else None
        return answer

    def suggest(self, answer: Value) -> None:
        self._suggestion = answer

    def plan(self) -> Reason | None:
        refused, moved = self._refused, self._moved
        self._refused, self._moved = False, None
        if refused:
            return Reason("plan.refuse")
        if moved is None:
            return None
        planner, tile = moved
        action = _next_action(planner, tile)
        if planner.g.davros_slot() in branch_targets(action):
            return Reason("plan.davros")
        if len(targets := branch_targets(action)) > 1:
            return Reason("plan.both", {"slots": targets})
        return Reason("plan.ally", {"ally": action}) if action in WORTH_TELLING else None

    def explain(self, view: Any, prompt: Prompt) -> Advice:
        scorer = self._scorer(view, prompt, self._evaluator)
        scores = scorer.scores()
        best = self._best(prompt, scores)
        chances = [(answer, win_chance(score, scorer.g)) for answer, score in scores.items()]
        if scores[best] == WON:
            return Advice(best, Reason("why.wins"), chances)
        part = self._deciding_part(view, prompt, scores, best)
        return Advice(best, _reason(scorer, best, part), chances)

    def _scorer(self, view: Any, prompt: Prompt, evaluator: Evaluator) -> Scorer:
        question, g = prompt.question, state_from_view(view, self.setup)
        assert isinstance(question, Choice | Menu)
        planner = Planner(evaluator, g, self.people - {self.seat}, self.uses_specials)
        return Scorer(planner, self.seat, question)

    def _best(self, prompt: Prompt, scores: dict[Value, float]) -> Value:
        """Noise blurs the choice between a menu's branches, never that within one."""
        passive = prompt.fallback()
        ranked = sorted(scores, key=lambda answer: (-scores[answer], answer != passive))
        if not self.noise:
            return ranked[0]
        if isinstance(prompt.question, Menu):
            ranked = list({answer[0]: answer for answer in reversed(ranked)}.values())
        return max(ranked, key=lambda answer: scores[answer] + self.noise * self.rng.random())

    def _suggested(self, prompt: Prompt, scores: dict[Value, float], now: float) -> Value:
        """The teammate's suggestion, or None if there is none to follow."""
        suggestion, self._suggestion = self._suggestion, None
        with suppress(Refused):
            suggestion = prompt.question.check(suggestion)
            self._refused = scores[suggestion] < min(now, max(scores.values())) - FATAL
            return None if self._refused else suggestion
        return None

    def _deciding_part(
        self, view: Any, prompt: Prompt, scores: dict[Value, float], best: Value
    ) -> str:
        """The term of the score in which `best` most outdoes the next answer that is worse."""
        worse = [answer for answer in scores if scores[answer] < scores[best] - TIE]
        if not worse:
            return "even"
        runner_up = max(worse, key=scores.__getitem__)

        def margin(part: str) -> float:
            scorer = self._scorer(view, prompt, Evaluator(self.setup.components, emphasis=part))
            return scorer.score(best) - scorer.score(runner_up)

        return max(PARTS, key=margin)


class CasualBot(StrongBot):
    """Never counts on specials, and takes any answer that looks nearly as good as the best."""

    uses_specials = False
    noise = 2.5


def _next_action(planner: Planner, tile: int) -> str:
    """The branch of the action menu that a move to `tile` is made for."""
    g = copy_position(planner.g)
    move(g, g.active, tile, "")
    actions = planner.actions(g)
    return max(actions, key=actions.__getitem__)


def _reason(scorer: Scorer, answer: Value, part: str) -> Reason:
    key, planner = scorer.question.key, scorer.planner
    g, action = copy_position(planner.g), "pass"
    if key == "move":
        action = _next_action(planner, answer)
        g.lord.tile = answer
    elif key == "act":
        action = answer[0]
    if targets := branch_targets(action):
        daleks = [g.daleks[slot] for slot in targets]
        chance = odds(g.components.die, daleks, g.waived, planner.usable_tokens(g, targets)).some
        return Reason("why.fight", {"slots": targets, "chance": round(100 * chance), "part": part})
    if key == "move" and action != "pass":
        return Reason("why.ally", {"ally": action, "part": part})
    return Reason("why.best", {"part": part})


def calibration_features(view: Any, setup: Setup[Components]) -> tuple[float, ...]:
    """What `win_chance` is fitted on."""
    g = state_from_view(view, setup)
    return Evaluator(setup.components).score(g), max(g.until_davros, 0)
