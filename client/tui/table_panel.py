"""What lies under the board: the question, banners, the menu, its note, the log and the chat."""

from collections.abc import Sequence

from client.presenter.hint import HINT
from client.presenter.log import worded
from client.presenter.rows import Row
from client.presenter.table import TablePresenter
from client.term.canvas import Canvas, Rich, Span, joined, width_of, wrap
from client.tui.chat_box import ChatBox
from client.tui.log_pane import LogLines, LogPane
from client.tui.move_pane import MovePane
from client.tui.toolkit.overlays import Scroll, rule

MOST_HEADING_ROWS = 3
LEAST_CHAT_ROWS = 4


class Panel:
    def __init__(self, presenter: TablePresenter, move: MovePane, chat: ChatBox) -> None:
        self.presenter = presenter
        self.move = move
        self.chat = chat
        self.log = LogPane(presenter)
        talk = LogLines(presenter, lambda line: line.is_talk, with_times=True)
        self.talk = Scroll(talk, follows=True, margin=0)
        # The menu's width. Some is kept while there is no menu, so that the log seldom moves.
        self.split = 0

    def least_height(self, width: int) -> int:
        """A long question or a banner takes what the menu can spare, and then rows of the board."""
        menu = LEAST_CHAT_ROWS if self.chat.is_open else max(min(self.move.height(), 3), 1)
        return len(self._heading(width)) + len(self._banners(width)) + menu

    def draw(self, canvas: Canvas, note: list[Span], with_log: bool, is_reading: bool) -> None:
        """While the player reads the board, the note takes the menu's place."""
        first, *more = self._heading(canvas.width)
        style = self._heading_style()
        rule(canvas, 0, first, style)
        above: list[Rich] = [[" ", *((text, style) for text, _ in line)] for line in more]
        above += self._banners(canvas.width)
        for y, line in enumerate(above, 1):
            canvas.text(1, y, line)
        body = canvas.part(0, 1 + len(above), canvas.width, canvas.height)
        if self.chat.is_open:
            self._draw_chat(body, note, with_log)
            return
        rows = 0 if is_reading else self.move.height()
        if (hint := self._long_hint(canvas.width)) and [text for text, _ in note] == [hint.note]:
            note = []
        position = self.move.listing.position() if rows > body.height else ""
        if position and width_of(first) + len(position) + 7 <= canvas.width:
            canvas.text(width_of(first) + 4, 0, f" {position} ", "dim")
        self._draw_menu(body, rows, note, with_log)

    def _draw_menu(self, body: Canvas, rows: int, note: list[Span], with_log: bool) -> None:
        self._set_split(body.width, rows, bool(note))
        menu = body.part(0, 0, self.split, body.height)
        side = body.part(self.split + bool(self.split), 0, body.width, body.height)
        lines = wrap(note, self.split - 2) if note else []
        spare = body.height - rows - len(lines)
        if note and not rows and (spare < 0 or not with_log):
            _write(body, wrap(note, body.width - 2))
            return
        if rows:
            self.move.draw(menu)
        body.vline(self.split, 0, body.height if self.split else 0)
        if with_log and spare >= 0:
            _write(menu.part(0, rows + bool(rows and spare), menu.width, menu.height), lines)
        elif note:
            side = self._draw_note(side, wrap(note, side.width - 2), with_log)
        if with_log:
            self.log.draw(side)

    def _draw_chat(self, body: Canvas, note: list[Span], with_log: bool) -> None:
        """The chat takes the menu's place, so the game's events stay in sight beside it."""
        notice = self.chat.notice()
        lines = wrap(note or [(notice, "warn")], body.width - 2) if note or notice else []
        height = max(body.height - 1 - len(lines), 0)
        self.split = body.width // 2 if with_log else body.width
        self.talk.draw(body.part(0, 0, self.split, height))
        if with_log:
            body.vline(self.split, 0, height)
            self.log.draw(body.part(self.split + 1, 0, body.width, height), with_talk=False)
        for y, line in enumerate(lines, height):
            body.text(1, y, line)
        self.chat.draw(body.part(0, body.height - 1, body.width, 1))

    def _set_split(self, width: int, rows: int, has_note: bool) -> None:
        least, most = width * 2 // 5, self._widest_menu(width)
        wanted = self.move.listing.width() if rows else least
        is_needed = rows or has_note or self.presenter.snapshot.me is not None
        self.split = min(max(wanted, least), most) if is_needed else 0

    def _widest_menu(self, width: int) -> int:
        return width * (7 if self.presenter.snapshot.phase == "lobby" else 6) // 10

    def _long_hint(self, width: int) -> Row | None:
        """The hint, if it is selected and the menu would cut it short. It then gets a banner."""
        row = self.move.listing.selected
        if row is None or row.key != HINT or self.chat.is_open:
            return None
        return row if width_of(row.label) > self._widest_menu(width) - 4 else None

    def _draw_note(self, side: Canvas, lines: Sequence[Rich], with_log: bool) -> Canvas:
        """At the foot of the log, of which it leaves half, unless nothing has happened yet."""
        is_shared = with_log and self.presenter.log.lines
        height = min(len(lines), max(side.height // 2, 1) if is_shared else side.height)
        top = side.height - height if is_shared else 0
        _write(side.part(0, top, side.width, height), lines, "◂" if is_shared else " ")
        return side.part(0, 0, side.width, top)

    def _heading(self, width: int) -> list[list[Span]]:
        """The question, after as many of the choices that led to it as there is room for."""
        builder, title = self.presenter.builder, self.presenter.title()
        trail = builder.trail() if builder else []
        while trail and width_of(" › ".join([*trail, title])) > width - 4:
            del trail[0]
        steps: list[Rich] = [[(each, "dim")] for each in trail]
        return wrap(joined([*steps, title], [(" › ", "dim")]), width - 4)[:MOST_HEADING_ROWS]

    def _heading_style(self) -> str:
        moves = self.presenter.moves
        if self.presenter.snapshot.held_up:
            return "warn reverse"
        return "dim" if moves.window and moves.current is moves.window else "title"

    def _banners(self, width: int) -> list[list[Span]]:
        presenter, moves, text = self.presenter, self.presenter.moves, self.presenter.texts.text
        banners: list[Rich] = []
        if tip := presenter.snapshot.tip or presenter.briefing():
            banners.append([(tip, "yellow")])
        if terms := presenter.terms():
            banners.append([(terms, "warn")])
        banners += [[(vote, "warn")] for vote in presenter.open_votes()]
        # With no move to make, the menu itself shows them.
        if (pressing := presenter.commands.pressing()) and (presenter.builder or self.chat.is_open):
            labels = "; ".join(worded(each.label, presenter.lang) for each in pressing)
            banners += [] if tip else [[(text("table.pressing", labels=labels), "warn")]]
        if suggestion := presenter.suggestion_text():
            banners.append([(suggestion, "good"), "  ", ("=", "key"), " ", text("key.play_it")])
        if hint := self._long_hint(width):
            banners.append([(f"{hint.label}.", hint.style), " ", (hint.note, "italic")])
        is_menu_elsewhere = moves.current is not moves.window or self.chat.is_open
        if is_menu_elsewhere and (reactions := presenter.reactions()):
            banners.append([(text("play.could", moves=reactions), "key")])
        return [line for banner in banners for line in wrap(banner, width - 2)]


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
