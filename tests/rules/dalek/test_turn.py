"""The Dalek phase, the TARDIS, moving, neutralisers, death and the endings."""

import random

import pytest

from rules.core.chance import Luck
from rules.core.flow import Answered
from rules.core.match import Lapsed, Match
from rules.dalek.allies import ALLIES
from rules.dalek.dalek_phase import fire
from rules.dalek.game import GAME
from rules.dalek.sector import SLOTS
from tests.rules.dalek.table import (
    AWAY,
    DAVROS,
    Turn,
    call,
    dalek,
    dalek_phase,
    drones,
    fight,
    lives,
    sector,
    tiles,
)


def test_the_deal_shuffles_everything_and_gives_a_token_each():
    deals = []
    for seed in range(20):
        g = GAME.start(GAME.setup(3))
        match = Match(GAME, g, Luck(random.Random(seed)))
        for _ in g.lords:
            match.apply(Answered(match.request.seat, "o"))
        assert [(lord.tile, lord.tokens, lord.full_life) for lord in g.lords] == [(5, "o", 12)] * 3
        assert sorted(g.allies.values()) == sorted(ALLIES)
        saucers = ["".join(g.slot_colours[s] for s in SLOTS[at : at + 3]) for at in (0, 3, 6, 9)]
        assert sorted(saucers) == sorted(g.components.saucers)
        deals.append((g.active, g.allies[5], saucers[0]))
    assert all(len(set(column)) >= 3 for column in zip(*deals, strict=True))


def test_a_new_dalek_fires_at_once_even_on_the_centre_but_does_not_advance():
    g = sector(2, 5)
    dalek_phase(g, "drone-r").answer("E2")
    assert (lives(g), g.daleks["E2"].step) == ([12, 11], 0)


def test_four_lines_add_up():
    g = sector(5, **drones(["N2", "E2", "S2", "W2"]))
    fire(g)
    assert lives(g) == [8]


def test_a_dying_time_lord_still_shields_and_a_body_does_not():
    g = sector(2, 5, lives=[1], N2="drone-y")
    fire(g)
    assert (lives(g), tiles(g)) == ([0, 12], [2, 5])
    fire(g)
    assert lives(g) == [0, 11]


def test_a_pawn_with_nothing_left_to_destroy_just_starts_again():
    g = sector(2, mode="initiation", ruins=(2, 5, 8), N2=dalek("drone-y", step=2))
    dalek_phase(g, "drone-r")
    assert (g.ruins, g.daleks["N2"].step) == ((2, 5, 8), 0)


def test_a_ruin_has_no_ally_but_can_be_fought_from():
    g = sector(1, ruins=(1,), N1="drone-r")
    assert Turn(g, "act").options == {"fight-N1", "pass"}


@pytest.mark.parametrize(
    ("tile", "reach"), [(1, {1, 2, 4, 5}), (6, {2, 3, 5, 6, 8, 9}), (5, set(range(1, 10)))]
)
def test_a_move_is_one_step_or_none(tile, reach):
    assert Turn(sector(tile), "move").options == reach


def test_only_faced_daleks_can_be_fought():
    g = sector(2, **drones(["N1", "N2", "S2"]))
    assert Turn(g, "act").options == {"fight-N2", "pass"}


def test_nobody_rides_the_tardis_off_the_board():
    g = sector(3, tardis=3)
    assert Turn(g, "tardis", [AWAY]).asked == (0, "move")
    assert g.tardis is None


def test_pilots_are_asked_in_turn_order_and_the_others_may_follow():
    g = sector(7, 7, 7, active=1, tardis=7)
    turn = Turn(g, "tardis", [7])
    assert turn.asked == (1, "pilot")
    assert turn.answer(7).asked == (2, "pilot")
    assert turn.answer(3).asked == (1, "ride")
    assert turn.answer(True).asked == (0, "ride")
    assert turn.answer(False).asked == (1, "move")
    assert (tiles(g), g.tardis) == ([7, 3, 3], 3)


def test_no_answer_means_staying():
    g = sector(1, 3, 7, tardis=3)
    turn = Turn(g, "tardis", [7])
    for seat in (1, 2, 0, 0):
        turn.match.apply(Lapsed(seat))
    assert (tiles(g), g.lords[0].neutralisers) == ([1, 3, 7], 0)
    assert turn.is_over


