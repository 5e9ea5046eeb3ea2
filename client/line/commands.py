"""Line mode's commands: the lines that begin with a slash or a sign."""

import time
from collections.abc import Callable
from typing import Final

from client.line import log
from client.line.chat import LineChat
from client.line.menu import LineDialog, MoveMenu
from client.line.numbered_menu import NumberedMenu
from client.presenter import pointing
from client.presenter.chat import WHISPER_WORDS
from client.presenter.rows import Row
from client.presenter.rules_search import as_markdown, search
from client.presenter.status import countdowns, table_facts
from client.presenter.table import TablePresenter
from client.term.markdown import laid_out
from client.term.stdio import say
from rules.core.catalog import fold

PAGE_WIDTH = 78
# The name of a command that does not exist.
UNKNOWN: Final = "unknown"
_SIGNS: Final = {"?": "help", "!": "hint", "<": "undo", "=": "accept"}


class Commands:
    def __init__(
        self, presenter: TablePresenter, menu: MoveMenu, chat: LineChat, leave: Callable[[], None]
    ) -> None:
        self._presenter = presenter
        self._menu = menu
        self._text = presenter.texts.text
        self._leave = leave
        self._quitting: LineDialog | None = None
        self._by_name: dict[str, Callable[[str], object]] = {
            "help": self._explain,
            "why": lambda _: self._why(),
            "board": lambda _: say(*self.board()),
            "discard": lambda _: self._piles(),
            "back": lambda _: self._back(),
            "undo": lambda _: self._take_back(),
            "hold": lambda _: self._hold(),
            "hint": lambda _: presenter.hints.ask(),
            "say": chat.say,
            "whisper": chat.whisper,
            "chat": lambda _: self._chat_so_far(),
            "point": self._point,
            "suggest": self._suggest,
            "accept": lambda _: presenter.play_suggestion(),
            "log": lambda wanted: say(*log.look_up(presenter, wanted)),
            "rules": self._rules,
            "table": lambda _: self._table(),
            "quit": lambda _: self._quit(),
        }

    def read(self, line: str, with_signs: bool = True) -> tuple[str, str]:
        """The command that a line gives, in English or in the player's language, and the rest."""
        if with_signs and (line[:1] in ("?", "!") or line in _SIGNS):
            return _SIGNS[line[0]], line[1:].strip()
        if not line.startswith("/"):
            return "", line
        word, _, rest = line[1:].partition(" ")
        if fold(word) in WHISPER_WORDS:
            return "whisper", rest.strip()
        for name in self._by_name:
            if fold(word) in (name, fold(self._text(f"plain.word.{name}"))):
                return name, rest.strip()
        return UNKNOWN, line

    def run(self, name: str, rest: str) -> None:
        if name == UNKNOWN:
            say(self._text("plain.no_command", word=rest.split()[0]))
            say(self._text("plain.unsent", line=rest) if " " in rest else "")
        else:
            self._by_name[name](rest)

    def board(self) -> list[str]:
        presenter = self._presenter
        return presenter.board.describe(presenter.board_state()) if presenter.snapshot.view else []

    def clocks(self) -> list[str]:
        presenter = self._presenter
        return [text for text, _ in countdowns(presenter.snapshot, presenter.words, time.time())]

    def _offer(self, title: str, rows: list[Row]) -> LineDialog:
        stay = Row("resume", self._text("table.resume"), self._menu.forget)
        self._menu.dialog = LineDialog(title, [*rows, stay])
        return self._menu.dialog

    def _choose(self, title: str, rows: list[Row], typed: str) -> None:
        """The row that is named, or else a menu of them."""
        if not typed and len(rows) > 1:
            self._offer(title, rows)
            return
        numbers = NumberedMenu(self._presenter.texts, say)
        row = numbers.find_by_name(rows, typed) if typed else rows[0]
        if row and row.act:
            row.act()

    def _explain(self, which: str) -> None:
        if not which:
            say(self._text("plain.help"))
        elif row := self._menu.find(which):
            say(row.label, self._presenter.note(row) or self._text("plain.no_note"))

    def _why(self) -> None:
        reasons = [f"{row.label}. {row.note}" for row in self._menu.rows() if not row.act]
        say(*reasons or [self._text("plain.all_open")])

    def _piles(self) -> None:
        presenter = self._presenter
        piles = presenter.board.piles(presenter.board_state()) if presenter.snapshot.view else []
        for pile in piles:
            say(f"{pile.title} ({pile.group})", ", ".join(pile.body.splitlines()))
        if not piles:
            say(self._text("plain.no_piles"))

    def _back(self) -> None:
        if self._menu.dialog:
            self._menu.dialog = None
        elif self._presenter.can_go_back():
            self._presenter.back()
        else:
            say(self._text("plain.no_back"))

    def _take_back(self) -> None:
        self._menu.dialog = None  # it may be about a move from where the game no longer stands
        self._presenter.take_back()

    def _hold(self) -> None:
        if self._presenter.moves.window:
            self._presenter.moves.hold()
        else:
            say(self._text("plain.no_window"))

    def _chat_so_far(self) -> None:
        lines = [line for line in self._presenter.log.lines if line.kind == "chat"]
        say(*log.under_headings(self._presenter, lines) or [self._text("log.empty")])

    def _point(self, typed: str) -> None:
        presenter = self._presenter
        if rows := pointing.point_rows(presenter) if pointing.can_point(presenter) else []:
            self._choose(self._text("point.title"), rows, typed)
        else:
            say(self._text("point.nobody"))

    def _suggest(self, typed: str) -> None:
        if rows := self._presenter.teammate_rows():
            self._choose(self._text("suggest.whom"), rows, typed)
        else:
            say(self._text("suggest.nobody"))

    def _rules(self, term: str) -> None:
        words = self._presenter.words
        if page := as_markdown(search(words, term)) if term else words.rules():
            lines = laid_out(page, PAGE_WIDTH)
            say(*("".join(text for _, text in line).rstrip() for line in lines))
        else:
            say(self._text("screen.no_match"))

    def _table(self) -> None:
        presenter = self._presenter
        say(*self.clocks())
        for heading, lines in table_facts(presenter.snapshot, presenter.lang).items():
            say(heading, *(f"  {line}" for line in lines))
        if rows := presenter.commands.rows(presenter.commands.for_menu()):
            self._offer(self._text("table.menu"), rows)

    def _quit(self) -> None:
        """At a terminal, the ways to leave well come first. A second /quit just leaves."""
        ways = self._presenter.commands.quit_rows(self._leave)
        is_repeated = self._quitting is not None and self._menu.dialog is self._quitting
        if ways and self._menu.parting and not is_repeated:
            self._quitting = self._offer(self._text("table.leave"), ways)
        else:
            self._leave()
