"""Whole answers in words."""

from collections.abc import Mapping
from typing import Any

from client.i18n.messages import client_texts
from rules.core.questions import Form, Menu, Number, Pick, Question, Several, Text, Value
from rules.core.words import Words


def label(words: Words[Any], view: Any, question: Question[Any], option: Value) -> str:
    if isinstance(question, Number) and not words.has(f"option.{question.key}"):
        return str(option)
    return words.option(question, option, view)


def spell(words: Words[Any], view: Any, question: Question[Any], answer: Value) -> str:
    """A whole answer, in the words of the menus that lead to it."""
    text = client_texts(words.lang).text
    if isinstance(question, Menu):
        return spell_branch(words, view, question, *answer)
    if isinstance(question, Several):
        taken = [spell_branch(words, view, question, *each) for each in answer]
        return " + ".join(taken) or text("draft.pass")
    if isinstance(question, Pick):
        return ", ".join(label(words, view, question, each) for each in answer) or text(
            "draft.none"
        )
    if isinstance(question, Form):
        return " · ".join(
            text(
                "draft.field",
                name=label(words, view, question, name),
                value=spell(words, view, each, answer[name]),
            )
            for name, each in question.fields.items()
            if answer[name] not in ((), "")
        ) or text("draft.none")
    if isinstance(question, Text):
        return str(answer) or text("draft.none")
    return label(words, view, question, answer)


def spell_branch(
    words: Words[Any], view: Any, question: Question[Any], name: str, answer: Value
) -> str:
    head, then = label(words, view, question, name), below(question)[name]
    if then is None or is_unsaid(words, question, name):
        return head
    return f"{head} › {spell(words, view, then, answer)}"


def is_unsaid(words: Words[Any], question: Question[Any], name: str) -> bool:
    """Whether a branch's label already says its only follow-up."""
    then = below(question)[name]
    return isinstance(question, Menu) and then is not None and words.goes_without_saying(then)


def below(question: Question[Any]) -> Mapping[str, Question[Any] | None]:
    """Its branches or its fields."""
    if isinstance(question, Form):
        return question.fields
    return question.branches if isinstance(question, Menu | Several) else {}
