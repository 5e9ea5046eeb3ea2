from rules.robobellum.game import GAME
from rules.robobellum.state import DICE, ZOMBIES
from tests.rules.suite import GameSuite


class TestRobobellum(GameSuite):
    game = GAME
    games = 200
    variants = (
        (1, {"mode": "classic"}),
        (1, {"mode": "classic", "difficulty": "deadly"}),
        {"mode": "endurance"},
        {"mode": "endurance", "team": "versus"},
        {"mode": "survival", "difficulty": "hard"},
        {"mode": "survival", "difficulty": "medium", "team": "versus"},
    )

    def check_conserved(self, state, setup):
        assert len(state.commandos) == setup.seats
        assert len(state.dice) in (0, DICE)
        for seat, commando in enumerate(state.commandos):
            assert 0 <= commando.ammo <= setup.components.magazine
            assert commando.zombies == tuple(z for z in ZOMBIES if z in commando.zombies)
            assert state.finished.count(seat) == (not commando.zombies)
