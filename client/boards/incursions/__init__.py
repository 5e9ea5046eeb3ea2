"""Incursions' board: the map on the left, and the gauges and hands beside it."""

from client.boards import Board, Showing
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

    def pointable(self, showing: Showing) -> dict[str, str]:
        """Hands are face up."""
        words, view = self.words, showing.view
        found = {f"city:{city}": words.term("city", city) for city in words.atlas.ids}
        for seat, hand in enumerate(view["hands"]):
            found[f"seat:{seat}"] = self.names[seat]
            for card in (*hand, *recalled_events(view, seat)):
                label = words.card_label(card)
                found[f"card:{card}"] = words.text("point.card", seat=seat, card=label)
        return found

    def piles(self, showing: Showing) -> list[Article]:
        words, found = self.words, []
        for pile in ("struck", "discards", "removed"):
            if cards := [words.card_label(card) for card in reversed(showing.view[pile])]:
                title, order = words.text(f"pile.{pile}"), words.text("pile.order")
                found.append(Article(f"pile:{pile}", order, title, "\n".join(cards)))
        return found

    def briefing(self, showing: Showing) -> str:
        roles = showing.view["roles"]
        if showing.viewer is None or not roles:
            return ""
        return self.words.text("board.briefing", role=roles[showing.viewer])


BOARD = IncursionsBoard
