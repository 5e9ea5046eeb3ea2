"""A scenario for each moon that acts on the board, in the order of their numbers."""

from rules.core.match import Lapsed
from rules.cosmic.content.moons.duels import inverted
from rules.cosmic.model.state import NOBODY
from rules.cosmic.phases.opening import add_power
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
)

THREE_BASES = ["p21", "p22", "p23"]
FOUR_BASES = [*THREE_BASES, "p24"]
NUMBERED_HANDS = {RED: [1], BLUE: [2], GREEN: [4], GOLD: [5]}
FOUR_POWERS = {RED: "clone", BLUE: "virus", GREEN: "oracle", GOLD: "zombie"}


def land_on(moon, pawns=1, **scene):
    return Table(moons=[moon], **scene).land(moon, pawns)


def test_basis_counts_as_a_foreign_base_and_turns_up_to_win():
    t = Table(on={"basis": (RED, 1)}, system=RED, bases={RED: THREE_BASES}).fight(20, 4)
    assert t.view(BLUE)["moons"][0]["name"] is None
    assert t.finish().winners == (RED,) and t.moon("basis").up


def test_zeta_boom_destroys_itself_and_the_pawns_unless_shown_the_fifty():
    t = land_on("zeta_boom", 3)
    assert t.options(RED, "show_fifty") == [False]
    assert (t.finish().count(RED, "out"), t.moon("zeta_boom")) == (3, None)
    t = land_on("zeta_boom", 3, holds={RED: [50]}).answer(RED, "show_fifty", True)
    assert t.count(RED, t.at("zeta_boom")) == 3 and "attack:50" in t.hand(RED)


def test_ex_zapatonis_is_an_extension_of_one_less_than_its_pawns():
    t = Table(on={"ex_zapatonis": (RED, 3)}).launch().until("play")
    assert not t.allows(RED, ("moon:ex_zapatonis", cards(4, 8, 12)))
    assert not t.allows(RED, ("moon:ex_zapatonis", []))
    assert t.reveal(("moon:ex_zapatonis", 8, 12), 4).totals[0] == 24
    assert Table(on={"ex_zapatonis": (RED, 1)}).fight(("moon:ex_zapatonis", 20), 4).totals[0] == 4


def test_salusa_secondus_locks_and_is_shared_without_a_fight():
    t = Table(on={"salusa_secondus": (GREEN, 2)}).launch(1, "salusa_secondus", GREEN)
    place = t.at("salusa_secondus")
    assert t.moon("salusa_secondus").up and t.result == "unopposed"
    assert t.view(GOLD)["moons"][0]["locked"] == [GREEN, RED]
    assert place not in t.again()._launch_form().fields["pawns"].options


def test_tortuga_pays_the_first_lander_only_and_is_then_shared():
    assert land_on("tortuga").again().land("tortuga").lucre[RED] == 15
    t = Table(on={"tortuga": (GREEN, 1)}).land("tortuga")
    assert (t.state.present(t.at("tortuga")), t.lucre[RED]) == ([RED, GREEN], 5)


def test_magma_destroys_the_planet_that_its_owner_moved_it_to():
    t = Table(moons=["magma"])
    t.aside(BLUE, "orbit", (t.at("magma"), 5))
    assert t.view(RED)["moons"][0]["orbit"] == 2
    t.fight(20, 4).again().land("magma")
    assert t.events("planet_gone")[0]["place"] == "p15"


def test_quarta_wins_with_four_bases():
    t = Table(on={"quarta": (RED, 1)}, bases={RED: THREE_BASES}).fight(20, 4).finish()
    assert t.winners == (RED,)


def test_alien_doubles_the_allies_of_a_main_only():
    assert Table(on={"alien": (RED, 1)}).fight(4, 4, friends={GREEN: 3}).totals[0] == 4 + 4 + 6
    assert Table(on={"alien": (GREEN, 1)}).fight(4, 4, friends={GREEN: 3}).totals[0] == 4 + 4 + 3


def test_dextra_passes_every_hand_to_the_right():
    assert land_on("dextra", hands=NUMBERED_HANDS).state.hands == [cards(n) for n in (2, 4, 5, 1)]


