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


def test_plague_takes_three_pawns_and_a_card_of_each_kind_then_shows_the_hand():
    extras = ["extension:2", "edict:finder", "flare:clone"]
    t = Table(holds={GREEN: ["edict:plague"], RED: extras}).launch()
    t.declare(GREEN, ALLIED, "edict:plague", RED)
    assert "attack" not in t.options(RED, "lose")
    t.play(RED, ["p05"] * 3)
    t.play(RED, t.question(RED).simplest() | {"attack": "attack:8"})
    assert (t.lost(RED), t.hand(RED)) == (3, cards(4, 12, 20))
    assert t.events("showed", GREEN)[0]["cards"] == ("attack:20", "attack:12", "attack:4")
    assert "cards" not in t.events("showed", BLUE)[0]


def test_cosmic_zap_stops_a_secret_power_for_one_duel():
    t = Table(powers={RED: "virus"}, holds={BLUE: ["edict:cosmic_zap"]})
    t.declare(BLUE, START, "edict:cosmic_zap", (RED, "primary")).fight(20, 4)
    assert (t.totals[0], t.known_power(RED)) == (24, None)
    assert t.finish().power_is_on(RED)
    assert "edict:cosmic_zap" in t.state.discard


def test_cosmic_zap_on_secondary_powers_spares_the_primary_one():
    t = Table(
        powers={RED: "virus"},
        holds={BLUE: ["edict:cosmic_zap"]},
        prepare=lambda g: add_power(g, RED, "macron", primary=False),
    )
    t.declare(BLUE, START, "edict:cosmic_zap", (RED, "secondary"))
    assert t.fight(8, 4, pawns=3).totals[0] == 8 * 2


def test_wild_zap_stops_several_opponents():
    powers = {RED: "virus", BLUE: "macron", GOLD: "clone"}
    t = Table(powers=powers, holds={GREEN: ["edict:wild_zap"]}).fight(8, 8)
    assert t.totals == (16, 29)
    t.declare(GREEN, REVEALED, "edict:wild_zap", ("primary", [RED, BLUE]))
    assert t.totals == (12, 17) and t.power_is_on(GOLD)


def test_un_zap_cancels_a_zap_that_is_already_in_force():
    t = Table(powers={RED: "virus"}, holds={BLUE: ["edict:cosmic_zap"], RED: ["edict:un_zap"]})
    assert t.options(RED, START) == []
    t.declare(BLUE, START, "edict:cosmic_zap", (RED, "primary")).fight(8, 4)
    assert t.declare(RED, REVEALED, "edict:un_zap", (0, BLUE, "edict:cosmic_zap")).totals[0] == 16


def test_moebius_rings_empty_the_hole_for_everyone_with_a_base():
    t = Table(holds={GOLD: ["edict:moebius_rings"]}, hole={RED: 2, BLUE: 3, GREEN: 20})
    t.declare(GOLD, START, "edict:moebius_rings").close()
    assert [t.lost(seat) for seat in (RED, BLUE, GREEN)] == [0, 0, 20]


def test_moebius_sphere_is_for_its_player_alone():
    t = Table(holds={BLUE: ["edict:moebius_sphere"]}, hole={GREEN: 2, BLUE: 3})
    t.declare(BLUE, START, "edict:moebius_sphere").answer(BLUE, "return", ["p11"] * 3)
    assert (t.lost(GREEN), t.lost(BLUE), t.count(BLUE, "p11")) == (2, 0, 7)


def test_force_field_sends_the_named_allies_home():
    t = Table(holds={BLUE: ["edict:force_field"]}).launch().allies({GREEN: 3}, {GOLD: 2})
    t.declare(BLUE, ALLIED, "edict:force_field", [(GREEN, "attack")]).reveal(8, 8)
    assert t.totals == (12, 19)
    assert sum(t.count(GREEN, base) for base in t.state.bases(GREEN)) == 20


def test_stellar_gas_denies_the_consolation():
    t = Table(holds={BLUE: ["edict:stellar_gas"]}).fight(PEACE, 4)
    t.declare(BLUE, REVEALED, "edict:stellar_gas").finish()
    assert (t.lost(RED), len(t.hand(RED))) == (4, 4)


def test_moon_zap_removes_a_moon_and_frees_even_locked_pawns():
    t = Table(on={"salusa_secondus": (GREEN, 3)}, holds={RED: ["edict:moon_zap"]})
    place = t.at("salusa_secondus")
    t.declare(RED, START, "edict:moon_zap", place).answer(GREEN, "return", ["p21"] * 3)
    assert t.view(GOLD)["gone"] == [(place, "salusa_secondus")]
    assert t.count(GREEN, "p21") == 7


def test_flare_zap_cancels_and_discards_a_flare():
    t = Table(holds={RED: ["flare:macron"], BLUE: ["edict:flare_zap"]}).fight(12, 8)
    assert t.declare(RED, REVEALED, "parasite:macron").totals == (20, 17)
    t.declare(BLUE, REVEALED, "edict:flare_zap", (0, RED, "parasite:macron")).finish()
    assert t.totals == (16, 17) and "flare:macron" in t.state.discard


def test_emotion_control_turns_a_fight_into_a_deal():
    t = Table(holds={GOLD: ["edict:emotion_control"]}).fight(20, 4)
    t.declare(GOLD, REVEALED, "edict:emotion_control").finish()
    assert (t.result, t.lost(RED), t.lost(BLUE)) == ("no_deal", 3, 3)


def test_finder_sees_a_hand_and_takes_the_card_named_if_it_is_there():
    t = Table(holds={RED: ["edict:finder", "edict:finder"], BLUE: [40]})
    t.declare(RED, START, "edict:finder", {"seat": BLUE, "card": "attack:40"})
    t.declare(RED, START, "edict:finder", {"seat": GREEN, "card": "attack:40"}).close()
    assert t.hand(RED) == cards(4, 8, 12, 20, 40, PEACE)
    assert [len(event["cards"]) for event in t.events("showed", RED)] == [6, 5]
