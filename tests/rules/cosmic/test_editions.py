"""A worked example of each ruling in which the editions differ, played under both."""

import pytest

from rules.core.library import load_game
from rules.cosmic.game import GAME
from rules.cosmic.model.places import HOLE, PLANETS
from rules.cosmic.model.state import NOBODY
from rules.cosmic.verbs.pawns import shift_all
from tests.rules.cosmic.effect_digests import stored_components
from tests.rules.cosmic.table import (
    ALLIED,
    BLUE,
    GOLD,
    GREEN,
    NO_TERMS,
    PEACE,
    RED,
    REVEALED,
    START,
    Table,
    cards,
)  # fmt: skip

FOUR_BASES = ["p21", "p22", "p23", "p24"]
ZAP = "edict:cosmic_zap"


def in_both(example):
    """What the example comes to in edition 1, then today."""
    return [example(lambda *a, n=n, **scene: Table(*a, edition=n, **scene)) for n in (1, 2)]


def test_an_attacker_plagued_out_of_duel_cards_ends_its_turn_before_the_disc():
    def example(table):
        t = table(hands={RED: [4]}, holds={BLUE: ["edict:plague"]})
        return t.declare(BLUE, START, "edict:plague", RED).close().state.turn

    assert in_both(example) == [RED, BLUE]


def test_ones_own_disc_binds_to_ones_moons():
    def example(table):
        return table(disc=RED, moons=["copia"], system=RED).options(RED, "launch")

    assert in_both(example) == [["attack", "redraw"], ["attack"]]


def test_two_players_cannot_aim_at_an_empty_planet_of_their_own():
    def example(table):
        t = table(2, prepare=lambda g: shift_all(g, RED, "p05", HOLE))
        return ("p05", NOBODY) in t.targets()

    assert in_both(example) == [True, False]


def test_a_zapped_squatters_pawns_return():
    def example(table):
        t = table(powers={GREEN: "squatter"}, holds={BLUE: [ZAP]})
        t.state.powers[0].revealed = True
        t.launch().answer(GREEN, "ally", ("attack", ["p21", "p22"]))
        return t.declare(BLUE, ALLIED, ZAP, (GREEN, "primary")).reveal(8, 4).totals

    assert in_both(example) == [(14, 13), (12, 13)]


def test_a_squatter_that_shows_itself_in_the_window_can_be_zapped_there():
    t = Table(powers={GREEN: "squatter"}, holds={BLUE: [ZAP]}).launch()
    t.declare(GREEN, ALLIED, "power:squatter", ("attack", ["p21", "p22"]))
    assert t.declare(BLUE, ALLIED, ZAP, (GREEN, "primary")).reveal(8, 4).totals == (12, 13)


def test_a_zap_that_is_cancelled_or_comes_a_window_late_undoes_nothing():
    def squatting():
        t = Table(powers={GREEN: "squatter"}, holds={BLUE: [ZAP], RED: ["edict:un_zap"]}).launch()
        return t.declare(GREEN, ALLIED, "power:squatter", ("attack", ["p21", "p22"]))

    t = squatting().declare(BLUE, ALLIED, ZAP, (GREEN, "primary"))
    assert t.declare(RED, ALLIED, "edict:un_zap", (1, BLUE, ZAP)).reveal(8, 4).totals[0] == 14
    t = squatting().reveal(8, 4).declare(BLUE, REVEALED, ZAP, (GREEN, "primary"))
    assert t.finish().count(GREEN, "p11") == 2


def test_a_duel_that_a_zapped_machine_began_ends_before_its_disc():
    def example(table):
        t = table(powers={RED: "machine"}, holds={BLUE: [ZAP]}).fight(4, 20).again("power:machine")
        return t.declare(BLUE, START, ZAP, (RED, "primary")).until("launch").state.turn

    assert in_both(example) == [RED, BLUE]


