"""Line mode: the table in sentences and numbered lines, for screen readers and simple consoles."""

import asyncio
import sys
import time
from collections.abc import Callable
from typing import Any

from client.i18n.games import title
from client.line import log
from client.line.chat import LineChat
from client.line.commands import Commands
from client.line.menu import LineDialog, MoveMenu
from client.model import Session
from client.presenter import pointing
from client.presenter.commands import NEXT_STEPS
from client.presenter.key_guard import INTERRUPTED
from client.presenter.log import LogLine, worded
from client.presenter.rows import Row
from client.presenter.status import bot_levels, invitation, is_window_running, seating, terms
from client.presenter.table import TablePresenter
from client.term.stdio import clear_screen, next_line, say, take_line
from net.text import clean

# For this long after a line of chat, or after a question has gone unanswered, a line that would
# make a move is asked about first. A terminal does not tell when its typing began.
DOUBT_SECONDS = 15.0
# Chat older than this is printed with its time.
STALE_SECONDS = 60.0
# A catch-up's progress is printed every so many percent.
PROGRESS_STEP = 20


async def play_plain(session: Session, lang: str) -> None:
    """Until the player leaves. Without a terminal, until the game or the input ends."""
    await LineTable(session, lang).run()


class LineTable:
    # What was printed stays to be read.
    climax_seconds = 0.0

    def __init__(self, session: Session, lang: str) -> None:
        self.presenter = presenter = TablePresenter(session, lang, self)
        self._text = presenter.texts.text
        self._is_interactive = sys.stdin.isatty()
        self._menu = MoveMenu(presenter, say)
        self._chat = LineChat(presenter, self._menu, self._is_interactive)
        self._commands = Commands(presenter, self._menu, self._chat, self._leave)
        self._changed = asyncio.Event()
        if self._is_interactive:
            self._menu.parting = [Row("leave", self._text("table.leave"), self._leave)]
        self._has_left = False
        self._doubt_until = 0.0
        # Lines of the log that wait for the end of a catch-up.
        self._unread: list[LogLine] = []
        # What was last printed under each heading, so that only changes are printed again.
        self._said: dict[str, Any] = {}

    async def run(self) -> None:
        presenter = self.presenter
        presenter.session.watch(self.update)
        say(title(presenter.snapshot.game.info.id, presenter.lang), self._text("plain.welcome"))
        line: asyncio.Future[str] | None = None
        try:
            while not (self._has_left or presenter.has_handed_over):
                self._changed.clear()
                self._report()
                if presenter.snapshot.phase == "over" and not self._is_interactive:
                    return
                if line is None:
                    line = next_line()
                    line.add_done_callback(lambda _: self.update())
                if not line.done() or self._is_early(line.result()):
                    await self._changed.wait()
                elif typed := take_line():
                    self._obey(clean(typed).strip())
                    line = None
                else:
                    return
        finally:
            presenter.close()

    def confirm(self, question: str, act: Callable[[], object]) -> None:
        yes, no = self._text("screen.yes"), self._text("screen.no")
        self._menu.dialog = LineDialog(question, [Row("yes", yes, act), Row("no", no, self.update)])
        self.presenter.guard.close()

    def notify(self, text: str, is_refusal: bool = False) -> None:
        say(text)

    def alert(self, text: str) -> None:
        say("\a" + text if self._is_interactive and sys.stdout.isatty() else text)

    def update(self) -> None:
        self._changed.set()

    def _is_early(self, line: str) -> bool:
        """A script's choices, and its end, wait for a question. Its other commands do not."""
        presenter, snapshot = self.presenter, self.presenter.snapshot
        if self._is_interactive or (self._chat.is_open and line):
            return False
        name, _ = self._commands.read(clean(line).strip())
        if presenter.hints.is_thinking or name not in ("", "hint", "back", "why"):
            return presenter.hints.is_thinking
        is_stopped = snapshot.phase == "lobby" or snapshot.held_up or snapshot.tip
        is_offered = bool(self._menu.rows() and (snapshot.tip or (line and is_stopped)))
        if presenter.moves.is_aside:
            return not (presenter.builder or self._menu.dialog)
        return not (presenter.is_awaited or self._menu.dialog or is_offered)

    def _obey(self, line: str) -> None:
        presenter, is_chat = self.presenter, self._chat.is_open and not self._menu.dialog
        name, rest = self._commands.read(line, with_signs=not is_chat)
        if presenter.snapshot.curtain and name != "quit":
            self._lift_curtain()
        elif name and (name != "accept" or self._admit(line)):
            self._commands.run(name, rest)
        elif is_chat:
            self._chat.take_line(line)
        elif not name:
            self._choose(line)
        if name in ("say", "whisper") and rest:
            self._doubt_until = time.monotonic() + DOUBT_SECONDS

    def _choose(self, line: str) -> None:
        presenter, moves = self.presenter, self.presenter.moves
        is_reaction = moves.window and (not line or moves.current is moves.window)
        if is_reaction and presenter.reactions() and not self._menu.dialog:
            moves.hold()  # its menu has not been shown, so the line can't be a choice from it
        elif not line:
            self._menu.choose(line)
        elif self._admit(line):
            is_recent = time.monotonic() < self._doubt_until
            moves.is_doubtful = self._is_interactive and is_recent and not self._menu.dialog
            self._menu.choose(line)
            moves.is_doubtful, self._doubt_until = False, 0.0

    def _admit(self, line: str) -> bool:
        """A script is meant to type ahead. A person is not."""
        if not self._is_interactive or not self._menu.rows() or self.presenter.guard.admit():
            return True
        say(self._text("plain.too_soon", line=line))
        return False

    def _lift_curtain(self) -> None:
        command = self.presenter.command("lift_curtain")
        if command and self.presenter.guard.admit():
            self.presenter.run(command)

    def _is_news(self, heading: str, content: Any) -> bool:
        was, self._said[heading] = self._said.get(heading), content
        return bool(content) and content != was

    def _report(self) -> None:
        presenter, moves = self.presenter, self.presenter.moves
        unanswered = moves.current if moves.current is not moves.window else None
        new, snapshot = presenter.sync(), presenter.snapshot
        if unanswered and moves.current is not unanswered:
            self._doubt_until = time.monotonic() + DOUBT_SECONDS
        if self._is_news("curtain", snapshot.curtain):
            self._draw_curtain()
        self._unread += new
        if presenter.is_catching_up:
            self._report_progress()
        elif not snapshot.curtain:
            self._report_log()
            self._report_table()
            self._report_move()
        if not self._is_interactive:
            for command in filter(None, map(presenter.command, NEXT_STEPS)):
                presenter.run(command)

    def _draw_curtain(self) -> None:
        """The next person is told the whole board, since the screen has been wiped."""
        name = self.presenter.snapshot.curtain
        self._menu.dialog, self._chat.is_open, self._doubt_until = None, False, 0.0
        self._menu.forget()
        self._unread.clear()
        self._said.update(board=(), turn=None, briefing=None)
        self.presenter.guard.close(INTERRUPTED)
        clear_screen()
        say(self._text("status.curtain", name=name), self._text("table.curtain", name=name))

    def _report_progress(self) -> None:
        held_up = self.presenter.snapshot.held_up
        assert held_up
        if self._is_news("progress", (held_up.fields["percent"] // PROGRESS_STEP,)):
            say(self.presenter.title())

    def _report_log(self) -> None:
        presenter = self.presenter
        new, self._unread, self._said["progress"] = self._unread, [], None
        if missed := presenter.take_missed():
            say(self._text("table.missed"))
        # A player who comes back to a long game is not read all of it.
        is_first = self._is_news("log", True)
        for line in missed or (new[-log.LATEST_LINES :] if is_first else new):
            say(log.sentence(line, presenter.texts, time.time() - line.time > STALE_SECONDS))
        marks, seen = pointing.marks(presenter), self._said.get("marks", ())
        self._said["marks"] = marks
        for mark in marks:
            if mark not in seen and mark.name != presenter.own_name:
                say(self._text("point.seen", name=mark.name, label=mark.label) + ".")

    def _report_table(self) -> None:
        presenter, snapshot = self.presenter, self.presenter.snapshot
        if self._is_news("invite", invitation(snapshot, presenter.lang)):
            say(*self._said["invite"])
        if self._is_news("terms", terms(snapshot, presenter.lang)):
            say(*self._said["terms"])
        seats = seating(snapshot, presenter.lang)[: len(snapshot.players)]
        if self._is_news("seats", snapshot.phase == "lobby" and len(seats) > 1 and seats):
            say(self._text("plain.seats", players=seats))
        if self._is_news("bots", bot_levels(snapshot, presenter.lang)):
            say(self._text("plain.bots", levels=self._said["bots"]))
        checks = snapshot.fairness
        if checks and self._is_news("fairness", (checks.key, snapshot.alarmed)):
            state = worded(checks, presenter.lang)
            say(self._text("draft.field", name=self._text("facts.fairness"), value=state))
            details = snapshot.fairness_details if snapshot.alarmed else ()
            say(*(worded(phrase, presenter.lang) for phrase in details))
        if self._is_news("held_up", bool(snapshot.held_up)):
            self.alert(presenter.status())
        if self._is_news("votes", presenter.open_votes()):
            say(*self._said["votes"])
        calls, seen = presenter.commands.calls(), self._said.get("calls", ())
        self._said["calls"] = calls
        if calls.difference(seen):
            self.alert(self._text("status.pressing"))

    def _report_move(self) -> None:
        presenter, snapshot = self.presenter, self.presenter.snapshot
        known = self._said.get("board", ())
        if presenter.is_awaited or snapshot.phase == "over" or not known:
            self._said["board"] = self._commands.board()
            say(*(line for line in self._said["board"] if line not in known))
        if self._is_news("briefing", presenter.briefing()):
            say(self._said["briefing"])
            self._menu.forget()
        if self._is_news("tip", snapshot.tip):
            say(snapshot.tip)
        is_my_turn = presenter.is_awaited or (presenter.is_answering and self._said.get("turn"))
        if self._is_news("turn", bool(is_my_turn) and (snapshot.me,)):
            self.alert(presenter.status())
            say(self._text("plain.still_chatting") if self._chat.is_open else "")
        self._menu.show()
        window = presenter.moves.window
        if self._is_news("window", window and presenter.reactions() and window):
            could = self._text("play.could", moves=presenter.reactions())
            hold = self._text("plain.hold_chatting" if self._chat.is_open else "plain.hold")
            say(" ".join(filter(None, (could, presenter.default_reaction(), hold))))
        if self._is_news("suggestion", presenter.suggestion_text()):
            say(self._said["suggestion"], self._text("plain.accept"))
        is_timed = snapshot.deadlines and (presenter.is_awaited or not is_window_running(snapshot))
        if self._is_news("timers", is_timed and (presenter.is_awaited, *snapshot.deadlines)):
            say(*self._commands.clocks())

    def _leave(self) -> None:
        self._has_left = True
