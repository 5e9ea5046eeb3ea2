"""The home screen in numbered lines."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any

from client.home.navigator import Blank, Menu, Navigator, Reading
from client.presenter.rows import Row, matching
from client.term.stdio import next_line, say, take_line
from net.background import running
from net.text import clean
from rules.core.catalog import fold

PAGE_WIDTH = 78


async def browse(navigator: Navigator) -> None:
    """Until the player quits or the input ends, or they set off on an errand."""
    if not navigator.errands_run:
        say(navigator.text("plain.welcome"))
    while navigator.places and not navigator.errand:
        say(navigator.notice)
        navigator.tell("")
        place = navigator.places[-1]
        if isinstance(place, Menu):
            await _PlainMenu(navigator, place).run()
        elif isinstance(place, Blank):
            await _fill(navigator, place)
        else:
            _read(navigator, place)


class _PlainMenu:
    """A row keeps its number while the menu stands, though nearby tables come and go."""

    def __init__(self, navigator: Navigator, menu: Menu) -> None:
        self._navigator = navigator
        self._menu = menu
        self._numbered: list[Any] = []

    async def run(self) -> None:
        """Until a row is taken."""
        navigator, menu = self._navigator, self._menu
        self._show()
        navigator.on_change = self._show_new_rows
        async with running(*([menu.meanwhile()] if menu.meanwhile else [])):
            while (act := self._act_for(await _typed(navigator))) is None:
                pass
        navigator.attempt(act)

    def _show(self) -> None:
        navigator, menu = self._navigator, self._menu
        self._numbered = []
        say("\n".join(["", *filter(None, (menu.title, menu.intro))]))
        self._show_new_rows()
        say(*(f"     {row.label}. {row.note}" for row in menu.rows() if not row.act))
        if len(navigator.places) > 1:
            say(f"  0. {navigator.text('plain.back')}")

    def _show_new_rows(self) -> None:
        for row in self._menu.rows():
            if row.act and row.key not in self._numbered:
                self._numbered.append(row.key)
                label = self._navigator.text("plain.chosen", label=row.label)
                say(f"{len(self._numbered):>3}. {label if row.mark == '●' else row.label}")

    def _act_for(self, line: str | None) -> Callable[[], object] | None:
        """None if the line has been dealt with, and the menu stands."""
        navigator = self._navigator
        if line is None or _is_command(navigator, line, "quit"):
            return navigator.quit
        if line == "0" or _is_command(navigator, line, "back"):
            return navigator.back if len(navigator.places) > 1 else lambda: None
        if not line:
            self._show()
        elif line == "?" or line.startswith("/"):
            say(navigator.text("plain.help"))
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
        rows, text = self._menu.rows(), self._navigator.texts.text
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


async def _fill(navigator: Navigator, blank: Blank) -> None:
    kept = (
        navigator.text("plain.kept", text=blank.text)
        if blank.text
        else navigator.text("plain.blank")
    )
    say("", blank.title, blank.intro, kept)
    line = await _typed(navigator)
    if line is None or _is_command(navigator, line, "quit"):
        navigator.quit()
    elif _is_command(navigator, line, "back") or not (line or blank.text):
        navigator.back()
    else:
        navigator.attempt(blank.accept, "" if line == "-" else line or blank.text)


def _read(navigator: Navigator, reading: Reading) -> None:
    from client.term.markdown import laid_out

    page = laid_out(reading.markdown, PAGE_WIDTH)
    say("", *("".join(text for _, text in line).rstrip() for line in page))
    navigator.back()


async def _typed(navigator: Navigator) -> str | None:
    """None at the end of the input."""
    await asyncio.shield(next_line())
    line = take_line()
    return clean(line).strip() if line else None


def _is_command(navigator: Navigator, line: str, name: str) -> bool:
    return fold(line) in (f"/{name}", fold(f"/{navigator.texts.text(f'plain.word.{name}')}"))
