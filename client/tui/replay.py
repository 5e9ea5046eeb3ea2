"""A replay, full screen: the board at one moment, a time line, and the log up to there."""

import asyncio
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Final

from client.boards import board_for
from client.i18n import games
from client.presenter.rows import Row
from client.records.replay import Replay
from client.records.transcript import viewer_name
from client.term.canvas import Canvas, Rich, Span, Spot, wrap
from client.tui import reference_pages
from client.tui.board_pane import BoardPane
from client.tui.fairness_page import fairness_lines
from client.tui.table_frame import table_layout
from client.tui.toolkit.line_edit import LineEdit
from client.tui.toolkit.overlays import Dialog, Page, from_markdown
from client.tui.toolkit.window import Key, Layer, Window
from rules.core.state import Viewer

# Seconds that autoplay rests on a step, from the slowest.
PACES: Final = (4.0, 2.0, 1.0, 0.5, 0.2, 0.05)
USUAL_PACE: Final = 2
LEAP: Final = 10
LONGEST_SEARCH: Final = 60
_VERDICT_STYLES: Final = {"fair": "good", "invalid": "bad reverse"}


async def watch(replay: Replay, viewer: Viewer) -> None:
    await ReplayScreen(Window(replay.lang), replay, viewer).run()


class ReplayScreen(Layer):
    def __init__(self, window: Window, replay: Replay, viewer: Viewer) -> None:
        self._window, self._replay, self._viewer = window, replay, viewer
        self._text = window.texts.text
        self._title = games.title(replay.words.game_id, replay.lang)
        self._board, self._pane = board_for(replay.words), BoardPane()
        self._at, self._last = 0, len(replay.moments) - 1
        self._pace = USUAL_PACE
        self._next_step: asyncio.TimerHandle | None = None
        # What is being typed after "Go to", and what was last looked for.
        self._wanted: LineEdit | None = None
        self._searched = self._remark = ""

    async def run(self) -> None:
        window = self._window
        window.header = self._draw_header
        window.on_touch = partial(setattr, self, "_remark", "")
        window.terminal.set_title(self._title)
        try:
            await window.run(self)
        finally:
            self._pause()

    def draw(self, canvas: Canvas) -> None:
        replay = self._replay
        width, board_height, log_height = table_layout(canvas.width, canvas.height)
        with replay.doubting(replay.moments[self._at]):
            showing = replay.showing(self._at, self._viewer)
            self._pane.prepare(self._board, showing, width, board_height)
        height = min(self._pane.height, canvas.height - log_height)
        self._pane.draw(canvas.part(0, 0, width, height), (), self._read_about)
        self._draw_time_line(canvas.part(0, height, width, 1))
        under = canvas.part(0, height + 1, width, canvas.height)
        last = under.height - 1
        if self._wanted:
            x = under.text(1, last, self._text("replay.go_to"), "key") + 1
            self._wanted.draw(under.part(x, last, under.width, 1))
        elif self._remark:
            under.text(1, last, self._remark, "warn", under.width - 1)
        if width < canvas.width:
            canvas.vline(width, 0, canvas.height)
            self._draw_log(canvas.part(width + 1, 0, canvas.width, canvas.height))
        else:
            self._draw_log(under.part(0, 0, width, last + (not self._wanted and not self._remark)))

    def keys(self) -> Sequence[Key]:
        text = self._text
        if self._wanted:
            return [
                Key("enter", self._go_to_wanted, text("replay.key.go")),
                Key("escape", partial(setattr, self, "_wanted", None), text("key.back")),
                *self._wanted.keys(),
            ]
        play = text("replay.key.pause" if self._next_step else "replay.key.play")
        speed = text("replay.key.speed") if self._next_step else ""
        again = text("replay.key.again") if self._searched else ""
        return [
            Key("right", partial(self._step, 1), text("replay.key.step"), "←→"),
            Key(" ", self._pause if self._next_step else self._play, play, text("replay.space")),
            Key("+", partial(self._speed_up, 1), speed, "+-"),
            Key("escape", self._window.leave, text("replay.key.leave")),
            Key("n", self._search, again),
            Key("v", self._choose_viewer, text("replay.key.view")),
            Key("f", self._open_fairness, text("replay.key.fairness")),
            Key("g", self._ask_where, text("replay.key.go")),
            Key("l", self._open_log, text("key.log"), is_minor=True),
            Key("?", self._open_help, text("key.help")),
            Key("f1", self._open_help),
            Key("left", partial(self._step, -1)),
            Key("enter", partial(self._step, 1)),
            Key("pagedown", partial(self._step, LEAP)),
            Key("pageup", partial(self._step, -LEAP)),
            Key("home", partial(self._go, 0)),
            Key("end", partial(self._go, self._last)),
            Key("up", partial(self._pane.scroll, -1)),
            Key("down", partial(self._pane.scroll, 1)),
            Key("-", partial(self._speed_up, -1)),
            Key("tab", partial(self._turn_viewer, 1)),
            Key("s-tab", partial(self._turn_viewer, -1)),
            Key("/", self._ask_where),
            Key(
                "r",
                partial(self._aside, reference_pages.open_index, self._window, self._replay.words),
            ),
            Key("q", self._window.leave),
        ]

    def type(self, text: str) -> None:
        if not self._wanted and text.isdecimal():
            self._ask_where()
        if self._wanted:
            self._wanted.type(text)

    def wheel(self, x: int, y: int, step: int) -> None:
        self._step(step)

    def _draw_header(self, line: Canvas) -> None:
        report = self._replay.report
        is_cut_short = report.verdict == "unfinished" and not (
            report.ledger and report.ledger.is_closed
        )
        verdict = self._text("replay.so_far" if is_cut_short else f"fair.short.{report.verdict}")
        x = line.right(0, f" {verdict} ", _VERDICT_STYLES.get(report.verdict, "warn"))
        line.spot(x, 0, line.width, option=self._open_fairness)
        seen_by = viewer_name(self._replay, self._viewer)
        line.text(1, 0, [(self._title, "title"), "  ", seen_by], width=x - 1)

    def _draw_time_line(self, line: Canvas) -> None:
        steps = self._last + 1
        label = self._text("replay.step", step=f"{self._at + 1:>{len(str(steps))}}", of=steps)
        start = line.text(1, 0, ["▶ " if self._next_step else "  ", (label, "title")]) + 1
        span = max(line.width - start - 2, 1)
        here = span * self._at // max(self._last, 1)
        line.text(start, 0, [("━" * here + "●", "key"), ("─" * (span - here), "dim")])
        for x in range(span + 1):
            line.spot(start + x, 0, 1, option=partial(self._go, -(-x * self._last // span)))

    def _draw_log(self, canvas: Canvas) -> None:
        """It words no more of the past than there is room for."""
        rows = self._log_rows(self._at, canvas.width - 2)
        if len(rows) > canvas.height:
            more = self._text("replay.more", lines=len(rows) - canvas.height + 1)
            rows[: len(rows) - canvas.height + 1] = [[" ", (more, "dim")]]
        earlier = self._at
        while earlier > 0 and len(rows) < canvas.height:
            earlier -= 1
            rows[:0] = self._log_rows(earlier, canvas.width - 2)
        for y, row in enumerate(rows[-canvas.height :]):
            canvas.text(0, y, row)

    def _log_rows(self, at: int, width: int) -> list[Rich]:
        bar: Span = ("▏", "key") if at == self._at else (" ", "")
        style = "" if at == self._at else "dim"
        lines = self._replay.lines(self._viewer)[at]
        return [[bar, *row] for line in lines for row in wrap([(line, style)], width, indent=2)]

    def _go(self, at: int) -> None:
        self._pause()
        self._at = min(max(at, 0), self._last)

    def _step(self, steps: int) -> None:
        for _ in range(abs(steps)):
            self._go(self._replay.step(self._at, self._viewer, 1 if steps > 0 else -1))

    def _play(self) -> None:
        self._go(0) if self._at == self._last else self._step(1)
        if self._at < self._last:
            later = asyncio.get_running_loop().call_later
            self._next_step = later(PACES[self._pace], self._window.terminal.guarded, self._play)
        self._window.refresh()

    def _pause(self) -> None:
        if self._next_step:
            self._next_step.cancel()
            self._next_step = None

    def _speed_up(self, notches: int) -> None:
        self._pace = min(max(self._pace + notches, 0), len(PACES) - 1)
        self._remark = self._text("replay.pace", seconds=PACES[self._pace])

    def _ask_where(self) -> None:
        self._pause()
        self._wanted = LineEdit(LONGEST_SEARCH)

    def _go_to_wanted(self) -> None:
        typed, self._wanted = self._wanted.text.strip() if self._wanted else "", None
        if typed.isdecimal():
            self._go(int(typed) - 1)
        elif typed:
            self._searched = typed
            self._search()

    def _search(self) -> None:
        if not self._searched:
            self._ask_where()
        elif (found := self._replay.find(self._searched, self._at, self._viewer)) is None:
            self._remark = self._text("screen.no_match")
        else:
            self._go(found)

    def _turn_viewer(self, way: int) -> None:
        viewers = self._replay.viewers
        self._viewer = viewers[(viewers.index(self._viewer) + way) % len(viewers)]
        self._remark = "" if viewers[1:] else self._text("replay.one_view")

    def _choose_viewer(self) -> None:
        replay = self._replay
        rows = [
            Row(str(each), viewer_name(replay, each), partial(setattr, self, "_viewer", each))
            for each in replay.viewers
        ]
        why = "" if rows[1:] else self._text("replay.one_view")
        dialog = Dialog(self._window, self._text("replay.viewers"), lambda: rows, why)
        dialog.listing.cursor = str(self._viewer)
        self._aside(self._window.open, dialog)

    def _aside(self, open_layer: Callable[..., None], *args: object) -> None:
        self._pause()
        open_layer(*args)

    def _open_page(self, title: str, content: Callable[[int], Sequence[Rich]]) -> None:
        self._aside(self._window.open, Page(self._window, title, cache(content)))

    def _open_fairness(self) -> None:
        self._open_page(self._text("facts.fairness"), partial(fairness_lines, self._replay))

    def _open_help(self) -> None:
        self._open_page(self._text("help.title"), partial(from_markdown, self._text("replay.help")))

    def _open_log(self) -> None:
        @cache
        def rows(width: int) -> list[Rich]:
            return [row for at in range(self._at + 1) for row in self._log_rows(at, width - 1)]

        self._aside(self._window.open, Page(self._window, self._text("replay.log"), rows, True))

    def _read_about(self, clicked: Spot) -> None:
        articles = {article.id: article for article in self._replay.words.glossary()}
        found = (articles.get(spot.article) for spot in self._pane.around(clicked))
        if article := next(filter(None, found), None):
            self._aside(reference_pages.open_article, self._window, article)
