"""A scenario for each effect of each Flare."""

from tests.rules.cosmic.table import (
    ALLIED,
    BLUE,
    GOLD,
    GREEN,
    PEACE,
    RED,
    REVEALED,
    START,
    Table,
    cards,
    swapped,
)


def parasite(seat, name, **scene):
    """`seat` holds the Flare of a power that it does not have."""
    return Table(holds={seat: [f"flare:{name}"]}, **scene)


def sauvage(seat, name, **scene):
    """`seat` has the power, and holds its Flare."""
    return parasite(seat, name, powers={seat: name}, **scene)


def test_a_flare_is_played_once_a_duel_and_kept():
    t = parasite(RED, "oracle").launch().declare(RED, ALLIED, "parasite:oracle")
    assert "flare:oracle" not in t.hand(RED) and t.options(RED, ALLIED) == []
    assert "flare:oracle" in t.close().hand(RED)


def test_the_owner_has_only_the_sauvage_effect_which_reveals_the_power():
    t = sauvage(RED, "oracle").launch()
    assert t.options(RED, ALLIED) == ["sauvage:oracle", "power:oracle"]
    assert t.declare(RED, ALLIED, "sauvage:oracle").known_power(RED) == "oracle"


def test_a_sauvage_effect_needs_the_power_to_be_on():
    t = sauvage(RED, "machine", hole={RED: 18})
    assert t.options(RED, START) == []


def test_macron_parasite_adds_one_for_each_own_pawn():
    t = parasite(BLUE, "macron").fight(4, 4).declare(BLUE, REVEALED, "parasite:macron")
    assert t.totals[1] == 4 + 4 + 5 + 4


def test_macron_sauvage_adds_a_second_pawn():
    t = sauvage(RED, "macron").launch(1).declare(RED, ALLIED, "sauvage:macron")
    assert t.answer(RED, "reinforce", ["p02"]).reveal(4, 4).totals[0] == 4 + 8


def test_antimatter_parasite_makes_allies_worthless():
    t = parasite(RED, "antimatter").launch().allies({GREEN: 1}, {GOLD: 4})
    assert t.declare(RED, ALLIED, "parasite:antimatter").reveal(4, 4).totals == (8, 13)


def test_antimatter_sauvage_has_opposing_allies_added():
    t = sauvage(RED, "antimatter").fight(12, 4, foes={GOLD: 3})
    assert t.totals == (8, 5)
    assert t.declare(RED, REVEALED, "sauvage:antimatter").totals == (8, 11)


def test_virus_parasite_adds_two_for_each_ally():
    t = parasite(RED, "virus").fight(4, 4, friends={GREEN: 3, GOLD: 1})
    assert t.declare(RED, REVEALED, "parasite:virus").totals[0] == 4 + 8 + 4


def test_virus_sauvage_has_allies_join_the_multiplier():
    t = sauvage(RED, "virus").fight(8, 4, friends={GREEN: 3})
    assert t.declare(RED, REVEALED, "sauvage:virus").totals[0] == 8 * 5


def test_oracle_parasite_sees_two_cards():
    t = parasite(RED, "oracle").launch().declare(RED, ALLIED, "parasite:oracle").close()
    assert len(t.events("showed", RED)[0]["cards"]) == 2


def test_oracle_sauvage_sees_the_whole_hand():
    t = sauvage(RED, "oracle").launch().declare(RED, ALLIED, "sauvage:oracle").close()
    assert sorted(t.events("showed", RED)[0]["cards"]) == t.hand(BLUE)


def test_sorcerer_parasite_swaps_a_random_card():
    t = parasite(RED, "sorcerer", hands={RED: [1], BLUE: [40]}).launch()
    t.declare(RED, ALLIED, "parasite:sorcerer").close()
    assert (t.hand(RED), t.hand(BLUE)) == (cards(40, "flare:sorcerer"), cards(1))


