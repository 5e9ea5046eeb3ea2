"""The drawn boards. A game's is `client/boards/<id>.py`, which names its class `BOARD`.

The size of the canvas that a board is given:

    terminal   canvas
    60x20      60x16    13 rows show at once, and they follow the selected spot
    80x24      80x16
    100x30     100x20
    120x40     120x27
    160x50     116x36   from 150 columns, the log has a column of its own

So it is never under 60x16, and may be any size above: choose a layout from `canvas.width` and
`canvas.height`. Draw from the top; rows left blank at the bottom go to the menu and the log. The
screen itself shows the game's title, who is awaited, countdowns, the question and the log.

Spots (`Canvas.spot`) make a board interactive:

- `article` is the id of one of `Words.glossary()`. The player opens it with a click, or by moving
  over the board with the arrows after Tab. Give one to every card, moon, power or role drawn.
- `option` is the value of an option, or the name of a branch. While the menu offers it, a click
  selects it, a second click takes it, and the screen lays "selected" over the spot. A click also
  finds an option that is one branch further down the menu. Several spots may stand for one option,
  and one region may be declared several times, for several options.
- `name` is one of `Board.pointable`'s. When a player points at it, the screen marks the spot.

To look at one: `print(render(board_for(words), BoardState(view, viewer), 80, 16))`.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from importlib import import_module
from importlib.util import find_spec
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from client.term.canvas import Canvas, Span, seat_style
from rules.core.questions import Question, Value
from rules.core.state import Viewer
from rules.core.words import Article, Words

C = TypeVar("C")

LEAST_WIDTH, LEAST_HEIGHT = 60, 16


class MenuState(NamedTuple):
    """Where the player is in the menu, so that a board can preview a target or the odds."""

    # The innermost question: the one whose options are listed now.
    question: Question[Any]
    # The option, branch, field or number under the cursor, if any.
    selected: Value = None
    # The branches and fields that led here from the prompt's own question.
    path: tuple[str, ...] = ()
    # What is ticked so far, in a `Pick`.
    picked: tuple[Value, ...] = ()


class BoardState(NamedTuple):
    """One moment of a game. Views may hold tuples where the rules built lists."""

    view: Mapping[str, Any]
    # A seat, None for a spectator, or REFEREE in a replay with everything face up.
    viewer: Viewer
    # The view just before, to draw what differs as "changed". Read it as `before`.
    previous: Mapping[str, Any] | None = None
    menu_state: MenuState | None = None
    awaited: Sequence[int] = ()

    @property
    def before(self) -> Mapping[str, Any]:
        return self.previous or self.view


class Board(ABC, Generic[C]):
    """Draws from a `BoardState` alone and keeps nothing between calls: a replay jumps about.

    `draw` runs at each move of the cursor, so keep it to a few milliseconds.
    """

    # The keys of the questions in which the arrows move from spot to spot, as among cities,
    # instead of down the list.
    steered: ClassVar[frozenset[str]] = frozenset()

    def __init__(self, words: Words[C]) -> None:
        self.words = words
        self.setup = words.setup
        self.names = words.names

    @abstractmethod
    def draw(self, canvas: Canvas, board_state: BoardState) -> None: ...

    @abstractmethod
    def describe(self, board_state: BoardState) -> list[str]:
        """The board in short sentences, for line mode and screen readers: no drawing, no symbol."""

    def pointable(self, board_state: BoardState) -> dict[str, str]:
        """What a player can point at now: each thing's name ("kind:id"), and its label.

        A name means the same at every size, in every language and to every seat. Only what all
        can see has one, so a card in a hidden hand does not.
        """
        return {}

    def piles(self, board_state: BoardState) -> list[Article]:
        """The piles that anyone may look through. An id is also the `name` of the pile's spot."""
        return []

    def briefing(self, board_state: BoardState) -> str:
        """The viewer's role or power, to be read before they say that they are ready."""
        return ""

    def is_climax(self, board_state: BoardState) -> bool:
        """Whether a lone player should be given a moment to look before the bots go on."""
        return False

    def name(self, seat: int) -> Span:
        """A player's name, in the seat's colour. It may be 20 characters long, and wide."""
        return self.names[seat], seat_style(seat)


def board_for(words: Words[C]) -> Board[C]:
    """The game's own board, or the generic one if it has none."""
    own = f"{__name__}.{words.game_id}"
    board: Board[C] = import_module(own if find_spec(own) else f"{__name__}.generic").BOARD(words)
    return board


def render(board: Board[Any], board_state: BoardState, width: int, height: int) -> Canvas:
    canvas = Canvas(max(width, LEAST_WIDTH), max(height, LEAST_HEIGHT))
    if board_state.view:
        board.draw(canvas, board_state)
    return canvas
