"""The menu of a half-made answer: its title, and a row for each thing that can be chosen."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from client.boards import MenuState
from client.i18n.answers import below, label, spell, spell_branch
from client.i18n.messages import client_texts
from client.presenter.answer_draft import AnswerDraft
from client.presenter.answer_steps import DONE, Step, answered_fields, is_wizard, key_of
from client.presenter.rows import Row
from rules.core.questions import Choice, Form, Menu, Number, Pick, Question, Text, Value
from rules.core.words import Words

# A number with more values than this is typed rather than listed.
MOST_LISTED = 100


@dataclass(frozen=True)
class Shortcut:
    """The key of a row that takes a branch and one of its options at once."""

    branch: str
    option: Value


class AnswerBuilder(AnswerDraft):
    """A draft with its current menu in words."""

    def __init__(
        self,
        question: Question[Any],
        words: Words[Any],
        view: Mapping[str, Any],
        finish: Callable[[Value], None],
    ) -> None:
        self._texts = client_texts(words.lang)
        self._rows: list[Row] | None = None
        self._shortcuts: tuple[list[Row], list[Row]] | None = None
        super().__init__(question, words, view, finish)

    @property
    def is_typed(self) -> bool:
        """Whether the answer is to be typed, and given to `write`."""
        question = self.step.question
        if isinstance(question, Number):
            return question.high - question.low >= MOST_LISTED
        return isinstance(question, Text)

    def title(self) -> str:
        return self.words.title(self.step.question, self.view)

    def trail(self) -> list[str]:
        """The choices that led to this menu, in words."""
        trail = []
        for step, following in zip(self._steps, self._steps[1:], strict=False):
            if not is_wizard(step.question):
                trail.append(self._label(step.question, following.name))
            trail += [self._spell_field(step, name) for name in answered_fields(step)]
        return trail

    def menu_state(self, selected: Value) -> MenuState:
        return MenuState(
            self.step.question,
            selected,
            tuple(step.name for step in self._steps[1:]),
            tuple(self.step.picked),
        )

    def rows(self) -> list[Row]:
        if self._rows is None:
            closed = self.words.closed(self.step.question, self.view)
            self._rows = self._open_rows() + [
                self._row(option, None)._replace(note=why) for option, why in closed.items()
            ]
        return self._rows

    def shortcuts(self) -> list[Row]:
        """The options one branch further down, so that typing a city's name finds the way there."""
        rows = self.rows()
        if self._shortcuts is None or self._shortcuts[0] is not rows:
            self._shortcuts = rows, self._deeper_rows()
        return self._shortcuts[1]

    def detail(self, row: Row) -> str:
        if isinstance(row.key, Shortcut) and (then := below(self.step.question)[row.key.branch]):
            return self.words.detail(then, row.key.option, self.view) or ""
        if row.note or row.key != key_of(row.option):
            return row.note
        return self.words.detail(self.step.question, row.option, self.view) or ""

    def _changed(self) -> None:
        self._rows = None

    def _open_rows(self) -> list[Row]:
        step, question = self.step, self.step.question
        if self.is_typed:
            return []
        if isinstance(question, Choice):
            return [self._row(each, partial(self._complete, each)) for each in _distinct(question)]
        if isinstance(question, Number):
            numbers = range(question.low, question.high + 1)
            return [self._row(number, partial(self._complete, number)) for number in numbers]
        if isinstance(question, Pick):
            return self._pick_rows(question)
        if isinstance(question, Form):
            return self._form_rows(question)
        opening = self._opening()
        rows = [
            self._row(name, partial(self._open, name))._replace(opens=name in opening)
            for name in below(question)
        ]
        if isinstance(question, Menu):
            return rows
        for place, name in enumerate(below(question)):
            if name in step.given:
                label = spell_branch(self.words, self.view, question, name, step.given[name])
                rows[place] = Row(key_of(name), label, partial(self._drop, name), option=name)
            rows[place] = rows[place]._replace(mark="[x]" if name in step.given else "[ ]")
        label = self._texts.text("draft.done" if step.given else "draft.pass")
        return [self._done(label, tuple(step.given.items())), *rows]

    def _deeper_rows(self) -> list[Row]:
        question = self.step.question
        return [
            Row(
                Shortcut(name, option),
                spell_branch(self.words, self.view, question, name, option),
                partial(self._cut_short, name, option),
                option=name,
            )
            for name, then in self._opening().items()
            if isinstance(then, Choice) and isinstance(question, Menu)
            for option in _distinct(then)
        ]

    def _pick_rows(self, question: Pick[Any]) -> list[Row]:
        text, picked = self._texts.text, self.step.picked
        if question.most == 1:
            options = _distinct(question)
            rows = [self._row(each, partial(self._complete, (each,))) for each in options]
            return rows if question.least else [*rows, self._done(text("draft.none"), ())]
        rows = []
        for option in _distinct(question):
            copies, count = question.options.count(option), picked.count(option)
            mark = f"{count}/{copies}" if copies > 1 else "x" if count else " "
            if question.ordered and count:
                mark = ",".join(str(at + 1) for at, each in enumerate(picked) if each == option)
            rows.append(self._row(option, partial(self._toggle, option))._replace(mark=f"[{mark}]"))
        least, most = question.least, min(question.most, len(question.options))
        wanted = "draft.picked_exactly" if least == most else "draft.picked"
        done = self._done(text(wanted, count=len(picked), least=least, most=most), tuple(picked))
        if len(picked) < least:
            done = done._replace(act=None, note=text("draft.too_few", more=least - len(picked)))
        return [done, *rows]

    def _form_rows(self, question: Form) -> list[Row]:
        step = self.step
        rows = []
        for name in question.fields:
            row = self._row(name, partial(self._open, name, step.given.get(name)))
            value = self._spell_field(step, name) if name in step.given else "?"
            label = self._texts.text("draft.field", name=row.label, value=value)
            rows.append(row._replace(label=label, opens=True))
        done = self._done(self._texts.text("draft.done"), dict(step.given))
        if len(step.given) < len(question.fields):
            done = done._replace(act=None, note=self._texts.text("draft.unfilled"))
        return [done, *rows]

    def _row(self, option: Value, act: Callable[[], None] | None) -> Row:
        return Row(key_of(option), self._label(self.step.question, option), act, option=option)

    def _done(self, label: str, answer: Value) -> Row:
        return Row(DONE, label, partial(self._complete, answer), style="bold")

    def _label(self, question: Question[Any], option: Value) -> str:
        return label(self.words, self.view, question, option)

    def _spell_field(self, step: Step, name: str) -> str:
        question = below(step.question)[name]
        assert question is not None
        return spell(self.words, self.view, question, step.given[name])


def _distinct(question: Choice[Any] | Pick[Any]) -> list[Value]:
    return list(dict.fromkeys(question.options))