def test_sorcerer_sauvage_takes_back_a_card_after_a_swap():
    t = sauvage(RED, "sorcerer").fight(swapped(4), 20)
    assert "attack:4" in t.declare(RED, REVEALED, "sauvage:sorcerer").finish().hand(RED)


def test_zombie_parasite_recovers_one_more_pawn():
    t = parasite(RED, "zombie", hole={RED: 3}).declare(RED, START, "parasite:zombie")
    assert t.answer(RED, "recover", "p01").answer(RED, "recover", "p01").lost(RED) == 1


def test_zombie_sauvage_saves_its_whole_side():
    t = sauvage(GREEN, "zombie").fight(4, 20, friends={GREEN: 1, GOLD: 2})
    t.declare(GREEN, REVEALED, "sauvage:zombie").finish()
    assert [t.lost(seat) for seat in (RED, GREEN, GOLD)] == [0, 0, 0]


def test_void_parasite_removes_one_defeated_pawn():
    t = parasite(RED, "void").fight(20, 4, foes={GOLD: 2})
    t.declare(RED, REVEALED, "parasite:void", GOLD).finish()
    assert (t.count(GOLD, "out"), t.lost(GOLD), t.lost(BLUE)) == (1, 1, 4)


def test_void_sauvage_works_as_an_ally():
    t = sauvage(GREEN, "void").fight(20, 4, friends={GREEN: 1})
    assert t.declare(GREEN, REVEALED, "sauvage:void").finish().count(BLUE, "out") == 4


def test_vacuum_parasite_costs_the_winner_a_pawn():
    t = parasite(RED, "vacuum").fight(4, 20).declare(RED, REVEALED, "parasite:vacuum")
    assert t.answer(BLUE, "lose", ["p15"]).lost(BLUE) == 1


def test_vacuum_sauvage_picks_the_pawns():
    t = sauvage(RED, "vacuum").fight(4, 20).declare(RED, REVEALED, "sauvage:vacuum")
    t.answer(RED, "victim", GOLD).answer(RED, "lose.theirs", ["p31"] * 4)
    assert "p31" not in t.state.bases(GOLD)


def test_healer_parasite_saves_one_pawn():
    t = parasite(RED, "healer").fight(4, 20).declare(RED, REVEALED, "parasite:healer")
    assert t.finish().lost(RED) == 3


def test_healer_sauvage_heals_itself():
    t = sauvage(RED, "healer").fight(4, 20).declare(RED, REVEALED, "sauvage:healer").finish()
    assert (t.lost(RED), len(t.hand(RED))) == (0, 6)


def test_clone_parasite_draws_a_card_on_losing():
    t = parasite(RED, "clone").fight(4, 20).declare(RED, REVEALED, "parasite:clone")
    assert len(t.finish().hand(RED)) == 6
    assert parasite(RED, "clone").fight(20, 4).options(RED, REVEALED) == []


def test_clone_sauvage_keeps_the_whole_play():
    t = sauvage(RED, "clone", hands={RED: ["extension:2", 20, 12]})
    t.fight(("extension:2", 20, 12), 4).declare(RED, REVEALED, "sauvage:clone").finish()
    assert t.hand(RED) == cards("extension:2", 20, 12, "flare:clone")


def test_trader_parasite_changes_a_card():
    t = parasite(RED, "trader").declare(RED, START, "parasite:trader")
    t.rig(cards=["attack:40"])
    t.answer(RED, "discard", "attack:4")
    assert t.hand(RED) == cards(8, 12, 20, 40, PEACE, "flare:trader")


def test_trader_sauvage_swaps_with_anyone_instead():
    t = sauvage(RED, "trader", hands={GOLD: [50], BLUE: [1]}).launch()
    t.answer(RED, ALLIED, [("power:trader", None), ("sauvage:trader", GOLD)]).close()
    assert (t.hand(RED), t.hand(BLUE)) == (cards(50, "flare:trader"), cards(1))


