"""A board on screen: drawn only when it changes, cropped to fit, and walked with the arrows."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from client.boards import Board, BoardState, render
from client.term.canvas import Canvas, Spot, width_of

DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class BoardPane:
    def __init__(self) -> None:
        self.spots: list[Spot] = []
        # The rows down to the last that is drawn on.
        self.height = 0
        self._drawn = Canvas(0, 0)
        self._drawn_from: tuple[Any, ...] = ()
        self._top = 0
        self._followed: Spot | None = None

    def prepare(self, board: Board[Any], board_state: BoardState, width: int, height: int) -> None:
        if self._drawn_from == (board, board_state, width, height):
            return
        # The height only grows while the size stands, so that the menu does not jump about.
        least = self.height if self._drawn_from[2:] == (width, height) else 0
        self._drawn_from = (board, board_state, width, height)
        drawn = self._drawn = render(board, board_state, width, height)
        self.spots = drawn.spots
        rows = range(drawn.height, least, -1)
        self.height = next((row for row in rows if "".join(drawn.chars[row - 1]).strip()), least)

    def draw(self, canvas: Canvas, lit: Sequence[Spot], click: Callable[[Spot], None]) -> None:
        if lit and lit[0] != self._followed:
            spot = lit[0]
            self._top = min(max(self._top, spot.y + spot.height - canvas.height), spot.y)
        self._followed = lit[0] if lit else None
        top = self._top = max(min(self._top, self.height - canvas.height), 0)
        canvas.paste(0, 0, self._drawn, top)
        for spot in lit:
            canvas.restyle(spot.x, spot.y - top, spot.width, spot.height, "selected")
        # Small spots go last, so that they can be clicked inside large ones.
        for spot in sorted(self.spots, key=lambda spot: -spot.width * spot.height):
            canvas.spot(spot.x, spot.y - top, spot.width, spot.height, partial(click, spot))
        for y, hidden, arrow, step in (
            (0, top > 0, "▲", -1),
            (canvas.height - 1, top + canvas.height < self.height, "▼", 1),
        ):
            if hidden:
                canvas.text(canvas.width - 1, y, arrow, "key")
                canvas.spot(canvas.width - 1, y, 1, option=partial(self.scroll, step * 3))

    def draw_mark(self, canvas: Canvas, name: str, tag: str, style: str) -> None:
        """Light the spot with this name, and write `tag` beside it, on whichever side has room."""
        spot = next((spot for spot in self.spots if spot.name == name), None)
        if spot is None:
            return
        y, width = spot.y - self._top, width_of(tag) + 2
        canvas.restyle(spot.x, y, spot.width, spot.height, f"{style} reverse")
        if spot.x + spot.width + width <= canvas.width:
            canvas.text(spot.x + spot.width, y, f"◄{tag} ", f"{style} bold")
        else:
            canvas.text(max(spot.x - width, 0), y, f" {tag}►", f"{style} bold")

    def scroll(self, rows: int) -> None:
        self._top += rows

    def around(self, inner: Spot) -> list[Spot]:
        """The spots that cover all of this one, the smallest first."""
        x, y = inner.x + inner.width - 1, inner.y + inner.height - 1
        found = [spot for spot in self.spots if spot.holds(inner.x, inner.y) and spot.holds(x, y)]
        return sorted(found, key=lambda spot: spot.width * spot.height)


def nearest_spot(spots: Sequence[Spot], start: Spot, direction: str) -> Spot | None:
    """The nearest spot that way, favouring those straight ahead."""
    dx, dy = DIRECTIONS[direction]

    def offsets(spot: Spot) -> tuple[float, float]:
        # A cell is about twice as tall as it is wide.
        x = (spot.x + spot.width / 2 - start.x - start.width / 2) / 2
        y = spot.y + spot.height / 2 - start.y - start.height / 2
        return x * dx + y * dy, abs(x * dy + y * dx)

    def distance(spot: Spot) -> float:
        ahead, aside = offsets(spot)
        return ahead + (4 if dx else 1.5) * aside

    return min((spot for spot in spots if offsets(spot)[0] > 0), key=distance, default=None)
