"""Line mode: the table in sentences and numbered lines, for screen readers and simple consoles."""

import asyncio
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Thread
from typing import Any

from client.ascii import ascii_text, is_narrow
from client.blurbs import title
from client.boards import Showing, board_for
from client.desk import HINT, LONGEST_CHAT, Desk
from client.draft import DONE
from client.lookup import search
from client.rows import Row, matching
from client.sitting import Sitting
from client.status import countdowns, invitation, status, table_facts
from client.story import Told, worded
from net.text import clean
from rules.core.catalog import fold
from rules.core.questions import Number, Pick

LOG_LINES = 30


async def play_plain(sitting: Sitting, lang: str) -> None:
    """Until the player leaves. Input that is not a terminal is read only when a move is due."""
    await PlainTable(sitting, lang).run()


class PlainTable:
    def __init__(self, sitting: Sitting, lang: str) -> None:
        self.desk = Desk(sitting, lang, self)
        self._text = self.desk.texts.text
        self._stirred = asyncio.Event()
        self._is_live = sys.stdin.isatty()
        self._has_left = self._is_thinking = False
        # A menu that stands in front of the move: a confirmation, or the table's commands.
        self._dialog: tuple[str, list[Row]] | None = None
        # What was last printed under each heading, so that only changes are printed again.
        self._said: dict[str, Any] = {}
        # The keys of the menu's rows. A row keeps its number while the menu stands.
        self._numbered: list[Any] = []

    async def run(self) -> None:
        self.desk.sitting.watch(self.update)
        self._print(title(self.desk.picture.game.info.id, self.desk.lang))
        self._print(self._text("plain.welcome"))
        reading: asyncio.Future[str] | None = None
        has_input = True
        try:
            while not self._has_left:
                self._stirred.clear()
                self._report()
                is_over = self.desk.picture.phase == "over"
                if is_over and not (self._is_live and has_input):
                    return
                if not has_input and self.desk.is_awaited:
                    return
                if reading is None and has_input and self._wants_line():
                    reading = _read_line()
                    reading.add_done_callback(lambda _: self.update())
                await self._stirred.wait()
                if reading and reading.done():
                    line, reading = reading.result(), None
                    self._tell(self.desk.sync())
                    if line:
                        self._obey(clean(line).strip())
                    elif self._is_live:
                        return
                    else:
                        has_input = False
        finally:
            self.desk.close()

    def confirm(self, question: str, act: Callable[[], object]) -> None:
        yes, no = self._text("screen.yes"), self._text("screen.no")
        self._dialog = question, [Row("yes", yes, act), Row("no", no, lambda: None)]

    def notify(self, text: str, is_refusal: bool = False) -> None:
        self._is_thinking = text == self._text("desk.thinking")
        if text:
            self._print(text)

    def update(self) -> None:
        self._stirred.set()

    def _wants_line(self) -> bool:
        return self._is_live or (bool(self._menu()[1] or self.desk.draft) and not self._is_thinking)

    def _print(self, *lines: str) -> None:
        text = "\n".join(lines)
        if lines:
            print(ascii_text(text) if is_narrow(sys.stdout.encoding) else text, flush=True)

    def _is_news(self, heading: str, content: Any) -> bool:
        was, self._said[heading] = self._said.get(heading), content
        return bool(content) and content != was

    def _tell(self, lines: list[Told]) -> None:
        missed_from = self.desk.picture.missed_from
        if missed_from is not None and self._is_news("missed", (id(self.desk.story), missed_from)):
            lines = [told for told in lines if told.place >= missed_from]
            self._print(*[self._text("table.missed")] * bool(lines))
        self._print(*map(self._sentence, lines))

    def _sentence(self, told: Told) -> str:
        if told.kind == "chat":
            return self._text("plain.says", name=told.speaker, text=told.text)
        return told.text

    def _report(self) -> None:
        desk = self.desk
        self._tell(desk.sync())
        picture = desk.picture
        if self._is_news("invite", invitation(picture, desk.lang)):
            self._print(*self._said["invite"])
        if self._is_news("fairness", picture.fairness) and picture.fairness:
            self._print(worded(picture.fairness, desk.lang))
            details = picture.fairness_details if picture.alarmed else ()
            self._print(*(worded(phrase, desk.lang) for phrase in details))
        if desk.is_awaited or picture.phase == "over" or not self._said.get("board"):
            known, board = self._said.get("board", ()), self._board()
            self._said["board"] = board
            self._print(*(line for line in board if line not in known))
        if self._is_news("tip", picture.tip):
            self._print(picture.tip)
        if self._is_news("awaited", desk.is_awaited) and self._is_live and sys.stdout.isatty():
            print("\a", end="", flush=True)
        if self._is_news("seat", desk.is_awaited and (picture.me,)):
            self._print(status(picture, desk.lang))
        self._offer()
        if self._is_news("timers", sorted(picture.deadlines)):
            self._print(*(text for text, _ in countdowns(picture, desk.words, time.time())))

    def _board(self) -> list[str]:
        desk, picture = self.desk, self.desk.picture
        showing = Showing(picture.view, picture.me, desk.previous, awaited=picture.awaited)
        return board_for(desk.words).describe(showing) if picture.view else []

    def _menu(self) -> tuple[str, list[Row]]:
        if self._dialog:
            return self._dialog
        desk = self.desk
        rows, trail = desk.rows(), desk.draft.trail() if desk.draft else []
        if desk.picture.phase == "over" and self._is_live:
            rows.append(Row("leave", self._text("table.leave"), self._leave))
        return ", ".join(
            [*trail, desk.title()]
        ), rows if self._is_live or not self._is_over() else []

    def _is_over(self) -> bool:
        return self.desk.picture.phase == "over"

    def _offer(self) -> None:
        (heading, rows), draft = self._menu(), self.desk.draft
        if self._is_news("step", (self._dialog, draft and draft.step)):
            self._numbered = []
            self._said.pop("menu", None)
        open_rows = [row for row in rows if row.act or row.key == DONE]
        self._numbered += [row.key for row in open_rows if row.key not in self._numbered]
        lines = [heading]
        if draft and not self._dialog and isinstance(number := draft.step.question, Number):
            lines.append(self._text("move.number", low=number.low, high=number.high))
            lines += [row.label for row in rows if row.key == HINT]
        else:
            numbered = sorted((self._numbered.index(row.key) + 1, row) for row in open_rows)
            lines += [
                f"{number:>3}. {row.mark} {row.label}".replace(".  ", ". ", 1)
                for number, row in numbered
            ]
        if draft and not self._dialog:
            if draft.is_typed and not self._asks_number():
                lines.append(self._text("plain.type"))
            if closed := [row.label for row in rows if row not in open_rows]:
                lines.append(self._text("plain.closed", labels=closed))
        if self._is_news("menu", lines):
            self._print(*lines)

    def _asks_number(self) -> bool:
        """The number typed is then the answer itself, and not a line's."""
        draft = self.desk.draft
        return not self._dialog and draft is not None and isinstance(draft.step.question, Number)

    def _obey(self, line: str) -> None:
        desk, draft = self.desk, self.desk.draft
        if line.startswith(("/", "?", "!")):
            word, _, rest = line[1:].partition(" ") if line[0] == "/" else (line[0], "", line[1:])
            self._command(fold(word), rest.strip())
        elif (
            draft
            and not self._dialog
            and (draft.is_typed or (self._asks_number() and line[-1:].isdecimal()))
        ):
            desk.write(line)
        elif not line:
            self._said.pop("menu", None)
        elif draft and isinstance(draft.step.question, Pick) and not self._dialog:
            self._pick(line)
        elif row := self._find(line):
            self._take(row)

    def _pick(self, line: str) -> None:
        """Several numbers on one line tick several options."""
        parts, draft = line.replace(",", " ").split(), self.desk.draft
        step = draft and draft.step
        for part in parts if all(map(str.isdecimal, parts)) else [line]:
            is_same_menu = draft and self.desk.draft is draft and draft.step is step
            if not is_same_menu or self._dialog or not (row := self._find(part)):
                return
            self._take(row)

    def _find(self, typed: str) -> Row | None:
        rows = self._menu()[1]
        if typed.isdecimal() and rows and not self._asks_number():
            place = int(typed[:9]) - 1
            if not 0 <= place < len(self._numbered):
                self._print(self._text("plain.no_number", most=len(self._numbered)))
                return None
            found = [row for row in rows if row.key == self._numbered[place]]
            self._print(*[self._text("desk.gone")] * (not found))
            return found[0] if found else None
        found = matching(rows, typed) if any(map(str.isalnum, typed)) else []
        if len(found) == 1 or (found and fold(found[0].label) == fold(typed)):
            return found[0]
        key = "plain.ambiguous" if found else "plain.unknown" if rows else "plain.nothing"
        self._print(self._text(key, labels=[row.label for row in found]))
        return None

    def _take(self, row: Row) -> None:
        if row.act is None:
            self._print(row.note)
            return
        self._dialog = None
        row.act()

    def _command(self, word: str, rest: str) -> None:
        desk = self.desk
        commands: dict[str, Callable[[], object]] = {
            "help": lambda: self._explain(rest),
            "board": lambda: self._print(*self._board()),
            "back": self._back,
            "hint": self._hint,
            "say": lambda: self._say(rest),
            "log": lambda: self._print(*map(self._sentence, desk.story.lines[-LOG_LINES:])),
            "rules": lambda: self._rules(rest),
            "table": self._table,
            "quit": self._leave,
        }
        spoken = {fold(self._text(f"plain.word.{name}")): name for name in commands}
        name = {"?": "help", "!": "hint", **spoken}.get(word, word)
        commands.get(name, lambda: self._print(self._text("plain.help")))()

    def _explain(self, which: str) -> None:
        if not which:
            self._print(self._text("plain.help"))
        elif row := self._find(which):
            self._print(row.label, self.desk.note(row) or self._text("plain.no_note"))

    def _back(self) -> None:
        if self._dialog:
            self._dialog = None
        elif self.desk.can_go_back():
            self.desk.back()
        else:
            self._print(self._text("plain.no_back"))

    def _hint(self) -> None:
        if self.desk.can_hint:
            self.desk.ask_hint()
        else:
            self._print(self._text("desk.no_hint"))

    def _say(self, text: str) -> None:
        if 0 < len(text) <= LONGEST_CHAT:
            self.desk.say(text)
        else:
            self._print(self._text("plain.chat_length", longest=LONGEST_CHAT))

    def _rules(self, term: str) -> None:
        if not term:
            self._print(self.desk.words.rules())
            return
        found = [f"{each.title}\n{each.body}" for each in search(self.desk.words, term)]
        self._print(*found or [self._text("screen.no_match")])

    def _table(self) -> None:
        desk = self.desk
        self._print(*(text for text, _ in countdowns(desk.picture, desk.words, time.time())))
        for heading, lines in table_facts(desk.picture, desk.lang).items():
            self._print(heading, *(f"  {line}" for line in lines))
        if rows := desk.command_rows(desk.sitting.commands()):
            stay = Row("stay", self._text("table.resume"), lambda: None)
            self._dialog = self._text("table.menu"), [*rows, stay]

    def _leave(self) -> None:
        self._has_left = True


def _read_line() -> "asyncio.Future[str]":
    """The next line, or "" at the end. Its thread is a daemon, so that Ctrl-C need not wait."""
    loop, stdin = asyncio.get_running_loop(), sys.stdin
    line: asyncio.Future[str] = loop.create_future()

    def read() -> None:
        try:
            text = stdin.readline()
        except UnicodeDecodeError:
            text = "\ufffd"
        except OSError:
            text = ""
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(line.set_result, text)

    Thread(target=read, daemon=True).start()
    return line
