"""What can be pointed at, in every game."""

from itertools import islice

import pytest

from client.boards import BoardState, board_for, render
from rules.core.library import game_ids, load_game
from rules.core.state import SPECTATOR
from tests.rules.suite import Run, as_received

NAMES = ("Ada", "Bob", "Cleo", "Dan")


def boards(game_id):
    game = load_game(game_id)
    seats = max(game.info.usual_seats, 2)
    setup = game.setup(seats)
    return game, seats, [board_for(game.words(lang, setup, NAMES)) for lang in ("en", "fr")]


@pytest.mark.parametrize("game_id", game_ids())
def test_a_name_means_the_same_to_every_seat_and_is_drawn_at_every_size(game_id):
    game, seats, (english, french) = boards(game_id)
    for run in islice(Run(game, seats, {}, 1), 0, 120, 12):
        own = BoardState(as_received(run.observe(0)).view, 0)
        public = BoardState(as_received(run.observe(SPECTATOR)).view, SPECTATOR)
        labels = english.pointable(own)
        # What a spectator sees is all that names and labels are made of.
        assert labels == english.pointable(public)
        assert labels.keys() == french.pointable(public).keys()
        assert labels and all(name.isascii() and len(name) <= 64 for name in labels)
        for size in ((80, 16), (120, 27)):
            drawn = {spot.name for spot in render(english, own, *size).spots} - {""}
            assert drawn <= labels.keys()
            assert {name.partition(":")[0] for name in labels.keys() - drawn} <= {"side", "pile"}
