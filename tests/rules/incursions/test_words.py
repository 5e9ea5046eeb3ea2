from random import Random

import pytest

from rules.core.chance import Luck
from rules.core.lesson import Tutor
from rules.core.match import Match
from rules.incursions.game import GAME
from rules.incursions.odds import first_invasion, marked_out, next_incursions
from rules.incursions.state import Segment
from tests.rules.incursions.table import BLACK, END, FIGHT, Table, hero


def words(lang="en"):
    return GAME.words(lang, GAME.setup(2), ["Ada", "Bob"])


def test_the_odds_of_an_invasion():
    view = Table(segments=[Segment(3, False), Segment(4), Segment(9)]).view
    assert first_invasion(view, 5) == [0, 0.25, 0.5, 0.25, 0]


def test_the_odds_of_the_next_incursions_are_those_of_the_game():
    def stacked():
        table = Table(segments=[Segment(9, False)])
        for layer in (["KIS", "BOR", "MAG", "NUL"], ["AZU"]):
            for city in layer:
                table.state.threats.remove(city)
            table.state.threats.stack(layer)
        return table

    odds = next_incursions(stacked().view)
    assert odds == {"AZU": 1, **dict.fromkeys(("KIS", "BOR", "MAG", "NUL"), 0.25)}
    assert set(marked_out(stacked().view)) == set(odds)
    drawn = []
    for seed in range(200):
        table = stacked()
        table.match = Match(GAME, table.state, Luck(Random(seed)))
        table.play(0, END)
        drawn += table.state.struck
    assert {city: drawn.count(city) / 200 for city in drawn} == pytest.approx(odds, abs=0.08)


def test_nothing_is_forecast_once_no_turn_can_end():
    assert next_incursions(Table(segments=[Segment(1, False)]).view) == {}


def test_a_move_that_was_overtaken_has_its_reason():
    table = Table(cubes={"ALT": 1})
    table.play(1, FIGHT, ("road", "MID"))
    closed = words().closed(table.question(0), table.view)
    assert closed["fight"] == "Altdorf has no cube."
    assert closed["take"] == "Nobody else is in Altdorf."
    assert words("fr").closed(table.question(0), table.view)["wolf"] == "Il faut la carte Altdorf."


@pytest.mark.parametrize(
    ("arrangement", "move", "warning", "caution"),
    [
        ({}, END, "4 actions", None),
        ({"segments": [Segment(1)]}, END, "loses the game", None),
        ({}, ("seasons", "SAL"), None, "black rune"),
        ({}, ("seasons", "COU"), None, None),
        ({"runes": ["black"]}, ("seasons", "SAL"), None, None),
    ],
)
def test_only_a_move_that_cannot_be_taken_back_is_confirmed(arrangement, move, warning, caution):
    table = Table(hero("wizard", hand=f"{BLACK} COU"), **arrangement)
    for expected, word in ((warning, words().warning), (caution, words().caution)):
        given = word(table.question(0), move, table.view)
        assert expected in given if expected else given is None


def test_the_discard_that_brings_the_incursions_is_confirmed():
    table = Table(hero("wizard", hand=f"{BLACK} COU GIS"))
    table.strike("KIS")
    assert not words().warning(table.question(0), ("discard", "SAL"), table.view)
    table.play(0, ("discard", "COU"))
    assert "black rune" in words().warning(table.question(0), ("discard", "SAL"), table.view)


def test_the_log_names_cities_in_the_readers_language():
    table = Table(cubes={"ALT": 3})
    table.strike("ALT")
    (outbreak,) = table.events("outbreak")
    assert "Marienburg" in words().event(outbreak)
    assert (
        words("fr")
        .event(outbreak)
        .startswith("DÉBORDEMENT à Altdorf ! Panique 1/8. Il gagne Marienbourg")
    )


def test_the_lesson_goes_as_its_tips_say():
    tutor = Tutor(GAME, GAME.lesson())
    while not tutor.match.outcome:
        if not tutor.play_other():
            tutor.answer(tutor.beat.answer)
    state = tutor.match.state
    assert (state.eradicated, state.panic, state.invasions) == (["red"], 3, 3)
    assert (state.cubes["HIR"], state.cubes["KIS"]) == (3, 3)
