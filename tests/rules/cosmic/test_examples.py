"""The sixteen worked examples."""

from rules.cosmic.model.state import NOBODY
from rules.cosmic.verbs.pawns import shift
from tests.rules.cosmic.table import (
    BLUE,
    GOLD,
    GREEN,
    NO_TERMS,
    PEACE,
    RED,
    REVEALED,
    Table,
    cards,
    swapped,
)


def leave(seat, place, count):
    """Thin a base out to `count` pawns."""
    return lambda g: shift(g, seat, place, "hole", g.count(seat, place) - count)


def test_1_a_tie_goes_to_the_defender_who_keeps_its_lucre():
    t = Table(holds={BLUE: [7]}).fight(12, 7).finish()
    assert t.totals == (16, 16)
    assert (t.lost(RED), t.lucre[BLUE], t.state.turn) == (4, 5, BLUE)


def test_2_an_extension_adds_attacks_up():
    t = Table(holds={RED: ["extension:3", 10], BLUE: [10]})
    t.fight(("extension:3", 10, 8), 10, pawns=3, friends={GREEN: 2}, foes={GOLD: 3}).finish()
    assert t.totals == (23, 22)
    assert (t.count(RED, "p11"), t.count(GREEN, "p11")) == (3, 2)
    assert t.lost(BLUE) + t.lost(GOLD) == 7


def test_3_extension_0_and_a_lone_extension_are_worth_nothing():
    t = Table(
        holds={RED: ["extension:0", 40], BLUE: ["extension:2"]}, prepare=leave(BLUE, "p11", 1)
    )
    t.fight(("extension:0", 40), ("extension:2",)).finish()
    assert (t.totals, t.result) == ((4, 6), "defence")


def test_4_consolation_is_for_the_main_and_rewards_for_the_defenders_allies():
    def lose_with_a_compromise(source):
        t = Table(hands={BLUE: [4, 6, 7]})
        t.fight(PEACE, 4, pawns=3, friends={GREEN: 2}, foes={GOLD: 2})
        return t.answer(RED, "consolation", source).finish()

    t = lose_with_a_compromise("opponent")
    assert t.hand(RED) == cards(4, 8, 12, 20, 6, 7)
    assert (len(t.hand(GREEN)), len(t.hand(GOLD))) == (5, 7)
    assert len(lose_with_a_compromise("deck").hand(RED)) == 4 + 3


def test_5_the_last_disc_is_never_drawn():
    t = Table(prepare=lambda g: setattr(g, "discs", [GOLD])).until("launch")
    assert t.events("remix")
    assert (t.state.duel.system, t.view(RED)["discs"]) == (BLUE, [3, 2, 3, 3])


def test_6_the_attacker_names_who_defends():
    def table():
        return Table(bases={GREEN: ["p11", "p11"]}, prepare=leave(BLUE, "p11", 0))

    t = table().launch(1, "p11", NOBODY)
    assert (t.count(RED, "p11"), t.count(GREEN, "p11")) == (1, 2)
    assert "second" in t.options(RED, "again")
    assert table().launch(1, "p11", GREEN).reveal(4, 8).totals == (5, 8 + 7)


def test_7_a_deal_can_make_two_winners_and_a_failed_one_costs_three_pawns():
    far = ["p21", "p22", "p23", "p24"]
    t = Table(bases={RED: far, BLUE: far}).fight(PEACE, PEACE, pawns=1).until("deal")
    assert not t.allows(RED, ("offer", NO_TERMS))
    t.offer(RED, give_base="p01", ask_base="p12").accept(BLUE)
    t.answer(RED, "settle", ["attack"]).answer(BLUE, "settle", ["p11"]).finish()
    assert t.winners == (RED, BLUE)

    t = Table().fight(PEACE, PEACE).finish()
    assert (t.lost(RED), t.lost(BLUE)) == (3, 3)
    t = Table(on={"hyper_campus": (BLUE, 1)}).fight(PEACE, PEACE).finish()
    assert (t.lost(RED), t.lost(BLUE)) == (3, 0)


