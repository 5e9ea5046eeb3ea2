"""Incursions' board: the map on the left, and the gauges and hands beside it."""

from client.boards import Board, BoardState
from client.boards.incursions.chart import COMPACT, FULL, TINY, Chart
from client.boards.incursions.description import describe
from client.boards.incursions.panel import Panel
from client.term.canvas import Canvas
from rules.core.words import Article
from rules.incursions.components import Components
from rules.incursions.view import recalled_events
from rules.incursions.words import ABOUT_PLACES, IncursionsWords

PANEL_WIDTH = 23


class IncursionsBoard(Board[Components]):
    words: IncursionsWords
    steered = frozenset(ABOUT_PLACES)

    def draw(self, canvas: Canvas, board_state: BoardState) -> None:
        if not board_state.view["roles"]:
            return
        if not board_state.before["roles"]:
            board_state = board_state._replace(previous=None)
        fitting = (
            scale
            for scale in (FULL, COMPACT)
            if scale.width + 1 + PANEL_WIDTH <= canvas.width and scale.height <= canvas.height
        )
        scale = next(fitting, TINY)
        Chart(self.words, board_state, scale).draw(canvas)
        beside = canvas.part(scale.width + 1, 0, canvas.width, canvas.height)
        Panel(self.words, board_state, beside.width).draw(beside)

    def describe(self, board_state: BoardState) -> list[str]:
        return list(describe(self.words, board_state.view)) if board_state.view["roles"] else []

    def pointable(self, board_state: BoardState) -> dict[str, str]:
        """Hands are face up."""
        words, view = self.words, board_state.view
        found = {f"city:{city}": words.term("city", city) for city in words.atlas.ids}
        for seat, hand in enumerate(view["hands"]):
            found[f"seat:{seat}"] = self.names[seat]
            for card in (*hand, *recalled_events(view, seat)):
                label = words.card_label(card)
                found[f"card:{card}"] = words.text("point.card", seat=seat, card=label)
        return found

    def piles(self, board_state: BoardState) -> list[Article]:
        words, found = self.words, []
        for pile in ("struck", "discards", "removed"):
            if cards := [words.card_label(card) for card in reversed(board_state.view[pile])]:
                title, order = words.text(f"pile.{pile}"), words.text("pile.order")
                found.append(Article(f"pile:{pile}", order, title, "\n".join(cards)))
        return found

    def briefing(self, board_state: BoardState) -> str:
        roles = board_state.view["roles"]
        if board_state.viewer is None or not roles:
            return ""
        return self.words.text("board.briefing", role=roles[board_state.viewer])


BOARD = IncursionsBoard
