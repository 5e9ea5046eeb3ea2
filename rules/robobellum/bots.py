"""The bots. The strong one plays solo classic and endurance games perfectly."""

from typing import Any, Final

from rules.core.bots import Bot
from rules.core.questions import Branch, Choice, Menu, Prompt, Value
from rules.robobellum.attack import RELOAD, SHOOT, Reward, hit, is_critical, kept_by
from rules.robobellum.solver import WavePlan, best_keep, plan_to_hoard, plan_to_last, plan_to_win
from rules.robobellum.state import Components
from rules.robobellum.waves import NOBODY

# Few commandos outlive this many more waves, so looking further changes nothing that counts.
SURVIVAL_HORIZON: Final = 4


class CasualBot(Bot[Components]):
    """Goes for the zombie that shows most, takes the first hit, and never thinks to reload."""

    def answer(self, view: Any, prompt: Prompt) -> Value:
        question = prompt.question
        if isinstance(question, Choice):
            return self.rng.choice([o for o in question.options if o not in (RELOAD, NOBODY)])
        assert isinstance(question, Menu)
        if is_critical(view["dice"]) or hit(view["dice"], view["zombies"][self.seat]):
            return SHOOT
        return next(iter(question.branches)), None


class StrongBot(Bot[Components]):
    def answer(self, view: Any, prompt: Prompt) -> Value:
        question = prompt.question
        if isinstance(question, Menu):
            return self._attack(view, question)
        assert isinstance(question, Choice)
        if question.key == "steal":
            victims = [seat for seat in view["finished"] if seat in question.options]
            return max(victims, key=lambda seat: view["ammo"][seat])
        return max(question.options, key=lambda reward: self._worth(view, reward))

    def _attack(self, view: Any, question: Menu) -> Branch:
        dice, zombies = tuple(view["dice"]), tuple(view["zombies"][self.seat])
        stakes = self._plan(view).stakes(len(zombies), view["ammo"][self.seat])
        kept = best_keep(dice, zombies, view["rerolls"], stakes)
        for branch, then in question.branches.items():
            if then is None and kept_by((branch, None), dice) == kept:
                return branch, None
        return "keep", kept

    def _worth(self, view: Any, reward: Reward) -> float:
        position = len(view["zombies"][self.seat]), view["ammo"][self.seat]
        if reward == RELOAD:
            return self._plan(view).after_reload(*position)
        return self._plan(view).after_kills(*position, kills=len(reward) - 1)

    def _plan(self, view: Any) -> WavePlan:
        options, magazine = self.setup.options, self.setup.components.magazine
        if self.setup.seats > 1 and options["team"] == "versus":
            return plan_to_hoard(magazine)
        if view["waves"] is None:
            return plan_to_last(SURVIVAL_HORIZON, magazine)
        waves_left = view["waves"] - view["wave"] + 1
        return plan_to_win(waves_left, magazine, options["mode"] != "classic")
