"""A half-made move: the way from a prompt's question to a whole answer, one menu at a time."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Final

from client.boards import Asking
from client.i18n.answers import below, is_unsaid, label, spell, spell_branch
from client.i18n.messages import client_texts
from client.presenter.rows import Row
from rules.core.errors import Refused
from rules.core.questions import Choice, Form, Menu, Number, Pick, Question, Several, Text, Value
from rules.core.words import Words

# The key of the row that ends a `Pick`, a `Several` or a `Form`. An option's is `key_of(option)`.
DONE: Final = "done"
# A number with more values than this is typed rather than listed.
MOST_LISTED = 100


def key_of(option: Value) -> tuple[str, Value]:
    return "option", option


@dataclass(frozen=True)
class Shortcut:
    """The key of a row that takes a branch and one of its options at once."""

    branch: str
    option: Value


@dataclass(eq=False)
class Step:
    question: Question[Any]
    # The branch or field of the step before that led here.
    name: str = ""
    # The key of the row that the cursor should be on.
    cursor: Any = None
    picked: list[Value] = field(default_factory=list)
    # The branches taken in a `Several`, or the fields filled in a `Form`.
    given: dict[str, Value] = field(default_factory=dict)


class AnswerBuilder:
    """Calls `finish` with each whole answer, and stays as it was in case that one is refused."""

    def __init__(
        self,
        question: Question[Any],
        words: Words[Any],
        view: Mapping[str, Any],
        finish: Callable[[Value], None],
    ) -> None:
        self.words = words
        self.view = view
        self._texts = client_texts(words.lang)
        self._finish = finish
        self._steps: list[Step] = []
        self._rows: list[Row] | None = None
        self._shortcuts: tuple[list[Row], list[Row]] | None = None
        self._enter(question, "")

    @property
    def step(self) -> Step:
        return self._steps[-1]

    @property
    def at_start(self) -> bool:
        """Whether there is no earlier menu to go back to."""
        return all(_is_wizard(step.question) and not _asked(step) for step in self._steps[:-1])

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
            if not _is_wizard(step.question):
                trail.append(self._label(step.question, following.name))
            trail += [self._spell_field(step, name) for name in _asked(step)]
        return trail

    def asking(self, selected: Value) -> Asking:
        forms = [step for step in self._steps if isinstance(step.question, Form)]
        return Asking(
            self.step.question,
            selected,
            tuple(step.name for step in self._steps[1:]),
            tuple(self.step.picked),
            {name: value for step in forms for name, value in step.given.items()},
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
        step.cursor, self._rows = DONE if is_full else key_of(option), None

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
        self._rows = None
        if self.at_start:
            self.step.picked.clear()
            self.step.cursor = None
            return
        self._steps.pop()
        while _is_wizard(self.step.question):
            if asked := _asked(self.step):
                self._open(asked[-1], self.step.given.pop(asked[-1]))
                return
            self._steps.pop()

    def revise(self, question: Question[Any], words: Words[Any], view: Mapping[str, Any]) -> None:
        """The same prompt came again: keep all of the move that is still legal."""
        self.words, self.view, self._rows = words, view, None
        steps, self._steps = self._steps, []
        for step in steps:
            now = below(self.step.question).get(step.name) if self._steps else question
            if now is None or not _is_same_matter(step.question, now):
                break
            step.question = now
            _keep_legal(step)
            self._steps.append(step)
        if not self._steps:
            self._enter(question, "")
        elif _is_wizard(self.step.question):
            self._go_on(finishing=False)

    def _enter(self, question: Question[Any], name: str, earlier: Value = None) -> None:
        step = Step(question, name)
        self._steps.append(step)
        self._rows = None
        if isinstance(question, Form):
            unasked = {name: each for name, each in question.fields.items() if not _is_due(each)}
            step.given = {name: each.simplest() for name, each in unasked.items()}
            if earlier is not None and not _is_wizard(question):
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
        elif _is_wizard(step.question) and not finishing:
            last = _asked(step)[-1]
            self._open(last, step.given.pop(last))
        else:
            step.cursor = step.cursor if finishing and not _is_due(step.question) else DONE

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
        elif _is_wizard(question) and given.keys() == below(question).keys():
            self._complete(given, depth)
        else:
            del self._steps[depth + 1 :]
            step.given, step.cursor, self._rows = given, DONE, None
            if isinstance(question, Form):
                step.cursor = key_of(name)
                self._go_on(finishing=True)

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

    def _opening(self) -> dict[str, Question[Any]]:
        """The branches that lead to another menu."""
        question = self.step.question
        return {
            name: then
            for name, then in below(question).items()
            if then and not is_unsaid(self.words, question, name)
        }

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

    def _toggle(self, option: Value) -> None:
        """One more while there is room, and then none."""
        if self.can_add(option):
            self.add(option)
        else:
            for _ in range(self.step.picked.count(option)):
                self.add(option, -1)

    def _drop(self, name: str) -> None:
        del self.step.given[name]
        self._rows = None


def _distinct(question: Choice[Any] | Pick[Any]) -> list[Value]:
    return list(dict.fromkeys(question.options))


def _is_due(question: Question[Any]) -> bool:
    """Whether a form must ask this field, having no empty answer or only answer to fill in."""
    if isinstance(question, Form):
        return any(map(_is_due, question.fields.values()))
    return not question.is_forced() and (
        isinstance(question, Choice | Menu) or bool(question.simplest())
    )


def _is_wizard(question: Question[Any]) -> bool:
    """A form that is asked field by field, with no overview, since none can be left empty."""
    return (
        isinstance(question, Form)
        and _is_due(question)
        and all(_is_due(each) or each.is_forced() for each in question.fields.values())
    )


def _asked(step: Step) -> list[str]:
    """The fields that the player has answered so far in a wizard."""
    if not isinstance(step.question, Form) or not _is_wizard(step.question):
        return []
    fields = step.question.fields.items()
    return [name for name, each in fields if name in step.given and _is_due(each)]


def _is_same_matter(was: Question[Any], now: Question[Any]) -> bool:
    """Not if a field that the player is never asked has changed, such as the offer accepted."""
    if isinstance(was, Form) and isinstance(now, Form):
        return all(
            name in now.fields and each.simplest() == now.fields[name].simplest()
            for name, each in was.fields.items()
            if each.is_forced()
        )
    return type(was) is type(now)


def _keep_legal(step: Step) -> None:
    question = step.question
    if isinstance(question, Pick):
        kept: list[Value] = []
        for option in step.picked:
            if kept.count(option) < question.options.count(option):
                kept.append(option)
        step.picked = kept[: question.most]
    given = {}
    for name, then in below(question).items():
        try:
            if name in step.given:
                given[name] = then.check(step.given[name]) if then else None
        except Refused:
            pass
        if isinstance(question, Form) and then and name not in given and not _is_due(then):
            given[name] = then.simplest()
    step.given = {name: given[name] for name in (*step.given, *given) if name in given}
