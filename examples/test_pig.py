"""The suite that every game inherits, applied to Pig once its folder is in `rules`."""

from rules.core.library import load_game
from rules.core.testing import GameSuite


class TestPig(GameSuite):
    game = load_game("pig")
    variants = ({}, {"length": "long"})

    def check_conserved(self, state, setup):
        assert len(state.scores) == setup.seats
        assert all(0 <= score < state.goal for score in state.scores)
