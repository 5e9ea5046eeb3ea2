import pytest

from rules.dalek.state import Dalek
from tests.rules.dalek.table import (
    DAVROS,
    Turn,
    call,
    dalek,
    drones,
    fight,
    lasers,
    lives,
    sector,
    tiles,
    tokens,
)


def test_the_adf_has_two_neutralisers():
    g = sector(1, traps=("S2",))
    call(g)
    assert (g.lords[0].neutralisers, g.neutralisers_left) == (1, 0)
    assert Turn(g, "act").events("idle")


def test_each_incarnation_has_one_life_fewer_and_the_last_has_one():
    g = sector(2, 2)
    for life in range(11, 0, -1):
        g.active, g.lords[1].life = 0, 0
        call(g, 1)
        assert lives(g) == [12, life]
    g.active, g.lords[1].life = 0, 0
    assert Turn(g, "act").events("idle")


def test_the_isolus_move_a_dalek_as_it_is_then_another_time_lord():
    armed = dalek("drone-r", step=2, weapon="cutter")
    g = sector(3, 7, N1=armed)
    turn = call(g, ("N1", "S2"))
    assert (g.daleks, g.drawn) == ({"S2": armed}, 0)
    assert turn.options == {"seat-1", "nobody"}
    assert not turn.allows(0, ("seat-1", 9))
    turn.answer(("seat-1", 8))
    assert tiles(g) == [3, 8]


def test_the_isolus_move_a_lone_time_lord_and_can_feed_a_neutraliser():
    g = sector(3, N1=dalek("drone-r", weapon="cutter"), traps=("S2",))
    call(g, ("N1", "S2")).answer(("seat-0", 5))
    assert (g.daleks, g.traps, g.spent_weapons) == ({}, (), ["cutter"])
    assert (tiles(g), tokens(g)) == ([5], [""])


@pytest.mark.parametrize(("life", "healed"), [(5, 6), (11, 11)])
def test_the_judoons_give_a_token_and_a_life_and_bring_a_dalek_that_holds_its_fire(life, healed):
    g = sector(4, lives=[life])
    g.lord.full_life = 11
    call(g, "m", cards=["drone-o"]).answer("W2")
    assert (tokens(g), lives(g), list(g.daleks)) == (["m"], [healed], ["W2"])


def test_the_oods_rebuild_and_bring_a_full_arrival():
    g = sector(5, ruins=(1, 9), **drones(["N1", "E2"]))
    call(g, 9, cards=["drone-r", "drone-y"]).answer("W1", "N2")
    assert (g.ruins, g.drawn) == ((1,), 2)


def test_the_sss_waives_one_colour_even_from_its_ruins():
    g = sector(6, waived="b", E2="guard-ry")
    call(g, "y")
    g.ruins = (6,)
    fight(g, "E2", "r*bgom")
    assert (g.waived, g.daleks) == ("y", {})


def test_torchwood_destroys_any_dalek_but_davros_for_a_life_and_no_reward():
    g = sector(7, N3="eternal-rybgo", E2="drone-r", S1=DAVROS, weapons=["shield"])
    assert not Turn(g, "act").allows(0, ("torchwood", "S1"))
    call(g, "N3")
    assert (lives(g), tokens(g), g.daleks["E2"]) == ([11], [""], Dalek("drone", "r"))
    assert "N3" not in g.daleks


def test_torchwood_takes_even_the_last_life():
    assert call(sector(7, lives=[1], N3="drone-b"), "N3").ending == ("dead", ())


def test_unit_pushes_back_one_saucer():
    g = sector(8, **dict.fromkeys(["N1", "N3", "W1"], dalek("drone-r", step=2)))
    call(g, "N")
    assert [g.daleks[slot].step for slot in ("N1", "N3", "W1")] == [0, 0, 2]


def test_victoria_gives_what_two_dice_show_while_the_supply_lasts():
    g = sector(9)
    call(g, dice=lasers("*g")).answer("r")
    assert tokens(g) == ["rg"]
    g = sector(9, 1, tokens=["", "ggg"])
    call(g, dice=lasers("gg"))
    assert tokens(g) == ["g", "ggg"]


@pytest.mark.parametrize("tile", [2, 5, 7, 8])
def test_an_ally_with_nothing_to_do_cannot_be_asked(tile):
    assert Turn(sector(tile), "act").is_over
