import random

import pytest

from rules.arena.game import GAME
from rules.core.chance import Luck
from rules.core.match import Match
from rules.core.playout import Playout
from tests.rules.arena.ring import SETUP, P, Ring, fighter


def turn_by(level, ring):
    bot = GAME.bot(level, P, SETUP, random.Random(0))
    while ring.state.turn == P and not ring.match.outcome:
        ring.do(bot.answer(GAME.view(ring.state, P), ring.match.prompt(P)))
    return ring.match.outcome


def test_strong_finds_a_win_that_takes_the_whole_turn():
    """Star for the level, Stampede from the river, and its Gnaks before their attack."""
    ring = Ring(fighter("1 [2]", level=1, gnaks=3), fighter(hp=5), ("stampede", "bunker", "lab"))
    assert turn_by("strong", ring).winners == (P,)


def test_strong_breaks_a_shield_with_its_weakest_attack():
    ring = Ring(fighter("2 {2}", "krug"), fighter(hp=5, shields=1))
    assert turn_by("strong", ring).winners == (P,)


def test_strong_unseats_a_judge_when_one_more_would_lose():
    ring = Ring(fighter("5 6"), fighter("1 2", judges=2, level=2), river=(), deck=[])
    turn_by("strong", ring)
    assert ring.o.judges == 1


@pytest.mark.parametrize("level", ["casual", "strong"])
def test_no_bot_hands_over_the_judges(level):
    ring = Ring(fighter("2 {2}", "silka"), fighter(judges=2))
    assert turn_by(level, ring) is None


@pytest.mark.parametrize(
    ("better", "worse", "least"), [("casual", "random", 11), ("strong", "casual", 8)]
)
def test_each_level_beats_the_one_below(better, worse, least):
    wins = 0
    for seed in range(12):
        seat, rng = seed % 2, random.Random(seed)
        bots = [GAME.bot(better if s == seat else worse, s, SETUP, rng) for s in range(2)]
        match = Match(GAME, GAME.start(SETUP), Luck(rng))
        wins += Playout(match, bots, rng).run().winners == (seat,)
    assert wins >= least


def test_strong_ends_its_turn_under_a_pack_of_endless_chains():
    chain = {"id": "chain", "en": "C", "fr": "C", "copies": 20, "symbols": ["draw", "dark"] * 3}
    setup = GAME.setup(2, components={**GAME.own_components, "dark": [chain]})
    rng = random.Random(0)
    bots = [GAME.bot(level, seat, setup, rng) for seat, level in enumerate(("strong", "random"))]
    assert Playout(Match(GAME, GAME.start(setup), Luck(rng)), bots, rng).run().winners


def advice_on(ring):
    bot = GAME.bot("strong", P, SETUP, random.Random(0))
    asked = GAME.view(ring.state, P), ring.match.prompt(P)
    advice = bot.explain(*asked)
    assert advice.answer == bot.answer(*asked)
    return advice


def test_a_hint_sees_a_win_and_what_passing_it_up_would_cost():
    advice = advice_on(Ring(fighter("6 {2}"), fighter(hp=5)))
    scores = dict(advice.scores)
    assert (advice.answer, advice.reason.key) == (("attack", 6), "why.win")
    assert scores["attack", 6] == pytest.approx(1)
    assert scores["end", None] < 0.8


@pytest.mark.parametrize(("dice", "hp", "gain"), [("6 {2}", 16, "damage"), ("5 {2}", 3, "health")])
def test_a_hint_names_what_the_turn_gains(dice, hp, gain):
    ring = Ring(fighter(dice, hp=hp, level=3), fighter(hp=7 + 9 * (hp < 9)))
    assert gain in advice_on(ring).reason.fields["gains"]
