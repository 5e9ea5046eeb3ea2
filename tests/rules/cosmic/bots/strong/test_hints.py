import os
from random import Random

import pytest

from rules.core.bots import WAIT
from rules.core.flow import Answered
from rules.core.library import load_game
from rules.core.testing.run import Run
from rules.cosmic.bots import CasualBot, StrongBot
from rules.cosmic.game import GAME
from tests.rules.cosmic.bots.asking import advice, explained, reason_for
from tests.rules.cosmic.table import (
    ALLIED,
    PEACE,
    RED,
    REVEALED,
    Table,
)

USUAL = ("launch", "invite", "ally", "play", "return", "recover")


@pytest.mark.parametrize("seed", range(int(os.environ.get("PARAVENT_GAMES", 3))))
def test_it_can_take_over_and_explain_at_any_question_of_a_wild_game(seed):
    """As a hint does, or a stand-in. The usual questions are only sampled."""
    game = load_game("cosmic", 2 - seed % 2)
    played = Run(game, 2 + seed % 7, {}, seed)
    names = [f"seat {seat}" for seat in range(played.seats)]
    catalogs = [game.words(lang, played.setup, names) for lang in ("en", "fr")]
    for run in played:
        for seat in run.match.prompted():
            prompt = run.match.prompt(seat)
            if prompt.question.is_forced():
                continue
            if run.rng.random() > (0.03 if prompt.question.key in USUAL else 0.4):
                continue
            view, bot = run.observe(seat).view, StrongBot(seat, run.setup, run.rng)
            told = bot.explain(view, prompt)
            rough = CasualBot(seat, run.setup, run.rng).answer(view, prompt)
            for answer in (told.answer if told else bot.answer(view, prompt), rough):
                assert answer is WAIT or run.match.check(seat, answer) is not None
            if told:
                assert all(words.text(told.reason.key, **told.reason.fields) for words in catalogs)
                assert all(0 <= chance <= 1 for _, chance in told.scores)


@pytest.mark.parametrize("seed", range(int(os.environ.get("PARAVENT_GAMES", 2))))
def test_its_moves_draw_no_warning_while_a_safe_one_is_left(seed):
    played = Run(GAME, 3, {}, seed, level="strong")
    words, rng, match = GAME.words("en", played.setup, "ABC"), Random(seed), played.match
    while not match.outcome:
        move = played.next_input()
        answers = {move.seat: move.answer} if isinstance(move, Answered) else {}
        for seat, answer in getattr(move, "answers", answers).items():
            question, view = match.prompt(seat).question, GAME.view(match.state, seat)
            if answer and words.warning(question, question.check(answer), view):
                others = [question.check(question.sample(rng)) for _ in range(20)]
                assert all(words.warning(question, other, view) for other in others), answer
        played.apply(move)


def test_a_hint_is_the_answer_and_its_figures_follow_the_position():
    weak, mighty = (Table(hands={RED: hand}).launch().until("play") for hand in ([5, 4], [50, 40]))
    for table in (weak, mighty):
        told = explained(table, RED)
        assert told.answer == advice(table, RED)
        assert len(told.scores) == 2
    odds = [explained(table, RED).reason.fields["odds"] for table in (weak, mighty)]
    assert odds[0] < 45 and odds[1] > 90
    assert f"{odds[1]}%" in reason_for(mighty, RED)
    assert f"{odds[1]} %" in reason_for(mighty, RED, "fr")


@pytest.mark.parametrize("edition", [1, 2])
@pytest.mark.parametrize("hand", [[20, 30, "extension:2"], [8, "extension:0"], [0, PEACE]])
def test_the_sorcerers_hint_draws_no_warning(edition, hand):
    table = Table(powers={RED: "sorcerer"}, hands={RED: hand}, edition=edition).launch()
    told = explained(table.until("play" if edition == 2 else "with_power"), RED)
    words = GAME.words("en", GAME.setup(4, edition=edition), "ABCD")
    assert words.warning(table.question(RED), told.answer, table.view(RED)) is None


def test_a_hint_shows_no_gain_that_was_not_worked_out():
    peek = Table(holds={RED: ["flare:oracle"]}).launch().until(ALLIED)
    assert explained(peek, RED).reason.key == "why.window.useful"
    pay = Table(holds={RED: ["flare:dragon"]}).fight(12, 8).until(REVEALED)
    assert explained(pay, RED).reason.key == "why.window.overturn"


def test_it_weighs_a_second_duel_against_stopping():
    told = explained(Table().fight(20, 4).until("again"), RED)
    chances = dict(told.scores)
    assert told.answer == "second" and chances["second"] > chances["stop"]
    assert told.reason.fields["chance"] == round(100 * chances["second"])
