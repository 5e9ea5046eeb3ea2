"""The worked examples, on the sector that `table` draws."""

import pytest

from rules.dalek.dalek_phase import advance, fire
from rules.dalek.fight import GIVE_UP
from tests.rules.dalek.table import (
    DAVROS,
    DONE,
    Turn,
    dalek,
    dalek_phase,
    drones,
    fight,
    lives,
    sector,
    tiles,
    tokens,
)


@pytest.mark.parametrize(("tile", "steps", "ruins"), [(1, [0, 1, 2], (2, 5)), (5, [2, 0, 2], (2,))])
def test_only_touched_saucers_advance(tile, steps, ruins):
    at_edge = dalek("drone-r", step=2)
    g = sector(tile, ruins=(2,), N2=at_edge, W3="drone-m", E1=at_edge)
    advance(g)
    assert [g.daleks[slot].step for slot in ("N2", "W3", "E1")] == steps
    assert g.ruins == ruins


@pytest.mark.parametrize(("tardis", "left"), [(8, [9, 11, 9]), (5, [8, 11, 8])])
def test_a_shot_stops_at_the_first_piece(tardis, left):
    torch = dalek("guard-go", weapon="blowtorch")
    g = sector(5, 2, 5, tardis=tardis, N2="drone-y", S2="drone-m", W2=torch)
    fire(g)
    assert lives(g) == left


def test_an_off_colour_dalek_brings_one_more_and_no_third():
    g = sector(5, **drones(["N1", "E2", "N2", "S3"]))
    turn = dalek_phase(g, "drone-r", "drone-y")
    assert turn.options == set(g.free())
    assert turn.answer("W1").options == set(g.free())
    assert turn.answer("W3").asked == (0, "move")
    assert (g.drawn, g.daleks["W3"].card) == (2, "drone-y")


def test_a_neutralisers_slot_counts_as_free():
    g = sector(5, N1="guard-ry", traps=("E2",), weapons=["shield"])
    assert dalek_phase(g, "drone-r").asked == (0, "move")
    assert (g.discards, g.traps, g.neutralisers_left) == (["drone-r"], (), 2)
    assert (g.drawn, tokens(g), g.daleks) == (1, [""], {"N1": dalek("guard-ry")})


def test_no_joker_is_a_failure_but_buys_specials():
    g = sector(2, tokens=["ry"], N2="guard-ry")
    turn = fight(g, "N2", "rybgom")
    assert turn.events("miss")
    turn.answer(("sonic1", "o"), ("paper_any", ("sss", "b")))
    assert (tokens(g), g.waived, list(g.daleks)) == (["ryo"], "b", ["N2"])
    assert turn.is_over


@pytest.mark.parametrize("special", ["paper_here", "paper_any"])
def test_tokens_are_shared_and_each_die_is_spent_once(special):
    g = sector(2, 2, 2, tokens=["y", "b"], lives=[12, 12, 0], N2="commander-ryb")
    turn = fight(g, "N2", "r*ggom")
    assert turn.options == {(("N2",), "yb"), GIVE_UP}
    turn.answer((("N2",), "yb"), "r")
    assert (tokens(g), g.daleks) == (["r", "", ""], {})
    assert turn.options == {"paper_here", "paper_any", "done"}
    assert turn.answer((special, ("gallifrey", 2))).is_over


def test_a_double_fight():
    g = sector(1, N1="guard-ry", W1="warrior-rb", weapons=["prison", "engine"])
    turn = fight(g, "N1 W1", "ryb*oo")
    assert (g.daleks, turn.options) == ({}, {"r", "y"})
    assert turn.answer("y").options == {"r", "b"}
    turn.answer("b", ("paper_here", ("adf", None)))
    assert len(turn.events("weapon_unused")) == 2
    assert (tokens(g), g.lords[0].neutralisers) == (["yb"], 1)
    assert turn.is_over


def test_a_shield_wants_a_die_of_each_colour():
    shielded = dalek("guard-ry", weapon="shield")
    g = sector(2, tokens=["ry"], N2=shielded)
    fight(g, "N2", "ry*ggb").answer((("N2",), "ry"))
    assert not g.daleks
    g = sector(2, tokens=["yy"], N2=shielded)
    assert fight(g, "N2", "rr*ggb").events("miss")


def test_riding_then_piloting():
    g = sector(1, 3, 7, tardis=3)
    turn = Turn(g, "tardis", [7])
    assert turn.asked == (1, "ride")
    assert turn.answer(True).asked == (2, "pilot")
    assert turn.answer(5).asked == (0, "move")
    assert (tiles(g), g.tardis) == ([1, 7, 5], 5)


def test_an_odd_destructor_brings_the_beaten_dalek_back():
    g = sector(3, N3=dalek("drone-b", step=2), S2="supreme-rybo", weapons=["destructor"])
    turn = fight(g, "N3", "b*rygo", dice=[7])
    assert turn.options == {"N3", "W1"}
    turn.answer("W1")
    assert g.daleks == {"W1": dalek("drone-b"), "S2": dalek("supreme-rybo")}
    assert (tokens(g), g.spent_weapons, g.drawn) == (["b"], ["destructor"], 0)


@pytest.mark.parametrize("regenerates", [True, False])
def test_death_and_regeneration(regenerates):
    g = sector(5, 7, 9, tokens=["", "gg"], lives=[12, 1])
    turn = dalek_phase(g, "drone-m").answer("W3")
    assert (lives(g), tiles(g), g.supply("g")) == ([12, 0, 12], [5, 2, 9], 4)
    turn.answer(2, ("gallifrey", 1) if regenerates else ("pass", None))
    assert (g.active, g.lords[1].life) == ((1, 11) if regenerates else (2, 0))
    assert g.drawn == 1


def test_davros_takes_a_token_or_the_sss():
    won = ("victory", (0,))
    turn = fight(sector(2, tokens=["m"], N2=DAVROS), "N2", "rybgo*")
    assert turn.answer((("N2",), "m")).ending == won
    assert fight(sector(2, waived="m", N2=DAVROS), "N2", "rybgo*").ending == won
    turn = fight(sector(2, N2=DAVROS), "N2", "rybgo*")
    assert turn.events("miss")
    assert turn.answer(DONE).is_over


def test_the_moment_destroys_davros():
    turn = fight(sector(2, N2=DAVROS), "N2", "ggggry")
    assert turn.events("miss")
    assert turn.answer(("moment", None)).ending == ("victory", (0,))
