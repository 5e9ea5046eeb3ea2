import os
from random import Random

import pytest

from client.session.simulation import play_game
from rules.core.bots import WAIT, RandomBot
from rules.core.match import Said
from rules.cosmic.bots import CasualBot, StrongBot
from rules.cosmic.bots.reactions import JUDGES
from rules.cosmic.content import EFFECTS
from rules.cosmic.forecast import imagine
from rules.cosmic.game import GAME
from rules.cosmic.model.state import NOBODY
from rules.cosmic.verbs.faults import TalkMoon
from rules.cosmic.verbs.scoring import score_duel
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
)
from tests.rules.suite import Run

FOUR_BASES = ["p31", "p32", "p33", "p34"]
USUAL = ("launch", "invite", "ally", "play", "return", "recover")
TALK = [kind.name for kind in EFFECTS.values() if issubclass(kind, TalkMoon)]


def bot_in(table, seat, seed=0):
    bot = StrongBot(seat, GAME.setup(len(table.state.seats)), Random(seed))
    bot.observe(table.events(viewer=seat))
    return bot


def advice(table, seat, seed=0):
    prompt = table.match.prompt(seat)
    answer = bot_in(table, seat, seed).answer(table.view(seat), prompt)
    return answer if answer is WAIT else table.match.check(seat, answer)


def test_it_beats_three_who_play_at_random():
    setup = GAME.setup(4, bots=range(4))
    for level in (StrongBot, CasualBot):
        seats = [level, RandomBot, RandomBot, RandomBot]
        assert sum(0 in play_game(GAME, setup, seats, seed)[0].winners for seed in range(5)) >= 4


def test_it_has_a_view_on_all_that_can_be_declared():
    declarable = {source for source, kind in EFFECTS.items() if kind.windows}
    assert declarable - {"moon:furtiva", "power:squatter"} == set(JUDGES)


@pytest.mark.parametrize("seed", range(int(os.environ.get("PARAVENT_GAMES", 3))))
def test_it_can_take_over_at_any_question_of_a_wild_game(seed):
    """As a hint does, or a stand-in. The usual questions are only sampled."""
    for run in Run(GAME, 2 + seed % 7, {}, seed):
        for seat in run.match.prompted():
            prompt = run.match.prompt(seat)
            if prompt.question.key not in USUAL or run.rng.random() < 0.03:
                answer = StrongBot(seat, run.setup, run.rng).answer(run.observe(seat).view, prompt)
                assert answer is WAIT or run.match.check(seat, answer) is not None


@pytest.mark.parametrize("seats", [2, 5])
def test_the_galaxy_imagined_from_a_view_adds_up_like_the_real_one(seats):
    compared = 0
    for seed in range(3):
        for run in Run(GAME, seats, {}, seed):
            view = GAME.view(run.match.state, None)
            if view["window"] == "revealed" and view["duel"]["plays"]:
                imagined = score_duel(imagine(view, run.setup, run.match.state.inventory))
                compared += 1
                assert imagined.shown() == score_duel(run.match.state).shown()
    assert compared > 30


def test_it_takes_an_abandoned_planet_with_no_fight():
    table = Table(prepare=lambda g: g.pawns[BLUE].update(p11=4 + g.pawns[BLUE].pop("p13")))
    assert advice(table.until("launch"), RED)[1]["target"] == ("p13", NOBODY)


def test_it_keeps_its_bases_when_it_launches():
    _, orders = advice(Table(bases={RED: FOUR_BASES[:3]}).until("launch"), RED)
    assert all(pawn.startswith("p0") for pawn in orders["pawns"])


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


def test_it_offers_a_base_for_a_base_and_then_waits():
    table = Table().fight(PEACE, PEACE).until("deal")
    name, terms = offer = advice(table, RED)
    assert (name, terms["give_base"][:2], terms["ask_base"][:2]) == ("offer", "p0", "p1")
    table.play(RED, offer)
    assert advice(table, RED) is WAIT
    assert advice(table, BLUE)[0] == "accept"


@pytest.mark.parametrize(
    ("bases", "terms"),
    [((), {"ask_base": "p11"}), (FOUR_BASES, {"ask_base": "p11", "give_base": "p01"})],
)
def test_it_turns_down_a_base_for_nothing_and_one_that_loses_the_game(bases, terms):
    table = Table(bases={RED: bases}).fight(PEACE, PEACE).offer(RED, **terms)
    name, counter = advice(table, BLUE)
    assert name != "accept"
    assert name == "give_up" or counter["give_base"] == "none" if bases else name == "offer"


@pytest.mark.parametrize("moon", TALK)
def test_standing_in_for_a_person_it_keeps_a_talk_moons_rule(moon):
    table = Table(on={moon: (RED, 1)}).launch()
    bot = bot_in(table, RED)
    if line := bot.remark(table.view(RED)):
        table.match.apply(Said(RED, line))
    assert bot.remark(table.view(RED)) is None
    table.reveal(20, 4).finish()
    assert table.events("fault") == []
    assert bool(line) == (moon not in ("tacita", "yesno", "sanite"))


def test_it_plays_a_flare_on_sanite():
    table = Table(on={"sanite": (RED, 1)}, holds={RED: ["flare:dragon"]})
    assert advice(table.fight(12, 8).until(REVEALED), RED) == (("parasite:dragon", 1),)


def test_it_cheats_in_about_one_duel_of_three():
    table = Table(on={"furtiva": (RED, 1)}).until(START)
    assert 20 < sum(bool(advice(table, RED, seed)) for seed in range(90)) < 40


@pytest.mark.parametrize(
    "cheat", [("draw", None), ("lucre", "bank"), ("recover", "p01"), ("sink", (BLUE, "p12")), None]
)
def test_it_denounces_some_of_what_it_cannot_explain(cheat):
    table = Table(on={"furtiva": (RED, 1)}, hole={RED: 2}).until(START)
    bots = [bot_in(table, GOLD, seed) for seed in range(30)]
    for bot in bots:
        bot.answer(table.view(GOLD), table.match.prompt(GOLD))
    table.match.take_happenings()
    table.together({RED: [("moon:furtiva", cheat)] if cheat else []})
    table.launch().until(ALLIED)
    for bot in bots:
        bot.observe(table.events(viewer=GOLD))
        bot.answer(table.view(GOLD), table.match.prompt(GOLD))
    charges = list(filter(None, (bot.interject() for bot in bots)))
    assert 4 < len(charges) < 18 if cheat else not charges
    assert all(charge == ("denounce", {"seat": RED, "cheat": cheat[0]}) for charge in charges)


def test_standing_in_for_the_blindfolded_it_still_answers():
    table = Table(moons=["caeca"]).land("caeca").finish().again().until("launch")
    assert table.view(RED)["senses"] == "blind"
    assert advice(table, RED)[0] == "attack"
