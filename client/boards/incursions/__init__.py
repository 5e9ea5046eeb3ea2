"""Incursions' board: the map on the left, and the gauges and hands beside it."""

from client.boards import Board, Showing
from client.boards.incursions.chart import COMPACT, FULL, TINY, Chart
from client.boards.incursions.description import describe
from client.boards.incursions.panel import Panel
from client.term.canvas import Canvas
from rules.incursions.components import Components
from rules.incursions.words import ABOUT_PLACES, IncursionsWords

PANEL_WIDTH = 23


class IncursionsBoard(Board[Components]):
    words: IncursionsWords
    steered = frozenset(ABOUT_PLACES)

    def draw(self, canvas: Canvas, showing: Showing) -> None:
        if not showing.view["roles"]:
            return
        if not showing.before["roles"]:
            showing = showing._replace(previous=None)
        fitting = (
            scale
            for scale in (FULL, COMPACT)
            if scale.width + 1 + PANEL_WIDTH <= canvas.width and scale.height <= canvas.height
        )
        scale = next(fitting, TINY)
        Chart(self.words, showing, scale).draw(canvas)
        beside = canvas.part(scale.width + 1, 0, canvas.width, canvas.height)
        Panel(self.words, showing, beside.width).draw(beside)

    def describe(self, showing: Showing) -> list[str]:
        return list(describe(self.words, showing.view)) if showing.view["roles"] else []


BOARD = IncursionsBoard
