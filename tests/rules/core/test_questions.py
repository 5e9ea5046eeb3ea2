import random

import msgspec
import pytest

from rules.core.errors import Refused
from rules.core.questions import Choice, Form, Menu, Number, Pick, Prompt, Several, Text, freeze

COLOUR = Choice("colour", ("red", ("mix", 1), "none"))
CARDS = Pick("cards", ("a", "b", "b", "c"), 1, 3)
ORDER = Pick("order", ("a", "b"), 2, 2, ordered=True)
BID = Number("bid", 1, 5)
MENU = Menu("menu", {"paint": COLOUR, "pass": None})
WINDOW = Several("window", {"bid": BID, "zap": None})
FORM = Form("form", {"bid": BID, "menu": MENU})
QUESTIONS = [COLOUR, CARDS, ORDER, BID, Text("line", 3), MENU, WINDOW, FORM]


@pytest.mark.parametrize(
    ("question", "answer", "canonical"),
    [
        (COLOUR, ("mix", 1), ("mix", 1)),
        (CARDS, ["c", "b", "b"], ("b", "b", "c")),
        (ORDER, ["b", "a"], ("b", "a")),
        (MENU, "pass", ("pass", None)),
        (MENU, ["paint", "red"], ("paint", "red")),
        (WINDOW, [], ()),
        (WINDOW, ["zap", ["bid", 2]], (("zap", None), ("bid", 2))),
        (FORM, {"menu": "pass", "bid": 5}, {"bid": 5, "menu": ("pass", None)}),
    ],
)
def test_an_answer_has_one_canonical_form(question, answer, canonical):
    assert repr(question.check(answer)) == repr(canonical)


def test_a_rule_gets_its_own_option_and_not_a_look_alike():
    assert Choice("confirm", (True, False)).check(1.0) is True


@pytest.mark.parametrize(
    ("question", "answer", "why"),
    [
        (COLOUR, "blue", "option"),
        (CARDS, (), "count"),
        (CARDS, "a", "count"),
        (CARDS, ("a", "a"), "option"),
        (BID, 6, "number"),
        (BID, True, "number"),
        (BID, 2.0, "number"),
        (Text("line", 3), "four", "text"),
        (MENU, "paint", "option"),
        (MENU, ("pass", 1), "option"),
        (MENU, (["paint"], "red"), "option"),
        (WINDOW, ("zap", "zap"), "twice"),
        (WINDOW, "zap", "option"),
        (FORM, {"bid": 1}, "fields"),
        (FORM, {"bid": 0, "menu": "pass"}, "number"),
    ],
)
def test_an_illegal_answer_is_refused_with_its_reason(question, answer, why):
    with pytest.raises(Refused, match=f"refused.{why}"):
        question.check(answer)


@pytest.mark.parametrize("question", QUESTIONS, ids=lambda question: question.key)
def test_samples_are_legal_after_a_trip_through_json(question):
    sent = freeze(msgspec.json.decode(msgspec.json.encode(Prompt(question))))
    received, rng = msgspec.convert(sent, Prompt).question, random.Random(0)
    for answer in [received.simplest(), *(received.sample(rng) for _ in range(50))]:
        typed = freeze(msgspec.json.decode(msgspec.json.encode(answer)))
        assert question.check(typed) == question.check(answer)
    assert not received.is_forced()


@pytest.mark.parametrize(
    "question",
    [
        Choice("one", ("a",)),
        Pick("all", ("a", "b"), 2, 2),
        Pick("alike", ("a", "a", "a"), 2, 2),
        Pick("none", (), 0, 2),
        Several("empty", {}),
        Menu("lone", {"bid": Form("form", {"bid": Number("bid", 2, 2)})}),
    ],
    ids=lambda question: question.key,
)
def test_a_forced_question_has_one_answer(question):
    rng = random.Random(0)
    assert question.is_forced()
    assert all(question.check(question.sample(rng)) == question.simplest() for _ in range(20))


def test_a_prompt_falls_back_on_its_default_or_the_passive_answer():
    assert Prompt(COLOUR).fallback() == "none"
    assert Prompt(COLOUR, default="red").fallback() == "red"
    assert Prompt(Choice("confirm", (False, True)), default=False).fallback() is False
