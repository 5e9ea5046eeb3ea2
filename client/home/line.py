"""The home screen in numbered lines."""

import asyncio
from collections.abc import Callable
from functools import partial

from client.home.navigator import Menu, Navigator, TextField, TextPage
from client.line.numbered_menu import NumberedMenu
from client.presenter.rows import Row
from client.term.stdio import next_line, say, take_line
from net.background import running
from net.text import clean
from rules.core.catalog import fold

PAGE_WIDTH = 78


async def browse(navigator: Navigator) -> None:
    """Until the player quits or the input ends, or something takes the terminal over."""
    if not navigator.actions_run:
        say(navigator.text("plain.welcome"))
    while navigator.steps and not navigator.action:
        say(navigator.notice)
        navigator.notify("")
        step = navigator.steps[-1]
        if isinstance(step, Menu):
            await _PlainMenu(navigator, step).run()
        elif isinstance(step, TextField):
            await _fill(navigator, step)
        else:
            _read(navigator, step)


class _PlainMenu:
    """A row keeps its number while the menu stands, though nearby tables come and go."""

    def __init__(self, navigator: Navigator, menu: Menu) -> None:
        self._navigator = navigator
        self._menu = menu
        self._numbered = NumberedMenu(navigator.texts, say)

    async def run(self) -> None:
        """Until a row is taken."""
        navigator, menu = self._navigator, self._menu
        self._show()
        navigator.on_change = self._show_new_rows
        async with running(*([menu.background()] if menu.background else [])):
            while (act := self._act_for(await _typed(navigator))) is None:
                pass
        navigator.attempt(act)

    def _show(self) -> None:
        navigator, menu = self._navigator, self._menu
        self._numbered.reset()
        say("\n".join(["", *filter(None, (menu.title, menu.intro))]))
        self._show_new_rows()
        say(*(f"     {row.label}. {row.note}" for row in menu.rows() if not row.act))
        if len(navigator.steps) > 1:
            say(f"  0. {navigator.text('plain.back')}")
        if menu.second_action and any(map(menu.second_action.applies, menu.rows())):
            say(navigator.text(f"plain.{menu.second_action.name}"))

    def _show_new_rows(self) -> None:
        new = self._numbered.add([row for row in self._menu.rows() if row.act])
        say(*self._numbered.lines([self._mark_in_words(row) for row in new]))

    def _mark_in_words(self, row: Row) -> Row:
        chosen = self._navigator.text("plain.chosen", label=row.label)
        return row._replace(label=chosen if row.mark == "●" else row.label, mark="")

    def _act_for(self, line: str | None) -> Callable[[], object] | None:
        """None if the line has been dealt with, and the menu stands."""
        navigator = self._navigator
        if line is None or _is_command(navigator, line, "quit"):
            return navigator.quit
        if line == "0" or _is_command(navigator, line, "back"):
            return navigator.back if len(navigator.steps) > 1 else lambda: None
        word, _, rest = line.partition(" ")
        second = self._menu.second_action
        if not line:
            self._show()
        elif second and rest and _is_command(navigator, word, second.name):
            if (row := self._find(rest.strip())) and second.applies(row):
                return partial(second.act, row)
            say(navigator.text(f"plain.{second.name}") if row else "")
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
        return self._numbered.find(self._menu.rows(), typed)


async def _fill(navigator: Navigator, field: TextField) -> None:
    kept = (
        navigator.text("plain.kept", text=field.text)
        if field.text
        else navigator.text("plain.blank")
    )
    say("", field.title, field.intro, kept)
    line = await _typed(navigator)
    if line is None or _is_command(navigator, line, "quit"):
        navigator.quit()
    elif _is_command(navigator, line, "back") or not (line or field.text):
        navigator.back()
    else:
        navigator.attempt(field.accept, "" if line == "-" else line or field.text)


def _read(navigator: Navigator, page: TextPage) -> None:
    from client.term.markdown import laid_out

    lines = laid_out(page.markdown, PAGE_WIDTH)
    say("", *("".join(text for _, text in line).rstrip() for line in lines))
    navigator.back()


async def _typed(navigator: Navigator) -> str | None:
    """None at the end of the input."""
    await asyncio.shield(next_line())
    line = take_line()
    return clean(line).strip() if line else None


def _is_command(navigator: Navigator, line: str, name: str) -> bool:
    translated = navigator.text(f"plain.word.{name}")
    return fold(line) in (f"/{name}", fold(f"/{translated}"))
