import os
from math import exp
from random import Random

import pytest

from client.session.simulation import play_game
from rules.core.bots import WAIT, RandomBot
from rules.core.flow import Answered
from rules.core.library import load_game
from rules.core.match import Said
from rules.core.testing.run import Run
from rules.cosmic.bots import CasualBot, StrongBot
from rules.cosmic.bots.strong.evaluation import Position, seat_features, standing_of
from rules.cosmic.bots.strong.hands import hand_value, style_of
from rules.cosmic.bots.strong.weights import POSITION, weigh
from rules.cosmic.bots.windows import JUDGES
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


def explained(table, seat, seed=0):
    return bot_in(table, seat, seed).explain(table.view(seat), table.match.prompt(seat))


def reason_for(table, seat, lang="en"):
    words = GAME.words(lang, GAME.setup(4), ["Red", "Blue", "Green", "Gold"])
    key, fields = explained(table, seat).reason
    return words.text(key, **fields)


def test_it_beats_three_who_play_at_random():
    setup = GAME.setup(4, bots=range(4))
    for level in (StrongBot, CasualBot):
        seats = [level, RandomBot, RandomBot, RandomBot]
        assert sum(0 in play_game(GAME, setup, seats, seed)[0].winners for seed in range(5)) >= 4


def test_it_has_a_view_on_all_that_can_be_declared():
    declarable = {source for source, kind in EFFECTS.items() if kind.windows}
    assert declarable - {"moon:furtiva", "power:squatter"} == set(JUDGES)


@pytest.mark.parametrize("seed", range(int(os.environ.get("PARAVENT_GAMES", 3))))
def test_it_can_take_over_and_explain_at_any_question_of_a_wild_game(seed):
    """As a hint does, or a stand-in. The usual questions are only sampled."""
    game = load_game("cosmic", 2 - seed % 2)
    played = Run(game, 2 + seed % 7, {}, seed)
    names = [f"seat {seat}" for seat in range(played.seats)]
    catalogs = [game.words(lang, played.setup, names) for lang in ("en", "fr")]
    for run in played:
        for seat in run.match.prompted():
            prompt = run.match.prompt(seat)
            if prompt.question.is_forced():
                continue
            if run.rng.random() > (0.03 if prompt.question.key in USUAL else 0.4):
                continue
            view, bot = run.observe(seat).view, StrongBot(seat, run.setup, run.rng)
            told = bot.explain(view, prompt)
            rough = CasualBot(seat, run.setup, run.rng).answer(view, prompt)
            for answer in (told.answer if told else bot.answer(view, prompt), rough):
                assert answer is WAIT or run.match.check(seat, answer) is not None
            if told:
                assert all(words.text(told.reason.key, **told.reason.fields) for words in catalogs)
                assert all(0 <= chance <= 1 for _, chance in told.scores)


@pytest.mark.parametrize("seed", range(int(os.environ.get("PARAVENT_GAMES", 2))))
def test_its_moves_draw_no_warning_while_a_safe_one_is_left(seed):
    played = Run(GAME, 3, {}, seed, level="strong")
    words, rng, match = GAME.words("en", played.setup, "ABC"), Random(seed), played.match
    while not match.outcome:
        move = played.next_input()
        answers = {move.seat: move.answer} if isinstance(move, Answered) else {}
        for seat, answer in getattr(move, "answers", answers).items():
            question, view = match.prompt(seat).question, GAME.view(match.state, seat)
            if answer and words.warning(question, question.check(answer), view):
                others = [question.check(question.sample(rng)) for _ in range(20)]
                assert all(words.warning(question, other, view) for other in others), answer
        played.apply(move)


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


def test_it_plays_by_the_hand_that_it_was_shown():
    def play(shown):
        hands = {RED: [40, 12, 4], BLUE: shown}
        table = Table(hands=hands, holds={RED: ["edict:finder"]}, bases={RED: FOUR_BASES[:3]})
        table.declare(RED, START, "edict:finder", {"seat": BLUE, "card": "attack:50"})
        return advice(table.launch().until("play"), RED)[0]

    assert (play([4, 5, 6]), play([18, 19, 20])) == ("attack:12", "attack:40")