def test_a_zapped_magnets_victim_answers_afresh():
    def example(table):
        t = table(powers={RED: "magnet"}, holds={BLUE: [ZAP]}).launch()
        t.answer(RED, "invite", {"invite": [], "power:magnet": ("join", GREEN)})
        t.answer(BLUE, "invite", [GREEN]).answer(GREEN, "ally", ("attack", ["p21"]))
        t.declare(BLUE, ALLIED, ZAP, (RED, "primary"))
        while not t.keys() & {"ally", "play"}:
            t.skip()
        return t.count(GREEN, "attack"), t.keys() == {"ally"} and t.options(GREEN, "ally")

    assert in_both(example) == [(1, False), (0, ["defence", "none"])]


def test_a_zapped_assessor_or_dragon_gives_the_lucre_back():
    def example(table):
        taxed = table(powers={GOLD: "assessor"}, holds={RED: [ZAP]}).launch()
        taxed.declare(RED, ALLIED, ZAP, (GOLD, "primary")).close()
        paid = table(powers={RED: "dragon"}, holds={BLUE: [ZAP]})
        paid.declare(BLUE, START, ZAP, (RED, "primary")).close()
        return taxed.lucre, paid.lucre[RED]

    assert in_both(example) == [([4, 5, 5, 6], 6), ([5, 5, 5, 5], 5)]


def test_a_zapped_vulch_drops_what_it_has_just_taken():
    def example(table):
        t = table(powers={GOLD: "vulch"}, holds={BLUE: ["edict:stellar_gas", ZAP]}).fight(PEACE, 4)
        t.declare(BLUE, REVEALED, "edict:stellar_gas").finish()
        return "edict:stellar_gas" in t.declare(BLUE, START, ZAP, (GOLD, "primary")).close().hand(
            GOLD
        )

    assert in_both(example) == [True, False]


def test_a_deal_moves_no_lucre():
    def example(table):
        t = table().fight(PEACE, PEACE).until("deal")
        terms = NO_TERMS | {"give_cards": cards(4), "give_lucre": 0, "ask_lucre": 2}
        return t.allows(RED, ("offer", terms)) and t.offer(RED, **terms).accept(BLUE).lucre[RED]

    assert in_both(example) == [7, False]


def test_no_base_is_offered_to_a_seat_with_no_pawn_to_found_it():
    def example(table):
        t = table(on={"sine_qua_non": (BLUE, 20)}).fight(PEACE, PEACE, target="sine_qua_non")
        return len(t.until("deal").question(RED).branches["offer"].fields["give_base"].options)

    assert in_both(example) == [len(PLANETS[RED]) + 1, 1]


def test_a_win_stands_before_the_duels_faults_are_paid_for():
    def example(table):
        t = table(on={"yesno": (RED, 1)}, bases={RED: FOUR_BASES}).fight(20, 4).say(RED, "yes!")
        if t.close().keys() == {"penalty"}:
            t.answer(GOLD, "penalty", "p21")
        return t.winners

    assert in_both(example) == [None, (RED,)]


def test_gemina_gives_a_power_at_each_landing():
    def example(table):
        return len(table(moons=["gemina"]).land("gemina").again().land("gemina").powers(RED))

    assert in_both(example) == [1, 2]


def test_colonia_founds_a_base_at_each_landing():
    def example(table):
        t = table(moons=["colonia"]).land("colonia")
        t.answer(RED, "colonia", ("move", {"pawn": "p05", "planet": "p33"})).again()
        return t.land("colonia").keys() == {"colonia"}

    assert in_both(example) == [False, True]


@pytest.mark.parametrize(("held", "after"), [(34, [40, 41]), (36, [40, 42]), (39, [43, 43])])
def test_copia_counts_card_by_card(held, after):
    """Holding 36, four cards of consolation come as 37, (38), 39, (40), 41, 42."""

    def example(table):
        t = table(on={"copia": (RED, 1)}, hands={RED: [PEACE] + [6] * held}).fight(PEACE, 4)
        return len(t.finish().hand(RED))

    assert in_both(example) == after


def test_a_flare_is_not_smoking():
    def example(table):
        t = table(on={"sanite": (RED, 1)}, holds={RED: ["flare:macron"]}).fight(20, 4)
        return len(t.declare(RED, REVEALED, "parasite:macron").state.faults)

    assert in_both(example) == [1, 0]


