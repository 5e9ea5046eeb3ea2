"""A slice of the seeds that `python -m tests.simulator` runs."""

from collections import Counter

import pytest

from rules.core.library import game_ids
from tests.simulator.director import RandomDirector
from tests.simulator.judge import play_and_judge, simulation_of
from tests.simulator.plan import SEEDS, plan_of


def run(seed, folder):
    plan = plan_of(seed)
    world = simulation_of(plan, RandomDirector(plan))
    try:
        return world, play_and_judge(world, folder)
    except Exception as failure:
        failure.add_note(f"To see what happened: python -m tests.simulator {seed}")
        raise


def test_every_game_has_seeds():
    assert {plan_of(seed).game for seed in range(100)} == {*game_ids()} - {"tiny"}
    assert sum(SEEDS.values()) == 100


@pytest.mark.parametrize("first", [0, 100])
def test_honest_games_end_and_no_cheat_verifies_fair(first, tmp_path):
    verdicts, events = Counter(), Counter()
    for seed in range(first, first + 100):
        world, verdict = run(seed, tmp_path)
        verdicts[world.plan.cheats, verdict] += 1
        events += world.tally
    assert verdicts[False, "fair"] > 20 and verdicts[True, "fair"] > 20
    assert events.total() > 200


def test_a_seed_gives_the_same_game_again(tmp_path):
    for seed in range(4):
        (first, _), (second, _) = run(seed, tmp_path), run(seed, tmp_path)
        assert (first.trace, first.acknowledged) == (second.trace, second.acknowledged)
