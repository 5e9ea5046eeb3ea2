"""The bots. The strong one plays solo classic and endurance games perfectly."""

from contextlib import suppress
from itertools import combinations
from typing import Any, Final

from rules.core.bots import Advice, Bot, Reason
from rules.core.errors import Refused
from rules.core.questions import Branch, Choice, Menu, Prompt, Value
from rules.robobellum.attack import RELOAD, SHOOT, hit, is_critical, kept_by
from rules.robobellum.solver import (
    ANY_CRITICAL,
    WavePlan,
    best_keep,
    chance_to_hit,
    plan_to_hoard,
    plan_to_last,
    plan_to_win,
    worth_of_keeping,
    worth_of_stopping,
)
from rules.robobellum.state import DICE, Components, Dice, is_versus
from rules.robobellum.waves import NOBODY

# Few commandos outlive this many more waves, so looking further changes nothing that counts.
SURVIVAL_HORIZON: Final = 4


class Teammate(Bot[Components]):
    """Follows any suggestion but a fatal miss, and tells its team when it reloads."""

    _suggestion: Value = None
    _plan: Reason | None = None

    def suggest(self, answer: Value) -> None:
        self._suggestion = answer

    def plan(self) -> Reason | None:
        plan, self._plan = self._plan, None
        return plan

    def answer(self, view: Any, prompt: Prompt) -> Value:
        suggestion, self._suggestion = self._suggestion, None
        if is_versus(self.setup):
            return self.choose(view, prompt)
        if suggestion is not None:
            with suppress(Refused):
                suggestion = prompt.question.check(suggestion)
                if suggestion != SHOOT or self._hits(view) or view["ammo"][self.seat]:
                    return suggestion
                self._plan = Reason("plan.refuse")
        answer = self.choose(view, prompt)
        if answer == RELOAD:
            self._plan = Reason("plan.reload", {"ammo": view["ammo"][self.seat]})
        return answer

    def choose(self, view: Any, prompt: Prompt) -> Value:
        raise NotImplementedError

    def _hits(self, view: Any) -> bool:
        return is_critical(view["dice"]) or bool(hit(view["dice"], view["zombies"][self.seat]))


class CasualBot(Teammate):
    """Goes for the zombie that shows most, takes the first hit, and never thinks to reload."""

    def choose(self, view: Any, prompt: Prompt) -> Value:
        question = prompt.question
        if isinstance(question, Choice):
            return self.rng.choice([o for o in question.options if o not in (RELOAD, NOBODY)])
        assert isinstance(question, Menu)
        return SHOOT if self._hits(view) else (next(iter(question.branches)), None)


class StrongBot(Teammate):
    def choose(self, view: Any, prompt: Prompt) -> Value:
        question = prompt.question
        if isinstance(question, Menu):
            return self._attack(view, question)
        assert isinstance(question, Choice)
        return max(question.options, key=lambda option: self._worth(view, question.key, option))

    def explain(self, view: Any, prompt: Prompt) -> Advice:
        question, answer = prompt.question, self.choose(view, prompt)
        assert isinstance(question, Choice | Menu)
        answers = question.options if isinstance(question, Choice) else _attacks(view, question)
        top = max(self._wave_plan(view).worth[0])
        scores = [(each, self._worth(view, question.key, each) / top) for each in answers]
        return Advice(answer, self._reason(view, question.key, answer), scores)

    def _attack(self, view: Any, question: Menu) -> Branch:
        dice, zombies = tuple(view["dice"]), tuple(view["zombies"][self.seat])
        stakes = self._wave_plan(view).stakes(len(zombies), view["ammo"][self.seat])
        kept = best_keep(dice, zombies, view["rerolls"], stakes)
        for branch, then in question.branches.items():
            if then is None and kept_by((branch, None), dice) == kept:
                return branch, None
        return "keep", kept

    def _worth(self, view: Any, key: str, answer: Value) -> float:
        plan, zombies, ammo = self._wave_plan(view), view["zombies"][self.seat], view["ammo"]
        position = len(zombies), ammo[self.seat]
        if key == "steal":
            return self._share_of_ammo(view, answer) * max(plan.worth[0])
        if key == "critical" and answer == RELOAD:
            return plan.after_reload(*position)
        if key == "critical":
            return plan.after_kills(*position, kills=len(answer) - 1)
        kept, stakes = kept_by(answer, tuple(view["dice"])), plan.stakes(*position)
        if len(kept) == DICE:
            return worth_of_stopping(kept, zombies, stakes)
        return worth_of_keeping(kept, zombies, view["rerolls"], stakes)

    def _share_of_ammo(self, view: Any, victim: int | str) -> float:
        """After a theft. Each round doubles a commando's weight, so the leader is best robbed."""
        ammo = {seat: view["ammo"][seat] for seat in view["finished"]}
        if victim != NOBODY:
            ammo[victim] -= 1
            ammo[self.seat] = min(ammo[self.seat] + 1, self.setup.components.magazine)
        share: float = 2 ** ammo[self.seat] / sum(2**rounds for rounds in ammo.values())
        return share

    def _reason(self, view: Any, key: str, answer: Value) -> Reason:
        zombies, ammo = view["zombies"][self.seat], view["ammo"]
        if key == "steal":
            return Reason("why.steal", {"seat": answer, "ammo": ammo[answer]})
        if key == "critical":
            left = len(zombies) - len(answer[1:])
            return Reason(f"why.{answer[0]}", {"ammo": ammo[self.seat], "standing": left})
        kept = kept_by(answer, tuple(view["dice"]))
        if len(kept) == DICE:
            return Reason("why.shoot")
        if hit(kept, zombies):
            chance = worth_of_keeping(kept, zombies, view["rerolls"], ANY_CRITICAL)
            return Reason("why.critical", {"chance": round(100 * chance)})
        chance = chance_to_hit(kept, zombies, view["rerolls"])
        return Reason("why.hit", {"chance": round(100 * chance)})

    def _wave_plan(self, view: Any) -> WavePlan:
        magazine = self.setup.components.magazine
        if is_versus(self.setup):
            return plan_to_hoard(magazine)
        if view["waves"] is None:
            return plan_to_last(SURVIVAL_HORIZON, magazine)
        waves_left = view["waves"] - view["wave"] + 1
        return plan_to_win(waves_left, magazine, self.setup.options["mode"] != "classic")


def _attacks(view: Any, question: Menu) -> list[Branch]:
    """Every answer to an attack."""
    dice: Dice = tuple(view["dice"])
    keeps = dict.fromkeys(kept for size in range(DICE) for kept in combinations(dice, size))
    shorthands = [(branch, None) for branch, then in question.branches.items() if then is None]
    return [*shorthands, *(("keep", kept) for kept in keeps)]
