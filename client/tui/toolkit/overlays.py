"""Layers that open over a screen: a page to read, and a short menu in a box."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TypeAlias

from client.presenter.rows import Row
from client.term.canvas import Canvas, Rich, Span, width_of, wrap
from client.tui.toolkit.list_view import ListView
from client.tui.toolkit.window import Key, Layer, Window

# Gives the lines of a text at a width.
Content: TypeAlias = Callable[[int], Sequence[Rich]]
WHEEL_LINES = 3
# Longer lines are tiring to read.
LONGEST_LINE = 100


def wrapped(paragraphs: Iterable[Rich], width: int, indent: int = 0) -> list[list[Span]]:
    return [line for paragraph in paragraphs for line in wrap(paragraph, width, indent)]


def from_markdown(markdown: str, width: int) -> list[list[Span]]:
    from client.term.markdown import laid_out  # slow to import, and seldom needed

    return [[(text, style) for style, text in line] for line in laid_out(markdown, width)]


def rule(canvas: Canvas, y: int, title: Rich = "", style: str = "title") -> None:
    canvas.hline(0, y, canvas.width)
    if title:
        canvas.text(1, y, " ")
        canvas.text(canvas.text(2, y, title, style, canvas.width - 4), y, " ")


class Scroll:
    """A text in a pane. One that `follows` stays at its end as it grows, until scrolled up."""

    def __init__(self, content: Content, follows: bool = False, margin: int = 1) -> None:
        self.content = content
        self._margin = margin
        self._follows = follows
        # None while it is held at the end.
        self._top: int | None = None if follows else 0
        self._last = 0
        self._page = 1

    @property
    def is_at_end(self) -> bool:
        return self._top is None

    def move(self, lines: int) -> None:
        top = min(max((self._last if self._top is None else self._top) + lines, 0), self._last)
        self._top = None if self._follows and top == self._last else top

    def turn(self, pages: int) -> None:
        self.move(pages * self._page)

    def draw(self, canvas: Canvas) -> None:
        lines = self.content(min(canvas.width - 3, LONGEST_LINE))
        self._last, self._page = max(len(lines) - canvas.height, 0), max(canvas.height - 1, 1)
        top = self._last if self._top is None else min(self._top, self._last)
        for y, line in enumerate(lines[top : top + canvas.height]):
            canvas.text(self._margin, y, line)
        for y, hidden, arrow, pages in (
            (0, top > 0, "▲", -1),
            (canvas.height - 1, top < self._last, "▼", 1),
        ):
            if hidden:
                canvas.text(canvas.width - 1, y, arrow, "key")
                canvas.spot(canvas.width - 1, y, 1, option=partial(self.turn, pages))


class Page(Layer):
    def __init__(self, window: Window, title: str, content: Content, follows: bool = False) -> None:
        self.window = window
        self.title = title
        self.scroll = Scroll(content, follows)

    def draw(self, canvas: Canvas) -> None:
        rule(canvas, 0, self.title)
        self.scroll.draw(canvas.part(0, 1, canvas.width, canvas.height))

    def keys(self) -> Sequence[Key]:
        text, scroll = self.window.texts.text, self.scroll
        close = partial(self.window.close, self)
        return [
            Key("escape", close, text("key.close")),
            Key("down", partial(scroll.move, 1), text("key.scroll"), "↑↓"),
            Key("up", partial(scroll.move, -1)),
            Key("pagedown", partial(scroll.turn, 1), text("key.page"), text("cap.pages")),
            Key("pageup", partial(scroll.turn, -1)),
            Key(" ", partial(scroll.turn, 1)),
            Key("home", partial(scroll.turn, -(10**9))),
            Key("end", partial(scroll.turn, 10**9)),
            *(Key(name, close) for name in ("enter", "backspace", "q", "?")),
        ]

    def wheel(self, x: int, y: int, step: int) -> None:
        self.scroll.move(step * WHEEL_LINES)


class Dialog(Layer):
    """A short menu in a box. Taking a row closes it first."""

    opaque = False

    def __init__(
        self, window: Window, title: str, rows: Callable[[], Sequence[Row]], text: str = ""
    ) -> None:
        self.window = window
        self.title = title
        self.text = text
        self._rows = rows
        self.listing = ListView(window.texts, self._closing_rows)

    def draw(self, canvas: Canvas) -> None:
        wanted = max(self.listing.width(), width_of(self.title) + 4, min(width_of(self.text), 56))
        width = min(max(wanted + 4, 36), canvas.width)
        lines = [*wrap(self.text, width - 4), []] if self.text else []
        count = len(self._rows()) + bool(self.listing.filter)
        height = min(len(lines) + max(count, 2) + 2, canvas.height)
        x, y = (canvas.width - width) // 2, (canvas.height - height) // 2
        canvas.spot(0, 0, canvas.width, canvas.height, option=self._close)
        canvas.spot(x, y, width, height, option=lambda: None)
        canvas.fill(x - 1, y, width + 2, height)
        inside = canvas.box(x, y, width, height, [(self.title, "title")], "", "heavy")
        lines = lines[: max(inside.height - 2, 0)]
        for row, line in enumerate(lines):
            inside.text(1, row, line)
        self.listing.draw(inside.part(0, len(lines), inside.width, inside.height))

    def keys(self) -> Sequence[Key]:
        back = "" if self.listing.filter else self.window.texts.text("key.back")
        return [*self.listing.keys(), Key("escape", self._close, back)]

    def type(self, text: str) -> None:
        self.listing.type(text)

    def _close(self) -> None:
        self.window.close(self)

    def _closing_rows(self) -> list[Row]:
        def take(act: Callable[[], object]) -> None:
            self._close()
            act()

        return [row._replace(act=row.act and partial(take, row.act)) for row in self._rows()]


def confirm(window: Window, question: str, act: Callable[[], object]) -> None:
    """The cursor starts on No, so that one Enter too many does no harm."""
    text = window.texts.text
    rows = [Row("no", text("screen.no"), lambda: None), Row("yes", text("screen.yes"), act)]
    window.open(Dialog(window, text("screen.sure"), lambda: rows, question))
