from math import exp

import pytest

from rules.core.library import load_game
from rules.core.testing.run import Run
from rules.cosmic.bots.strong.evaluation import Position, seat_features, standing_of
from rules.cosmic.bots.strong.hands import hand_value, style_of
from rules.cosmic.bots.strong.weights import POSITION, weigh
from rules.cosmic.model.state import NOBODY
from tests.rules.cosmic.bots.asking import FOUR_BASES, advice, explained, reason_for
from tests.rules.cosmic.table import (
    ALLIED,
    BLUE,
    GOLD,
    GREEN,
    RED,
    REVEALED,
    START,
    Table,
)


def test_the_fit_reads_a_position_as_the_bot_does():
    table = Table(
        powers={RED: "virus", BLUE: "clone"}, bases={RED: FOUR_BASES, GOLD: ["p01"]}, hole={BLUE: 9}
    )
    g = table.until("launch").state
    del g.pawns[GREEN]["p21"]
    odds = [exp(weigh(POSITION, features)) for features in seat_features(g)]
    position = Position(
        [standing_of(g, seat, g.pawns[seat]) for seat in g.seats],
        [hand_value(g.hands[seat], style_of(g, seat)) for seat in g.seats],
        RED, False, {},
    )  # fmt: skip
    for seat in g.seats:
        against = (sum(odds) - odds[seat]) / exp(POSITION["shared"])
        assert position.chance(seat) == pytest.approx(odds[seat] / (odds[seat] + against))


def test_it_takes_an_abandoned_planet_with_no_fight():
    table = Table(prepare=lambda g: g.pawns[BLUE].update(p11=4 + g.pawns[BLUE].pop("p13")))
    assert advice(table.until("launch"), RED)[1]["target"] == ("p13", NOBODY)


def test_it_keeps_its_bases_when_it_launches():
    _, orders = advice(Table(bases={RED: FOUR_BASES[:3]}).until("launch"), RED)
    assert all(pawn.startswith("p0") for pawn in orders["pawns"])


@pytest.mark.parametrize("moon", ["salusa_secondus", "ct_ekri", "tributum", "caeca"])
def test_it_never_aims_at_a_moon_that_it_knows_to_be_a_prison_or_a_trap(moon):
    table = Table(moons=[moon, "cantor", "hyper_campus"], system=RED, disc=RED).until("launch")
    assert advice(table, RED)[1]["target"][0] == table.at("hyper_campus")


def test_it_lands_on_the_moon_that_wins_the_game():
    table = Table(moons=["fasme", "basis"], system=RED, disc=RED, bases={RED: FOUR_BASES})
    told = explained(table.until("launch"), RED)
    assert told.answer[1]["target"][0] == table.at("basis")
    assert max(chance for _, chance in told.scores) == 1


def test_it_attacks_the_leaders_foreign_base():
    table = Table(bases={GREEN: ["p31", "p32", "p33", "p12"]}).until("launch")
    assert advice(table, RED)[1]["target"] == ("p12", GREEN)
    assert "take one from Green" in reason_for(table, RED)


def test_the_dictator_sends_an_attacker_away_from_its_fifth_base():
    def vacate(g):
        g.pawns[BLUE].update(p11=4 + g.pawns[BLUE].pop("p13"))

    table = Table(powers={GOLD: "dictator"}, bases={RED: FOUR_BASES}, prepare=vacate)
    ((source, system),) = advice(table.until(START), GOLD)
    assert source == "power:dictator" and system != BLUE


def test_a_secret_squatter_joins_uninvited():
    table = Table(powers={GREEN: "squatter"}, bases={RED: FOUR_BASES}).launch().until(ALLIED)
    ((source, (side, _)),) = advice(table, GREEN)
    assert (source, side) == ("power:squatter", "defence")


def test_it_does_not_invite_a_rival_to_its_fifth_base():
    table = Table(bases={GREEN: FOUR_BASES}).launch().until("invite")
    assert advice(table, RED) == (GOLD,)


def test_it_defends_against_the_leader_though_it_is_invited_to_attack():
    table = Table(bases={RED: FOUR_BASES}).launch()
    table.answer(RED, "invite", [GREEN]).answer(BLUE, "invite", [GREEN])
    side, pawns = advice(table, GREEN)
    assert (side, len(pawns)) == ("defence", 4)


def test_it_saves_its_best_card_unless_the_game_hangs_on_it():
    crushing = Table(hands={RED: [50, 15, 4]}, prepare=lambda g: g.lucre.__setitem__(BLUE, 0))
    crushing.launch().allies({GREEN: 4, GOLD: 4}).until("play")
    assert advice(crushing, RED) != ("attack:50", None)
    decisive = Table(hands={RED: [50, 15, 4]}, bases={RED: FOUR_BASES}).launch().until("play")
    assert advice(decisive, RED) == ("attack:50", None)


def test_the_oracle_plays_the_least_card_that_wins():
    table = Table(powers={RED: "oracle"}, hands={RED: [40, 20, 15, 4]}).launch()
    table.declare(RED, ALLIED, "power:oracle").answer(BLUE, "play", "attack:8")
    assert advice(table, RED) == ("attack:15", None)


def test_the_sorcerer_bluffs_with_its_worst_card():
    table = Table(powers={RED: "sorcerer"}, hands={RED: [8, 0]}).launch().until("play")
    assert advice(table, RED) == ("power:sorcerer", ("attack:0", None))


def test_it_zaps_a_power_only_when_that_turns_the_duel():
    def reaction(card):
        table = Table(powers={BLUE: "macron"}, holds={RED: ["edict:cosmic_zap"]})
        return advice(table.fight(card, 4).until(REVEALED), RED)

    assert reaction(20) == (("edict:cosmic_zap", (BLUE, "primary")),)
    assert reaction(4) == ()


def test_it_pays_the_dragon_flare_just_enough():
    table = Table(holds={RED: ["flare:dragon"]}).fight(12, 8).until(REVEALED)
    assert advice(table, RED) == (("parasite:dragon", 1),)


def test_it_keeps_a_moebius_edict_for_a_full_hole():
    def reaction(lost):
        table = Table(hole={RED: lost}, holds={RED: ["edict:moebius_sphere"]})
        return advice(table.until(START), RED)

    assert (reaction(1), reaction(8)) == ((), (("edict:moebius_sphere", None),))


def test_it_fears_an_attacker_who_asks_for_no_help():
    def odds(guests):
        table = Table(hands={BLUE: [15, 14]}).launch().answer(RED, "invite", guests)
        return explained(table.until("play"), BLUE).reason.fields["odds"]

    assert odds([]) < odds([GREEN, GOLD]) - 5


def test_a_sorcerer_that_is_known_expects_less_of_a_swap():
    def best_chance(is_known):
        table = Table(powers={RED: "sorcerer"}, hands={RED: [0]})
        table.state.powers[0].revealed = is_known
        scores = explained(table.launch().until("play"), RED).scores
        return max(chance for (way, _), chance in scores if way == "power:sorcerer")

    assert best_chance(is_known=True) < best_chance(is_known=False) - 0.01


def test_they_play_a_whole_game_of_edition_1():
    *_, last = Run(load_game("cosmic", 1), 3, {}, 0, level="strong")
    assert last.match.outcome.winners
