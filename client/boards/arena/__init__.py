"""Alien Arena's board: two corners and the judges, the cells, then the river and the hand."""

from client.boards import Board, BoardState
from client.boards.arena.cards import draw_cards, draw_line_up
from client.boards.arena.cells import draw_cells
from client.boards.arena.context import Context
from client.boards.arena.corners import draw_corners
from client.boards.arena.description import describe
from client.boards.pips import DIE_SIZE
from client.term.canvas import Canvas
from rules.arena.cells import CELLS, POWER
from rules.arena.components import Components
from rules.arena.state import SLOTS
from rules.arena.words import ArenaWords


class ArenaBoard(Board[Components]):
    words: ArenaWords

    def draw(self, canvas: Canvas, board_state: BoardState) -> None:
        context = Context(self.words, board_state)
        if not context.duel.fighters:
            draw_line_up(canvas, context)
            return
        width, height = canvas.width, canvas.height
        large = width >= 96 and height >= 20
        # The dice, the power and the slots, within a frame.
        corners = DIE_SIZE[large][1] + 1 + len(SLOTS) + 2
        cells = 7 if width >= 112 and height >= 26 else 4 if height - corners > 7 else 3
        draw_corners(canvas.part(0, 0, width, corners), context, large)
        draw_cells(canvas.part(0, corners, width, cells), context)
        draw_cards(canvas.part(0, corners + cells, width, height), context)

    def describe(self, board_state: BoardState) -> list[str]:
        return list(describe(Context(self.words, board_state)))

    def pointable(self, board_state: BoardState) -> dict[str, str]:
        words, duel = self.words, Context(self.words, board_state).duel
        if not duel.fighters:
            return {f"alien:{alien}": words.term("name", alien) for alien in words.pack.alien}
        found = {f"river:{card}": words.text("point.river", card=card) for card in duel.river}
        found |= {f"cell:{c}": words.text("point.cell", cell=c) for c in CELLS if c != POWER}
        found["judges"] = words.text("point.judges")
        for seat, fighter in enumerate(duel.fighters):
            found[f"seat:{seat}"] = self.names[seat]
            for die, face in enumerate(fighter.dice):
                found[f"die:{seat}:{die}"] = words.text(
                    "point.die", seat=seat, die=die + 1, face=face
                )
            for cell in (POWER, *SLOTS):
                label = words.cell_name(fighter, cell)
                found[f"cell:{seat}:{cell}"] = words.text("point.own", seat=seat, cell=label)
        return found


BOARD = ArenaBoard
