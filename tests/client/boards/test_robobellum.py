"""The board of Robobellum."""

from client.boards import BoardState, MenuState, board_for, render
from rules.robobellum.game import GAME as ROBOBELLUM
from tests.rules.robobellum.test_examples import solo


def test_the_dice_under_the_cursor_are_marked_with_their_odds():
    scene, _ = solo(2, (1, 3, 5), "23556")
    board = board_for(ROBOBELLUM.words("en", ROBOBELLUM.setup(1), ["Ada"]))
    board_state = BoardState(
        ROBOBELLUM.view(scene.state, 0), 0, None, MenuState(scene.question(0), "aim_5")
    )
    text = str(render(board, board_state, 80, 16))
    assert text.count("keep") == 2 and "% to hit" in text
    assert all(shown in text for shown in ("[ 1 ]", "× 2 ×", "▮▮▯ 2"))
