"""The boards of Alien Arena and Robobellum."""

from itertools import islice

import pytest

from client.boards import Asking, Showing, board_for, render
from client.tui.toolkit.theme import appearance
from rules.arena.game import GAME as ARENA
from rules.core.catalog import LANGUAGES
from rules.core.state import REFEREE, SPECTATOR
from rules.robobellum.game import GAME as ROBOBELLUM
from tests.rules.arena.ring import SETUP, O, P, Ring, fighter
from tests.rules.robobellum.test_examples import solo
from tests.rules.suite import Run, as_received, nested, options_of

SIZES = [(60, 16), (80, 16), (100, 20), (120, 27), (116, 36)]
NAMES = ["Ada", "名前がとても長いプレイヤー", "Cleo", "Dan", "Eve", "Flo"]


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    ("game", "seats", "options"),
    [(ARENA, 2, {}), (ROBOBELLUM, 1, {"mode": "survival"}), (ROBOBELLUM, 6, {"team": "versus"})],
    ids=["arena", "solo", "six"],
)
def test_every_moment_of_a_game_is_drawn_and_described(game, seats, options, lang):
    run = Run(game, seats, options, 2, "casual")
    words = game.words(lang, run.setup, NAMES[:seats])
    board, articles, previous = board_for(words), {a.id for a in words.glossary()}, None
    for _ in islice(run, 120):
        viewer = run.rng.choice([*run.match.prompted()] * 4 + [0, SPECTATOR, REFEREE])
        seen, asking = as_received(run.observe(viewer)), None
        if seen.prompts:
            question = run.rng.choice(list(nested(seen.prompts[0].prompt.question)))
            asking = Asking(question, run.rng.choice(list(options_of(question))))
        showing, previous = Showing(seen.view, viewer, previous, asking), seen.view
        canvas = render(board, showing, *run.rng.choice(SIZES))
        assert all(appearance(style) for row in canvas.rows() for _, style in row)
        assert {spot.article for spot in canvas.spots} - {""} <= articles
        assert all(line.endswith(".") for line in board.describe(showing))


def duel(ring, size=(80, 16), viewer=P, lang="en", asking=None):
    board = board_for(ARENA.words(lang, SETUP, ["Ada", "Bob"]))
    return render(board, Showing(ARENA.view(ring.state, viewer), viewer, asking=asking), *size)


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
    assert "Swarm" in str(duel(ring, asking=Asking(ring.question(P), "swarm")))


def test_a_wizz_is_aimed_at_the_rivals_cells():
    ring = Ring(fighter("3 4", slots=["club"]), fighter(slots=["turret"]))
    ring.do(("wizz", "sum"))
    canvas = duel(ring, asking=Asking(ring.question(P), "slot1"))
    assert set(ring.offered()) <= {spot.option for spot in canvas.spots}
    assert [spot.article for spot in canvas.spots if spot.option == "slot1"] == ["turret"]
    assert "Hand · Bob" in str(duel(ring, viewer=O))


def test_the_dice_under_the_cursor_are_marked_with_their_odds():
    scene, _ = solo(2, (1, 3, 5), "23556")
    board = board_for(ROBOBELLUM.words("en", ROBOBELLUM.setup(1), ["Ada"]))
    showing = Showing(ROBOBELLUM.view(scene.state, 0), 0, None, Asking(scene.question(0), "aim_5"))
    text = str(render(board, showing, 80, 16))
    assert text.count("keep") == 2 and "% to hit" in text
    assert all(shown in text for shown in ("[ 1 ]", "× 2 ×", "▮▮▯ 2"))
