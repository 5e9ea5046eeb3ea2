"""Draws Earth's sector: nine zones, the twelve slots around them, and the lines of fire."""

from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple

from client.boards import MenuState
from client.term.canvas import Canvas, Rich, Span, joined, seat_style, width_of
from rules.dalek import forecast
from rules.dalek.components import DAVROS, JOKER
from rules.dalek.sector import EDGE, LINES, SLOTS, TILES
from rules.dalek.state import TARDIS, Dalek, DalekState, Shot
from rules.dalek.turn import branch_targets, fight_branch
from rules.dalek.words import ABOUT_TILES, DalekWords

INKS: Final = {
    "r": "red",
    "y": "yellow",
    "b": "blue",
    "g": "green",
    "o": "orange",
    "m": "brown",
    JOKER: "",
}
PAWN, LANE, BOX, TRAP = "●", "·", "▣", "◎"
# By the side that a shot comes from.
ARROWS: Final = {"N": "▼", "E": "◄", "S": "▲", "W": "►"}


class Scale(NamedTuple):
    """A zone's inside, then the room for the slots to the sides and at the top and bottom."""

    tile_width: int
    tile_rows: int
    side_width: int
    end_rows: int
    # Cards have frames, and lanes that run from them to the sector.
    framed: bool = False

    @property
    def width(self) -> int:
        return self.x(3) + 1 + self.side_width

    @property
    def height(self) -> int:
        return self.y(3) + self.end_rows + (not self.is_cramped)

    @property
    def is_cramped(self) -> bool:
        """The south slots' names are then written over the sector's bottom line."""
        return self.end_rows < 3

    def x(self, column: int) -> int:
        """Where the line to the left of a column of zones runs."""
        return self.side_width + column * (self.tile_width + 1)

    def y(self, row: int) -> int:
        return self.end_rows + row * (self.tile_rows + 1)

    def corner(self, tile: int) -> tuple[int, int]:
        row, column = divmod(tile - 1, 3)
        return self.x(column), self.y(row)


def faces(words: DalekWords, colours: Iterable[str], gap: str = "") -> list[Span]:
    """Colours as their letters, each in its own ink."""
    return joined(([(words.term("letter", c), f"{INKS[c]} bold")] for c in colours), gap)


def changed(is_new: bool) -> str:
    return "changed" if is_new else ""


