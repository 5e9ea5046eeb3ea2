"""Line mode: the table in sentences and numbered lines, for screen readers and simple consoles."""

import asyncio
import sys
import time
from collections.abc import Callable
from typing import Any

from client.boards import Showing, board_for
from client.i18n.games import title
from client.line.menu import PlainMenu
from client.model import Session
from client.presenter.log import LogLine, worded
from client.presenter.rows import Row
from client.presenter.rules_search import as_markdown, search
from client.presenter.status import countdowns, invitation, table_facts
from client.presenter.table import TablePresenter
from client.term.markdown import laid_out
from client.term.stdio import next_line, say, take_line
from net import limits
from net.text import clean
from rules.core.catalog import fold

LOG_LINES = 50
PAGE_WIDTH = 78


async def play_plain(session: Session, lang: str) -> None:
    """Until the player leaves. Without a terminal, until the game or the input ends."""
    await PlainTable(session, lang).run()


class PlainTable:
    def __init__(self, session: Session, lang: str) -> None:
        self.presenter = TablePresenter(session, lang, self)
        self._text = self.presenter.texts.text
        self._menu = PlainMenu(self.presenter, say)
        self._stirred = asyncio.Event()
        self._is_live = sys.stdin.isatty()
        if self._is_live:
            self._menu.parting = [Row("leave", self._text("table.leave"), self._leave)]
        self._has_left = False
        # What was last printed under each heading, so that only changes are printed again.
        self._said: dict[str, Any] = {}

    async def run(self) -> None:
        presenter = self.presenter
        presenter.session.watch(self.update)
        say(title(presenter.snapshot.game.info.id, presenter.lang), self._text("plain.welcome"))
        line: asyncio.Future[str] | None = None
        try:
            while not self._has_left:
                self._stirred.clear()
                self._report()
                if presenter.snapshot.phase == "over" and not self._is_live:
                    return
                if line is None:
                    line = next_line()
                    line.add_done_callback(lambda _: self.update())
                if not line.done() or self._is_early(line.result()):
                    await self._stirred.wait()
                elif typed := take_line():
                    self._obey(clean(typed).strip())
                    line = None
                else:
                    return
        finally:
            presenter.close()

    def confirm(self, question: str, act: Callable[[], object]) -> None:
        yes, no = self._text("screen.yes"), self._text("screen.no")
        self._menu.dialog = question, [Row("yes", yes, act), Row("no", no, self.update)]

    def notify(self, text: str, is_refusal: bool = False) -> None:
        say(text)

    def alert(self, text: str) -> None:
        say("\a" + text if self._is_live and sys.stdout.isatty() else text)

    def update(self) -> None:
        self._stirred.set()

    def _is_early(self, line: str) -> bool:
        """A script's choices, and its end, wait for a question. Its other commands do not."""
        presenter, snapshot = self.presenter, self.presenter.snapshot
        if self._is_live:
            return False
        name, _ = self._command_in(clean(line).strip())
        if presenter.is_thinking or name not in ("", "hint", "back", "why"):
            return presenter.is_thinking
        is_stopped = snapshot.phase == "lobby" or snapshot.held_up or snapshot.tip
        is_offered = bool(self._menu.rows() and (snapshot.tip or (line and is_stopped)))
        return not (presenter.is_awaited or self._menu.dialog or is_offered)

    def _is_news(self, heading: str, content: Any) -> bool:
        was, self._said[heading] = self._said.get(heading), content
        return bool(content) and content != was

    def _report(self) -> None:
        presenter = self.presenter
        new, snapshot = presenter.sync(), presenter.snapshot
        if missed := presenter.take_missed():
            say(self._text("table.missed"))
        # A player who comes back to a long game is not read all of it.
        lines = missed or (new if self._said else new[-LOG_LINES:])
        say(*map(self._sentence, lines))
        if self._is_news("invite", invitation(snapshot, presenter.lang)):
            say(*self._said["invite"])
        checks = snapshot.fairness
        if checks and self._is_news("fairness", (checks.key, snapshot.alarmed)):
            state = worded(checks, presenter.lang)
            say(self._text("draft.field", name=self._text("facts.fairness"), value=state))
            details = snapshot.fairness_details if snapshot.alarmed else ()
            say(*(worded(phrase, presenter.lang) for phrase in details))
        if presenter.is_awaited or snapshot.phase == "over" or not self._said.get("board"):
            known = self._said.get("board", ())
            self._said["board"] = self._board()
            say(*(line for line in self._said["board"] if line not in known))
        if self._is_news("tip", snapshot.tip):
            say(snapshot.tip)
        if self._is_news("turn", presenter.is_awaited and (snapshot.me,)):
            self.alert(presenter.status())
        self._menu.show()
        if self._is_news(
            "timers", snapshot.deadlines and (presenter.is_awaited, *snapshot.deadlines)
        ):
            say(*self._clocks())

    def _sentence(self, told: LogLine) -> str:
        if told.kind == "chat":
            return self._text("plain.says", name=told.speaker, text=told.text)
        # A heading's rule would be read aloud, dash by dash.
        return told.text.strip("─ ")

    def _board(self) -> list[str]:
        presenter, snapshot = self.presenter, self.presenter.snapshot
        showing = Showing(snapshot.view, snapshot.me, presenter.previous, awaited=snapshot.awaited)
        return board_for(presenter.words).describe(showing) if snapshot.view else []

    def _clocks(self) -> list[str]:
        return [
            text
            for text, _ in countdowns(self.presenter.snapshot, self.presenter.words, time.time())
        ]

    def _commands(self) -> dict[str, Callable[[str], object]]:
        lines = self.presenter.story.lines
        return {
            "help": self._explain,
            "why": lambda _: self._why(),
            "board": lambda _: say(*self._board()),
            "back": lambda _: self._back(),
            "hint": lambda _: self.presenter.ask_hint(),
            "say": self._say,
            "log": lambda _: say(*map(self._sentence, lines[-LOG_LINES:])),
            "rules": self._rules,
            "table": lambda _: self._table(),
            "quit": lambda _: self._leave(),
        }

    def _command_in(self, line: str) -> tuple[str, str]:
        """The command that a line gives, in English or in the player's language, and the rest."""
        if line[:1] in ("?", "!"):
            return "help" if line[0] == "?" else "hint", line[1:].strip()
        if not line.startswith("/"):
            return "", line
        word, _, rest = line[1:].partition(" ")
        for name in self._commands():
            if fold(word) in (name, fold(self._text(f"plain.word.{name}"))):
                return name, rest.strip()
        return "help", ""

    def _obey(self, line: str) -> None:
        name, rest = self._command_in(line)
        self._commands().get(name, self._menu.choose)(rest)

    def _explain(self, which: str) -> None:
        if not which:
            say(self._text("plain.help"))
        elif row := self._menu.find(which):
            say(row.label, self.presenter.note(row) or self._text("plain.no_note"))

    def _why(self) -> None:
        closed = [row for row in self._menu.rows() if not row.act]
        reasons = [f"{row.label}. {row.note}" for row in closed]
        say(*reasons or [self._text("plain.all_open")])

    def _back(self) -> None:
        if self._menu.dialog:
            self._menu.dialog = None
        elif self.presenter.can_go_back():
            self.presenter.back()
        else:
            say(self._text("plain.no_back"))

    def _say(self, text: str) -> None:
        if 0 < len(text) <= limits.CHAT:
            self.presenter.say(text)
        else:
            say(self._text("plain.chat_length", longest=limits.CHAT))

    def _rules(self, term: str) -> None:
        words = self.presenter.words
        if page := as_markdown(search(words, term)) if term else words.rules():
            lines = laid_out(page, PAGE_WIDTH)
            say(*("".join(text for _, text in line).rstrip() for line in lines))
        else:
            say(self._text("screen.no_match"))

    def _table(self) -> None:
        presenter = self.presenter
        say(*self._clocks())
        for heading, lines in table_facts(presenter.snapshot, presenter.lang).items():
            say(heading, *(f"  {line}" for line in lines))
        if rows := presenter.command_rows(presenter.session.commands()):
            stay = Row("resume", self._text("table.resume"), self.update)
            self._menu.dialog = self._text("table.menu"), [*rows, stay]

    def _leave(self) -> None:
        self._has_left = True