def test_antizap_cancels_zaps_without_a_card():
    zap = "edict:cosmic_zap"
    t = Table(powers={RED: "virus"}, on={"antizap": (RED, 1)}, holds={BLUE: [zap, zap]})
    for index in (0, 2):
        t.declare(BLUE, START, zap, (RED, "primary"))
        assert t.declare(RED, START, "moon:antizap", (index, BLUE, zap)).power_is_on(RED)


def test_gemina_gives_a_compatible_secondary_power():
    t = land_on(
        "gemina", powers={BLUE: "virus"}, prepare=lambda g: g.unused_powers.remove("amoeba")
    )
    assert t.view(GOLD)["seats"][RED]["powers"][0]["name"] == "assessor"  # not Antimatter


def test_sinistra_passes_every_hand_to_the_left():
    t = land_on("sinistra", hands=NUMBERED_HANDS)
    assert t.state.hands == [cards(n) for n in (5, 1, 2, 4)]


def test_libris_draws_a_card_a_pawn_which_the_neighbour_sees():
    t = land_on("libris", 3).answer(RED, "draw_cards", True)
    assert len(t.hand(RED)) == 8
    assert ["cards" in t.events("drew", seat)[0] for seat in (GOLD, BLUE)] == [True, False]


def test_proteus_plays_an_edict_as_another_at_that_ones_time():
    t = Table(on={"proteus": (RED, 1)}, holds={RED: ["edict:stellar_gas"]}, hole={RED: 4})
    spend = {"card": "edict:stellar_gas"}
    assert not t.allows(RED, [("moon:proteus", spend | {"as": ("edict:emotion_control", None)})])
    t.declare(RED, START, "moon:proteus", spend | {"as": ("edict:moebius_sphere", None)}).close()
    assert (t.lost(RED), t.state.discard) == (0, ["edict:stellar_gas"])


def test_x_doz_crowns_a_planet_for_any_defender():
    t = land_on("x_doz").answer(RED, "crown", "p11").again()
    assert t.fight(20, 4).totals[1] == 113
    t = land_on("x_doz", powers={BLUE: "antimatter"}).answer(RED, "crown", "p11").again()
    assert t.fight(4, 20).totals[1] == 20 - 4 - 100


def test_x_doz_goes_with_the_body_that_it_crowned():
    t = Table(moons=["x_doz", "magma"]).land("x_doz", 2).answer(RED, "crown", "p12")
    t.again().land("magma").finish()
    assert (t.state.moons, t.lost(RED)) == ({}, 1)


def test_cometa_travels_at_each_disc_and_covers_a_planet():
    t = land_on("cometa").again()
    assert "p13" not in dict(t.targets()) and "p12" in dict(t.targets())
    t = land_on("cometa", prepare=lambda g: setattr(g.moons["m0"], "orbit", 5)).again()
    assert t.until("launch").view(RED)["marks"] == [("p21", "moon:cometa")]


def test_cometa_shields_its_planet_from_magma_and_from_deals():
    t = Table(moons=["magma"], on={"cometa": (GOLD, 1)}, prepare=_comet_reaches_planet_2)
    assert "p12" in t.land("magma").state.planets
    t = Table(on={"cometa": (GOLD, 1)}).fight(PEACE, PEACE).until("deal")
    assert "p13" not in t.question(RED).branches["offer"].fields["ask_base"].options


def _comet_reaches_planet_2(g):
    g.moons["m1"].orbit = 1


def test_rota_dextra_passes_powers_right_and_keeps_them_secret():
    t = land_on("rota_dextra", powers=FOUR_POWERS)
    assert [t.powers(seat)[0] for seat in range(4)] == ["virus", "oracle", "zombie", "clone"]
    assert [t.view(seat)["seats"][RED]["powers"][0]["name"] for seat in (BLUE, GREEN)] == [
        "virus", None,
    ]  # fmt: skip


def test_sextant_turns_to_a_neighbouring_system_once_a_duel():
    t = Table(on={"sextant": (RED, 1)}).answer(RED, "launch", ("moon:sextant", GREEN))
    assert ("p21", GREEN) in t.targets() and t.options(RED, "launch") == ["attack"]


