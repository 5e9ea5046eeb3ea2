"""The menu of unfinished games: saves to host again, and seats to take back."""

from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path
from typing import TypeAlias

from client.home import actions
from client.home.navigator import Menu, Navigator, TextField, aligned, typed_path
from client.i18n import games
from client.presenter.rows import Row
from client.records.history import local_time
from client.storage import files
from client.storage.summary import StoredGame
from net.text import clean

OpenFile: TypeAlias = Callable[[Navigator, Path], None]


def unfinished_menu(navigator: Navigator) -> Menu:
    def rows() -> list[Row]:
        found: list[tuple[StoredGame, str, OpenFile]]
        found = [(each, "saved", actions.resume) for each in files.saves()]
        found += [(each, "seated", actions.rejoin) for each in files.records() if each.rejoinable]
        found.sort(key=lambda each: each[0].changed, reverse=True)
        listed = aligned([_row(navigator, *each) for each in found])
        other = other_file_row(navigator, "other_save", actions.resume)
        return [*(listed or [navigator.row("no_save", None)]), other]

    return Menu(navigator.text("resume"), cached_between_actions(navigator, rows))


def cached_between_actions(
    navigator: Navigator, rows: Callable[[], list[Row]]
) -> Callable[[], list[Row]]:
    """A menu asks for its rows at every key, and only an action changes the files."""
    cached = lru_cache(maxsize=1)(lambda actions_run: rows())
    return lambda: cached(navigator.actions_run)


def other_file_row(navigator: Navigator, key: str, open_file: OpenFile) -> Row:
    def accept(typed: str) -> None:
        open_file(navigator, typed_path(typed))

    def ask() -> None:
        navigator.open(TextField(navigator.text(key), navigator.text("hint.file"), accept))

    return navigator.row(key, ask)


def _row(navigator: Navigator, game: StoredGame, state: str, open_file: OpenFile) -> Row:
    title = games.title_if_known(game.game, navigator.lang)
    names = ", ".join(game.names) or navigator.text("not_begun")
    label = f"{local_time(game.changed)}\t{title}\t{names}"
    note = navigator.text(f"note.{state}", path=clean(str(game.path)))
    return Row(game.path, label, partial(open_file, navigator, game.path), note)
