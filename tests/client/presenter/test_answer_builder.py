"""One menu serves every shape of question."""

from random import Random

import pytest

from client.i18n.answers import spell
from client.presenter.answer_builder import AnswerBuilder
from client.presenter.answer_steps import DONE, key_of
from rules.core.questions import Choice, Form, Menu, Number, Pick, Several, Text
from tests.client.fake_session import FakeWords

WORDS = FakeWords("en", None, ["Ada", "Bob"])


def any_question(rng, depth=3):
    options = [rng.choice("abcd") for _ in range(rng.randint(1, 4))]
    shape = rng.randrange(7 if depth else 4)
    if shape == 0:
        return Choice("choice", options)
    if shape == 1:
        least = rng.randint(0, len(options))
        return Pick("pick", options, least, rng.randint(least, len(options)), rng.random() < 0.3)
    if shape == 2:
        low = rng.randint(0, 1)
        return Number("number", low, low + rng.choice((0, 2, 200)))
    if shape == 3:
        return Text("text")
    inner = {name: any_question(rng, depth - 1) for name in options}
    if shape == 4:
        return Form("form", inner)
    return (Menu, Several)[shape - 5]("menu", inner | {"stop": None})


def wander(draft, rng):
    if draft.can_go_back() and rng.random() < 0.15:
        draft.back()
    elif draft.is_typed:
        draft.write("1")
    else:
        rows = [row for row in draft.rows() if row.act]
        done = [row for row in rows if row.key == DONE and rng.random() < 0.5]
        rng.choice(done or rows).act()


@pytest.mark.parametrize("is_overtaken", [False, True])
def test_any_way_through_the_menus_ends_in_a_legal_answer(is_overtaken):
    for seed in range(1500):
        rng, answers = Random(seed), []
        question = any_question(rng)
        draft = AnswerBuilder(question, WORDS, {}, answers.append)
        for _ in range(3000):
            if is_overtaken and rng.random() < 0.1:
                question = rng.choice([question, any_question(rng)])
                draft.revise(question, WORDS, {})
            assert draft.title() and all(draft.trail())
            wander(draft, rng)
            if answers:
                break
        (answer,) = answers
        assert spell(WORDS, {}, question, question.check(answer)), seed


def take(draft, *options):
    for option in options:
        (row,) = (row for row in draft.rows() if row.key in (option, key_of(option)))
        row.act()


def test_an_order_is_kept_as_picked():
    answers = []
    draft = AnswerBuilder(Pick("omens", "abc", 3, 3, ordered=True), WORDS, {}, answers.append)
    take(draft, "c", "a", "b")
    assert [row.mark for row in draft.rows()] == ["", "[2]", "[3]", "[1]"]
    take(draft, DONE)
    assert answers == [("c", "a", "b")]


def test_a_form_goes_back_field_by_field():
    answers = []
    form = Form("launch", {"to": Choice("to", "ab"), "pawns": Number("pawns", 1, 4)})
    draft = AnswerBuilder(form, WORDS, {}, answers.append)
    take(draft, "a")
    draft.back()
    assert draft.step.cursor == key_of("a")
    take(draft, "b", 3)
    assert answers == [{"to": "b", "pawns": 3}]


def test_an_offer_cannot_be_swapped_under_a_player_who_is_accepting_it():
    def deal(offer):
        accept = Form("accept", {"offer": Choice("id", [offer]), "cards": Pick("pay", "ab", 1, 1)})
        return Menu("deal", {"accept": accept, "refuse": None})

    draft = AnswerBuilder(deal(1), WORDS, {}, print)
    take(draft, "accept")
    draft.revise(deal(1), WORDS, {})
    assert draft.title() == "Which pay?"
    draft.revise(deal(2), WORDS, {})
    assert draft.title() == "Which deal?"


def test_a_follow_up_that_goes_without_saying_is_not_asked(monkeypatch):
    monkeypatch.setattr(WORDS, "goes_without_saying", lambda question: question.is_forced())
    answers = []
    menu = Menu("turn", {"attack": Choice("die", [6]), "star": Choice("die", [2, 6])})
    draft = AnswerBuilder(menu, WORDS, {}, answers.append)
    assert [row.opens for row in draft.rows()] == [False, True]
    take(draft, "attack")
    assert answers == [("attack", 6)]
