"""The whole log: folded by turn, and searched by typing."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from client.presenter.log import LogLine, Section
from client.presenter.table import TablePresenter
from client.term.canvas import Canvas, Rich, fit, width_of, wrap
from client.tui.log_pane import styled
from client.tui.toolkit.overlays import LONGEST_LINE, WHEEL_LINES, rule
from client.tui.toolkit.window import Key, Layer, Window

LONGEST_SEARCH = 40
# The latest turns are open at first, and the others folded.
OPEN_AT_FIRST = 2


class PageRow(NamedTuple):
    section: Section
    text: Rich


class LogPage(Layer):
    def __init__(self, window: Window, presenter: TablePresenter) -> None:
        self._window = window
        self._presenter = presenter
        self._text = window.texts.text
        self._search = ""
        self._is_chat_only = False
        self._folded = set(presenter.log.sections[:-OPEN_AT_FIRST])
        # None while it follows the end.
        self._cursor: int | None = None
        self._top = 0
        self._width, self._height = window.size
        self._cache: tuple[Any, list[PageRow]] = (None, [])

    def draw(self, canvas: Canvas) -> None:
        title = self._text("table.chat" if self._is_chat_only else "table.log")
        search = f"  {self._text('log.search')} {self._search}▏" if self._search else ""
        rule(canvas, 0, [title, (search, "key")])
        page = canvas.part(0, 1, canvas.width, canvas.height)
        self._width, self._height = page.width, page.height
        rows, place = self._rows(), self._place()
        if not rows:
            page.text(3, 0, self._text("screen.no_match" if self._search else "log.empty"), "dim")
        self._top = max(min(self._top, place, len(rows) - page.height), place - page.height + 1, 0)
        for y, row in enumerate(rows[self._top : self._top + page.height]):
            page.text(1, y, row.text)
            page.spot(0, y, page.width, option=partial(self._click, self._top + y))
        if rows:
            page.restyle(1, place - self._top, width_of(rows[place].text), 1, "selected")
        page.text(page.width - 1, 0, "▲" * (self._top > 0), "key")
        page.text(
            page.width - 1, page.height - 1, "▼" * (self._top + page.height < len(rows)), "key"
        )

    def keys(self) -> Sequence[Key]:
        text, section, page = self._text, self._section(), self._height - 1
        is_shut = self._is_filtered or section in self._folded
        escape = Key("escape", partial(self._window.close, self), text("key.close"))
        if self._search:
            escape = Key("escape", partial(self._set_search, ""), text("key.unfilter"))
        return [
            escape,
            Key("enter", self._toggle, text("key.unfold" if is_shut else "key.fold")),
            Key("letters", self._window.refresh, text("key.search")),
            Key("tab", self._switch, text("key.all" if self._is_chat_only else "key.chat_only")),
            Key("down", partial(self._move, 1), text("key.scroll"), "↑↓", is_minor=True),
            Key("up", partial(self._move, -1)),
            Key("pagedown", partial(self._move, page)),
            Key("pageup", partial(self._move, -page)),
            Key("home", partial(self._move, -(10**9))),
            Key("end", partial(self._move, 10**9)),
            Key("right" if is_shut else "left", self._toggle),
            Key("backspace", partial(self._set_search, self._search[:-1])),
        ]

    def type(self, text: str) -> None:
        self._set_search((self._search + text).lstrip()[:LONGEST_SEARCH])

    def wheel(self, x: int, y: int, step: int) -> None:
        self._move(step * WHEEL_LINES)

    @property
    def _is_filtered(self) -> bool:
        return bool(self._search) or self._is_chat_only

    def _rows(self) -> list[PageRow]:
        log = self._presenter.log
        made_for = (
            log,
            len(log.lines),
            self._width,
            self._search,
            self._is_chat_only,
            {*self._folded},
        )
        if self._cache[0] != made_for:
            rows = [
                PageRow(each, text) for each in log.sections for text in self._section_rows(each)
            ]
            self._cache = made_for, rows
        return self._cache[1]

    def _section_rows(self, section: Section) -> list[Rich]:
        presenter, width = self._presenter, min(self._width - 3, LONGEST_LINE)
        lines = [line for line in section.lines if self._is_wanted(line)]
        if not lines:
            return []
        title = presenter.log.title(section, presenter.words)
        if section in self._folded and not self._is_filtered:
            count = sum(line.kind == "chat" for line in lines)
            messages = f"  {self._text('log.messages', count=count)}" if count else ""
            return [[("► ", "key"), fit(title, width - 2 - width_of(messages)), (messages, "dim")]]
        rows: list[Rich] = [[("▼ ", "key"), (fit(title, width - 2), "title")]]
        # The title stands for the line that announces the turn.
        is_announced = lines[0].text == title or lines[0].text.startswith("─")
        for line in lines[is_announced:]:
            text = styled(line, presenter.snapshot.names, with_time=True)
            rows += [["  ", *row] for row in wrap(text, width - 2, indent=2)]
        return rows

    def _is_wanted(self, line: LogLine) -> bool:
        if self._is_chat_only and line.kind != "chat":
            return False
        return not self._search or line.mentions(self._search)

    def _place(self) -> int:
        last = max(len(self._rows()) - 1, 0)
        return last if self._cursor is None else min(self._cursor, last)

    def _section(self) -> Section | None:
        return rows[self._place()].section if (rows := self._rows()) else None

    def _move(self, rows: int) -> None:
        place = max(self._place() + rows, 0)
        self._cursor = place if place < len(self._rows()) - 1 else None

    def _click(self, place: int) -> None:
        is_heading = (
            place == 0 or self._rows()[place - 1].section is not self._rows()[place].section
        )
        self._cursor = place
        if is_heading:
            self._toggle()

    def _toggle(self) -> None:
        """From a search, it opens the whole turn around the line that was found."""
        if (section := self._section()) is None:
            return
        is_opening = self._is_filtered or section in self._folded
        self._folded.discard(section) if is_opening else self._folded.add(section)
        self._search, self._is_chat_only = "", False
        sections = [row.section for row in self._rows()]
        self._cursor = sections.index(section)
        if is_opening:
            self._top = max(self._top, self._cursor + sections.count(section) - self._height)

    def _set_search(self, search: str) -> None:
        self._search, self._cursor = search, None

    def _switch(self) -> None:
        self._is_chat_only, self._cursor = not self._is_chat_only, None
