"""Each cell: what opens it, and what it does."""

import pytest

from rules.arena.cells import CELLS
from tests.rules.arena.ring import END, O, P, Ring, fighter

ANY_DIE = {"star", "peek", "dark"}
BASE = ["shield", "gnak_heal", "gnak_attack", "reinforce", "heal", "attack"]


@pytest.mark.parametrize("face", range(1, 7))
def test_the_cells_that_one_die_opens(face):
    own = {BASE[face - 1], *["purple"] * (face == 6)} | ANY_DIE
    locked = face % 6 + 1
    assert Ring(fighter(f"{face} [{locked}]")).cells_taking(face) == own
    assert Ring(fighter(f"{face} {locked}", level=1)).cells_taking(face) == own | {
        "light", "green", "red"
    }  # fmt: skip


@pytest.mark.parametrize(
    ("dice", "cells"),
    [
        ("1 1", {"gnak_heal"}), ("1 2", {"gnak_attack"}), ("1 3", {"reinforce"}), ("2 3", {"heal"}),
        ("3 3", {"attack", "purple"}), ("3 4", {"wizz"}), ("4 4", {"wizz", "judge"}),
        ("4 5", {"wizz"}), ("4 6", {"wizz"}), ("5 6", {"judge"}), ("6 6", set()),
    ],
)  # fmt: skip
def test_the_cells_that_a_sum_opens(dice, cells):
    assert Ring(fighter(dice)).cells_taking("sum") == cells


@pytest.mark.parametrize(("level", "more"), [(0, []), (1, ["purple"]), (2, ["purple", "judge"])])
def test_the_cells_that_a_double_opens(level, more):
    assert Ring(fighter("2 [2]", level=level)).cells_taking("double") == {"power", "wizz", *more}


def test_a_die_that_enters_by_its_face_leaves_the_double_unspent():
    ring = Ring(fighter("6 6", level=1))
    ring.do(("purple", 6), 1)
    assert ring.can("power", "double")


@pytest.mark.parametrize(
    ("cell", "face", "field", "before", "after"),
    [
        ("shield", 1, "shields", 0, 1), ("shield", 1, "shields", 3, 3),
        ("gnak_heal", 2, "hp", 5, 9), ("gnak_heal", 2, "hp", 14, 16),
        ("reinforce", 4, "gnaks", 99, 101),
        ("heal", 5, "hp", 5, 10), ("heal", 5, "hp", 16, 16),
        ("star", 3, "level", 0, 1), ("star", 3, "level", 3, 3),
    ],
)  # fmt: skip
def test_gains_and_their_caps(cell, face, field, before, after):
    ring = Ring(fighter(f"{face} [6]", **{"gnaks": 4, field: before}))
    ring.do((cell, face))
    assert getattr(ring.p, field) == after


def test_a_knockout_ends_the_game_in_mid_card():
    ring = Ring(fighter(hand=["riposte"], level=2), fighter(hp=5))
    ring.do(("locked_dark", "riposte"), "all")
    assert (ring.match.outcome.winners, ring.p.shields) == ((P,), 0)


def test_peek_keeps_one_card_of_two_in_secret():
    ring = Ring(fighter())
    ring.rig(cards=["meteor", "lab"])
    ring.do(("peek", 1), "deck", "meteor")
    assert (ring.p.hand, ring.state.discard) == (("meteor",), ("lab",))
    assert "meteor" not in str(ring.events(viewer=O))


def test_peek_may_take_from_the_river_instead():
    ring = Ring(fighter())
    ring.do(("peek", 1), "bunker")
    assert (ring.p.hand, len(ring.state.river)) == (("bunker",), 3)


def test_peek_keeps_the_only_card_left():
    ring = Ring(fighter(), deck=["lab"])
    ring.do(("peek", 1), "deck")
    assert ring.p.hand == ("lab",)
    assert not ring.can("locked_draw", "deck")


def test_an_empty_deck_is_remade_without_the_aliens_own_cards():
    ring = Ring(fighter(), deck=[], discard=("club", "lab", "meteor"))
    ring.do(("locked_draw", "deck"))
    assert (ring.p.hand, list(ring.state.deck)) == (("lab",), ["meteor"])
    assert ring.state.discard == ("club",)


def test_the_dark_cell_plays_a_second_card():
    ring = Ring(fighter(hand=["zap", "zap"]))
    ring.do(("locked_dark", "zap"), "attack", ("dark", 1), "zap", "attack")
    assert ring.o.hp == 6


def test_symbols_resolve_in_any_order_or_not_at_all():
    ring = Ring(fighter(hand=["stampede"], level=2))
    ring.do(("locked_dark", "stampede"), "gnak_attack", "stop")
    assert (ring.o.hp, ring.p.gnaks, ring.state.discard) == (15, 1, ("stampede",))


def test_the_light_symbol_always_needs_level_one():
    ring = Ring(fighter(hand=["hatching", "club"]))
    ring.do(("locked_dark", "hatching"), "all")
    assert (ring.p.hand, ring.p.slots) == (("club",), (None, None, None))


def test_two_judges_win_nothing_while_the_third_is_neutral():
    ring = Ring(fighter("5 6", judges=1))
    ring.do(("judge", "sum"))
    assert (ring.p.judges, ring.match.outcome) == (2, None)


def test_taking_the_last_judge_against_two_loses():
    ring = Ring(fighter("5 6"), fighter(judges=2))
    ring.do(("judge", "sum"), "neutral")
    assert ring.match.outcome.winners == (O,)


def test_a_wizz_may_cover_any_opposing_cell_but_an_empty_slot():
    ring = Ring(fighter("3 4"), fighter(slots=["turret"], covered=("heal",)))
    ring.do(("wizz", "sum"))
    assert set(ring.offered()) == {*CELLS, "slot1"} - {"heal"}


def test_with_no_wizz_in_reserve_your_own_moves_first():
    ring = Ring(fighter("3 4", covered=("star",)), fighter(covered=("heal",)))
    ring.do(("wizz", "sum"), "attack")
    assert (ring.p.covered, ring.o.covered) == ((), ("attack", "heal"))


def test_with_both_wizz_on_your_board_you_pick_one():
    ring = Ring(fighter("3 4", covered=("heal", "star")))
    ring.do(("wizz", "sum"), ("star", "power"))
    assert (ring.p.covered, ring.o.covered) == (("heal",), ("power",))


def test_with_both_wizz_on_theirs_one_moves_to_another_cell():
    ring = Ring(fighter("3 4"), fighter(covered=("heal", "star")))
    ring.do(("wizz", "sum"))
    assert not ring.can("star", "star")
    ring.do(("star", "attack"))
    assert ring.o.covered == ("attack", "heal")


def test_a_covered_cell_spends_the_double_and_no_card():
    ring = Ring(fighter("2 2", hand=["zap"], covered=("dark", "power")))
    ring.do(("power", "double"))
    assert not {"power", "wizz"} & set(ring.offered())
    ring.do(("dark", 2))
    assert (ring.p.hand, ring.p.covered, ring.o.hp) == (("zap",), (), 16)


def test_a_wizz_stays_on_a_slot_whose_card_is_replaced():
    ring = Ring(fighter(hand=["club"], slots=["turret"], covered=("slot1",), level=1))
    ring.do(("light", 1), ("club", "slot1"), END)
    assert (ring.p.slots[0], ring.p.covered) == ("club", ("slot1",))
