"""What lies under the board: the question, a lesson's tip, the menu, its note, and the log."""

from collections.abc import Sequence

from client.presenter.table import TablePresenter
from client.term.canvas import Canvas, Rich, Span, joined, width_of, wrap
from client.tui.log_pane import LogLines
from client.tui.move_pane import MovePane
from client.tui.toolkit.line_edit import LineEdit
from client.tui.toolkit.overlays import Scroll, rule
from net import limits

# How far back the wheel goes here. The log's own page has all of it.
LATEST_LINES = 60
MOST_HEADING_ROWS = 3


class Panel:
    def __init__(self, presenter: TablePresenter, move: MovePane) -> None:
        self.presenter = presenter
        self.move = move
        self.log = Scroll(LogLines(presenter, latest=LATEST_LINES), follows=True, margin=0)
        self.chat = LineEdit(limits.CHAT)
        self.is_chatting = False
        # The menu's width. It stays while there is no menu, so that the log holds still.
        self.split = 0
        self._news_from = 0

    def least_height(self, width: int) -> int:
        """A long question or a tip takes what the menu can spare, and then rows of the board."""
        return (
            len(self._heading(width)) + len(self._tip(width)) + max(min(self.move.height(), 3), 1)
        )

    def draw(self, canvas: Canvas, note: list[Span], with_log: bool, is_reading: bool) -> None:
        """While the player reads the board, the note takes the menu's place."""
        first, *more = self._heading(canvas.width)
        rule(canvas, 0, first, "warn" if self.presenter.snapshot.held_up else "title")
        above: list[Rich] = [[" ", *((text, "title") for text, _ in line)] for line in more]
        above += self._tip(canvas.width)
        for y, line in enumerate(above, 1):
            canvas.text(1, y, line)
        body = canvas.part(0, 1 + len(above), canvas.width, canvas.height)
        rows = 0 if is_reading else self.move.height()
        position = self.move.listing.position() if rows > body.height else ""
        if position and width_of(first) + len(position) + 7 <= canvas.width:
            canvas.text(width_of(first) + 4, 0, f" {position} ", "dim")
        self._share(body.width, rows, bool(note))
        menu = body.part(0, 0, self.split, body.height)
        side = body.part(self.split + bool(self.split), 0, body.width, body.height)
        lines = wrap(note, self.split - 2) if note else []
        spare = body.height - rows - len(lines)
        if note and not rows and (spare < 0 or not with_log) and not self.is_chatting:
            _write(body, wrap(note, body.width - 2))
            return
        if rows:
            self.move.draw(menu)
        body.vline(self.split, 0, body.height if self.split else 0)
        if with_log and spare >= 0:
            _write(menu.part(0, rows + bool(rows and spare), menu.width, menu.height), lines)
        elif note and not (with_log and self.is_chatting):
            side = self._draw_note(side, wrap(note, side.width - 2), with_log)
        if with_log:
            self.draw_log(side)

    def draw_log(self, canvas: Canvas) -> None:
        if self._news_from != self.presenter.news_from:  # a move ends any look back
            self._news_from = self.presenter.news_from
            self.log.turn(10**9)
        last = canvas.height - 1
        if self.is_chatting:
            x = canvas.text(1, last, self.presenter.texts.text("table.say"), "key") + 1
            self.chat.draw(canvas.part(x, last, canvas.width, 1))
        self.log.draw(canvas.part(0, 0, canvas.width, canvas.height - self.is_chatting))

    def _share(self, width: int, rows: int, has_note: bool) -> None:
        least, most = width * 2 // 5, width * 3 // 5
        wanted = self.move.listing.width() if rows else self.split
        is_needed = rows or has_note or self.presenter.snapshot.me is not None
        self.split = min(max(wanted, least), most) if is_needed else 0

    def _draw_note(self, side: Canvas, lines: Sequence[Rich], with_log: bool) -> Canvas:
        """At the foot of the log, of which it leaves half, unless nothing has happened yet."""
        is_shared = with_log and self.presenter.story.lines
        height = min(len(lines), max(side.height // 2, 1) if is_shared else side.height)
        top = side.height - height if is_shared else 0
        _write(side.part(0, top, side.width, height), lines, "◂" if is_shared else " ")
        return side.part(0, 0, side.width, top)

    def _heading(self, width: int) -> list[list[Span]]:
        """The question, after as many of the choices that led to it as there is room for."""
        draft, title = self.presenter.draft, self.presenter.title()
        trail = draft.trail() if draft else []
        while trail and width_of(" › ".join([*trail, title])) > width - 4:
            del trail[0]
        steps: list[Rich] = [[(each, "dim")] for each in trail]
        return wrap(joined([*steps, title], [(" › ", "dim")]), width - 4)[:MOST_HEADING_ROWS]

    def _tip(self, width: int) -> list[list[Span]]:
        tip = self.presenter.snapshot.tip
        return wrap([(tip, "yellow")], width - 2) if tip else []


def _write(canvas: Canvas, lines: Sequence[Rich], mark: str = " ") -> None:
    """Text that does not fit ends in a pointer to the help, which has all of it."""
    canvas.text(0, 0, mark if lines else "", "dim")
    for y, line in enumerate(lines):
        canvas.text(1, y, line)
    if len(lines) > canvas.height:
        last = canvas.height - 1
        x = min(width_of(lines[last]) + 1, canvas.width - 3)
        canvas.fill(x, last, canvas.width, 1)
        canvas.text(x, last, ["… ", ("?", "key")])