def test_what_it_remembers_gives_way_to_what_it_sees():
    table = Table(hands={RED: [50, 4], BLUE: [8, 6]}).until("launch")
    bot = bot_in(table, RED)
    shown = ("attack:50", "attack:8", "attack:6", "attack:7")
    bot.observe([{"kind": "showed", "seat": BLUE, "to": (RED,), "count": 4, "cards": shown}])
    assert bot.planner(table.view(RED)).hands_of(BLUE) == [["attack:8", "attack:6"]]


def test_it_remembers_a_flare_and_the_play_that_chronos_set_aside():
    table = Table(powers={RED: "chronos"}, holds={BLUE: ["flare:mutant"]}, hands={BLUE: [20, 4]})
    table.launch().declare(BLUE, ALLIED, "parasite:mutant").reveal(8, 20)
    table.declare(RED, REVEALED, "power:chronos").reveal(12, 4).finish()
    assert sorted(bot_in(table, GOLD).memory.known[BLUE]) == ["attack:20", "flare:mutant"]


def test_weighing_a_move_leaves_its_memory_as_the_events_made_it():
    """So that a bot rebuilt after a take-back is the bot that there was before."""
    table = Table().fight(PEACE, PEACE).until("deal")
    bot = bot_in(table, RED)
    bot.answer(table.view(RED), table.match.prompt(RED))
    assert vars(bot.memory) == vars(bot_in(table, RED).memory)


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


def test_a_hint_is_the_answer_and_its_figures_follow_the_position():
    weak, mighty = (Table(hands={RED: hand}).launch().until("play") for hand in ([5, 4], [50, 40]))
    for table in (weak, mighty):
        told = explained(table, RED)
        assert told.answer == advice(table, RED)
        assert len(told.scores) == 2
    odds = [explained(table, RED).reason.fields["odds"] for table in (weak, mighty)]
    assert odds[0] < 45 and odds[1] > 90
    assert f"{odds[1]}%" in reason_for(mighty, RED)
    assert f"{odds[1]} %" in reason_for(mighty, RED, "fr")


def test_it_says_why_it_refuses_the_deal_that_loses_the_game():
    table = Table(bases={RED: FOUR_BASES}).fight(PEACE, PEACE)
    table.offer(RED, give_base="p01", ask_base="p11")
    assert reason_for(table, BLUE) == "That offer would hand Red the game."
    assert [chance for move, chance in explained(table, BLUE).scores if move[0] == "accept"] == [0]


def test_the_sorcerers_hint_is_never_an_extension_alone():
    table = Table(powers={RED: "sorcerer"}, hands={RED: [20, 30, "extension:2"]}).launch()
    told = explained(table.until("play"), RED)
    words = GAME.words("en", GAME.setup(4), "ABCD")
    assert words.warning(table.question(RED), told.answer, table.view(RED)) is None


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


def test_it_makes_an_offer_and_then_waits():
    table = Table().fight(PEACE, PEACE).until("deal")
    name, terms = offer = advice(table, RED)
    assert (name, terms["ask_base"][:2]) == ("offer", "p1")
    table.play(RED, offer)
    assert advice(table, RED) is WAIT


def test_it_gives_way_as_its_offers_are_countered():
    table = Table().fight(PEACE, PEACE).until("deal")
    offers = []
    for _ in range(4):
        name, terms = advice(table, RED)
        assert name == "offer"
        offers.append(terms)
        table.play(RED, (name, terms))
        table.offer(BLUE, ask_base="p01")
    assert all(offers.count(terms) == 1 for terms in offers)
    assert offers[0]["ask_cards"] or offers[0]["give_base"] == "none"
    assert (offers[-1]["give_base"][:2], offers[-1]["ask_cards"]) == ("p0", ())


def test_it_takes_a_persons_fair_offer_at_once():
    table = Table().fight(PEACE, PEACE).offer(RED, give_base="p01", ask_base="p11")
    bot = bot_in(table, BLUE)
    bot.people = frozenset([RED])
    assert bot.answer(table.view(BLUE), table.match.prompt(BLUE))[0] == "accept"


@pytest.mark.parametrize("seed", range(4))
def test_two_of_them_come_to_a_deal(seed):
    table = Table().fight(PEACE, PEACE).until("deal")
    for turn in range(12):
        if table.events("result"):
            break
        if (move := advice(table, turn % 2, seed)) is not WAIT:
            table.play(turn % 2, move)
    assert table.result == "deal"


def test_it_grants_more_time():
    table = Table().fight(PEACE, PEACE).answer(RED, "deal", ("more_time", None))
    assert advice(table, BLUE) == ("more_time", None)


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
