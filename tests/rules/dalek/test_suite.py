from collections import Counter

from rules.dalek.components import COLOURS, DAVROS
from rules.dalek.game import GAME
from rules.dalek.sector import EDGE, LINES, SLOTS
from rules.dalek.state import TARDIS
from tests.rules.suite import GameSuite, Run


class TestDalek(GameSuite):
    game = GAME
    games = 200
    variants = ({}, {"mode": "initiation"})

    def check_conserved(self, state, setup):
        box, fresh = setup.components, GAME.start(setup)
        in_play = [dalek.card for dalek in state.daleks.values() if dalek.kind != DAVROS]
        assert Counter([*state.pool, *state.discards, *in_play]) == Counter(fresh.pool)
        has_come = state.until_davros <= 0
        assert (state.davros_slot() is not None) == has_come
        assert len(fresh.pool) - len(state.pool) == state.drawn - has_come
        carried = [dalek.weapon for dalek in state.daleks.values() if dalek.weapon]
        assert Counter([*state.armoury, *state.spent_weapons, *carried]) == Counter(fresh.armoury)
        assert all(state.supply(colour) >= 0 for colour in COLOURS)
        assert state.neutralisers_left >= 0
        assert len({*state.traps, *state.daleks}) == len(state.traps) + len(state.daleks)
        assert len(state.daleks) < len(SLOTS)
        assert len(set(state.ruins)) == len(state.ruins) < state.fatal_ruins
        assert state.lord.life
        for seat, lord in enumerate(state.lords):
            assert 0 <= lord.life <= lord.full_life <= box.life
            if not lord.life:
                assert state.allies[lord.tile] == "gallifrey"
                assert not (lord.tokens or lord.neutralisers or state.is_held(seat))
        for slot, dalek in state.daleks.items():
            assert 0 <= dalek.step <= EDGE
            assert not dalek.weapon or dalek.kind in box.weapons[dalek.weapon].types
            if dalek.weapon == "prison":
                on_line = [seat for tile in LINES[slot] for seat in state.on(tile)]
                assert {*on_line, *[TARDIS] * (state.tardis in LINES[slot])} <= {*dalek.holds}

    def test_long_games_conserve_their_components_too(self):
        """Random teams die early, and never meet Davros or an empty weapon deck."""
        reasons = set()
        for seed in range(4):
            setup = GAME.setup(seed + 1)
            game = self.watched(lambda state, setup=setup: self.check_conserved(state, setup))
            *_, run = Run(game, seed + 1, {}, seed, "strong")
            reasons.add(run.match.outcome.reason)
        assert "victory" in reasons
