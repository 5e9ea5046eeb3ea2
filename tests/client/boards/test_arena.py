"""The board of Alien Arena."""

import pytest

from client.boards import BoardState, MenuState, board_for, render
from rules.arena.game import GAME as ARENA
from rules.core.catalog import LANGUAGES
from tests.client.boards.test_whole_games import SIZES
from tests.rules.arena.ring import SETUP, O, P, Ring, fighter


def duel(ring, size=(80, 16), viewer=P, lang="en", menu_state=None):
    board = board_for(ARENA.words(lang, SETUP, ["Ada", "Bob"]))
    return render(
        board, BoardState(ARENA.view(ring.state, viewer), viewer, menu_state=menu_state), *size
    )


@pytest.mark.parametrize("size", SIZES)
def test_a_duel_shows_all_that_matters_without_colour(size):
    ada = fighter("6 [2]", hand=["meteor"], hp=9, judges=1, covered=("heal",))
    text = str(duel(Ring(ada, fighter("3 {4}", "vexx", ["ovation"], ["clinic"])), size))
    for shown in ("HP 9", "Meteor", "Zap", "Clinic", "black", "◀", "≈ Wizz Heal", "Deck 37"):
        assert shown in text
    assert "▸6 Attack" in text or "▸Attack" in text
    assert "Ovation" not in text


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("size", SIZES)
def test_a_top_level_is_never_cut_short(size, lang):
    text = str(duel(Ring(fighter(level=3, gnaks=11)), size, lang=lang))
    assert any(level in text for level in ("★★★", "Level 3", "Lv.  3", "Niveau 3", "Niv. 3"))


def test_a_hand_too_long_to_show_follows_the_cursor():
    ring = Ring(fighter(hand=SETUP.components.dark_cards, level=3))
    ring.do(("dark", 1))
    assert "more" in str(duel(ring)) and "Swarm" not in str(duel(ring))
    assert "Swarm" in str(duel(ring, menu_state=MenuState(ring.question(P), "swarm")))


def test_a_wizz_is_aimed_at_the_rivals_cells():
    ring = Ring(fighter("3 4", slots=["club"]), fighter(slots=["turret"]))
    ring.do(("wizz", "sum"))
    canvas = duel(ring, menu_state=MenuState(ring.question(P), "slot1"))
    assert set(ring.offered()) <= {spot.option for spot in canvas.spots}
    assert [spot.article for spot in canvas.spots if spot.option == "slot1"] == ["turret"]
    assert "Hand · Bob" in str(duel(ring, viewer=O))
