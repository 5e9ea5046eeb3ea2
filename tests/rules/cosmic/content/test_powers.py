"""A scenario for each power."""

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
    swapped,
)


def test_macron_launches_one_pawn_worth_four():
    t = Table(powers={RED: "macron"})
    assert (t.most_launched(), t.known_power(RED)) == (1, None)
    assert (t.fight(8, 4, pawns=1).totals[0], t.known_power(RED)) == (12, "macron")


def test_macron_pawns_count_two_for_consolation_and_rewards():
    t = Table(powers={RED: "macron"}).fight(PEACE, 4, pawns=1).finish()
    assert len(t.hand(RED)) == 4 + 2
    t = Table(powers={GOLD: "macron"}).fight(4, 20, foes={GOLD: 1}).finish()
    assert len(t.hand(GOLD)) == 5 + 2


def test_antimatter_in_defence_subtracts_its_pawns_and_wins_ties():
    t = (
        Table(
            powers={BLUE: "antimatter"},
        )
        .fight(4, 12)
        .finish()
    )
    assert (t.totals, t.result) == ((8, 8), "defence")


def test_virus_multiplies_its_card_by_its_own_pawns():
    assert Table(powers={BLUE: "virus"}).fight(4, 8, foes={GOLD: 2}).totals[1] == 8 * 2 + 2 + 5


def test_oracle_plays_after_seeing_the_opponents_card():
    t = Table(powers={RED: "oracle"}).launch().declare(RED, ALLIED, "power:oracle")
    t.answer(BLUE, "play", "attack:4")
    assert t.view(RED)["duel"]["plays"] == [{"seat": BLUE, "cards": ("attack:4",), "way": "card"}]
    assert t.answer(RED, "play", "attack:12").totals == (12 + 4 + 3, 13)


def test_sorcerer_swaps_whole_plays_and_stays_secret_until_it_does():
    t = Table(powers={RED: "sorcerer"}, holds={BLUE: ["extension:2"]})
    t.fight(swapped(4), ("extension:2", 20, 12))
    assert t.totals == (32 + 4, 4 + 9)
    assert Table(powers={RED: "sorcerer"}).fight(20, 4).finish().known_power(RED) is None


def test_zombie_pawns_return_to_another_base():
    t = Table(powers={BLUE: "zombie"}).fight(20, 4)
    assert t.known_power(BLUE) == "zombie"
    assert "p11" not in t.options(BLUE, "return")
    assert t.finish().lost(BLUE) == 0


def test_void_removes_defeated_pawns_but_leaves_each_seat_six():
    def thin(g):
        g.pawns[BLUE] = {"p11": 4, "p12": 4, "out": 12}

    t = Table(powers={RED: "void"}, prepare=thin).fight(20, 4, foes={GOLD: 2}).finish()
    assert (t.count(GOLD, "out"), t.count(BLUE, "out"), t.lost(BLUE)) == (2, 14, 2)


def test_vacuum_makes_another_seat_lose_as_many():
    t = Table(powers={RED: "vacuum"}).fight(4, 20, pawns=3).answer(RED, "victim", GREEN)
    assert t.answer(GREEN, "lose", ["p21"] * 3).lost(GREEN) == 3
    t = Table(powers={RED: "vacuum"}).fight(PEACE, PEACE).answer(RED, "victim", GOLD).finish()
    assert t.lost(GOLD) == 3


def test_healer_saves_others_and_draws_a_card_for_each():
    t = Table(powers={GOLD: "healer"}).fight(4, 20, friends={GREEN: 2})
    t.declare(GOLD, REVEALED, "power:healer", [RED, GREEN]).finish()
    assert (t.lost(RED), t.lost(GREEN), len(t.hand(GOLD))) == (0, 0, 7)


def test_clone_keeps_one_duel_card_of_its_play():
    t = Table(powers={RED: "clone"}, holds={RED: ["extension:2"]})
    t.fight(("extension:2", 20, 12), 4).declare(RED, REVEALED, "power:clone")
    assert t.options(RED, "retrieve") == ["attack:20", "attack:12"]
    assert t.answer(RED, "retrieve", "attack:20").hand(RED) == cards(4, 8, 20, PEACE)


def test_trader_swaps_hands_with_the_opponent():
    t = Table(powers={RED: "trader"}, hands={RED: [1], BLUE: [40, 30]}).launch()
    t.declare(RED, ALLIED, "power:trader").close()
    assert (t.hand(RED), t.hand(BLUE)) == (cards(30, 40), cards(1))


def test_mutant_fills_its_hand_to_eight():
    for source, left in (("deck", 5), ("opponent", 2)):
        t = Table(powers={RED: "mutant"}).launch()
        t.declare(RED, ALLIED, "power:mutant", source).close()
        assert (len(t.hand(RED)), len(t.hand(BLUE))) == (8, left)


def test_squatter_allies_uninvited_in_the_window_while_it_is_a_secret():
    t = Table(powers={GREEN: "squatter"}).launch().allies()
    assert t.keys() == {ALLIED}
    t.declare(GREEN, ALLIED, "power:squatter", ("attack", ["p21"]))
    assert (t.known_power(GREEN), t.count(GREEN, "attack")) == ("squatter", 1)
    assert t.reveal(20, 4).finish().count(GREEN, "p11") == 1
    assert t.again().launch(1, "p12").options(GREEN, "ally") == ["attack", "defence", "none"]


