"""Cosmic in words."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules.core.questions import Menu, Question, Value
from rules.core.state import Event
from rules.core.words import Article
from rules.cosmic.verbs.scoring import ScoreView
from rules.cosmic.words import details, glossary, labels, log, warnings
from rules.cosmic.words.terms import BaseWords, sees_table


class CosmicWords(BaseWords):
    def event(self, event: Event) -> str | None:
        return log.tell(self, event) or None

    def verdict(self, sums: ScoreView) -> str:
        return log.verdict(self, sums)

    def opens_section(self, event: Event) -> bool:
        return bool(event["kind"] == "duel")

    def section_title(self, events: Sequence[Event]) -> str:
        return log.summary(self, events)

    def title(self, question: Question[Any], view: Any) -> str:
        about = labels.about(question)
        if isinstance(question, Menu) and question.key == "aside":
            # This is also its row in the main menu, where a line to judge must catch the eye.
            first, *others = [self.option(question, name, view) for name in question.branches]
            return self.text("ask.aside", first) if others else first
        if question.key == "launch" and "behalf" in about:
            title = self.text("ask.launch.behalf", **about)
        elif question.key == "launch" and about["system"] == view["me"]:
            title = self.text("ask.launch.own")
        else:
            title = self.capital(super().title(question, view))
        return self.text("ask.behalf", title=title, **about) if "behalf" in about else title

    def option(self, question: Question[Any], option: Value, view: Any) -> str:
        label = labels.label(self, question, option, view)
        return self.capital(label or super().option(question, option, view))

    def detail(self, question: Question[Any], option: Value, view: Any) -> str | None:
        return details.detail(self, question, option, view)

    def closed(self, question: Question[Any], view: Any) -> Mapping[Value, str]:
        return warnings.closed(self, question, view) if sees_table(view) else {}

    def warning(self, question: Question[Any], answer: Value, view: Any) -> str | None:
        if not sees_table(view) or warnings.can_be_taken_back(question, answer, view):
            return None
        return self._ruin(question, answer, view)

    def caution(self, question: Question[Any], answer: Value, view: Any) -> str | None:
        if sees_table(view) and warnings.can_be_taken_back(question, answer, view):
            return self._ruin(question, answer, view)
        return None

    def _ruin(self, question: Question[Any], answer: Value, view: Any) -> str | None:
        return " ".join(warnings.warnings(self, question, answer, view)) or None

    def glossary(self) -> Sequence[Article]:
        return list(glossary.articles(self))
