"""The tuner's model in C must score positions as the bots do, or it would fit other bots."""

import shutil

import pytest

from benchmarks.incursions_tuner.__main__ import tune
from benchmarks.incursions_tuner.model import ATLAS, Model
from rules.core.testing.run import Run
from rules.incursions.bots.planner import Planner
from rules.incursions.bots.weights import WEIGHTS
from rules.incursions.game import GAME

pytestmark = pytest.mark.skipif(not shutil.which("cc"), reason="the tuner needs a C compiler")


@pytest.fixture(scope="module")
def model():
    return Model(beam=4, quick_beam=2)


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_the_model_scores_every_position_of_a_game_as_the_bots_do(model, seats):
    for run in Run(GAME, seats, {"difficulty": "normal"}, seats, "casual"):
        view, mover = GAME.view(run.match.state, 0), run.inputs % seats
        expected = Planner(view, ATLAS, frozenset()).idle(mover).score
        assert model.score(WEIGHTS, view, mover) == pytest.approx(expected, rel=1e-4, abs=0.01)


def test_the_model_wins_most_novice_games(model):
    assert sum(model.runes_forged(WEIGHTS, seed, 4, 4) == 4 for seed in range(40)) > 28


def test_a_short_run_moves_the_weights_a_little(model):
    tuned = tune(model, pairs=10, rate=0.02, seed=0)
    assert tuned != pytest.approx(WEIGHTS, rel=1e-6)
    assert tuned == pytest.approx(WEIGHTS, rel=0.2)