def test_mutant_parasite_draws_for_a_thin_hand():
    t = parasite(BLUE, "mutant", hands={BLUE: [4]}).launch()
    assert len(t.declare(BLUE, ALLIED, "parasite:mutant").close().hand(BLUE)) == 3
    assert parasite(BLUE, "mutant").launch().options(BLUE, ALLIED) == []


def test_mutant_sauvage_fills_to_ten_beside_the_flare():
    t = sauvage(RED, "mutant").launch().declare(RED, ALLIED, "sauvage:mutant", "deck")
    assert len(t.close().hand(RED)) == 10 + 1


def test_squatter_parasite_adds_a_fifth_pawn():
    t = parasite(GREEN, "squatter").launch().allies({GREEN: 4})
    t.declare(GREEN, ALLIED, "parasite:squatter").answer(GREEN, "reinforce", ["p25"])
    assert t.count(GREEN, "attack") == 5


def test_squatter_sauvage_changes_sides():
    t = sauvage(GREEN, "squatter").launch().allies({GREEN: 3})
    assert t.declare(GREEN, ALLIED, "sauvage:squatter").reveal(4, 4).totals == (8, 16)


def test_magnet_parasite_sends_an_opposing_pawn_back():
    t = parasite(RED, "magnet").launch().allies((), {GOLD: 3})
    t.declare(RED, ALLIED, "parasite:magnet", GOLD).close()
    assert (t.count(GOLD, "defence"), t.lost(GOLD)) == (2, 0)


def test_magnet_sauvage_pulls_an_ally_over():
    t = sauvage(RED, "magnet").launch().allies((), {GOLD: 3})
    assert t.declare(RED, ALLIED, "sauvage:magnet", GOLD).reveal(4, 4).totals == (14, 13)


def test_amoeba_parasite_moves_one_pawn():
    t = parasite(RED, "amoeba").launch().declare(RED, ALLIED, "parasite:amoeba").until("amoeba")
    assert not t.allows(RED, ("withdraw", ["attack"] * 2))
    assert t.answer(RED, "amoeba", ("withdraw", ["attack"])).close().count(RED, "attack") == 3


def test_amoeba_sauvage_works_as_an_ally():
    t = sauvage(GOLD, "amoeba").launch().allies((), {GOLD: 4})
    t.declare(GOLD, ALLIED, "sauvage:amoeba").answer(GOLD, "amoeba", ("add", ["p35"] * 3))
    assert t.count(GOLD, "defence") == 7


def test_chronos_parasite_buys_a_second_duel():
    t = parasite(RED, "chronos").fight(4, 20).declare(RED, REVEALED, "parasite:chronos")
    assert (t.options(RED, "again"), t.lucre[RED]) == (["second", "stop"], 3)


def test_chronos_sauvage_discards_the_opponents_first_play():
    t = sauvage(RED, "chronos").fight(12, 20)
    t.answer(RED, REVEALED, [("sauvage:chronos", None), ("power:chronos", None)])
    assert t.reveal(12, 4).finish().hand(BLUE) == cards(8, 12, PEACE)


def test_machine_parasite_launches_five():
    assert parasite(RED, "machine").declare(RED, START, "parasite:machine").most_launched() == 5


def test_machine_sauvage_draws_a_card():
    t = sauvage(RED, "machine").declare(RED, START, "sauvage:machine")
    assert len(t.close().hand(RED)) == 7


def test_dictator_parasite_draws_the_disc_again_once():
    t = parasite(RED, "dictator").declare(RED, START, "parasite:dictator").until("launch")
    t.disc = GOLD
    t.play(RED, "parasite:dictator")
    assert (t.state.duel.system, t.options(RED, "launch")) == (GOLD, ["attack"])


def test_dictator_sauvage_bars_a_target():
    t = sauvage(BLUE, "dictator").declare(BLUE, START, "sauvage:dictator", "p13")
    assert [place for place, _ in t.targets()] == ["p11", "p12", "p14", "p15"]


