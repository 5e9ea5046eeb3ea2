"""The rules that hold with no moon and no power: set-up, targets, windows, deals and renewal."""

import random
from itertools import combinations, product

import pytest

from rules.core.chance import Luck
from rules.core.errors import BadSetup
from rules.core.flow import Seal
from rules.core.match import Match
from rules.cosmic.game import GAME
from rules.cosmic.inventory import inventory_of
from rules.cosmic.model.card_requests import can_supply, matches
from rules.cosmic.model.places import PLANETS
from rules.cosmic.model.state import NOBODY
from rules.cosmic.phases.deal import MOST_EXTRA_MINUTES
from rules.cosmic.verbs.pawns import shift_all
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
)

THIN_DECK = {
    "compromises": 4, "attacks": [{"value": 8, "copies": 20}] * 2, "extensions": [], "edicts": {},
}  # fmt: skip


def dealt(seats, seed=0, **options):
    state = GAME.start(GAME.setup(seats, options))
    Match(GAME, state, Luck(random.Random(seed)))
    return state


def empty(seat, *places):
    return lambda g: [shift_all(g, seat, place, "hole") for place in places]


@pytest.mark.parametrize("seats", [2, 4, 8])
def test_each_seat_is_dealt_a_power_two_moons_and_seven_cards(seats):
    g = dealt(seats)
    in_play = [*g.deck, *[card for hand in g.hands for card in hand]]
    assert len(in_play) == 104 + 2 * seats and {len(hand) for hand in g.hands} == {7}
    assert all(f"flare:{power.name}" in in_play for power in g.powers)
    for seat in g.seats:
        seen = GAME.view(g, seat)
        assert [moon["system"] for moon in seen["moons"] if moon["name"]] == [seat, seat]
        assert [bool(each["powers"][0]["name"]) for each in seen["seats"]].count(True) == 1


def test_incompatible_powers_are_never_dealt_together():
    for seed in range(40):
        names = {power.name for power in dealt(8, seed).powers}
        assert not any({*pair} <= names for pair in GAME.setup(8).components.incompatible)


def test_options_and_seats_decide_what_is_in_the_box():
    def counts(seats, **options):
        inventory = inventory_of(GAME.setup(seats, options))
        return len(inventory.moons), len(inventory.powers), len(inventory.cards)

    assert counts(4) == (60, 24, 104)
    assert counts(2) == (57, 21, 104)
    assert counts(4, moons="quiet") == (48, 24, 104)
    assert counts(4, moons="none") == (0, 23, 102)
    assert counts(4, powers="off") == (51, 0, 96)


@pytest.mark.parametrize(
    ("change", "key"),
    [
        ({"powers": ["virus"]}, "pack.too_few"),
        (
            {"start": GAME.own_components["start"] | {"cards": 12}, "deck": THIN_DECK},
            "pack.too_few",
        ),
        ({"powers": ["virus"] * 1000}, "pack.shape.many"),
        ({"moons": {"europa": 61}}, "pack.unknown"),
        ({"incompatible": [["virus", "vampire"]]}, "pack.unknown"),
    ],
)
def test_a_pack_that_cannot_be_played_is_refused(change, key):
    with pytest.raises(BadSetup) as refusal:
        GAME.setup(4, components={**GAME.own_components, **change})
    assert refusal.value.key == key


def test_ones_own_disc_binds_unless_it_offers_no_target():
    t = Table(disc=RED, bases={GOLD: ["p02"]}, prepare=empty(RED, "p05"))
    assert (t.targets(), t.options(RED, "launch")) == ([("p02", GOLD), ("p05", NOBODY)], ["attack"])
    assert len(Table(disc=RED).until("launch").events("disc")) > 1


def test_bystanders_on_the_target_neither_count_nor_die():
    t = Table(bases={RED: ["p11"], GOLD: ["p11"]}).fight(4, 4).finish()
    assert (t.totals, t.count(RED, "p11"), t.count(GOLD, "p11")) == ((8, 13), 1, 1)


def test_a_seat_with_no_base_recovers_onto_the_ship():
    t = Table(prepare=empty(RED, *PLANETS[RED])).answer(RED, "recover", "attack")
    assert t.fight(20, 4, pawns=[]).finish().state.bases(RED) == ["p11"]


def test_a_seat_with_nothing_to_launch_ends_its_turn():
    t = Table(prepare=empty(RED, *PLANETS[RED])).answer(RED, "recover", "none")
    assert (t.events("grounded")[0]["reason"], t.state.turn) == ("pawns", BLUE)


def test_a_power_comes_back_with_the_third_home_base():
    t = Table(powers={RED: "clone"}, disc=RED, prepare=empty(RED, "p03", "p04", "p05"))
    assert not t.power_is_on(RED)
    assert t.launch(1, "p05").power_is_on(RED)


def test_a_turn_has_at_most_two_duels():
    t = Table().fight(20, 4).again().fight(12, 8, target="p12", friends={GREEN: 4}).finish()
    assert (t.result, t.state.turn) == ("attack", BLUE)


