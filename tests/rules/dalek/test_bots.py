"""The strong bot as a teammate: it sees the moves that anyone would be blamed for missing."""

import random

import pytest

from rules.core.bots import Reason
from rules.dalek.forecast import doomed
from rules.dalek.game import GAME
from rules.dalek.sector import SLOTS
from tests.rules.dalek.table import DAVROS, Turn, dalek, dalek_phase, drones, fight, sector


def teammate(turn, level="strong", people=()):
    bot = GAME.bot(level, turn.asked[0], GAME.setup(len(turn.state.lords)), random.Random(0))
    bot.people = frozenset(people)
    return bot


def asked(turn):
    return GAME.view(turn.state, turn.asked[0]), turn.match.prompt(turn.asked[0])


def choice(turn, people=()):
    return teammate(turn, people=people).answer(*asked(turn))


def test_it_takes_a_win():
    assert choice(fight(sector(2, tokens=["m"], N2=DAVROS), "N2", "rybgo*")) == (("N2",), "m")
    assert choice(fight(sector(2, N2=DAVROS), "N2", "ggggry")) == ("moment", None)


def test_it_brings_its_tokens_to_davros():
    assert choice(Turn(sector(5, tokens=["rybg"], drawn=38, S2=DAVROS), "move")) == 8


def test_it_regenerates_a_teammate():
    turn = Turn(sector(5, 2, lives=[6, 0]), "move")
    assert choice(turn) == 2
    assert choice(turn.answer(2)) == ("gallifrey", 1)


def test_it_does_not_aim_a_dalek_at_a_dying_teammate():
    assert choice(dalek_phase(sector(8, 6, lives=[12, 1]), "drone-r")) == "N1"


def test_it_lands_a_tough_dalek_on_a_neutraliser():
    assert choice(dalek_phase(sector(5, traps=("E2",)), "eternal-rybgo")) == "E2"


def test_it_does_not_end_its_turn_where_it_would_lose_the_last_zone():
    g = sector(2, ruins=(5, 8), N1=dalek("eternal-rybgo", step=2))
    turn = Turn(g, "move")
    while not turn.is_over:
        turn.answer(choice(turn))
    assert not doomed(g, g.lord.tile)


def test_it_does_not_call_the_twelfth_dalek():
    g = sector(5, ruins=(1, 2), **drones(SLOTS[1:]))
    assert choice(Turn(g, "act")) == ("pass", None)


def test_it_makes_ready_for_davros_when_it_could_not_beat_him():
    g = sector(5, 5, drawn=48, N2=DAVROS)
    assert choice(Turn(g, "move")) in (2, 6, 9), "a fight for specials, the SSS or Victoria"
    assert choice(Turn(sector(6, 5, drawn=48, N2=DAVROS), "act"))[0] == "sss"


@pytest.mark.parametrize(("people", "borrows"), [((), True), ((1,), False)])
def test_it_leaves_a_persons_tokens_alone(people, borrows):
    turn = fight(sector(2, 2, tokens=["", "y"], N2="guard-ry"), "N2", "r*gbbm")
    assert (choice(turn, people) == (("N2",), "y")) == borrows


def test_it_borrows_a_persons_token_to_win_and_spends_its_own_first():
    turn = fight(sector(2, 2, tokens=["", "m"], N2=DAVROS), "N2", "rybgo*")
    assert choice(turn, people=[1]) == (("N2",), "m")
    turn = fight(sector(2, 2, tokens=["y", "yyy"], N2="drone-y"), "N2", "r*ggom")
    assert choice(turn.answer((("N2",), "y")), people=[1]) == 0


@pytest.mark.parametrize("level", ["casual", "strong"])
def test_it_follows_a_poor_suggestion_once_but_never_a_fatal_or_illegal_one(level):
    turn = Turn(sector(5, 2, lives=[6, 0]), "move")
    bot = teammate(turn, level)
    bot.suggest(9)
    assert [bot.answer(*asked(turn)), bot.answer(*asked(turn))] == [9, 2]
    bot.suggest("nonsense")
    assert bot.answer(*asked(turn)) == 2
    turn = Turn(sector(5, ruins=(1, 2), **drones(SLOTS[1:])), "act")
    bot = teammate(turn, level)
    bot.suggest(("oods", 1))
    assert (bot.answer(*asked(turn)), bot.plan()) == (("pass", None), Reason("plan.refuse"))


def test_it_tells_a_plan_that_matters_once():
    turn = Turn(sector(5, 2, lives=[6, 0]), "move")
    bot = teammate(turn)
    turn.answer(bot.answer(*asked(turn)))
    assert [bot.plan(), bot.plan()] == [Reason("plan.ally", {"ally": "gallifrey"}), None]
    bot.answer(*asked(turn))
    assert bot.plan() is None


def hint(turn):
    advice = teammate(turn).explain(*asked(turn))
    assert advice.answer == choice(turn)
    assert dict(advice.scores)[advice.answer] == max(score for _, score in advice.scores)
    words = GAME.words("en", GAME.setup(1), "AB")
    return words.text(advice.reason.key, **advice.reason.fields)


def test_a_hint_names_what_decided_it():
    assert hint(fight(sector(2, N2=DAVROS), "N2", "ggggry")) == "It destroys Davros, and wins."
    assert "lives" in hint(dalek_phase(sector(8, 6, lives=[12, 1]), "drone-r"))
    assert "Gallifrey" in hint(Turn(sector(5, 2, lives=[6, 0]), "move"))
    assert "zones" in hint(Turn(sector(8, ruins=(4, 6), S2=dalek("eternal-rybgo", step=2)), "act"))
    assert "N2 succeeds 68%" in hint(Turn(sector(2, N2="drone-y"), "act"))