def test_sextant_stays_secret_when_its_holder_runs_out_of_time():
    t = Table(on={"sextant": (RED, 1)}).until("launch")
    t.match.apply(Lapsed(RED))
    assert t.events("launch") and not t.events("effect")


def test_tributum_has_each_opponent_sink_a_pawn():
    t = land_on("tributum")
    for seat in (BLUE, GREEN, GOLD):
        t.answer(seat, "lose.theirs", ["p05"])
    assert (t.lost(RED), t.count(RED, "p05")) == (3, 1)


def test_fulgur_gives_an_unused_flare():
    t = land_on("fulgur").answer(RED, "take_flare", True)
    assert "flare:amoeba" in t.hand(RED) and "flare:amoeba" not in t.state.unused_flares


def test_umbra_takes_a_flare_or_shows_the_hand():
    t = land_on("umbra", holds={RED: ["flare:clone", "flare:void"]})
    assert t.answer(RED, "discard", "flare:void").state.discard == ["flare:void"]
    assert len(land_on("umbra").events("showed", GREEN)[0]["cards"]) == 5


def test_intrusa_allies_uninvited_on_both_sides_with_eight_pawns():
    t = Table(on={"intrusa": (GREEN, 1)}).launch()
    t.answer(GREEN, "ally", ("both", ["p21"] * 3 + ["p22"] * 2))
    assert t.question(GREEN).most == 3
    t.answer(GREEN, "ally_pawns", ["p23"] * 3).reveal(20, 4).finish()
    assert (t.count(GREEN, "p11"), t.lost(GREEN)) == (5, 3)


def test_intrusa_lets_a_macron_send_two():
    t = Table(on={"intrusa": (GREEN, 1)}, powers={GREEN: "macron"}).launch().until("ally")
    assert t.question(GREEN).branches["attack"].most == 2


def test_rota_sinistra_passes_the_chosen_rank_left():
    t = land_on("rota_sinistra", powers=FOUR_POWERS, prepare=_give_red_a_second_power)
    t.answer(RED, "rotate", "secondary")
    assert (t.powers(RED), t.powers(BLUE)) == (["clone"], ["virus", "mutant"])


def _give_red_a_second_power(g):
    add_power(g, RED, "mutant", primary=False)


def test_mutatis_trades_a_power_once():
    t = Table(on={"mutatis": (RED, 1)}, powers={RED: "clone"})
    t.declare(RED, START, "moon:mutatis").close()
    assert (t.known_power(RED), t.state.gone_powers) == ("amoeba", ["clone"])
    assert t.fight(20, 4).again().options(RED, START) == []


def test_duodecim_discards_attacks_above_twelve():
    t = land_on("duodecim", holds={RED: [13]})
    assert t.hand(RED) == cards(4, 8, 12, PEACE) == sorted(t.events("showed", GOLD)[0]["cards"])


def test_copia_doubles_draws_and_consolations():
    t = Table(on={"copia": (RED, 1)}).fight(PEACE, 4, pawns=2)
    assert len(t.answer(RED, "consolation", "opponent").hand(RED)) == 4 + 2 + 2


def test_extra_lends_pawns_that_are_never_lost_and_vanish_on_leaving():
    t = land_on("extra").answer(RED, "return.extra", ["p05"] * 3).again()
    t.fight(4, 20, pawns=["p05:ex", "p05:ex", "p01"]).finish()
    assert (t.lost(RED), sum(t.state.extras[RED].values())) == (1, 3)

    t = land_on("extra").answer(RED, "return.extra", ["p05"] * 3).again()
    t.launch([t.at("extra"), "p05:ex"])
    assert (t.count(RED, "attack"), t.count(RED, "p05")) == (1, 4)


def test_sine_qua_non_blocks_a_win_even_face_down_until_it_is_held():
    t = Table(moons=["sine_qua_non"], bases={RED: FOUR_BASES}).fight(20, 4).finish()
    assert not t.winners and t.moon("sine_qua_non").up
    assert t.again().land("sine_qua_non").winners == (RED,)


def test_inversa_turns_attacks_over():
    assert [inverted(n) for n in (6, 9, 12, 40, 8, 11)] == [9, 6, 21, 4, 8, 11]
    t = Table(on={"inversa": (GREEN, 1)}).fight(12, 20, friends={GREEN: 1})
    t.declare(GREEN, REVEALED, "moon:inversa", [(RED, "attack:12"), (BLUE, "attack:20")])
    assert t.totals == (21 + 5, 2 + 9)


