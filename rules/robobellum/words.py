"""Robobellum in words: each choice says what it would do to these dice, and with what odds."""

from collections.abc import Mapping, Sequence
from typing import Any, Final

from rules.core.questions import Menu, Question, Value
from rules.core.state import Event
from rules.core.words import Article, Words
from rules.robobellum.attack import AIMS, RELOAD, hit, is_critical, kept_by
from rules.robobellum.solver import ANY_CRITICAL, chance_to_hit, worth_of_keeping
from rules.robobellum.state import DICE, Components, Dice
from rules.robobellum.waves import NOBODY

ARTICLES: Final = {
    "terms": ("attack", "triple", "critical", "ammo", "reload", "wave"),
    "modes": ("classic", "endurance", "survival", "coop", "versus"),
}


class RobobellumWords(Words[Components]):
    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec == "faces":
            return " ".join(map(str, value))
        return super().format_field(value, format_spec)

    def event(self, event: Event) -> str | None:
        kind = event["kind"]
        if kind == "killed" and not event["dice"]:
            return self.text("event.free_kill", **event)
        if kind == "killed" and len(event["zombies"]) == 2:
            return self.text("event.double_kill", *event["zombies"], **event)
        if kind == "kept" and not event["dice"]:
            return self.text("event.kept_none", **event)
        return super().event(event)

    def opens_section(self, event: Event) -> bool:
        return bool(event["kind"] == "wave")

    def title(self, question: Question[Any], view: Any) -> str:
        return self.text(f"ask.{question.key}", rerolls=view["rerolls"])

    def option(self, question: Question[Any], option: Value, view: Any) -> str:
        if option in AIMS:
            return self.text("option.attack.aim", kept=kept_by((option, None), _dice(view)))
        if option == "shoot":
            return self.text(f"option.attack.{_result(view)}", zombie=_target(view))
        if question.key == "critical" and len(option) == 3:
            return self.text("option.critical.both", *option)
        if question.key == "steal" and option != NOBODY:
            return self.text("option.steal.from", seat=option, ammo=view["ammo"][option])
        return super().option(question, option, view)

    def detail(self, question: Question[Any], option: Value, view: Any) -> str | None:
        if option in AIMS or option == "reroll":
            return self._odds(kept_by((option, None), _dice(view)), view)
        if option == "shoot":
            return self.text(f"detail.{_result(view)}")
        if option == "keep":
            return self.text("detail.keep")
        if question.key == "critical":
            return self.text(f"detail.{option[0]}")
        if question.key == "steal" and option != NOBODY:
            full = view["ammo"][view["turn"]] == self.setup.components.magazine
            return self.text("detail.steal_full" if full else "detail.steal")
        return None

    def closed(self, question: Question[Any], view: Any) -> Mapping[Value, str]:
        dice = _dice(view)
        if isinstance(question, Menu) and not is_critical(dice):
            return {
                aim: self.text("closed.fallen", zombie=zombie)
                for aim, zombie in AIMS.items()
                if dice.count(zombie) > 1 and aim not in question.branches
            }
        full = view["ammo"][view["turn"]] == self.setup.components.magazine
        if question.key == "critical" and self.setup.options["mode"] != "classic" and full:
            return {RELOAD: self.text("closed.full")}
        return {}

    def warning(self, question: Question[Any], answer: Value, view: Any) -> str | None:
        if question.key != "attack":
            return None
        kept, result = kept_by(answer, _dice(view)), _result(view)
        if len(kept) == DICE:
            return self.text(f"warning.{result}") if result in ("miss", "death") else None
        if result == "critical" or (result == "hit" and not hit(kept, _zombies(view))):
            return self.text("warning.waste")
        return None

    def glossary(self) -> Sequence[Article]:
        return [
            Article(
                term,
                self.text(f"glossary.{group}"),
                self.text(f"glossary.{term}.title"),
                self.text(f"glossary.{term}.body", pack=self.setup.components),
            )
            for group, terms in ARTICLES.items()
            for term in terms
        ]

    def _odds(self, kept: Dice, view: Any) -> str:
        position = kept, _zombies(view), view["rerolls"]
        critical = round(100 * worth_of_keeping(*position, ANY_CRITICAL))
        if hit(kept, _zombies(view)):
            return self.text("detail.safe", critical=critical)
        return self.text("detail.odds", hit=round(100 * chance_to_hit(*position)))


def _dice(view: Any) -> Dice:
    return tuple(view["dice"])


def _zombies(view: Any) -> tuple[int, ...]:
    return tuple(view["zombies"][view["turn"]])


def _target(view: Any) -> int | None:
    return hit(_dice(view), _zombies(view))


def _result(view: Any) -> str:
    """What shooting now would come to."""
    if is_critical(_dice(view)):
        return "critical"
    if _target(view):
        return "hit"
    return "miss" if view["ammo"][view["turn"]] else "death"