def test_losing_fasmes_duel_earns_no_further_one():
    """Red wins with its last duel card, so Fasme's duel comes before the second."""

    def example(table):
        t = table(on={"fasme": (RED, 1)}, hands={RED: [20]}).fight(20, 4).again("moon:fasme")
        return t.fight(0, 12, target="p12").finish().state.turn

    assert in_both(example) == [RED, BLUE]


def test_a_launch_that_empties_ruina_may_aim_at_another_moon():
    def table(edition=None, pawns=2):
        return Table(on={"ruina": (RED, pawns)}, moons=["copia"], edition=edition)

    assert table(edition=1).options(RED, "launch") == ["attack"]
    assert table(pawns=5).options(RED, "launch") == ["attack"]
    t = table()
    copia = t.at("copia"), NOBODY
    assert copia not in t.targets()
    assert not t.allows(RED, ("moon:ruina", {"target": copia, "pawns": ["p01"] * 3}))
    t.answer(RED, "launch", ("moon:ruina", {"target": copia, "pawns": ["p01"]}))
    assert (t.count(RED, t.at("ruina")), t.count(RED, t.at("copia"))) == (0, 3)


def test_leaving_ruina_is_the_launch_when_ones_own_disc_offers_only_another_moon():
    def move_ruina(g):
        next(moon for moon in g.moons.values() if moon.name == "ruina").system = BLUE

    t = Table(on={"ruina": (RED, 1)}, moons=["copia"], system=RED, disc=RED, prepare=move_ruina)
    assert t.targets() == [(t.at("copia"), NOBODY)]
    assert t.land("copia", []).count(RED, t.at("copia")) == 1


def test_a_pawn_that_genesis_puts_on_ruina_keeps_the_next_ones_off_their_moons():
    def example(table):
        t = table(moons=["genesis"])
        t.rig(cards=["basis", "ruina", "quarta"])
        return [moon.name for moon in t.land("genesis", 3).finish().state.moons_of(RED)]

    assert in_both(example) == [["ruina", "quarta"], ["ruina"]]


def test_a_blindfolded_seats_hand_is_shuffled():
    def example(table):
        t = table(moons=["caeca"], hands={RED: [4, 8, 12]})
        t.rig(cards=["attack:8", "attack:12", "attack:4"])
        return [int(card.partition(":")[2]) for card in t.land("caeca").state.hands[RED]]

    assert in_both(example) == [[12, 8, 4], [8, 12, 4]]


def test_trinitas_with_a_compromise_loses_even_to_a_compromise():
    trio = "moon:trinitas", 20, 12, PEACE

    def example(table):
        scenes = ({}, PEACE), ({"powers": {RED: "pacifist"}}, 4), ({}, 4)
        ends = [
            table(on={"trinitas": (RED, 1)}, **s).fight(trio, met).finish() for s, met in scenes
        ]
        return [(t.result, len(t.events("consolation"))) for t in ends]

    assert in_both(example) == [
        [("no_deal", 0), ("attack", 0), ("defence", 1)],
        [("defence", 0), ("defence", 1), ("defence", 1)],
    ]


@pytest.mark.parametrize("moon", ["mimos", "cantor", "mancina", "decorum"])
def test_silence_is_no_fault(moon):
    def example(table):
        return len(table(on={moon: (RED, 1)}).fight(20, 4).finish().events("penalty"))

    assert in_both(example) == [1, 0]


def test_a_line_can_be_called_out_on_every_talk_moon():
    def example(table):
        return "call_out" in table(on={"yesno": (RED, 1)}).say(RED, "yesss").asides(BLUE)

    assert in_both(example) == [False, True]


def test_what_is_done_aloud_can_be_called_out():
    assert "call_out_aloud" not in Table(on={"sanite": (RED, 1)}, edition=1).asides(BLUE)
    t = Table(on={"sanite": (RED, 1)}, bases={RED: ["p21"]})
    t.aside(BLUE, "call_out_aloud", (RED, "sanite")).aside(GOLD, "judge", True)
    assert "call_out_aloud" not in t.asides(BLUE)
    assert t.fight(4, 20).finish().state.foreign_bases(RED) == []

    t = Table(on={"dictus": (RED, 1)})
    t.aside(BLUE, "call_out_aloud", (RED, "dictus")).aside(GOLD, "judge", False)
    assert not t.state.faults and t.moon("dictus").locks(RED)