def test_pacifist_parasite_softens_a_failed_deal():
    t = parasite(RED, "pacifist").fight(PEACE, PEACE).declare(RED, REVEALED, "parasite:pacifist")
    assert (t.finish().lost(RED), t.lost(BLUE)) == (2, 3)


def test_pacifist_sauvage_takes_two_cards_from_the_loser():
    t = sauvage(RED, "pacifist").fight(PEACE, 20).declare(RED, REVEALED, "sauvage:pacifist")
    assert (len(t.finish().hand(RED)), len(t.hand(BLUE))) == (7, 2 + 4)  # 4 in consolation


def test_warrior_parasite_adds_up_to_five_lost_pawns():
    t = parasite(RED, "warrior", hole={RED: 7}).fight(4, 4)
    assert t.declare(RED, REVEALED, "parasite:warrior").totals[0] == 4 + 4 + 5


def test_warrior_sauvage_adds_its_experience_as_an_ally():
    t = sauvage(GOLD, "warrior", prepare=lambda g: setattr(g.powers[0], "counter", 6))
    t.fight(4, 4, foes={GOLD: 1})
    assert t.declare(GOLD, REVEALED, "sauvage:warrior").totals[1] == 4 + 4 + 1 + 5 + 6


def test_vulch_parasite_buys_a_discarded_edict():
    t = parasite(RED, "vulch", prepare=lambda g: g.discard.extend(["attack:4", "edict:plague"]))
    t.declare(RED, START, "parasite:vulch").close()
    assert "edict:plague" in t.hand(RED) and t.lucre[RED] == 3


def test_vulch_sauvage_takes_a_card_of_the_opposing_play():
    t = sauvage(RED, "vulch").fight(4, 20).declare(RED, REVEALED, "sauvage:vulch")
    assert t.finish().hand(RED).count("attack:20") == 2


def test_dragon_parasite_pays_lucre_for_two_each():
    t = parasite(BLUE, "dragon").fight(4, 4).declare(BLUE, REVEALED, "parasite:dragon", 3)
    assert t.totals[1] == 4 + 4 + 2 + 6
    assert (t.finish().totals[1], t.lucre[BLUE]) == (16, 2)


def test_dragon_sauvage_adds_its_lucre_as_an_ally():
    t = sauvage(GREEN, "dragon").fight(4, 4, friends={GREEN: 1})
    assert t.declare(GREEN, REVEALED, "sauvage:dragon").totals[0] == 4 + 4 + 1 + 5


def test_assessor_parasite_takes_a_lucre_from_the_loser():
    t = parasite(RED, "assessor").fight(20, 4).declare(RED, REVEALED, "parasite:assessor")
    assert t.finish().lucre == [6, 4, 5, 5]


def test_assessor_sauvage_taxes_the_other_allies():
    t = sauvage(RED, "assessor").launch().allies({GREEN: 1}, {GOLD: 1})
    assert t.declare(RED, ALLIED, "sauvage:assessor").close().lucre == [7, 5, 4, 4]


def test_selenite_parasite_looks_at_a_moon():
    t = parasite(GOLD, "selenite", moons=["magma"])
    t.declare(GOLD, START, "parasite:selenite", t.at("magma")).close()
    assert [t.view(seat)["moons"][0]["name"] for seat in (GOLD, RED)] == ["magma", None]


def test_selenite_sauvage_frees_locked_pawns_but_not_from_salusa():
    t = sauvage(RED, "selenite", on={"sine_qua_non": (RED, 2), "salusa_secondus": (RED, 1)})
    assert not t.allows(RED, [("sauvage:selenite", t.at("salusa_secondus"))])
    t.declare(RED, START, "sauvage:selenite", t.at("sine_qua_non")).close()
    assert (t.count(RED, t.at("sine_qua_non")), t.lost(RED)) == (0, 0)
