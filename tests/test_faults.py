import pytest

from rules.core.library import game_ids
from tests.simulator import MIX, simulate


def test_the_mix_has_every_game():
    assert sorted(MIX) == game_ids()


@pytest.mark.parametrize(("game", "runs"), [(game, 1 + share // 2) for game, share in MIX.items()])
def test_no_fault_loses_doubles_or_rerolls_a_move(game, runs):
    results = [simulate(seed, game) for seed in range(runs)]
    assert sum(faults.total() for _, faults in results) >= runs
    assert {verdict for verdict, _ in results} <= {"fair", "disputed"}
