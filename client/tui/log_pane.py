"""The log and the chat on screen."""

import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import NamedTuple

from client.presenter.log import LogLine, LogText, time_said
from client.presenter.table import TablePresenter
from client.term.canvas import Canvas, Rich, Span, seat_style, wrap
from client.tui.toolkit.overlays import Scroll

# How far back the wheel goes beside the board. The log's own page has all of it.
LATEST_LINES = 60
# For this long, events don't push a line of chat out of sight.
CHAT_SECONDS = 30.0


def speaker_style(name: str, names: Sequence[str]) -> str:
    return f"{seat_style(names.index(name))} bold" if name in names else "bold"


def styled(line: LogLine, names: Sequence[str], with_time: bool = False) -> list[Span]:
    if line.kind == "event":
        return [(line.text, "")]
    if line.kind == "notice":
        return [(f"· {line.text}", "italic")]
    if line.kind == "refusal":
        return [(f"! {line.text}", "bad")]
    who = f"<{line.speaker} → {line.to}> " if line.to else f"<{line.speaker}> "
    when = [(f"{time_said(line)} ", "dim")] if with_time and line.time else []
    style = "italic" if line.to or line.kind == "plan" else ""
    return [*when, (who, speaker_style(line.speaker, names)), (line.text, style)]


class WrappedLine(NamedTuple):
    line: LogLine
    rows: list[list[Span]]
    # When it first showed, by `time.monotonic()`.
    since: float


class LogLines:
    """The content of a `Scroll`. A bar marks what has happened since the player's last move."""

    def __init__(
        self,
        presenter: TablePresenter,
        keep: Callable[[LogLine], bool] = lambda _: True,
        latest: int = 0,
        with_times: bool = False,
    ) -> None:
        """With `latest`, a change of width wraps only that many lines again."""
        self.wrapped: list[WrappedLine] = []
        self._presenter = presenter
        self._keep = keep
        self._latest = latest
        self._with_times = with_times
        self._wrapped_for: tuple[LogText, int] | None = None
        self._rows: list[list[Span]] = []
        # The rows that have the bar, each with its place in the log.
        self._news: deque[tuple[int, list[Span]]] = deque()
        self._read = 0

    def __call__(self, width: int) -> Sequence[Rich]:
        log, names = self._presenter.log, self._presenter.snapshot.names
        since: dict[LogLine, float] = {}
        now = time.monotonic()
        if self._wrapped_for != (log, width):
            now -= CHAT_SECONDS  # what a log already holds is not news
            since = {each.line: each.since for each in self.wrapped}
            self._wrapped_for, self.wrapped, self._rows = (log, width), [], []
            self._news.clear()
            self._read = max(len(log.lines) - self._latest, 0) if self._latest else 0
        for line in filter(self._keep, log.lines[self._read :]):
            text = styled(line, names, self._with_times)
            rows = [[("▏", "key"), *row] for row in wrap(text, width, indent=2)]
            self.wrapped.append(WrappedLine(line, rows, since.get(line, now)))
            self._rows += rows
            self._news += [(line.place, row) for row in rows]
        self._read = len(log.lines)
        while self._news and self._news[0][0] < self._presenter.news_from:
            self._news.popleft()[1][0] = (" ", "")
        return self._rows


class LogPane:
    """The end of the log, beside the board. Chat and events each keep their share of it."""

    def __init__(self, presenter: TablePresenter) -> None:
        self._presenter = presenter
        self._lines = LogLines(presenter, latest=LATEST_LINES)
        self.scroll = Scroll(self._rows, follows=True, margin=0)
        self._news_from = self._height = self._talk_room = 0

    def draw(self, canvas: Canvas, with_talk: bool = True) -> None:
        if self._news_from != self._presenter.news_from:  # a move ends any look back
            self._news_from = self._presenter.news_from
            self.scroll.turn(10**9)
        self._height = canvas.height
        self._talk_room = max(canvas.height * 2 // 5, canvas.height > 1) if with_talk else 0
        if canvas.height:
            self.scroll.draw(canvas)

    def _rows(self, width: int) -> Sequence[Rich]:
        rows = self._lines(width)
        if not self.scroll.is_at_end or (self._talk_room and len(rows) <= self._height):
            return rows
        last = self._last_rows()
        return [*rows[: -self._height], *last] if len(last) == self._height else last

    def _last_rows(self) -> list[Rich]:
        lines, height = self._lines.wrapped[-LATEST_LINES * 4 :], self._height
        others = [each for each in lines if not each.line.is_talk]
        events = [each.line.place for each in others for _ in each.rows]
        room = self._talk_room and max(self._talk_room, height - len(events))
        oldest_shown = events[-height] if len(events) >= height else -1
        talk: list[tuple[int, list[Span]]] = []
        for line, rows, since in reversed(lines):
            is_fresh = line.kind == "chat" and time.monotonic() - since < CHAT_SECONDS
            if not line.is_talk or not (is_fresh or line.place > oldest_shown):
                continue
            if len(talk) + len(rows) > room:
                # Of a long message, the beginning says who speaks.
                talk = talk or [(line.place, row) for row in _cut(rows, room)]
                break
            talk[:0] = [(line.place, row) for row in rows]
        shown = _latest(others, height - len(talk)) + talk
        return [row for _, row in sorted(shown, key=lambda each: each[0])]


def _latest(lines: Sequence[WrappedLine], room: int) -> list[tuple[int, list[Span]]]:
    """Their last rows, each with its place. Of a line that doesn't fit, the beginning is kept."""
    shown: list[tuple[int, list[Span]]] = []
    for line, rows, _ in reversed(lines):
        left = room - len(shown)
        shown[:0] = [(line.place, row) for row in (rows if len(rows) <= left else _cut(rows, left))]
        if len(rows) >= left:
            break
    return shown


def _cut(rows: list[list[Span]], count: int) -> list[list[Span]]:
    return [*rows[: count - 1], [*rows[count - 1], ("…", "dim")]] if count else []