def test_8_a_zap_and_an_un_zap_swing_the_result():
    t = Table(
        powers={BLUE: "macron"},
        on={"x2": (GREEN, 1)},
        holds={RED: ["edict:cosmic_zap"], BLUE: [6, "edict:un_zap"]},
        prepare=leave(BLUE, "p11", 2),
    )
    assert t.fight(20, 6).totals == (24, 27)
    assert t.declare(RED, REVEALED, "edict:cosmic_zap", (BLUE, "primary")).totals == (24, 15)
    t.declare(BLUE, REVEALED, "edict:un_zap", (0, RED, "edict:cosmic_zap")).finish()
    assert (t.totals, t.result) == ((24, 27), "defence")


def test_9_antimatter_wins_with_the_lower_total():
    t = Table(powers={RED: "antimatter"}, holds={BLUE: [6]})
    t.fight(8, 6, pawns=3, friends={GREEN: 2}, foes={GOLD: 3}).finish()
    assert (t.totals, t.result) == ((3, 7), "attack")


def test_10_coloris_applies_to_each_attack_before_the_virus_multiplies():
    t = Table(
        powers={RED: "virus"},
        on={"alpha_coloris": (GOLD, 1)},
        system=RED,
        holds={RED: ["extension:2", 6], BLUE: [50]},
    )
    assert t.fight(("extension:2", 4, 6), 50, pawns=3, friends={GREEN: 2}).totals == (62, 59)


def test_11_a_zap_undoes_the_sorcerers_swap():
    t = Table(powers={RED: "sorcerer"}, holds={RED: [2], BLUE: ["edict:cosmic_zap"]})
    assert t.fight(swapped(2), 20, pawns=2).totals == (22, 11)
    t.declare(BLUE, REVEALED, "edict:cosmic_zap", (RED, "primary")).finish()
    assert (t.totals, t.result) == ((4, 29), "defence")


def test_12_a_launch_can_cost_the_power():
    def three_bases(g):
        for place, count in (("p03", 1), ("p04", 0), ("p05", 0)):
            leave(RED, place, count)(g)

    t = Table(powers={RED: "virus"}, holds={RED: [10]}, prepare=three_bases)
    t.fight(10, 4, pawns=["p01", "p01", "p02", "p03"])
    assert (t.totals[0], t.known_power(RED)) == (14, None)


def test_13_the_defender_renews_and_the_attacker_does_not():
    t = Table(hands={RED: [50], BLUE: ["flare:clone", "extension:3", "edict:force_field"]})
    t.launch().answer(BLUE, "keep", ["flare:clone"])
    assert t.state.discard == ["extension:3", "edict:force_field"]
    assert len(t.hand(BLUE)) == 8
    t.reveal(50, 0).finish()
    assert (t.result, t.options(RED, "again")) == ("attack", ["stop"])


def test_14_magma_takes_its_planet_with_it():
    t = Table(moons=["magma"], bases={GREEN: ["p12"]}).land("magma", 2).finish()
    assert [t.lost(seat) for seat in (RED, BLUE, GREEN)] == [2, 4, 1]
    assert not t.moon("magma") and "p12" not in t.state.planets
    assert "second" in t.options(RED, "again")


def test_15_a_false_opening_loses_even_to_a_compromise():
    t = Table(hands={RED: [30, 6]}).fight(50, PEACE).finish()
    assert (t.result, t.lost(RED), t.hand(RED)) == ("defence", 4, cards(6))
    assert not t.events("consolation") and not t.events("reckoning")


def test_16_a_fault_during_the_seal_is_paid_for_at_clean_up():
    t = Table(on={"yesno": (RED, 1)}).say(RED, "nobody knows")
    assert not t.events("fault")
    t.launch().until("play").say(RED, "NON, no!").reveal(20, 4)
    assert [event["count"] for event in t.events("fault")] == [1]
    assert t.lost(RED) == 0
    assert t.answer(GOLD, "penalty", "p01").lost(RED) == 1