def test_a_squatter_that_is_invited_may_join_the_other_side_and_is_asked_only_once():
    t = Table(powers={GREEN: "squatter"}).launch().answer(RED, "invite", [GREEN])
    assert t.options(GREEN, "ally") == ["attack", "defence", "none"]
    assert t.answer(GREEN, "ally", "none").options(GREEN, ALLIED) == []


def test_magnet_forces_a_seat_to_join_or_to_stay_out():
    t = Table(powers={RED: "magnet"}).launch()
    t.answer(RED, "invite", {"invite": [], "power:magnet": ("join", GREEN)})
    assert t.options(GREEN, "ally") == ["attack"]

    t = Table(powers={RED: "magnet"}).launch()
    t.answer(RED, "invite", {"invite": [], "power:magnet": ("bar", GREEN)})
    assert t.answer(BLUE, "invite", [GREEN]).keys() == {ALLIED}


def test_amoeba_adds_or_withdraws_any_number_but_the_last():
    t = Table(powers={BLUE: "amoeba"}).launch().declare(BLUE, ALLIED, "power:amoeba")
    t.until("amoeba")
    assert not t.allows(BLUE, ("withdraw", ["p11"] * 4))
    t.play(BLUE, ("add", ["p12"] * 3 + ["p13"] * 3))
    assert t.reveal(4, 4).totals[1] == 4 + 2 * 10 + 5


def test_amoeba_adds_nothing_to_the_ship_of_a_macron():
    t = Table(powers={RED: "macron"}, prepare=lambda g: add_power(g, RED, "amoeba", False))
    assert t.launch(1).declare(RED, ALLIED, "power:amoeba").options(RED, "amoeba") == ["none"]


def test_chronos_has_the_duel_played_again_once():
    t = Table(powers={RED: "chronos"}, holds={BLUE: ["flare:macron"]}).fight(12, 20)
    t.declare(BLUE, REVEALED, "parasite:macron").declare(RED, REVEALED, "power:chronos")
    assert "attack:20" not in t.options(BLUE, "play")
    assert t.reveal(12, 4).totals == (16, 13)
    assert t.options(RED, REVEALED) == []
    assert t.finish().hand(BLUE) == cards(8, 12, 20, PEACE, "flare:macron")


def test_chronos_fails_against_an_opponent_with_no_other_duel_card():
    t = Table(powers={RED: "chronos"}, hands={BLUE: [20]}).fight(12, 20)
    assert t.declare(RED, REVEALED, "power:chronos").finish().result == "defence"


def test_machine_duels_again_after_a_loss_and_a_third_time_after_a_success():
    t = Table(powers={RED: "machine"}, holds={RED: [40, 50]})
    t.fight(4, 20, pawns=1).again("power:machine")
    t.fight(40, 4, pawns=1).again("power:machine")
    assert t.fight(50, 8, pawns=1, target="p12").finish().state.turn == BLUE


def test_dictator_chooses_the_disc():
    t = Table(powers={GREEN: "dictator"}).declare(GREEN, START, "power:dictator", GOLD)
    assert t.until("launch").state.duel.system == GOLD


def test_pacifist_beats_an_attack_with_a_compromise():
    t = Table(powers={RED: "pacifist"}).fight(PEACE, 20).finish()
    assert (t.result, [event["seat"] for event in t.events("consolation")]) == ("attack", [BLUE])


def test_warrior_adds_the_experience_that_it_gains():
    t = Table(powers={RED: "warrior"}).fight(20, 4).again()
    assert t.known_power(RED) is None
    assert t.fight(4, 20, target="p12").totals[0] == 4 + 4 + 2
    assert t.finish().view(GOLD)["seats"][RED]["powers"][0]["counter"] == 2 + 2


def test_vulch_takes_the_edicts_that_others_played():
    t = Table(powers={GOLD: "vulch"}, holds={BLUE: ["edict:stellar_gas"]}).fight(PEACE, 4)
    assert "edict:stellar_gas" in t.declare(BLUE, REVEALED, "edict:stellar_gas").finish().hand(GOLD)


def test_dragon_gains_lucre_and_attacks_with_it():
    assert Table(powers={RED: "dragon"}).fight(4, 4).totals[0] == 4 + 4 + 7


def test_assessor_taxes_a_launch_of_three_pawns():
    assert Table(powers={GOLD: "assessor"}).launch(3).lucre == [4, 5, 5, 6]
    assert Table(powers={GOLD: "assessor"}).launch(2).lucre == [5, 5, 5, 5]


def test_selenite_sees_every_moon_and_adds_its_pawns_on_them():
    t = Table(powers={RED: "selenite"}, moons=["magma"], on={"tortuga": (RED, 3)})
    assert [t.view(seat)["moons"][0]["name"] for seat in (RED, GOLD)] == ["magma", None]
    assert t.fight(4, 4).totals[0] == 4 + 4 + 2 * 3