def test_a_neutraliser_is_set_on_a_later_turn():
    g = sector(1)
    turn = call(g)
    assert turn.is_over
    turn.next_turn(cards=["drone-b"]).answer("W1", 1, ("pass", None))
    assert turn.options == {"N1", "keep"}
    assert turn.answer("N1").is_over
    assert (g.traps, g.lords[0].neutralisers, g.neutralisers_left) == (("N1",), 0, 1)


def test_one_neutraliser_is_set_in_a_turn_even_in_a_corner():
    g = sector(9)
    g.lord.neutralisers = 2
    assert Turn(g, "neutralise").answer("S3").is_over
    assert (g.traps, g.lords[0].neutralisers) == (("S3",), 1)


def test_in_the_first_edition_a_corner_took_two_neutralisers_at_once():
    g = sector(9)
    g.lord.neutralisers = 2
    assert Turn(g, "neutralise", edition=1).answer("S3").options == {"E3", "keep"}


def test_the_active_time_lords_death_ends_the_turn_and_returns_what_they_held():
    g = sector(5, 9, lives=[1], tokens=["rb"], N2="drone-y")
    g.lord.neutralisers = 1
    turn = dalek_phase(g, "drone-r").answer("N1")
    assert turn.is_over
    assert (g.active, g.neutralisers_left, g.supply("r")) == (1, 2, 4)


@pytest.mark.parametrize(("seats", "before"), [(1, 35), (2, 45), (3, 50), (4, 50)])
def test_davros_comes_by_the_count(seats, before):
    g = sector(*[5] * seats, drawn=before - 1)
    assert dalek_phase(g, "drone-r").question(0).about["card"] == "drone-r"
    assert dalek_phase(g).question(0).about["card"] == DAVROS


def test_davros_sends_a_neutraliser_back():
    g = sector(5, drawn=35, traps=("N1",))
    dalek_phase(g).answer("N1")
    assert (g.davros_slot(), g.neutralisers_left) == ("N1", 2)


def test_victory_is_shared_with_the_dead_and_comes_before_any_cost():
    engine = dalek("supreme-rybo", weapon="engine")
    g = sector(1, 2, lives=[1, 0], tokens=["gom"], N1=DAVROS, W1=engine)
    turn = fight(g, "N1 W1", "rrybo*").answer((("N1", "W1"), "gm"))
    assert (turn.ending, lives(g)) == (("victory", (0, 1)), [1, 0])


def test_all_dead_is_a_defeat():
    g = sector(5, 5, lives=[1, 1])
    assert dalek_phase(g, "drone-y").answer("N2").ending == ("dead", ())


@pytest.mark.parametrize(
    ("mode", "ruins", "ending"),
    [
        ("normal", (7,), None),
        ("normal", (7, 8), ("ruins", ())),
        ("initiation", (7, 8), None),
        ("initiation", (7, 8, 9), ("ruins", ())),
    ],
)
def test_too_many_ruins_are_a_defeat(mode, ruins, ending):
    g = sector(2, mode=mode, ruins=ruins, N1=dalek("drone-r", step=2))
    assert dalek_phase(g, "drone-r").ending == ending


def test_the_twelfth_dalek_is_a_defeat_unless_it_is_neutralised():
    others = drones(SLOTS[1:])
    assert dalek_phase(sector(5, **others), "drone-r").ending == ("overrun", ())
    assert dalek_phase(sector(5, traps=("N1",), **others), "drone-r").ending is None


def test_the_team_has_ten_turns_against_davros():
    g = sector(5, drawn=35)
    turn, turns = dalek_phase(g), 0
    while not turn.ending:
        while not turn.is_over:
            turn.match.apply(Lapsed(0))
        turns += 1
        g.daleks = {g.davros_slot(): dalek(DAVROS)}
        g.lord.life = 12
        turn.next_turn()
    assert (turn.ending, turns) == (("bomb", ()), 10)


def test_initiation_has_no_weapons():
    assert len(GAME.start(GAME.setup(2)).armoury) == 18
    assert not GAME.start(GAME.setup(2, {"mode": "initiation"})).armoury
