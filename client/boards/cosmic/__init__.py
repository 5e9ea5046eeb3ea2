"""Cosmic's board: the systems, then the duel, then the viewer's hand and secrets."""

from client.boards import LEAST_HEIGHT, Board, BoardState
from client.boards.cosmic import duel, hand, reveal
from client.boards.cosmic.context import Context
from client.boards.cosmic.description import describe
from client.boards.cosmic.systems import Systems, lay_out
from client.term.canvas import Canvas
from rules.core.words import Article
from rules.cosmic.model.components import Components
from rules.cosmic.model.places import SIDES
from rules.cosmic.words import CosmicWords
from rules.cosmic.words.terms import sees_table

# Two for the hand, and one for the power.
OWN_ROWS = 3


class CosmicBoard(Board[Components]):
    words: CosmicWords

    def draw(self, canvas: Canvas, board_state: BoardState) -> None:
        if not sees_table(board_state.view):
            inside = canvas.part(2, 1, canvas.width - 4, canvas.height)
            inside.paragraph(0, 0, "\n\n".join(self._in_the_dark(board_state)))
            return
        context = Context(self.words, board_state)
        if not context.is_dealt:
            return
        width, height = canvas.width, canvas.height
        own_rows = len(context.view.get("hands") or ()) or OWN_ROWS
        duel_rows = self._duel_rows(context, height - own_rows)
        layout = lay_out(width, height - duel_rows - own_rows, self.setup.seats)
        y = Systems(context, layout).draw(canvas)
        duel.draw_duel(canvas.part(0, y, width, duel_rows), context)
        y += duel_rows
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

    def _duel_rows(self, context: Context, height: int) -> int:
        """A reveal takes what the systems can spare, until the next attacker needs them to aim."""
        shown = reveal.shown_duel(context)
        if not (shown and shown["reckoning"]) or context.view["phase"] == "launch":
            return duel.ROWS
        spare = height - self.setup.seats - 1
        if spare == reveal.LEAST_ROWS - 1 and not context.view.get("hands"):
            spare += 1  # the power's rule gives way
        return min(spare, reveal.ROWS) if spare >= reveal.LEAST_ROWS else duel.ROWS

    def describe(self, board_state: BoardState) -> list[str]:
        if not sees_table(board_state.view):
            return self._in_the_dark(board_state) if board_state.view else []
        context = Context(self.words, board_state)
        return list(describe(context)) if context.is_dealt else []

    def pointable(self, board_state: BoardState) -> dict[str, str]:
        """A moon goes by its place, so pointing at one that is face down does not name it."""
        if not sees_table(board_state.view):
            return {}
        words, view = self.words, board_state.view
        places = [each["id"] for each in (*view["planets"], *view["moons"])]
        found = {f"place:{place}": words.term("place", place) for place in places}
        found |= {f"seat:{seat}": self.names[seat] for seat in range(self.setup.seats)}
        found |= {f"side:{side}": words.term("side", side) for side in SIDES}
        found["pile:discard"] = words.text("point.discard")
        return found

    def piles(self, board_state: BoardState) -> list[Article]:
        if not sees_table(board_state.view):
            return []
        words, discard = self.words, board_state.view["discard"]
        cards = "\n".join(words.term("card", card) for card in reversed(discard))
        title, count = words.text("pile.discard"), words.text("pile.count", len(discard))
        return [Article("pile:discard", count, title, cards)]

    def briefing(self, board_state: BoardState) -> str:
        if board_state.viewer is None or not sees_table(board_state.view):
            return ""
        powers = board_state.view["seats"][board_state.viewer]["powers"]
        return " ".join(self.words.text("board.briefing", power["name"]) for power in powers)

    def is_climax(self, board_state: BoardState) -> bool:
        return sees_table(board_state.view) and board_state.view["phase"] == "revealed"

    def _in_the_dark(self, board_state: BoardState) -> list[str]:
        words, view = self.words, board_state.view
        if view["senses"] == "away":
            return [words.text("say.rule", "moon:vafot", words.rule_of("moon:vafot"))]
        rule = words.text("say.rule", "moon:caeca", words.rule_of("moon:caeca"))
        return [rule, words.text("say.backs", view["backs"])]


BOARD = CosmicBoard