def test_ct_ekri_takes_the_powers_until_three_other_moons_are_held():
    held = {"tortuga": (RED, 1), "copia": (RED, 1)}
    t = Table(powers={RED: "clone"}, moons=["ct_ekri", "alien"], on=held).land("ct_ekri")
    assert not t.power_is_on(RED) and t.moon("ct_ekri").locks(RED)
    t.again().land("alien")
    assert t.power_is_on(RED) and not t.moon("ct_ekri").locks(RED)


def test_colonia_founds_a_base_anywhere():
    t = land_on("colonia").answer(RED, "colonia", ("move", {"pawn": "p05", "planet": "p33"}))
    assert t.state.foreign_bases(RED) == ["p33"]


def test_x2_doubles_the_pawns_of_the_systems_owner():
    assert Table(on={"x2": (GOLD, 1)}, system=GREEN).fight(4, 4, friends={GREEN: 3}).totals[0] == 14


def test_pesta_plagues_the_system_only_when_it_turns_up():
    t = land_on("pesta", bases={GOLD: ["p15"]}).finish()
    assert [t.lost(seat) for seat in range(4)] == [3, 3, 0, 3]
    assert len(t.hand(GOLD)) == 3 and not t.events("showed")
    assert t.again().land("pesta").finish().lost(BLUE) == 3


def test_alpha_coloris_adds_ten_to_each_attack_and_can_be_switched_off():
    t = Table(on={"alpha_coloris": (GOLD, 1)}, holds={BLUE: ["extension:2"]})
    assert t.fight(4, ("extension:2", 4, 8)).totals[1] == 14 + 18 + 9
    t.aside(BLUE, "switch", ("off", "alpha_coloris")).skip()
    assert (t.totals[1], t.keys()) == (4 + 8 + 9, {REVEALED})


def test_beta_coloris_takes_ten_off():
    assert Table(on={"beta_coloris": (GOLD, 1)}, system=RED).fight(4, 4).totals[0] == -6 + 4


def test_fasme_gives_one_more_duel_with_a_new_hand():
    t = Table(on={"fasme": (RED, 1)}, hands={RED: [4, "edict:stellar_gas"]})
    t.fight(4, 20).again("moon:fasme").answer(RED, "keep", ["edict:stellar_gas"])
    assert len(t.hand(RED)) == 8
    assert t.fight(0, 12).finish().state.turn == BLUE


def test_gamma_coloris_adds_twenty_in_defence_only():
    assert Table(on={"gamma_coloris": (GOLD, 1)}).fight(4, 4).totals == (8, 33)
    assert Table(on={"gamma_coloris": (GOLD, 1)}, system=RED).fight(4, 4).totals == (8, 13)


def test_delta_coloris_takes_twenty_off_in_defence():
    assert Table(on={"delta_coloris": (GOLD, 1)}).fight(4, 4).totals == (8, -7)


def test_epsilon_coloris_keeps_powers_on_through_zaps_and_lost_bases():
    t = Table(
        powers={BLUE: "virus"},
        on={"epsilon_coloris": (GOLD, 1)},
        hole={BLUE: 18},
        holds={RED: ["edict:cosmic_zap"]},
    )
    assert t.declare(RED, START, "edict:cosmic_zap", (BLUE, "primary")).power_is_on(BLUE)


def test_ruina_takes_the_other_moons_and_the_lucre():
    t = land_on("ruina", on={"copia": (RED, 2)}).finish()
    assert (t.count(RED, t.at("copia")), t.lost(RED), t.lucre) == (0, 0, [0, 6, 6, 6])
    assert t.at("copia") not in dict(t.again().targets())


def test_x3_triples_the_owners_pawns_in_defence_only():
    assert Table(on={"x3": (GOLD, 1)}).fight(4, 4).totals[1] == 4 + 12 + 5
    assert Table(on={"x3": (GOLD, 1)}, system=RED).fight(4, 4).totals[0] == 8


