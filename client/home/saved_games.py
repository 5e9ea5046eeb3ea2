"""The games on this machine's disk: those to go back to, and those to watch again."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from client.home import actions
from client.home.navigator import Blank, Menu, Navigator, aligned, typed_path
from client.i18n import games
from client.presenter.rows import Row
from client.storage import files
from client.storage.files import StoredGame
from net.text import clean

Open = Callable[[Navigator, Path], None]


def unfinished(navigator: Navigator) -> Menu:
    def rows() -> list[Row]:
        found: list[tuple[StoredGame, str, Open]]
        found = [(each, "saved", actions.resume) for each in files.saves()]
        found += [(each, "seated", actions.rejoin) for each in files.records() if each.rejoinable]
        found.sort(key=lambda each: each[0].changed, reverse=True)
        games = aligned([_row(navigator, *each) for each in found]) or [
            navigator.row("no_save", None)
        ]
        return [*games, _other_file(navigator, "other_save", actions.resume)]

    return Menu(navigator.text("resume"), _once_a_visit(navigator, rows))


def records(navigator: Navigator) -> Menu:
    def rows() -> list[Row]:
        found = [
            _row(navigator, each, "finished" if each.finished else "cut_short", actions.replay)
            for each in files.records()
        ]
        games = aligned(found) or [navigator.row("no_record", None)]
        return [*games, _other_file(navigator, "other_record", actions.replay)]

    return Menu(navigator.text("records"), _once_a_visit(navigator, rows))


def _once_a_visit(navigator: Navigator, rows: Callable[[], list[Row]]) -> Callable[[], list[Row]]:
    """A menu asks for its rows at every key, and only an errand changes the shelves."""
    read: dict[int, list[Row]] = {}

    def remembered() -> list[Row]:
        if navigator.errands_run not in read:
            read.clear()
            read[navigator.errands_run] = rows()
        return read[navigator.errands_run]

    return remembered


def _row(navigator: Navigator, game: StoredGame, state: str, act: Open) -> Row:
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.changed))
    title = games.title_if_known(game.game, navigator.lang)
    names = ", ".join(game.names) or navigator.text("not_begun")
    label = f"{when}\t{title}\t{names}"
    if state == "cut_short":
        label = navigator.text("cut_short", game=label)
    note = navigator.text(f"note.{state}", path=clean(str(game.path)))
    return Row(game.path, label, partial(act, navigator, game.path), note)


def _other_file(navigator: Navigator, key: str, act: Open) -> Row:
    def take(typed: str) -> None:
        act(navigator, typed_path(typed))

    return navigator.row(
        key, lambda: navigator.open(Blank(navigator.text(key), navigator.text("hint.file"), take))
    )
