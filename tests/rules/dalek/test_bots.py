"""The strong bot as a teammate: it sees the moves that anyone would be blamed for missing."""

import random

from rules.dalek.forecast import doomed
from rules.dalek.game import GAME
from rules.dalek.sector import SLOTS
from tests.rules.dalek.table import DAVROS, Turn, dalek, dalek_phase, drones, fight, sector


def choice(turn):
    seat = turn.asked[0]
    bot = GAME.bot("strong", seat, GAME.setup(len(turn.state.lords)), random.Random(0))
    return bot.answer(GAME.view(turn.state, seat), turn.match.prompt(seat))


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
