"""Cosmic's board: the systems, then the duel, then the viewer's hand and secrets."""

from client.boards import LEAST_HEIGHT, Board, Showing
from client.boards.cosmic import duel, hand
from client.boards.cosmic.context import Context
from client.boards.cosmic.description import describe
from client.boards.cosmic.systems import Systems, lay_out
from client.term.canvas import Canvas
from rules.cosmic.model.components import Components
from rules.cosmic.words import CosmicWords
from rules.cosmic.words.terms import sees_table

# Two for the hand, and one for the power.
OWN_ROWS = 3


class CosmicBoard(Board[Components]):
    words: CosmicWords

    def draw(self, canvas: Canvas, showing: Showing) -> None:
        if not sees_table(showing.view):
            inside = canvas.part(2, 1, canvas.width - 4, canvas.height)
            inside.paragraph(0, 0, "\n\n".join(self._in_the_dark(showing)))
            return
        context = Context(self.words, showing)
        if not context.is_dealt:
            return
        width, height = canvas.width, canvas.height
        own_rows = len(context.view.get("hands") or ()) or OWN_ROWS
        layout = lay_out(width, height - duel.ROWS - own_rows, self.setup.seats)
        y = Systems(context, layout).draw(canvas)
        duel.draw_duel(canvas.part(0, y, width, duel.ROWS), context)
        y += duel.ROWS
        if context.view.get("hands"):
            hand.draw_all_hands(canvas.part(0, y, width, height), context)
            return
        if context.me is not None:
            y += hand.draw_hand(canvas.part(0, y, width, height), context, height > LEAST_HEIGHT)
        # The signs are explained where they stand in for words, if the hand leaves a row for that.
        has_legend = (layout.rows == 1 or width < 80) and height - y > 1
        y += hand.draw_reminders(canvas.part(0, y, width, height - y - has_legend), context)
        if has_legend:
            canvas.text(1, y, self.words.text("board.legend"), "dim", width - 1)

    def describe(self, showing: Showing) -> list[str]:
        if not sees_table(showing.view):
            return self._in_the_dark(showing) if showing.view else []
        context = Context(self.words, showing)
        return list(describe(context)) if context.is_dealt else []

    def _in_the_dark(self, showing: Showing) -> list[str]:
        words, view = self.words, showing.view
        if view["senses"] == "away":
            return [words.text("say.rule", "moon:vafot", words.rule_of("moon:vafot"))]
        rule = words.text("say.rule", "moon:caeca", words.rule_of("moon:caeca"))
        return [rule, words.text("say.backs", view["backs"])]


BOARD = CosmicBoard
