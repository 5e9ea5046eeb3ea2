"""The home screen in numbered lines."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any

from client.home.hall import Blank, Hall, Menu, Reading
from client.lines import next_line, say, take_line
from client.rows import Row, matching
from net.background import running
from net.text import clean
from rules.core.catalog import fold

PAGE_WIDTH = 78


async def browse(hall: Hall) -> None:
    """Until the player quits or the input ends, or they set off on an errand."""
    if not hall.errands_run:
        say(hall.text("plain.welcome"))
    while hall.places and not hall.errand:
        say(hall.notice)
        hall.tell("")
        place = hall.places[-1]
        if isinstance(place, Menu):
            await _PlainMenu(hall, place).run()
        elif isinstance(place, Blank):
            await _fill(hall, place)
        else:
            _read(hall, place)


class _PlainMenu:
    """A row keeps its number while the menu stands, though nearby tables come and go."""

    def __init__(self, hall: Hall, menu: Menu) -> None:
        self._hall = hall
        self._menu = menu
        self._numbered: list[Any] = []

    async def run(self) -> None:
        """Until a row is taken."""
        hall, menu = self._hall, self._menu
        self._show()
        hall.on_change = self._show_new_rows
        async with running(*([menu.meanwhile()] if menu.meanwhile else [])):
            while (act := self._act_for(await _typed(hall))) is None:
                pass
        hall.attempt(act)

    def _show(self) -> None:
        hall, menu = self._hall, self._menu
        self._numbered = []
        say("\n".join(["", *filter(None, (menu.title, menu.intro))]))
        self._show_new_rows()
        say(*(f"     {row.label}. {row.note}" for row in menu.rows() if not row.act))
        if len(hall.places) > 1:
            say(f"  0. {hall.text('plain.back')}")

    def _show_new_rows(self) -> None:
        for row in self._menu.rows():
            if row.act and row.key not in self._numbered:
                self._numbered.append(row.key)
                label = self._hall.text("plain.chosen", label=row.label)
                say(f"{len(self._numbered):>3}. {label if row.mark == '●' else row.label}")

    def _act_for(self, line: str | None) -> Callable[[], object] | None:
        """None if the line has been dealt with, and the menu stands."""
        hall = self._hall
        if line is None or _is_command(hall, line, "quit"):
            return hall.quit
        if line == "0" or _is_command(hall, line, "back"):
            return hall.back if len(hall.places) > 1 else lambda: None
        if not line:
            self._show()
        elif line == "?" or line.startswith("/"):
            say(hall.text("plain.help"))
        elif line.startswith("?"):
            if row := self._find(line[1:].strip()):
                say(row.label, row.note)
        elif self._menu.pasted(line):
            return lambda: None
        elif row := self._find(line):
            say("" if row.act else row.note)
            return row.act
        return None

    def _find(self, typed: str) -> Row | None:
        rows, text = self._menu.rows(), self._hall.texts.text
        found: Sequence[Row]
        if typed.isdecimal():
            keys = self._numbered[int(typed[:9]) - 1 :][:1] if int(typed[:9]) else []
            found = [row for row in rows if row.key in keys]
            complaint = text("plain.no_number", most=len(self._numbered))
        else:
            found = matching(rows, typed) if any(map(str.isalnum, typed)) else []
            begun = [row for row in found if fold(row.label).startswith(fold(typed))]
            found = [row for row in begun if fold(row.label) == fold(typed)] or begun or found
            labels = "; ".join(row.label for row in found)
            complaint = text("plain.ambiguous" if found else "plain.unknown", labels=labels)
        if len(found) == 1:
            return found[0]
        say(complaint)
        return None


async def _fill(hall: Hall, blank: Blank) -> None:
    kept = hall.text("plain.kept", text=blank.text) if blank.text else hall.text("plain.blank")
    say("", blank.title, blank.intro, kept)
    line = await _typed(hall)
    if line is None or _is_command(hall, line, "quit"):
        hall.quit()
    elif _is_command(hall, line, "back") or not (line or blank.text):
        hall.back()
    else:
        hall.attempt(blank.accept, "" if line == "-" else line or blank.text)


def _read(hall: Hall, reading: Reading) -> None:
    from client.markdown import laid_out

    page = laid_out(reading.markdown, PAGE_WIDTH)
    say("", *("".join(text for _, text in line).rstrip() for line in page))
    hall.back()


async def _typed(hall: Hall) -> str | None:
    """None at the end of the input."""
    await asyncio.shield(next_line())
    line = take_line()
    return clean(line).strip() if line else None


def _is_command(hall: Hall, line: str, name: str) -> bool:
    return fold(line) in (f"/{name}", fold(f"/{hall.texts.text(f'plain.word.{name}')}"))
