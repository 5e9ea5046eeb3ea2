import pytest

from rules.dalek.components import TYPES
from rules.dalek.dalek_phase import fire
from rules.dalek.state import TARDIS
from tests.rules.dalek.table import (
    DAVROS,
    Turn,
    call,
    dalek,
    fight,
    lives,
    sector,
    tiles,
)

# Beats a red Drone, and leaves nothing that buys a special.
WIN = "rrr*ym"
CARRIERS = {
    "gunsticks": {"commander", "in_command", "scientist", "science"},
    "blowtorch": {"drone", "guard"},
    "cutter": {"warrior", "drone"},
    "flamethrower": {"warrior", "guard"},
    "destructor": {"strategist", "supreme"},
    "engine": {"supreme", "eternal"},
    "prison": {"eternal", "strategist"},
    "shield": set(TYPES),
}


def draws(weapon, *tiles, dice=(), **fields):
    g = sector(1, *tiles, N1="drone-r", weapons=[weapon], **fields)
    return g, fight(g, "N1", WIN, dice)


@pytest.mark.parametrize("weapon", CARRIERS)
def test_a_weapon_goes_only_to_its_types(weapon):
    turns = {kind: draws(weapon, S2=f"{kind}-m", dice=[2])[1] for kind in (*TYPES, "davros")}
    takers = {kind for kind, turn in turns.items() if not turn.events("weapon_unused")}
    assert takers == CARRIERS[weapon]


def test_the_player_chooses_among_the_unarmed():
    armed = dalek("drone-g", weapon="cutter")
    g, turn = draws("shield", S1=armed, S2="drone-m", S3="drone-y", E2=DAVROS)
    assert turn.options == {"S2", "S3"}
    turn.answer("S3")
    assert g.daleks["S3"].weapon == "shield"


def test_an_empty_weapon_deck_is_remade_from_its_discards():
    g = sector(1, N1=dalek("drone-r", weapon="cutter"), S2="drone-m")
    fight(g, "N1", WIN)
    assert (g.daleks["S2"].weapon, g.spent_weapons) == ("cutter", [])


@pytest.mark.parametrize(
    ("weapon", "damage"),
    [("gunsticks", 2), ("blowtorch", 3), ("cutter", 3), ("flamethrower", 4), ("shield", 1)],
)
def test_damage(weapon, damage):
    g = sector(8, N2=dalek("guard-ry", weapon=weapon))
    fire(g)
    assert lives(g) == [12 - damage]


def test_an_even_destructor_takes_one_time_lord_phase_and_leaves_the_dalek_phase():
    g, turn = draws("destructor", S2="supreme-rybo", dice=[4])
    turn.next_turn(dice=(), cards=["drone-o"]).answer("E3")
    assert turn.is_over
    assert (g.drawn, g.daleks["S2"].weapon) == (1, None)
    assert turn.next_turn(cards=["drone-y"]).answer("S3").asked == (0, "move")


def test_an_odd_destructor_brings_no_extra_card():
    g = sector(2, N2="drone-r", N1="supreme-rybo", E2="drone-b", weapons=["destructor"])
    turn = fight(g, "N2", WIN, dice=[1]).answer("S2")
    assert turn.is_over
    assert (g.drawn, g.discards) == (0, [])


@pytest.mark.parametrize(
    ("faces", "held", "wins"),
    [
        ("rrybo*", "", True),
        ("ryboo*", "", True),
        ("rybo**", "", True),
        ("rybom*", "", False),
        ("rybom*", "y", True),
        ("ggmmm*", "rybo", False),
    ],
)
def test_the_engine_doubles_one_colour_and_costs_a_life_either_way(faces, held, wins):
    g = sector(2, tokens=[held], N2=dalek("supreme-rybo", weapon="engine"))
    turn = fight(g, "N2", faces)
    while turn.asked[1] in ("strike", "reward"):
        turn.answer(turn.question(0).options[0])
    assert (not g.daleks, lives(g)) == (wins, [11])


def test_each_engine_named_costs_a_life_and_the_dead_take_no_specials():
    engine = dalek("supreme-rybo", weapon="engine")
    g = sector(1, 5, lives=[2], N1=engine, W1=engine)
    assert fight(g, "N1 W1", "mmmmry").is_over
    assert (lives(g), len(g.daleks)) == ([0, 12], 2)


def test_the_sss_does_not_waive_the_shields_copy():
    for faces, wins in [("y*bgom", True), ("r*bgom", False)]:
        g = sector(2, waived="y", N2=dalek("drone-y", weapon="shield"))
        fight(g, "N2", faces)
        assert (not g.daleks) == wins


def test_a_prison_catches_its_whole_line_at_once():
    g, _ = draws("prison", 8, 2, 9, tardis=5, S2="eternal-rybgo")
    assert set(g.daleks["S2"].holds) == {1, 2, TARDIS}


def test_walking_into_a_prison_holds_a_time_lord_who_still_acts_until_it_falls():
    g = sector(1, N2=dalek("strategist-rybg", weapon="prison"))
    turn = Turn(g, "move").answer(2, ("pass", None))
    assert turn.next_turn(cards=["drone-o"]).answer("E3").asked == (0, "act")
    fight(g, "N2", "rybg*m")
    assert Turn(g, "move").asked == (0, "move")


def test_a_tardis_that_lands_in_a_prison_stays_there_with_its_riders():
    g = sector(1, 3, tardis=3, N2=dalek("strategist-rybg", weapon="prison"))
    Turn(g, "tardis", [5]).answer(True)
    assert set(g.daleks["N2"].holds) == {1, TARDIS}
    turn = Turn(g, "tardis", [1])
    assert (g.tardis, list(turn.chance.dice), turn.asked) == (5, [1], (0, "move"))


def test_moving_a_prison_frees_nobody_and_catches_more():
    g = sector(3, 5, 7, N2=dalek("strategist-rybg", weapon="prison", holds=(1,)))
    turn = call(g, ("N2", "N1"))
    assert g.daleks["N1"].holds == (1, 2)
    assert turn.is_over


def test_a_triple_cannot_move_the_held_but_death_frees_them():
    prison = dalek("strategist-rybg", weapon="prison", holds=(1,))
    g = sector(1, 9, lives=[12, 1], N1=DAVROS, N3=prison)
    fight(g, "N1", "mmmrry").answer(("regroup", None), 5)
    assert tiles(g) == [5, 9]
    fire(g)
    assert (tiles(g), g.daleks["N3"].holds) == ([5, 2], ())
