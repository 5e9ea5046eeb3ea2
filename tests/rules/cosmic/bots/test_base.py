import pytest

from client.session.simulation import play_game
from rules.core.bots import RandomBot
from rules.core.match import Said
from rules.core.testing.run import Run
from rules.cosmic.bots import CasualBot, StrongBot
from rules.cosmic.bots.windows import JUDGES
from rules.cosmic.content import EFFECTS
from rules.cosmic.forecast import imagine
from rules.cosmic.game import GAME
from rules.cosmic.verbs.faults import TalkMoon
from rules.cosmic.verbs.scoring import score_duel
from tests.rules.cosmic.bots.asking import advice, bot_in
from tests.rules.cosmic.table import (
    ALLIED,
    BLUE,
    GOLD,
    PEACE,
    RED,
    REVEALED,
    START,
    Table,
)

TALK = [kind.name for kind in EFFECTS.values() if issubclass(kind, TalkMoon)]


def test_it_beats_three_who_play_at_random():
    setup = GAME.setup(4, bots=range(4))
    for level in (StrongBot, CasualBot):
        seats = [level, RandomBot, RandomBot, RandomBot]
        assert sum(0 in play_game(GAME, setup, seats, seed)[0].winners for seed in range(5)) >= 4


def test_it_has_a_view_on_all_that_can_be_declared():
    declarable = {source for source, kind in EFFECTS.items() if kind.windows}
    assert declarable - {"moon:furtiva", "power:squatter"} == set(JUDGES)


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


def test_it_grants_more_time():
    table = Table().fight(PEACE, PEACE).answer(RED, "deal", ("more_time", None))
    assert advice(table, BLUE) == ("more_time", None)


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
