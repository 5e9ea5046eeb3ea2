"""The worked examples, and the rulebook's own three about shields."""

import pytest

from tests.rules.arena.ring import END, O, P, Ring, fighter


def test_1_a_locked_turn():
    ring = Ring(fighter("6 [2]"))
    ring.do(("locked_draw", "zap"))
    assert "locked_draw" not in ring.offered()
    ring.do(("locked_dark", "zap"), "attack", ("attack", 6))
    assert ring.o.hp == 6


def test_2_a_sum_spends_both_dice():
    ring = Ring(fighter("2 4"))
    assert ring.cells_taking("sum") == {"attack", "purple"}
    ring.do(("attack", "sum"))
    assert (ring.o.hp, ring.state.turn) == (11, O)


def test_2_a_locked_die_joins_no_sum():
    ring = Ring(fighter("2 [4]"))
    assert not {"attack", "purple", "reinforce"} & set(ring.offered())


def test_3_a_double_opens_one_cell():
    ring = Ring(fighter("6 6", "krug", gnaks=3))
    ring.do(("attack", 6))
    assert not ring.can("attack", 6)
    ring.do(("power", "double"), "all")
    assert ring.o.hp == 3

    ring = Ring(fighter("6 6", "krug"))
    assert ring.can("wizz", "double")
    ring.do(("power", "double"), "all")
    assert "wizz" not in ring.offered()


def test_4_each_attack_meets_the_shields_alone():
    ring = Ring(fighter("3 [1]", gnaks=2, slots=["catapult"]), fighter(shields=2))
    ring.do(("slot1", 3), "all")
    assert (ring.o.shields, ring.o.hp) == (0, 16)


@pytest.mark.parametrize(
    ("damage", "shields", "left", "hp"),
    [(2, 1, 0, 16), (7, 2, 0, 16), (18, 3, 0, 13), (4, 2, 1, 16)],
)
def test_4_a_shield_stops_up_to_five(damage, shields, left, hp):
    ring = Ring(fighter("3 [1]", gnaks=damage), fighter(shields=shields))
    ring.do(("gnak_attack", 3))
    assert (ring.o.shields, ring.o.hp, ring.p.gnaks) == (left, hp, damage)


def test_5_a_level_counts_in_the_turn_it_is_gained():
    ring = Ring(fighter("3 3", level=1))
    assert "judge" not in ring.offered()
    ring.do(("star", 3), ("judge", "double"))
    assert (ring.p.judges, ring.p.level) == (1, 2)


def test_6_the_last_neutral_judge_decides():
    ring = Ring(fighter("5 6", judges=1), fighter(judges=1))
    ring.do(("judge", "sum"), "neutral")
    assert (ring.match.outcome.winners, ring.match.outcome.reason) == ((P,), "judges")


def test_6_an_opposing_judge_only_turns_neutral():
    ring = Ring(fighter("5 6", judges=1), fighter(judges=1))
    ring.do(("judge", "sum"), "opposing")
    assert (ring.p.judges, ring.o.judges, ring.match.outcome) == (1, 0, None)


def test_7_a_freed_die_waits_for_the_next_roll():
    ring = Ring(fighter("4 [2]", level=1))
    ring.do(("locked_draw", "zap"), ("green", 4))
    assert ring.state.turn == O, "neither the 2 nor Zap could be played"
    ring.rig([5, 6])
    ring.do(END)
    assert ring.p.dice == (5, 6)


def test_8_the_red_zone_gives_its_actions_at_once():
    ring = Ring(fighter("5 1", hp=10))
    ring.do(("heal", 5), ("red", 1))
    assert ring.p.hp == 15
    ring.do(("locked_draw", "zap"), ("locked_dark", "zap"), "attack")
    ring.rig([1])
    ring.do(END)
    assert ring.events("dice")[-1]["values"] == (1,)
    assert ring.can("power", "double")


def test_9_purple_swaps_the_locked_die():
    ring = Ring(fighter("6 [1]"), fighter("2 [5]", hand=["zap"]))
    ring.rig([4])
    ring.do(("purple", 6), 2, END)
    assert (ring.o.dice, ring.o.locked) == ((2, 4), 0)
    assert {"locked_draw", "locked_dark"} <= set(ring.offered())


def test_10_a_black_die_makes_doubles_and_nothing_else():
    ring = Ring(fighter("3 {3}", hand=["first_aid"]))
    assert ring.can("power", "double")
    assert not {"locked_draw", "locked_dark", "red", "green"} & set(ring.offered())
    ring.do(("dark", 3), "first_aid", "all")
    assert (ring.p.locked, ring.p.black) == (None, False)


def test_11_a_wizz_cancels_its_cell_and_not_the_symbol():
    ring = Ring(fighter("6 [1]", hand=["zap"], covered=("attack",)))
    ring.do(("locked_dark", "zap"), "attack")
    assert (ring.o.hp, ring.p.covered) == (11, ("attack",))
    ring.do(("attack", 6))
    assert (ring.o.hp, ring.p.covered) == (11, ())


@pytest.mark.parametrize(("slot", "fires"), [("slot1", False), ("slot2", True)])
def test_12_a_slot_stays_exhausted_under_a_new_card(slot, fires):
    ring = Ring(fighter("4 5", "orbix", ["hatching", "cannon"], ["reactor"], level=1))
    ring.do(("slot1", 4), "dark", "hatching", "all", ("cannon", slot), "all", "zap")
    assert (ring.p.gnaks, ring.p.shields, ring.p.hand) == (3, 1, ("zap",))
    assert ring.can(slot, 5) == fires
    assert ("reactor" in ring.state.discard) != fires


def test_13_a_river_of_one_colour_is_dealt_again():
    ring = Ring(fighter(), deck=["tar", "lab", "meteor", "riposte"])
    ring.rig(cards=["tar"])
    ring.do(("locked_draw", "turret"))
    assert ring.state.discard == ("zap", "bunker", "tar")
    assert ring.state.river == ("lab", "meteor", "riposte")


def test_13_it_stays_if_no_common_card_could_mend_it():
    ring = Ring(fighter(), deck=["tar", "meteor"], discard=("club",))
    ring.rig(cards=["tar"])
    ring.do(("locked_draw", "turret"))
    assert ring.state.river == ("zap", "bunker", "tar")
