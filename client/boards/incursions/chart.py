"""The map: roads, cities, cubes, temples and pawns, at three sizes."""

from typing import Final, NamedTuple

from client.boards import BoardState
from client.term.canvas import Canvas, Span, seat_style, width_of
from rules.core.questions import Choice
from rules.incursions.components import COLUMNS, ROWS, City
from rules.incursions.odds import marked_out, on_the_brink
from rules.incursions.words import ABOUT_PLACES, IncursionsWords

# Each colour has a shape too, in Unicode and in ASCII.
SIGNS: Final = {"black": "■", "blue": "●", "red": "▲", "green": "✚"}
TEMPLE: Final = "†"
BRINK: Final = "!"


class Scale(NamedTuple):
    """How far apart the grid's columns and rows are drawn, and where its first city stands."""

    across: int
    down: int
    left: int
    top: int
    # The columns that a city may take to the right of its centre.
    right: int

    @property
    def width(self) -> int:
        return self.left + self.across * (COLUMNS - 1) + self.right + 1

    @property
    def height(self) -> int:
        return self.down * ROWS

    def centre(self, city: City) -> tuple[int, int]:
        return self.left + self.across * city.col, self.top + self.down * city.row


FULL: Final = Scale(across=6, down=3, left=4, top=1, right=5)
COMPACT: Final = Scale(across=4, down=2, left=2, top=0, right=4)
TINY: Final = Scale(across=3, down=2, left=2, top=0, right=2)
# The legend stands to the left of this column, if the map's first row leaves that free.
_LEGEND_COLUMNS: Final = 6


def pawn(seat: int) -> Span:
    return str(seat + 1), f"{seat_style(seat)} bold reverse"


class Chart:
    def __init__(self, words: IncursionsWords, board_state: BoardState, scale: Scale) -> None:
        self._words, self._scale = words, scale
        self._view, self._before, self._menu_state = (
            board_state.view,
            board_state.before,
            board_state.menu_state,
        )
        self._cities = words.atlas.cities
        self._marked = marked_out(board_state.view)
        self._brink = on_the_brink(board_state.view, words.atlas)

    def draw(self, canvas: Canvas) -> None:
        for city in self._cities.values():
            for end in city.roads:
                self._draw_road(canvas, city, self._cities[end])
        for city in self._cities.values():
            self._draw_city(canvas, city)
        if all(city.row or city.col >= _LEGEND_COLUMNS for city in self._cities.values()):
            width = self._scale.across * _LEGEND_COLUMNS - 1
            self._draw_legend(canvas.part(0, 0, width, 2))

    def _draw_road(self, canvas: Canvas, start: City, end: City) -> None:
        """Rightwards or downwards only, since each road is listed at both of its ends."""
        scale = self._scale
        x, y = scale.centre(start)
        selected = self._menu_state and self._menu_state.selected
        style = "bold" if selected in (start.id, end.id) else "dim"
        across, down = end.col - start.col, end.row - start.row
        if (across, down) == (2, 0):
            canvas.hline(x, y, 2 * scale.across, style)
        elif abs(across) == down == 1:
            for row, column in enumerate((3, 4) if scale is FULL else (2,), 1):
                canvas.text(x + column * across, y + row, "\\" if across > 0 else "/", style)

    def _draw_city(self, canvas: Canvas, city: City) -> None:
        x, y = self._scale.centre(city)
        is_full = self._scale is FULL
        label = city.label(self._words.lang) if is_full else city.id
        width = width_of(label)
        left = x - width // 2
        after = canvas.text(left, y, label, self._label_style(city))
        canvas.spot(left, y, width, option=city.id, article=city.id, name=f"city:{city.id}")
        temple = [(TEMPLE, "yellow bold")] if city.id in self._view["temples"] else []
        brink = [(BRINK, "bad")] if city.id in self._brink else []
        count, pawns = self._view["cubes"].get(city.id, 0), self._pawns(city)
        is_new = count != self._before["cubes"].get(city.id, 0)
        style = f"{city.colour} changed" if is_new else city.colour
        if is_full:
            canvas.text(x - count // 2, y - 1, SIGNS[city.colour] * count, style)
            canvas.text(after, y, brink)
            canvas.text(x - width_of([*temple, *pawns]) // 2, y + 1, [*temple, *pawns])
            return
        canvas.text(left - 1, y, temple)
        canvas.text(x - width_of(pawns) // 2, y + 1, pawns)
        # There is no room for both, and a city on the brink always has three cubes.
        if self._scale is COMPACT:
            canvas.text(after, y, brink * count or [(SIGNS[city.colour] * count, style)])
        elif count:
            canvas.text(after, y, brink or [(str(count), f"{style} bold")])

    def _label_style(self, city: City) -> str:
        """While a place is being chosen, those that can't be are greyed out."""
        question = self._menu_state and self._menu_state.question
        style = city.colour
        if isinstance(question, Choice) and question.key in ABOUT_PLACES:
            style = f"{style} bold" if city.id in question.options else "dim"
        return f"{style} underline" if city.id in self._marked else style

    def _pawns(self, city: City) -> list[Span]:
        pawns = [pawn(seat) for seat, here in enumerate(self._view["pawns"]) if here == city.id]
        # Only three fit between two roads.
        if len(pawns) > 3 and self._scale is not FULL:
            return [pawns[0], ("-", "bold reverse"), pawns[-1]]
        return pawns

    def _draw_legend(self, canvas: Canvas) -> None:
        text = self._words.text
        temple, brink = text("board.legend_temple"), text("board.legend_brink")
        canvas.text(
            0, 0, [(TEMPLE, "yellow bold"), f" {temple} ", (BRINK, "bad"), f" {brink}"], "dim"
        )
        canvas.text(0, 1, text("board.legend_marked"), "dim underline")
        canvas.spot(0, 0, canvas.width, 2, article="incursion")
