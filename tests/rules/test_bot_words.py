"""Hints and plans, along whole games: legal, on one scale, and worded in both languages."""

import random

import pytest

from rules.core.catalog import LANGUAGES
from rules.core.library import load_game
from rules.core.testing.run import Run, as_received


@pytest.mark.parametrize(
    ("game_id", "seats", "options"),
    [
        ("arena", 2, {}),
        ("dalek", 2, {}),
        ("incursions", 3, {}),
        ("robobellum", 2, {}),
        ("robobellum", 3, {"team": "versus"}),
        ("robobellum", 1, {"mode": "survival"}),
    ],
)
def test_every_hint_and_plan_can_be_given(game_id, seats, options):
    game, reasons = load_game(game_id), []
    for run in Run(game, seats, options, 1, "casual"):
        reasons += filter(None, [bot.plan() for bot in run.playout.bots])
        for seat in run.match.awaited()[: run.inputs % 3 == 0]:
            seen = as_received(run.observe(seat))
            prompt = seen.prompts[0].prompt
            bot = game.bot("strong", seat, run.setup, random.Random(0))
            if advice := bot.explain(seen.view, prompt):
                reasons.append(advice.reason)
                assert prompt.question.check(advice.answer) == advice.answer
                for answer, chance in advice.scores:
                    assert prompt.question.check(answer) == answer
                    assert 0 <= chance <= 1 + 1e-9
    assert len({reason.key for reason in reasons}) > 1
    for lang in LANGUAGES:
        words = game.words(lang, run.setup, "ABC")
        assert all(words.text(reason.key, **reason.fields) for reason in reasons)
