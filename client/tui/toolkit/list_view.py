"""A menu's rows on screen: a cursor, scrolling, the mouse, and typing to filter."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from client.presenter.rows import Row, matching
from client.term.canvas import Canvas, width_of
from client.tui.toolkit.window import Key
from rules.core.catalog import Catalog

LONGEST_FILTER = 30


class ListView:
    def __init__(self, texts: Catalog, rows: Callable[[], Sequence[Row]]) -> None:
        """`rows` is asked each time, so the menu follows whatever it lists."""
        self.texts = texts
        self.filter = ""
        # The key of the selected row. If no row has it, the first that can be taken is selected.
        self.cursor: Any = None
        # More rows for the filter to find.
        self.deeper: Callable[[], Sequence[Row]] = tuple
        # A click goes through this, which may drop it.
        self.on_click: Callable[[Callable[[], object]], object] = lambda act: act()
        self._rows = rows
        self._top = 0

    def shown(self) -> list[Row]:
        return matching(self._rows(), self.filter, self.deeper)

    @property
    def selected(self) -> Row | None:
        rows = self.shown()
        return rows[self._place(rows)] if rows else None

    def reset(self, cursor: Any = None) -> None:
        self.filter, self.cursor, self._top = "", cursor, 0

    def type(self, text: str) -> None:
        if typed := (self.filter + text).lstrip():
            self.filter, self.cursor = typed[:LONGEST_FILTER], None

    def move(self, step: int) -> None:
        """One step wraps around; a longer one stops at the end."""
        if rows := self.shown():
            place = self._place(rows) + step
            place = place % len(rows) if abs(step) == 1 else min(max(place, 0), len(rows) - 1)
            self.cursor = rows[place].key

    def scroll(self, step: int) -> None:
        """As `move`, but a wheel must not wrap around."""
        rows = self.shown()
        if 0 <= self._place(rows) + step < len(rows):
            self.move(step)

    def position(self) -> str:
        """Such as "2/9", among the rows that can be taken."""
        keys, row = [row.key for row in self.shown() if row.act], self.selected
        return f"{keys.index(row.key) + 1}/{len(keys)}" if row and row.act else ""

    def take(self) -> None:
        if (row := self.selected) and row.act:
            self.filter, self.cursor = "", row.key
            row.act()

    def keys(self, take: str = "") -> list[Key]:
        """`take` says in the footer what Enter does."""
        text, row, count = self.texts.text, self.selected, len(self._rows())
        take = take or text("key.open" if row and row.opens else "key.choose")
        select = text("key.select") if count > 1 else ""
        keys = [
            Key("enter", self.take, take if row and row.act else ""),
            Key("down", partial(self.move, 1), select, "↑↓", is_minor=True),
            Key("up", partial(self.move, -1)),
            Key("c-n", partial(self.move, 1)),
            Key("c-p", partial(self.move, -1)),
            Key("home", partial(self.move, -count - 1)),
            Key("end", partial(self.move, count + 1)),
        ]
        if self.filter:
            keys.append(Key("escape", self._unfilter, text("key.unfilter")))
            keys.append(Key("backspace", self._erase))
        return keys

    def width(self) -> int:
        """The columns that would show every label whole."""
        rows = [*self._rows(), *self.shown()] if self.filter else self._rows()
        return max((width_of(f"{row.mark} {row.label}") for row in rows), default=0) + 6

    def draw(self, canvas: Canvas) -> None:
        rows = self.shown()
        if self.filter:
            canvas.text(1, 0, [(self.texts.text("screen.filter"), "dim"), " ", self.filter, "▏"])
            canvas = canvas.part(0, 1, canvas.width, canvas.height)
            if not rows:
                canvas.text(3, 0, self.texts.text("screen.no_match"), "dim", canvas.width - 3)
        place, page = self._place(rows), canvas.height
        self._top = max(min(self._top, place, len(rows) - page), place - page + 1, 0)
        for y, row in enumerate(rows[self._top : self._top + page]):
            self._draw_row(canvas.part(0, y, canvas.width - 1, 1), row, self._top + y == place)
        for y, hidden, arrow, step in (
            (0, self._top > 0, "▲", -page),
            (page - 1, self._top + page < len(rows), "▼", page),
        ):
            if hidden:
                canvas.text(canvas.width - 1, y, arrow, "key")
                canvas.spot(canvas.width - 1, y, 1, option=partial(self.move, step))

    def point(self, key: Any) -> None:
        """A first click selects, so that the row's note can be read. A second one takes."""
        if (row := self.selected) and row.key == key:
            self.take()
        else:
            self.filter = self.filter if any(row.key == key for row in self.shown()) else ""
            self.cursor = key

    def _draw_row(self, line: Canvas, row: Row, selected: bool) -> None:
        label = f"{row.mark} {row.label}" if row.mark else row.label
        style = row.style if row.act else "dim"
        line.text(1, 0, "▸" if selected else " " if row.act else "×", style)
        end = line.text(3, 0, label, style, line.width - 3 - 2 * row.opens)
        if row.opens:
            line.text(end + 1, 0, "›", "dim" if not selected else style)
        if selected:
            line.restyle(1, 0, line.width, 1, "selected")
        line.spot(0, 0, line.width, option=partial(self.on_click, partial(self.point, row.key)))

    def _place(self, rows: Sequence[Row]) -> int:
        keys = [row.key for row in rows]
        if self.cursor in keys:
            return keys.index(self.cursor)
        return next((place for place, row in enumerate(rows) if row.act), 0)

    def _erase(self) -> None:
        self.filter, self.cursor = self.filter[:-1], None

    def _unfilter(self) -> None:
        self.filter = ""
