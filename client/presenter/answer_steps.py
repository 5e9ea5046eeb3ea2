"""One menu on the way to an answer, and the rules on which of a form's fields are asked."""

from dataclasses import dataclass, field
from typing import Any, Final

from client.i18n.answers import below
from rules.core.errors import Refused
from rules.core.questions import Choice, Form, Menu, Pick, Question, Value

# The key of the row that ends a `Pick`, a `Several` or a `Form`. An option's is `key_of(option)`.
DONE: Final = "done"


def key_of(option: Value) -> tuple[str, Value]:
    return "option", option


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


def is_due(question: Question[Any]) -> bool:
    """Whether a form must ask this field, having no empty answer or only answer to fill in."""
    if isinstance(question, Form):
        return any(map(is_due, question.fields.values()))
    return not question.is_forced() and (
        isinstance(question, Choice | Menu) or bool(question.simplest())
    )


def is_wizard(question: Question[Any]) -> bool:
    """A form that is asked field by field, with no overview, since none can be left empty."""
    return (
        isinstance(question, Form)
        and is_due(question)
        and all(is_due(each) or each.is_forced() for each in question.fields.values())
    )


def answered_fields(step: Step) -> list[str]:
    """The fields that the player has answered so far in a wizard."""
    if not isinstance(step.question, Form) or not is_wizard(step.question):
        return []
    fields = step.question.fields.items()
    return [name for name, each in fields if name in step.given and is_due(each)]


def is_same_matter(was: Question[Any], now: Question[Any]) -> bool:
    """Not if a field that the player is never asked has changed, such as the offer accepted."""
    if isinstance(was, Form) and isinstance(now, Form):
        return all(
            name in now.fields and each.simplest() == now.fields[name].simplest()
            for name, each in was.fields.items()
            if each.is_forced()
        )
    return type(was) is type(now)


def keep_legal(step: Step) -> None:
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
        if isinstance(question, Form) and then and name not in given and not is_due(then):
            given[name] = then.simplest()
    step.given = {name: given[name] for name in (*step.given, *given) if name in given}