class Sector:
    def __init__(
        self,
        words: DalekWords,
        canvas: Canvas,
        scale: Scale,
        g: DalekState,
        before: DalekState,
        menu_state: MenuState | None,
    ) -> None:
        self.words, self.canvas, self.scale = words, canvas, scale
        self.g, self.before = g, before
        self.key = menu_state.question.key if menu_state else ""
        self.selected = menu_state.selected if menu_state else None

    def draw(self) -> None:
        self._grid()
        shots = list(self.g.shots())
        for shot in shots:
            self._line_of_fire(shot)
        threatened = {self.g.next_ruin(slot) for slot in forecast.at_the_edge(self.g)}
        for tile in TILES:
            damage = sum([shot.damage for shot in shots if shot.tile == tile and shot.seats])
            self._zone(tile, damage, tile in threatened)
        for slot in SLOTS:
            self._slot(slot)

    def corners(self) -> list[Canvas]:
        """The four spaces that the saucers leave."""
        scale = self.scale
        return [
            self.canvas.part(x, y, scale.side_width - 1, scale.end_rows)
            for y in (0, scale.height - scale.end_rows)
            for x in (0, scale.x(3) + 2)
        ]

    def _grid(self) -> None:
        scale = self.scale
        for column in range(4):
            self.canvas.vline(scale.x(column), scale.y(0), scale.y(3) - scale.y(0))
        for row, joints in enumerate(("┌┬┬┐", "├┼┼┤", "├┼┼┤", "└┴┴┘")):
            self.canvas.text(scale.x(0), scale.y(row), ("─" * scale.tile_width).join(joints), "dim")

    def _line_of_fire(self, shot: Shot) -> None:
        """An arrow on each edge that it crosses. Opposite shots keep to different tracks."""
        scale, side = self.scale, shot.slot[0]
        across, down = {
            "N": (scale.tile_width // 2, 0),
            "S": (
                scale.tile_width if scale.is_cramped else scale.tile_width // 2 + 2,
                scale.tile_rows + 1,
            ),
            "W": (0, scale.tile_rows),
            "E": (scale.tile_width + 1, scale.tile_rows - 1),
        }[side]
        arrow, style = (ARROWS[side], "bad" if shot.seats else "dim")
        for tile in LINES[shot.slot]:
            x, y = scale.corner(tile)
            self.canvas.text(x + across, y + down, arrow, style)
            if tile == shot.tile:
                break

    def _zone(self, tile: int, damage: int, is_threatened: bool) -> None:
        g, scale, ally = self.g, self.scale, self.g.allies[tile]
        x, y = scale.corner(tile)
        self.canvas.text(x + 1, y, [(str(tile), "bold"), ("!" * is_threatened, "bad")])
        inside = self.canvas.part(x + 1, y + 1, scale.tile_width, scale.tile_rows)
        is_ruin, name = tile in g.ruins, self.words.term("ally", ally)
        fresh = changed(is_ruin != (tile in self.before.ruins))
        if is_ruin:
            inside.text(0, 0, [("✗", "bad"), (name, "dim")], fresh)
        else:
            inside.text(0, 0, name, fresh)
        if ally == "sss" and g.waived:
            marker = faces(self.words, g.waived)
            inside.right(0, ["−", *marker], changed(g.waived != self.before.waived))
        elif ally == "adf":
            inside.right(0, TRAP * min(g.neutralisers_left, 4), "cyan")
        if scale.framed:
            inside.text(0, 1, self.words.text("board.ruin" if is_ruin else f"hint.{ally}"), "dim")
        last = scale.tile_rows - 1
        room = inside.right(last, f"−{damage}", "bad") if damage else inside.width
        pieces = list(self._pieces(tile))
        inside.text(0, last, next((p for p in pieces if width_of(p) < room), pieces[-1]))

        # Seats are numbers too, so a zone stands for its number only when zones are asked for.
        option = tile if self.key in ABOUT_TILES else ally
        inside.spot(0, 0, inside.width, inside.height, option, ally, f"zone:{tile}")

    def _pieces(self, tile: int) -> Iterator[Rich]:
        """Who stands there, in ever shorter spellings."""
        g, before = self.g, self.before
        lords = []
        for seat, lord in enumerate(g.lords):
            if lord.tile == tile:
                moved = changed(lord.tile != before.lords[seat].tile)
                style = f"{seat_style(seat)} bold {moved}" if lord.life else "dim"
                lords.append(("@" if lord.life else "†", str(seat + 1), style))
        ink = f"{'dim' if g.is_held(TARDIS) else 'blue bold'} {changed(before.tardis != tile)}"
        box = [[(BOX, ink)]] if g.tardis == tile else []
        whole = [[(sign + number, style)] for sign, number, style in lords]
        if box:
            yield joined([*whole, [(f"{BOX} {self.words.text('board.tardis')}", ink)]])
        yield joined([*whole, *box])
        yield joined([*whole, *box], "")
        short: list[Span] = []
        for sign in "@†":
            numbers = [(number, style) for own, number, style in lords if own == sign]
            short += [(sign, numbers[0][1]), *numbers] if numbers else []
        yield [*short, *joined(box)]

    def _slot(self, slot: str) -> None:
        g, dalek = self.g, self.g.daleks.get(slot)
        colour = g.slot_colours[slot]
        is_target = self.key == "act" and slot in branch_targets(str(self.selected))
        title = [(f"{slot} ", "bold" if dalek else "dim"), *faces(self.words, colour)]
        x, y, width, height = self._slot_place(slot)
        if self.scale.framed:
            frame = "double" if dalek and dalek.kind == DAVROS else "round"
            ink = INKS[colour] if dalek else "dim"
            card = self.canvas.box(x, y, width, height, title, ink, frame)
            self._lane(slot, dalek)
        else:
            after = self.canvas.text(x, y, title)
            if dalek:
                track = [self._step(slot, dalek, step) for step in range(EDGE + 1)]
                self.canvas.text(after, y, [" ", *track[:: -1 if slot[0] == "E" else 1]])
            card = self.canvas.part(x, y + 1, width, height - 1)
        if dalek:
            self._dalek(card, slot, dalek)
        elif slot in g.traps:
            fresh = changed(slot not in self.before.traps)
            card.text(0, 0, TRAP, f"cyan {fresh}")
            card.text(0, 1, self.words.text("glossary.neutraliser.title"), "cyan", card.width)
        if is_target:
            card.restyle(0, 0, card.width, card.height, "selected")

        article = "neutraliser" if slot in g.traps else "slot"
        if dalek:
            article = dalek.weapon or dalek.kind
        is_fought = self.key == "act" and LINES[slot][0] == g.lord.tile
        # UNIT's options are the saucers' sides.
        for option in (fight_branch((slot,)) if is_fought else slot, slot[0]):
            self.canvas.spot(x, y, width, height, option, article, f"slot:{slot}")

    def _slot_place(self, slot: str) -> tuple[int, int, int, int]:
        scale, side = self.scale, slot[0]
        x, y = scale.corner(LINES[slot][0])
        height = 4 if scale.framed else 3
        if side in "NS":
            height = min(height, scale.end_rows)
            return x + 1, 0 if side == "N" else scale.height - height, scale.tile_width, height
        width = scale.side_width - (4 if scale.framed else 1)
        return 0 if side == "W" else scale.width - width, y, width, height

    def _lane(self, slot: str, dalek: Dalek | None) -> None:
        """From the frame of the card to the edge of the sector."""
        x, y, width, height = self._slot_place(slot)
        middle = self.scale.tile_width // 2 - 1
        x, y, across, down = {
            "N": (x + middle, y + height - 1, 0, 1),
            "S": (x + middle + 2, y, 0, -1),
            "W": (x + width - 1, y + 2, 2, 0),
            "E": (x, y + 2, -2, 0),
        }[slot[0]]
        for step in range(EDGE + 1):
            if step or (dalek and not dalek.step):
                self.canvas.text(
                    x + step * across, y + step * down, [self._step(slot, dalek, step)]
                )

    def _step(self, slot: str, dalek: Dalek | None, step: int) -> Span:
        if not dalek or dalek.step != step:
            return LANE, "dim"
        earlier = self.before.daleks.get(slot, dalek)
        return PAWN, f"{('', 'warn', 'bad')[step]} {changed(earlier.step != step)}"

    def _dalek(self, card: Canvas, slot: str, dalek: Dalek) -> None:
        words, earlier = self.words, self.before.daleks.get(slot)
        is_new = earlier is None or earlier.card != dalek.card
        after = card.text(0, 0, faces(words, dalek.colours + JOKER), changed(is_new))
        if (waived := self.g.waived) and waived in dalek.colours:
            card.text(dalek.colours.index(waived), 0, words.term("letter", waived).lower(), "dim")
        damage = self.g.damage(dalek)
        if damage > 1:
            card.text(after + 1, 0, f"×{damage}", "bad")
        if dalek.weapon:
            fresh = changed(earlier is None or earlier.weapon != dalek.weapon)
            name, style = words.term("weapon_short", dalek.weapon), f"warn {fresh}"
        else:
            name, style = words.term("type", dalek.kind), "bad" if dalek.kind == DAVROS else "dim"
        if card.height > 1:
            card.text(0, 1, name, style, card.width)
        elif damage == 1 and (dalek.weapon or dalek.kind == DAVROS):
            card.text(after + 1, 0, name, style)