def test_veto_cancels_a_win_and_leaves_the_game():
    t = Table(on={"veto": (GOLD, 1), "basis": (GREEN, 1)}, bases={RED: FOUR_BASES}).fight(20, 4)
    assert (t.options(GOLD, "veto"), t.options(GREEN, "veto")) == ([RED, "none"], ["none"])
    t.answer(GOLD, "veto", RED).answer(GOLD, "evict", "p11").finish()
    assert (t.winners, t.moon("veto"), t.state.foreign_bases(RED)) == (None, None, FOUR_BASES)


def test_rapina_lets_each_opponent_take_a_card():
    t = land_on("rapina").answer(BLUE, "rob", True).answer(GREEN, "rob", False)
    assert [len(hand) for hand in t.answer(GOLD, "rob", True).state.hands] == [3, 6, 5, 6]


def test_genesis_bursts_into_a_moon_for_each_pawn():
    t = Table(moons=["genesis"])
    t.rig(cards=["tortuga", "basis"])
    t.land("genesis", 2)
    assert [(moon.name, moon.holders, moon.planet) for moon in t.state.moons.values()] == [
        ("tortuga", (RED,), "p12"),
        ("basis", (RED,), "p12"),
    ]
    assert t.lucre[RED] == 15


def test_hecatomb_lets_each_opponent_sink_a_pawn_and_then_takes_one_more():
    t = land_on("hecatomb").answer(BLUE, "lose.theirs", []).answer(GREEN, "lose.theirs", ["p05"])
    assert t.answer(GOLD, "lose.theirs", []).answer(RED, "lose", ["p04"]).lost(RED) == 2


def test_hyper_campus_spares_the_cost_of_a_failed_deal():
    t = Table(on={"hyper_campus": (RED, 1)}).fight(PEACE, PEACE).finish()
    assert (t.lost(RED), t.lost(BLUE)) == (0, 3)


def test_trinitas_plays_three_cards_with_different_last_digits():
    t = Table(on={"trinitas": (RED, 1)}, holds={RED: [14]}).launch().until("play")
    assert not t.allows(RED, ("moon:trinitas", ("attack:14", "attack:8", "attack:4")))
    assert t.reveal(("moon:trinitas", 20, 12, 8), 4).totals[0] == 44
    t = Table(on={"trinitas": (RED, 1)}).fight(("moon:trinitas", 20, 12, PEACE), 4).finish()
    assert t.result == "defence"


def test_aetas_costs_a_pawn_for_each_age_missed():
    t = land_on("aetas")
    t.together({BLUE: 2, GREEN: 3, GOLD: 4})
    assert [t.view(seat)["age"] for seat in (RED, BLUE)] == [None, 2]
    t.answer(RED, "guess", 2).answer(RED, "guess", 1).answer(GREEN, "lose.theirs", ["p05"])
    assert t.answer(RED, "guess", 4).finish().lost(RED) == 1


def test_a_moon_duel_has_no_allies_and_its_winner_lands():
    t = Table(on={"copia": (GREEN, 2)}, powers={GOLD: "squatter"}).launch(3, "copia")
    assert t.keys() == {ALLIED}
    assert t.reveal(20, 4).totals == (23, 4 + 2 + 5)
    assert t.finish().moon("copia").holders == (RED,) and t.lost(GREEN) == 2


def test_an_emptied_moon_turns_down_and_is_remembered():
    t = Table(moons=["copia"]).land("copia").again()
    t.launch([t.at("copia")])
    assert not t.moon("copia").up and t.view(GOLD)["moons"][0]["name"] == "copia"


def test_a_secret_moon_is_seen_by_its_lander_and_its_systems_owner_alone():
    t = Table(moons=["basis"]).launch(1, "basis", NOBODY)
    assert [t.view(seat)["moons"][0]["name"] for seat in range(4)] == ["basis", "basis", None, None]


def test_a_rival_who_picks_a_locked_pawn_turns_its_moon_up_and_picks_again():
    t = land_on("tributum", on={"salusa_secondus": (RED, 1)})
    t.answer(BLUE, "lose.theirs", [t.at("salusa_secondus")])
    assert t.moon("salusa_secondus").up
    assert t.at("salusa_secondus") not in t.options(BLUE, "lose.theirs")
