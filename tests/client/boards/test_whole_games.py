"""The boards of Alien Arena and Robobellum, through a game."""

from itertools import islice

import pytest

from client.boards import BoardState, MenuState, board_for, render
from client.tui.toolkit.theme import appearance
from rules.arena.game import GAME as ARENA
from rules.core.catalog import LANGUAGES
from rules.core.state import REFEREE, SPECTATOR
from rules.robobellum.game import GAME as ROBOBELLUM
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
        seen, menu_state = as_received(run.observe(viewer)), None
        if seen.prompts:
            question = run.rng.choice(list(nested(seen.prompts[0].prompt.question)))
            menu_state = MenuState(question, run.rng.choice(list(options_of(question))))
        board_state, previous = BoardState(seen.view, viewer, previous, menu_state), seen.view
        canvas = render(board, board_state, *run.rng.choice(SIZES))
        assert all(appearance(style) for row in canvas.rows() for _, style in row)
        assert {spot.article for spot in canvas.spots} - {""} <= articles
        assert all(line.endswith(".") for line in board.describe(board_state))
