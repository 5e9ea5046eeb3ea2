"""Dalek Exterminate's board: the sector on the left, and the team and its odds beside it."""

from collections.abc import Iterator

from client.boards import Board, BoardState, MenuState
from client.boards.dalek.panel import Panel
from client.boards.dalek.sector import Scale, Sector
from client.term.canvas import Canvas
from rules.dalek.components import Components
from rules.dalek.forecast import with_dalek
from rules.dalek.sector import SLOTS, TILES
from rules.dalek.state import TARDIS, DalekState
from rules.dalek.view import state_from_view
from rules.dalek.words import ABOUT_TILES, DalekWords, incoming

LARGE = Scale(tile_width=14, tile_rows=3, side_width=18, end_rows=6, framed=True)
MEDIUM = Scale(tile_width=10, tile_rows=2, side_width=11, end_rows=3)
# All of it fits the 13 rows that the smallest terminal shows.
SMALL = Scale(tile_width=9, tile_rows=2, side_width=9, end_rows=2)
PANEL_WIDTH = 23


class DalekBoard(Board[Components]):
    words: DalekWords
    steered = frozenset(ABOUT_TILES)

    def draw(self, canvas: Canvas, board_state: BoardState) -> None:
        if not board_state.view["allies"]:
            return
        g, before = (
            state_from_view(board_state.view, self.setup),
            state_from_view(board_state.before, self.setup),
        )
        panel = Panel(self.words, g, before, board_state)
        scale = next((scale for scale in (LARGE, MEDIUM) if _has_room(canvas, scale)), SMALL)
        sector = Sector(
            self.words,
            canvas,
            scale,
            _previewed(g, board_state.menu_state),
            before,
            board_state.menu_state,
        )
        sector.draw()
        beside = canvas.part(scale.width + 1, 0, canvas.width, scale.height)
        if scale is SMALL:
            panel.draw_narrow(beside, sector.corners())
        else:
            panel.draw(beside)
            panel.draw_legend(sector.corners())

    def describe(self, board_state: BoardState) -> list[str]:
        if not board_state.view["allies"]:
            return []
        g = state_from_view(board_state.view, self.setup)
        return [*self._say_sector(g), *self._say_daleks(g), *self._say_lords(g)]

    def pointable(self, board_state: BoardState) -> dict[str, str]:
        if not board_state.view["allies"]:
            return {}
        g, text = state_from_view(board_state.view, self.setup), self.words.text
        found = {f"zone:{tile}": text("point.zone", tile, g.allies[tile]) for tile in TILES}
        for slot in SLOTS:
            found[f"slot:{slot}"] = text("point.dalek" if slot in g.daleks else "point.slot", slot)
        return found | {f"seat:{seat}": self.names[seat] for seat in range(len(g.lords))}

    def _say_sector(self, g: DalekState) -> Iterator[str]:
        text = self.words.text
        coming = "davros" if g.until_davros > 0 else "bomb"
        yield text(f"say.{coming}", g=g, ruins=len(g.ruins), daleks=len(g.daleks))
        zones = [text("say.ruin" if t in g.ruins else "say.zone", t, g.allies[t]) for t in TILES]
        yield text("say.zones", zones[:3], zones[3:6], zones[6:])
        if g.tardis is None:
            yield text("event.tardis_away")
        else:
            yield text("say.tardis_held" if g.is_held(TARDIS) else "say.tardis", g.tardis)
        if g.waived:
            yield text("say.waived", g.waived)
        if g.traps:
            yield text("say.traps", slots=g.traps)

    def _say_daleks(self, g: DalekState) -> Iterator[str]:
        text = self.words.text
        for shot in g.shots():
            dalek = g.daleks[shot.slot]
            parts = [text("say.dalek", shot.slot, dalek.kind, tuple(dalek.colours))]
            if dalek.weapon:
                parts.append(text("say.weapon", dalek.weapon))
            if shot.seats:
                parts.append(text("say.shot", seats=shot.seats, damage=shot.damage))
            yield " ".join([*parts, self.words.pawn(g, shot.slot)])

    def _say_lords(self, g: DalekState) -> Iterator[str]:
        text = self.words.text
        for seat, lord in enumerate(g.lords):
            if not lord.life:
                yield text("say.dead", seat)
                continue
            parts = [text("say.lord", seat=seat, lord=lord, ally=g.allies[lord.tile])]
            if lord.tokens:
                parts.append(text("say.tokens", tuple(lord.tokens)))
            if lord.neutralisers:
                parts.append(text("say.neutralisers", lord.neutralisers))
            if g.is_held(seat):
                parts.append(text("say.held"))
            if lord.stalled:
                parts.append(text("say.stalled"))
            yield " ".join(parts)


def _previewed(g: DalekState, menu_state: MenuState | None) -> DalekState:
    """A Dalek that is being placed shows on the slot under the cursor, with its line of fire."""
    if not menu_state or menu_state.question.key not in ("land", "shift"):
        return g
    slot = menu_state.selected
    is_empty = slot in g.free() and slot not in g.traps
    return with_dalek(g, slot, incoming(g, menu_state.question)) if is_empty else g


def _has_room(canvas: Canvas, scale: Scale) -> bool:
    return canvas.width > scale.width + PANEL_WIDTH and canvas.height >= scale.height


BOARD = DalekBoard