def test_a_cheat_that_has_left_its_moon_can_be_denounced_until_the_next_launch():
    def fled(table):
        t = table(on={"furtiva": (RED, 1)}).declare(RED, START, "moon:furtiva", ("lucre", BLUE))
        return t.launch([t.at("furtiva")])

    assert in_both(lambda table: "denounce" in fled(table).asides(GOLD)) == [False, True]
    t = fled(Table).aside(GOLD, "denounce", {"seat": RED, "cheat": "lucre"}).until("play")
    assert (t.lucre, t.view(GREEN)["moons"][0]["name"]) == ([5, 5, 5, 5], "furtiva")
    t = fled(Table).reveal(20, 4).again()
    assert "denounce" in t.asides(GOLD)
    assert "denounce" not in t.launch(1, "p12").asides(GOLD)


def test_force_field_may_send_back_one_group_of_a_seat_on_both_sides():
    def example(table):
        t = table(on={"intrusa": (GREEN, 1)}, holds={RED: ["edict:force_field"]}).launch()
        t.answer(GREEN, "ally", ("both", ["p21"] * 2)).answer(GREEN, "ally_pawns", ["p22"] * 3)
        named = t.until(ALLIED).question(RED).branches["edict:force_field"].options[-1:]
        return t.declare(RED, ALLIED, "edict:force_field", named).reveal(8, 8).totals

    assert in_both(example) == [(12, 17), (14, 17)]


def test_the_pawns_on_a_crowned_moon_that_is_destroyed_are_lost():
    def example(table):
        t = table(moons=["x_doz"], on={"copia": (GOLD, 2)}, holds={BLUE: ["edict:moon_zap"]})
        t.land("x_doz").answer(RED, "crown", t.at("copia")).again()
        t.declare(BLUE, START, "edict:moon_zap", t.at("copia")).close()
        return t.lost(GOLD), t.lost(RED), t.state.moons

    assert in_both(example) == [(0, 0, {}), (2, 0, {})]


def test_a_pack_written_for_edition_1_plays_today_with_its_own_words():
    setup = GAME.setup(4, components=stored_components(1))
    sanite = GAME.start(setup).inventory.effects["moon:sanite"]
    assert sanite.faults_in("I fumble", setup.components.talk) == 1


@pytest.mark.parametrize(("lang", "phrase"), [("en", "once for each"), ("fr", "Une seule fois")])
def test_each_edition_reads_as_it_plays(lang, phrase):
    def rule(edition):
        game = load_game("cosmic", edition)
        return game.words(lang, game.setup(4), "ABCD").rule_of("moon:gemina")

    assert [phrase in rule(edition) for edition in (1, 2)] == [True, False]


def test_the_virus_multiplies_by_two_at_most():
    def example(table):
        return table(powers={RED: "virus"}).fight(8, 4).totals[0]

    assert in_both(example) == [8 * 4, 8 * 2]


def test_the_void_draws_cards_when_it_wins():
    def example(table):
        return len(table(powers={RED: "void"}).fight(20, 4).finish().hand(RED))

    assert in_both(example) == [4, 7]


def test_no_lucre_counts_in_antimatters_duels():
    def example(table):
        seats = RED, BLUE
        return [table(powers={seat: "antimatter"}).fight(8, 12).totals[1] for seat in seats]

    assert in_both(example) == [[12 + 4 + 5, 12 - 4 - 5], [12 + 4, 12 - 4]]


def test_the_sorcerer_swaps_in_defence_only_at_home():
    def may_swap(table, defender):
        t = table(powers={defender: "sorcerer"}, bases={GREEN: ["p11"]}).launch(4, "p11", defender)
        question = t.until("play").question(defender)
        return "power:sorcerer" in (getattr(question, "fields", None) or question.branches)

    def example(table):
        return may_swap(table, BLUE), may_swap(table, GREEN)

    assert in_both(example) == [(True, True), (True, False)]


