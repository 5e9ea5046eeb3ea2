"""A half-made answer: the menus entered so far, and what has been chosen in each."""

from collections.abc import Callable, Mapping
from typing import Any

from client.i18n.answers import below, is_unsaid
from client.presenter.answer_steps import (
    DONE,
    Step,
    answered_fields,
    is_due,
    is_same_matter,
    is_wizard,
    keep_legal,
    key_of,
)
from rules.core.questions import Choice, Form, Menu, Number, Pick, Question, Several, Value
from rules.core.words import Words


class AnswerDraft:
    """Goes from a prompt's question to a whole answer, one menu at a time.

    It calls `finish` with each whole answer, and stays as it was in case that one is refused.
    """

    def __init__(
        self,
        question: Question[Any],
        words: Words[Any],
        view: Mapping[str, Any],
        finish: Callable[[Value], None],
    ) -> None:
        self.words = words
        self.view = view
        self._finish = finish
        self._steps: list[Step] = []
        self._enter(question, "")

    @property
    def step(self) -> Step:
        return self._steps[-1]

    @property
    def at_start(self) -> bool:
        """Whether there is no earlier menu to go back to."""
        return all(
            is_wizard(step.question) and not answered_fields(step) for step in self._steps[:-1]
        )

    def write(self, typed: str) -> None:
        """Raises `Refused` if that is no answer."""
        question, typed = self.step.question, typed.strip()
        is_number = isinstance(question, Number) and typed.removeprefix("-").isdecimal()
        self._complete(question.check(int(typed[:20]) if is_number else typed))

    def add(self, option: Value, count: int = 1) -> None:
        """Tick one more or one fewer of an option of a `Pick`, if that can be done."""
        step, question = self.step, self.step.question
        assert isinstance(question, Pick)
        if count < 0 and option in step.picked:
            step.picked.remove(option)
        elif count > 0 and self.can_add(option):
            step.picked.append(option)
        is_full = len(step.picked) == min(question.most, len(question.options))
        step.cursor = DONE if is_full else key_of(option)
        self._changed()

    def can_add(self, option: Value) -> bool:
        question, picked = self.step.question, self.step.picked
        assert isinstance(question, Pick)
        return len(picked) < question.most and picked.count(option) < question.options.count(option)

    def branches_to(self, option: Value) -> list[str]:
        """The branches of this menu that offer `option`."""
        return [
            name
            for name, then in self._opening().items()
            if isinstance(then, Choice | Pick) and option in then.options
        ]

    def seek(self, option: Value) -> bool:
        """Open the branch that offers `option`, the selected one if several do, and select it."""
        step, branches = self.step, self.branches_to(option)
        if branches:
            name = next((name for name in branches if key_of(name) == step.cursor), branches[0])
            self._open(name, step.given.get(name))
            self.step.cursor = key_of(option)
        return bool(branches)

    def can_go_back(self) -> bool:
        return not self.at_start or bool(self.step.picked)

    def back(self) -> None:
        """Undo the last choice."""
        self._changed()
        if self.at_start:
            self.step.picked.clear()
            self.step.cursor = None
            return
        self._steps.pop()
        while is_wizard(self.step.question):
            if asked := answered_fields(self.step):
                self._open(asked[-1], self.step.given.pop(asked[-1]))
                return
            self._steps.pop()

    def revise(self, question: Question[Any], words: Words[Any], view: Mapping[str, Any]) -> None:
        """The same prompt came again: keep all of the move that is still legal."""
        self.words, self.view = words, view
        self._changed()
        steps, self._steps = self._steps, []
        for step in steps:
            now = below(self.step.question).get(step.name) if self._steps else question
            if now is None or not is_same_matter(step.question, now):
                break
            step.question = now
            keep_legal(step)
            self._steps.append(step)
        if not self._steps:
            self._enter(question, "")
        elif is_wizard(self.step.question):
            self._go_on(finishing=False)

    def _enter(self, question: Question[Any], name: str, earlier: Value = None) -> None:
        step = Step(question, name)
        self._steps.append(step)
        self._changed()
        if isinstance(question, Form):
            unasked = {name: each for name, each in question.fields.items() if not is_due(each)}
            step.given = {name: each.simplest() for name, each in unasked.items()}
            if earlier is not None and not is_wizard(question):
                step.given |= earlier
            self._go_on(finishing=False)
        elif isinstance(question, Several):
            step.given = dict(earlier or ())
        elif isinstance(question, Pick) and question.most > 1:
            step.picked = list(earlier or ())
            step.cursor = key_of(question.options[0]) if question.options else None
        elif earlier not in (None, ()):
            step.cursor = key_of(earlier[0] if isinstance(question, Menu | Pick) else earlier)

    def _open(self, name: str, earlier: Value = None) -> None:
        step = self.step
        step.cursor = key_of(name)
        then = below(step.question)[name]
        if then is None or is_unsaid(self.words, step.question, name):
            self._receive(len(self._steps) - 1, name, then.simplest() if then else None)
        else:
            self._enter(then, name, earlier)

    def _cut_short(self, name: str, option: Value) -> None:
        self._open(name, option)
        self._complete(option)

    def _go_on(self, finishing: bool) -> None:
        """In a form, open the next field that needs an answer."""
        step = self.step
        assert isinstance(step.question, Form)
        missing = [name for name in step.question.fields if name not in step.given]
        if missing:
            self._open(missing[0])
        elif is_wizard(step.question) and not finishing:
            last = answered_fields(step)[-1]
            self._open(last, step.given.pop(last))
        else:
            step.cursor = step.cursor if finishing and not is_due(step.question) else DONE

    def _complete(self, answer: Value, depth: int | None = None) -> None:
        """The step at `depth`, by default the last, has its answer."""
        depth = len(self._steps) - 1 if depth is None else depth
        if depth == 0:
            self._finish(answer)
        else:
            self._receive(depth - 1, self._steps[depth].name, answer)

    def _receive(self, depth: int, name: str, answer: Value) -> None:
        step = self._steps[depth]
        question, given = step.question, {**step.given, name: answer}
        if isinstance(question, Menu):
            self._complete((name, answer), depth)
        elif is_wizard(question) and given.keys() == below(question).keys():
            self._complete(given, depth)
        else:
            del self._steps[depth + 1 :]
            step.given, step.cursor = given, DONE
            self._changed()
            if isinstance(question, Form):
                step.cursor = key_of(name)
                self._go_on(finishing=True)

    def _opening(self) -> dict[str, Question[Any]]:
        """The branches that lead to another menu."""
        question = self.step.question
        return {
            name: then
            for name, then in below(question).items()
            if then and not is_unsaid(self.words, question, name)
        }

    def _toggle(self, option: Value) -> None:
        """One more while there is room, and then none."""
        if self.can_add(option):
            self.add(option)
        else:
            for _ in range(self.step.picked.count(option)):
                self.add(option, -1)

    def _drop(self, name: str) -> None:
        del self.step.given[name]
        self._changed()

    def _changed(self) -> None:
        """For a subclass that keeps something worked out from the draft."""
