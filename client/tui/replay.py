"""A replay, full screen: the board at one moment, a time line, and the log up to there."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from functools import cache, partial
from time import perf_counter
from typing import Any, Final

from client.boards import board_for
from client.i18n import games
from client.presenter.rows import Row
from client.records import decisions
from client.records.decisions import Decision
from client.records.replay import Replay
from client.records.transcript import viewer_name
from client.term.canvas import Canvas, Rich, Span, Spot, wrap
from client.tui import reference_pages
from client.tui.board_pane import BoardPane
from client.tui.fairness_page import fairness_lines
from client.tui.replay_review import Review
from client.tui.table_frame import table_layout
from client.tui.toolkit.line_edit import LineEdit
from client.tui.toolkit.overlays import Dialog, Page, from_markdown
from client.tui.toolkit.window import Key, Layer, Window
from rules.core.state import REFEREE, Viewer

# Seconds that autoplay rests on a step, from the slowest.
PACES: Final = (4.0, 2.0, 1.0, 0.5, 0.2, 0.05)
USUAL_PACE: Final = 2
LEAP: Final = 10
LONGEST_SEARCH: Final = 60
# The record is read for this long between two looks at the keyboard, and so many times a redraw.
_SLICE_SECONDS, _SLICES_A_DRAW = 0.01, 15
_VERDICT_STYLES: Final = {"fair": "good", "invalid": "bad reverse"}


async def watch(replay: Replay, viewer: Viewer) -> None:
    await ReplayScreen(Window(replay.lang), replay, viewer).run()


class ReplayScreen(Layer):
    def __init__(self, window: Window, replay: Replay, viewer: Viewer) -> None:
        self._window, self._replay, self._viewer = window, replay, viewer
        self._text = window.texts.text
        self._title = games.title(replay.words.game_id, replay.lang)
        self._board_for, self._pane = cache(board_for), BoardPane()
        self._at = 0
        self._pace = USUAL_PACE
        self._next_step: asyncio.TimerHandle | None = None
        # What is being typed after "Go to", and what was last looked for.
        self._wanted: LineEdit | None = None
        self._searched = self._remark = ""
        # What the last key asked for, if it must wait for the rest of the record or for a review.
        self._deferred: Callable[[], None] | None = None
        self._review: Review | None = None
        self._decision: Decision | None = None
        self._shown = asyncio.Event()
        self._jobs: dict[str, asyncio.Task[None]] = {}

    @property
    def _last(self) -> int:
        return len(self._replay.moments) - 1

    async def run(self) -> None:
        window = self._window
        window.header = self._draw_header
        window.on_touch = self._forget_last_key
        window.terminal.set_title(self._title)
        self._start("load", self._load())
        try:
            await window.run(self)
        finally:
            self._pause()
            for job in self._jobs.values():
                job.cancel()

    def draw(self, canvas: Canvas) -> None:
        replay = self._replay
        self._shown.set()
        width, board_height, log_height = table_layout(canvas.width, canvas.height)
        with replay.doubting(replay.moments[self._at]):
            showing = replay.showing(self._at, self._viewer)
            board = self._board_for(replay.words_at(self._at))
            self._pane.prepare(board, showing, width, board_height)
        height = min(self._pane.height, canvas.height - log_height)
        self._pane.draw(canvas.part(0, 0, width, height), (), self._read_about)
        self._draw_time_line(canvas.part(0, height, width, 1))
        under = canvas.part(0, height + 1, width, canvas.height)
        last, remark = under.height - 1, self._progress() if self._deferred else self._remark
        if self._wanted:
            x = under.text(1, last, self._text("replay.go_to"), "key") + 1
            self._wanted.draw(under.part(x, last, under.width, 1))
        elif remark:
            under.text(1, last, remark, "warn", under.width - 1)
        if width < canvas.width:
            canvas.vline(width, 0, canvas.height)
            self._draw_log(canvas.part(width + 1, 0, canvas.width, canvas.height))
        else:
            self._draw_log(under.part(0, 0, width, last + (not self._wanted and not remark)))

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
            Key("d", self._next_decision, text("replay.key.decisions")),
            Key("v", self._choose_viewer, text("replay.key.view")),
            Key("f", partial(self._once_loaded, self._open_fairness), text("replay.key.fairness")),
            Key("g", self._ask_where, text("replay.key.go")),
            Key("l", self._open_log, text("key.log"), is_minor=True),
            Key("?", self._open_help, text("key.help")),
            Key("f1", self._open_help),
            Key("left", partial(self._step, -1)),
            Key("enter", partial(self._step, 1)),
            Key("pagedown", partial(self._step, LEAP)),
            Key("pageup", partial(self._step, -LEAP)),
            Key("home", partial(self._go, 0)),
            Key("end", partial(self._once_loaded, lambda: self._go(self._last))),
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
        style = _VERDICT_STYLES.get(report.verdict, "warn")
        if not self._replay.is_loaded:
            verdict, style = self._text("replay.checking", done=self._replay.progress), "dim"
        x = line.right(0, f" {verdict} ", style)
        line.spot(x, 0, line.width, option=partial(self._once_loaded, self._open_fairness))
        seen_by = viewer_name(self._replay, self._viewer)
        line.text(1, 0, [(self._title, "title"), "  ", seen_by], width=x - 1)

    def _draw_time_line(self, line: Canvas) -> None:
        steps = self._last + 1
        total = steps if self._replay.is_loaded else f"{steps}+"
        label = self._text("replay.step", step=f"{self._at + 1:>{len(str(steps))}}", of=total)
        start = line.text(1, 0, ["▶ " if self._next_step else "  ", (label, "title")]) + 1
        span = max(line.width - start - 2, 1)
        here = span * self._at // max(self._last, 1)
        line.text(start, 0, [("━" * here + "●", "key"), ("─" * (span - here), "dim")])
        for x in range(span + 1):
            line.spot(start + x, 0, 1, option=partial(self._go, -(-x * self._last // span)))

    def _draw_log(self, canvas: Canvas) -> None:
        """It words no more of the past than there is room for."""
        rows = self._decision_rows(canvas.width - 2)[: canvas.height]
        if len(rows) < canvas.height:
            rows[:0] = self._log_rows(self._at, canvas.width - 2)
        if len(rows) > canvas.height:
            more = self._text("replay.more", lines=len(rows) - canvas.height + 1)
            rows[: len(rows) - canvas.height + 1] = [[" ", (more, "dim")]]
        earlier = self._at
        while earlier > 0 and len(rows) < canvas.height:
            earlier -= 1
            rows[:0] = self._log_rows(earlier, canvas.width - 2)
        for y, row in enumerate(rows[-canvas.height :]):
            canvas.text(0, y, row)

    def _decision_rows(self, width: int) -> list[Rich]:
        decision, found = self._decision, self._review and self._review.found
        if not (decision and found and decision in found and decision.at == self._at):
            return []
        label = self._text("decision.label", number=found.index(decision) + 1, of=len(found))
        first, *rest = decisions.describe(self._replay, decision)
        lines: list[Rich] = [[(label, "title"), " ", first], *rest]
        return [[("▌", "warn"), *row] for line in lines for row in wrap(line, width)]

    def _log_rows(self, at: int, width: int) -> list[Rich]:
        bar: Span = ("▏", "key") if at == self._at else (" ", "")
        style = "" if at == self._at else "dim"
        lines = self._replay.lines(at, self._viewer)
        return [[bar, *row] for line in lines for row in wrap([(line, style)], width, indent=2)]

    def _start(self, name: str, work: Coroutine[Any, Any, None]) -> None:
        """Run `work` behind the screen, in place of any other of that name."""

        def finish(job: asyncio.Task[None]) -> None:
            if not job.cancelled():
                self._window.terminal.guarded(job.result)
                self._window.terminal.guarded(self._do_deferred)

        if name in self._jobs:
            self._jobs[name].cancel()
        self._jobs[name] = asyncio.create_task(work)
        self._jobs[name].add_done_callback(finish)

    async def _load(self) -> None:
        replay = self._replay
        await self._shown.wait()
        while not replay.is_loaded:
            for _ in range(_SLICES_A_DRAW):
                await asyncio.sleep(0)
                until = perf_counter() + _SLICE_SECONDS
                while not replay.is_loaded and perf_counter() < until:
                    replay.load_entry()
            self._window.refresh()

    def _once_loaded(self, act: Callable[[], None]) -> None:
        if self._replay.is_loaded:
            act()
        else:
            self._deferred = partial(self._once_loaded, act)

    def _do_deferred(self) -> None:
        deferred, self._deferred = self._deferred, None
        if deferred:
            deferred()
        self._window.refresh()

    def _forget_last_key(self) -> None:
        self._remark, self._deferred = "", None

    def _progress(self) -> str:
        if self._replay.is_loaded and self._review:
            return f"{self._text('decision.weighing')} {self._review.progress:.0%}"
        return f"{self._text('replay.reading')} {self._replay.progress:.0%}"

    def _next_decision(self) -> None:
        self._pause()
        self._once_loaded(self._go_to_decision)

    def _go_to_decision(self) -> None:
        replay, review = self._replay, self._review
        if REFEREE not in replay.viewers:
            self._remark = self._text("decision.unfinished")
            return
        # Going to a decision takes its seat's view, which must not narrow the review to that seat.
        is_touring = self._decision is not None and self._decision.seat == self._viewer
        seats = decisions.seats_to_review(replay, self._viewer)
        if review is None or (review.seats != seats and not is_touring):
            review, self._decision = Review(replay, seats), None
            self._review = review
            self._start("review", review.run(self._window.refresh))
        if review.found is None:
            self._deferred = self._go_to_decision
        elif not review.found:
            names = [replay.names[seat] for seat in review.seats]
            self._remark = self._text("decision.none", names=names)
        else:
            self._decision = decision = review.after(self._decision)
            self._viewer = decision.seat
            self._go(decision.at)

    def _go(self, at: int) -> None:
        self._pause()
        self._at = min(max(at, 0), self._last)

    def _step(self, steps: int) -> None:
        for _ in range(abs(steps)):
            self._go(self._replay.step(self._at, self._viewer, 1 if steps > 0 else -1))

    def _play(self) -> None:
        is_loaded = self._replay.is_loaded
        self._go(0) if self._at == self._last and is_loaded else self._step(1)
        if self._at < self._last or not is_loaded:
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
        if typed.isdecimal() and int(typed) <= self._last:
            self._go(int(typed) - 1)
        elif typed.isdecimal():
            self._once_loaded(partial(self._go, int(typed) - 1))
        elif typed:
            self._searched = typed
            self._search()

    def _search(self) -> None:
        if not self._searched:
            self._ask_where()
        elif not self._replay.is_loaded:
            self._once_loaded(self._search)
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