def test_a_reward_is_a_lost_pawn_or_a_card():
    t = Table(hole={GOLD: 4}).fight(4, 20, foes={GOLD: 3}).answer(GOLD, "reward", ["p31", "p32"])
    assert (t.lost(GOLD), len(t.hand(GOLD))) == (2, 6)


def test_a_defender_with_no_pawn_left_there_loses_unopposed():
    t = Table(holds={RED: ["edict:plague"]}, hole={BLUE: 5}).launch().allies({GREEN: 1}, {GOLD: 2})
    t.declare(RED, ALLIED, "edict:plague", BLUE).answer(BLUE, "lose", ["p11"] * 3).finish()
    assert (t.result, t.state.present("p11")) == ("unopposed", [RED, GREEN])
    assert (t.lost(GOLD), len(t.hand(GOLD))) == (0, 5)


def test_an_attacker_left_with_no_duel_card_ends_its_turn():
    t = Table(hands={RED: [4]}, holds={BLUE: ["edict:plague"]}).launch().allies({GREEN: 2})
    t.declare(BLUE, ALLIED, "edict:plague", RED).finish()
    assert (t.state.turn, t.state.present("attack"), t.lost(GREEN)) == (BLUE, [], 0)


def test_plays_are_sealed_and_hands_look_whole_until_the_reveal():
    t = Table().launch().until("play")
    assert isinstance(t.match.request, Seal)
    assert [seat["cards"] for seat in t.view(GOLD)["seats"]] == [5] * 4


def test_an_extension_takes_no_compromise_and_no_more_than_its_number():
    t = Table(holds={RED: ["extension:2"]}).launch().until("play")
    assert not t.allows(RED, ("extension:2", cards(4, PEACE)))
    assert not t.allows(RED, ("extension:2", cards(4, 8, 12)))


def test_when_both_forfeit_the_defender_wins_and_nobody_is_rewarded():
    t = Table().launch().allies((), {GOLD: 2}).until("play")
    t.together()
    assert (t.finish().result, t.events("reward")) == ("defence", [])
    assert t.state.discard == ["attack:20", "attack:20"]


def test_every_seat_is_asked_in_a_window_and_a_declaration_wakes_those_who_passed_ahead():
    t = Table(holds={GOLD: ["edict:plague"]})
    asleep = t.match.prompt(RED).window
    assert t.match.prompted() == (RED, BLUE, GREEN, GOLD)
    assert t.launch().until(ALLIED).match.prompt(RED).window == asleep
    t.declare(GOLD, ALLIED, "edict:plague", GREEN)
    assert t.keys() == {ALLIED} and t.match.prompt(RED).window != asleep


def test_declarations_resolve_attacker_first_and_a_useless_edict_is_spent():
    rings, sphere = "edict:moebius_rings", "edict:moebius_sphere"
    t = Table(holds={RED: [rings], GOLD: [sphere]}, hole={GOLD: 2})
    t.together({GOLD: [(sphere, None)], RED: [(rings, None)]})
    assert t.close().events("fizzled") == [{"kind": "fizzled", "seat": GOLD, "source": sphere}]
    assert t.state.discard == [rings, sphere]


def test_a_zap_stops_a_power_declared_before_it():
    t = Table(powers={RED: "clone"}, holds={BLUE: ["edict:cosmic_zap"]}).fight(20, 4)
    t.declare(RED, REVEALED, "power:clone")
    t.declare(BLUE, REVEALED, "edict:cosmic_zap", (RED, "primary"))
    assert "attack:20" not in t.finish().hand(RED)


def test_a_renewing_attacker_may_first_play_its_edicts_which_only_zaps_answer():
    hands = {RED: ["edict:moebius_sphere"], BLUE: [4, "edict:plague", "edict:cosmic_zap"]}
    t = Table(hands=hands, powers={RED: "clone"}, hole={RED: 2})
    t.declare(RED, "last_edicts", "edict:moebius_sphere")
    assert t.options(BLUE, "window.zaps") == ["edict:cosmic_zap"]
    assert (t.until(START).lost(RED), len(t.hand(RED))) == (0, 7)


def test_the_discard_becomes_the_deck_only_when_the_deck_is_empty():
    def nearly_out(g):
        g.deck.layers, g.discard = [["attack:1"]], ["attack:2"]

    t = Table(prepare=nearly_out).fight(PEACE, 4).answer(RED, "consolation", "deck")
    assert t.hand(RED) == cards(1, 2, 4, 8, 12, 20) and len(t.events("reshuffled")) == 1


def test_with_no_duel_card_left_anywhere_the_defender_plays_a_virtual_zero():
    t = Table(hands={BLUE: []}, prepare=lambda g: g.deck.layers.clear()).launch().until("play")
    t.together({RED: "attack:4"})
    assert t.totals == (8, 9)


def bargain(**scene):
    return Table(**scene).fight(PEACE, PEACE).until("deal")


def test_allies_return_before_a_deal_and_the_minute_spans_all_offers():
    t = Table().fight(PEACE, PEACE, friends={GREEN: 2}).until("deal")
    (clock,) = t.match.timers()
    assert (t.count(GREEN, "attack"), clock.seconds) == (0, 60)
    assert list(t.offer(RED, ask_base="p12").match.timers()) == [clock]


