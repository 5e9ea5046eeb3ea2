"""One moment of a duel, and the wording that the parts of its board share."""

from collections.abc import Sequence
from typing import Final

from client.boards import BoardState
from client.term.canvas import Canvas, Span, joined, seat_style, width_of
from rules.arena.cells import RED, cells_of, trigger
from rules.arena.state import Fighter
from rules.arena.view import imagine
from rules.arena.words import ArenaWords
from rules.core.questions import Value

COLOURS: Final = {
    "attack": "red", "gnak_attack": "red", "heal": "green", "gnak_heal": "green", "green": "green",
    "shield": "blue", "reinforce": "orange", "star": "yellow", "judge": "cyan", "wizz": "magenta",
    "purple": "violet", "black": "black", RED: "red",
}  # fmt: skip
DARK_SIGN, LIGHT_SIGN, WIZZ_SIGN = "■", "□", "≈"


class Context:
    def __init__(self, words: ArenaWords, board_state: BoardState) -> None:
        self.words, self.text, self.pack = words, words.text, words.pack
        self.view, self.menu_state = board_state.view, board_state.menu_state
        self.duel = imagine(board_state.view, self.pack)
        self.before = imagine(board_state.before, self.pack)
        if not self.before.fighters:
            self.before = self.duel
        self.asked = self.menu_state.question.key if self.menu_state else ""
        # Whose cells and hand are drawn: a spectator follows the turn.
        self.near = board_state.viewer if board_state.viewer in (0, 1) else self.duel.turn

    def name(self, seat: int) -> Span:
        return self.words.names[seat], seat_style(seat)

    def changed(self, seat: int, field: str) -> str:
        now, then = self.duel.fighters[seat], self.before.fighters[seat]
        return "" if getattr(now, field) == getattr(then, field) else "changed"

    def cell_option(self, seat: int, cell: str) -> Value:
        """A cell is an option on the board that the question is about, and on no other."""
        theirs = self.asked in ("wizz", "wizz_move")
        return cell if self.asked and (seat != self.duel.turn) == theirs else None

    def cell_state(self, seat: int, cell: str) -> str:
        """`used`, `open` or `shut` while the seat has dice to spend, and otherwise `idle`."""
        duel, fighter = self.duel, self.duel.fighters[seat]
        if seat != duel.turn:
            return "idle"
        if cell in duel.used:
            return "used"
        if not duel.ready:
            return "idle"
        faces = tuple([fighter.dice[die] for die in duel.ready])
        ways = cells_of(fighter, self.pack)[cell].payments(faces, duel.double, fighter.level)
        return "open" if ways and (cell != RED or fighter.locked is None) else "shut"

    def cell_sign(self, seat: int, cell: str) -> Span:
        state = self.cell_state(seat, cell)
        if cell in self.duel.fighters[seat].covered:
            return WIZZ_SIGN, "magenta bold"
        return {"used": ("✓", "dim"), "open": ("▸", "key")}.get(state, (" ", ""))

    def symbols(self, symbols: Sequence[str], room: int) -> list[Span]:
        """In full if they fit, and otherwise by their short names."""
        for names, comma in (("symbol", ", "), ("short", ", "), ("short", " ")):
            parts = [[(self.words.term(names, s), COLOURS.get(s, ""))] for s in symbols]
            if width_of(line := joined(parts, [(comma, "dim")])) <= room:
                break
        return line

    def card_need(self, card: str, holder: Fighter | None) -> Span:
        """A light card's dice, or a dark card's level, which is in red while out of reach."""
        if light := self.pack.light_cards.get(card):
            return trigger(light).shorthand, "key"
        level = self.pack.dark_cards[card].level
        return f"★{level}" if level else "", "bad" if holder and holder.level < level else "yellow"

    def card_sign(self, card: str) -> Span:
        return (LIGHT_SIGN, "yellow") if card in self.pack.light_cards else (DARK_SIGN, "violet")

    def write_holding(self, row: Canvas, head: Sequence[Span], symbols: Sequence[str]) -> None:
        """A name, then the symbols that it bears, on one row."""
        x = row.text(0, 0, head, width=row.width)
        if symbols and (room := row.width - x - 2) > 3:
            row.text(x, 0, [(": ", "dim"), *self.symbols(symbols, room)], width=room + 2)


def draw_heading(canvas: Canvas, title: Sequence[Span]) -> None:
    canvas.hline(0, 0, canvas.width)
    canvas.text(1, 0, [" ", *title, " "], width=canvas.width - 1)