def test_the_trader_pays_a_lucre_to_swap():
    def example(table):
        t = table(powers={RED: "trader"}).launch().declare(RED, ALLIED, "power:trader").close()
        return t.state.lucre[RED], t.state.lucre[BLUE]

    assert in_both(example) == [(5, 5), (4, 6)]


def test_the_amoebas_pawns_count_double():
    def example(table):
        seats = RED, BLUE
        return [table(powers={seat: "amoeba"}).fight(8, 12).totals[seat] for seat in seats]

    assert in_both(example) == [[8 + 4, 12 + 4 + 5], [8 + 8, 12 + 8 + 5]]


def test_the_pacifists_compromise_defends_only_its_home():
    def landed(table, defender):
        t = table(powers={defender: "pacifist"}, bases={GREEN: ["p11"]}).launch(4, "p11", defender)
        return t.reveal(20, PEACE).finish().count(RED, "p11")

    def example(table):
        return landed(table, BLUE), landed(table, GREEN)

    assert in_both(example) == [(0, 0), (0, 4)]


def test_the_warrior_learns_as_much_from_a_win():
    def example(table):
        return table(powers={RED: "warrior"}).fight(20, 4).finish().state.powers[0].counter

    assert in_both(example) == [1, 2]


def test_the_selenites_pawns_on_moons_add_two():
    def example(table):
        return table(powers={RED: "selenite"}, on={"tortuga": (RED, 3)}).fight(4, 4).totals[0]

    assert in_both(example) == [4 + 4 + 3, 4 + 4 + 6]


def test_the_pacifists_opponent_is_consoled():
    def example(table):
        return len(table(powers={RED: "pacifist"}).fight(PEACE, 20).finish().hand(BLUE))

    assert in_both(example) == [4, 4 + 4]


def test_the_dragon_gains_two_lucre_a_turn():
    def example(table):
        return table(powers={RED: "dragon"}).until("launch").state.lucre[RED]

    assert in_both(example) == [5 + 1, 5 + 2]


def test_the_machine_stops_when_its_second_duel_fails():
    def example(table):
        t = table(powers={RED: "machine"}).fight(4, 20, pawns=1).again("power:machine")
        t.fight(8, 12, pawns=1).finish()
        return t.state.turn

    assert in_both(example) == [RED, BLUE]


def test_the_machine_pays_a_lucre_for_a_third_duel_unless_it_is_zapped():
    def after_two_duels(table):
        t = table(powers={RED: "machine"}, holds={RED: [40], BLUE: [ZAP]})
        return t.fight(4, 20, pawns=1).again("power:machine").fight(40, 4, pawns=1)

    def example(table):
        t = after_two_duels(table).again("power:machine").until(START)
        paid = t.state.lucre[RED]
        return paid, t.declare(BLUE, START, ZAP, (RED, "primary")).until("launch").state.lucre[RED]

    def without_lucre(table):
        t = after_two_duels(table)
        t.state.lucre[RED] = 0
        return t.finish().state.turn

    assert in_both(example) == [(5, 5), (4, 5)]
    assert in_both(without_lucre) == [RED, BLUE]


def test_the_oracle_adds_three_only_when_it_plays_last():
    def example(table):
        t = table(powers={RED: "oracle"}).launch().declare(RED, ALLIED, "power:oracle")
        seeing = t.answer(BLUE, "play", "attack:4").answer(RED, "play", "attack:12")
        return seeing.totals[0], table(powers={RED: "oracle"}).fight(12, 4).totals[0]

    assert in_both(example) == [(16, 16), (19, 16)]


def test_the_dictator_chooses_only_the_first_disc_of_a_turn():
    def example(table):
        t = table(powers={GREEN: "dictator"}).fight(20, 4).again().until(START)
        return "power:dictator" in t.question(GREEN).branches

    assert in_both(example) == [True, False]


def test_the_magnets_allies_count_double():
    def example(table):
        return table(powers={RED: "magnet"}).fight(8, 4, friends={GREEN: 3}).totals[0]

    assert in_both(example) == [8 + 4 + 3, 8 + 4 + 6]