def test_one_main_asks_for_more_time_and_the_other_grants_a_fresh_minute():
    t = bargain()
    (first,) = t.match.timers()
    assert list(t.answer(BLUE, "deal", "more_time").match.timers()) == [first]
    assert "more_time" not in t.options(BLUE, "deal") and t.question(RED).about["time_asked"]
    (second,) = t.answer(RED, "deal", "more_time").match.timers()
    assert (second.seconds, second.name != first.name) == (60, True)
    for _ in range(MOST_EXTRA_MINUTES - 1):
        t.answer(RED, "deal", "more_time").answer(BLUE, "deal", "more_time")
    assert t.options(RED, "deal") == ["offer", "give_up"]
    assert t.finish().result == "no_deal"


def test_a_deal_moves_cards_and_others_see_only_counts():
    t = bargain().offer(RED, give_cards=cards(4), ask_cards=["attack:10"])
    seen = t.view(GOLD)["offer"]
    assert (seen["give_count"], seen["give_cards"], seen["ask_cards"]) == (1, None, None)
    assert "give_cards" not in t.events("offer", GOLD)[0]
    t.accept(BLUE, 12).finish()
    assert t.hand(RED) == cards(8, 12, 12, 20)
    assert t.options(RED, "again") == ["second", "stop"]


def test_cards_handed_over_must_meet_every_request():
    t = bargain().offer(RED, ask_cards=["attack:20", "any"])
    terms = {"offer": t.state.duel.offer.id, "cards": cards(4, 8)}
    assert not t.allows(BLUE, ("accept", terms))
    assert "accept" not in t.offer(RED, ask_cards=["edict"]).options(BLUE, "deal")


def test_a_replaced_offer_cannot_be_accepted_but_a_counter_offer_is_never_stale():
    t = bargain().offer(RED, give_base="p01")
    old, prompt_id = t.state.duel.offer.id, t.match.prompt_id(BLUE)
    t.offer(RED, ask_base="p12")
    assert not t.allows(BLUE, ("accept", {"offer": old, "cards": ()}))
    assert t.match.prompt_id(BLUE) == prompt_id


def test_a_base_is_granted_only_where_the_giver_is_and_the_other_is_not():
    t = bargain(bases={BLUE: ["p01"]})
    assert not t.allows(RED, ("offer", NO_TERMS | {"give_base": "p01"}))
    assert not t.allows(RED, ("offer", NO_TERMS | {"give_base": "p21"}))


def test_a_deal_fails_early_once_both_give_up_and_the_ship_can_pay():
    t = bargain().answer(RED, "deal", "give_up")
    assert t.match.awaited() == [BLUE]
    t.answer(BLUE, "deal", "give_up").answer(RED, "lose", ["attack"] * 3).finish()
    assert (t.result, t.lost(RED), t.state.turn) == ("no_deal", 3, BLUE)


def test_granting_requests_greedily_agrees_with_trying_every_way():
    pool = cards(4, 12, 20, PEACE, "extension:2", "edict:plague")
    requests = ["any", "attack", "attack:10", "attack:20", "extension:3", "edict", "edict:plague"]
    for hand, wanted in product(combinations(pool, 3), product(requests, repeat=2)):
        pairs = [(a, b) for a, b in product(hand, repeat=2) if a != b]
        is_possible = any(all(map(matches, pair, wanted)) for pair in pairs)
        assert can_supply(wanted, hand) == is_possible


def test_two_players_use_no_discs_or_allies_and_may_aim_at_any_moon():
    t = Table(2, moons=["copia"], system=RED, bases={BLUE: ["p03"]})
    assert [place for place, _ in t.targets()] == ["p03", "m0", *PLANETS[BLUE]]
    assert t.launch().keys() == {ALLIED} and not t.events("disc")


def test_two_players_keep_their_power_with_two_home_bases():
    assert Table(2, powers={RED: "clone"}, prepare=empty(RED, *PLANETS[RED][2:])).power_is_on(RED)


def test_two_players_need_only_the_planets_that_magma_has_left():
    t = Table(2, moons=["magma"], bases={RED: ["p11", "p13", "p14", "p15"]})
    assert t.land("magma").finish().winners == (RED,)


def test_a_game_in_which_everyone_is_down_to_six_pawns_ends_for_the_leader():
    def wear_down(g):
        g.pawns = [{"p01": 5, "p12": 1, "out": 14}, {"p11": 6, "out": 14}]
        g.barren_turns = 20

    outcome = Table(2, prepare=wear_down).match.outcome
    assert (outcome.reason, outcome.winners) == ("stranded", (RED,))


def test_a_game_in_which_too_many_pawns_are_locked_ends():
    def imprison(g):
        for seat in g.seats:
            for place in PLANETS[seat]:
                shift_all(g, seat, place, "m0")

    t = Table(2, moons=["salusa_secondus"], prepare=imprison)
    while not t.match.outcome:
        t.skip()
    assert (t.match.outcome.reason, t.state.turns) == ("stranded", 20)
