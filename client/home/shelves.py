"""The games on this machine's disk: those to go back to, and those to watch again."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from client import blurbs, shelf
from client.home import errands
from client.home.hall import Blank, Hall, Menu, aligned, typed_path
from client.rows import Row
from client.shelf import Shelved
from net.text import clean

Open = Callable[[Hall, Path], None]


def unfinished(hall: Hall) -> Menu:
    def rows() -> list[Row]:
        found: list[tuple[Shelved, str, Open]]
        found = [(each, "saved", errands.resume) for each in shelf.saves()]
        found += [(each, "seated", errands.rejoin) for each in shelf.records() if each.rejoinable]
        found.sort(key=lambda each: each[0].changed, reverse=True)
        games = aligned([_row(hall, *each) for each in found]) or [hall.row("no_save", None)]
        return [*games, _other_file(hall, "other_save", errands.resume)]

    return Menu(hall.text("resume"), _once_a_visit(hall, rows))


def records(hall: Hall) -> Menu:
    def rows() -> list[Row]:
        found = [
            _row(hall, each, "finished" if each.finished else "cut_short", errands.replay)
            for each in shelf.records()
        ]
        games = aligned(found) or [hall.row("no_record", None)]
        return [*games, _other_file(hall, "other_record", errands.replay)]

    return Menu(hall.text("records"), _once_a_visit(hall, rows))


def _once_a_visit(hall: Hall, rows: Callable[[], list[Row]]) -> Callable[[], list[Row]]:
    """A menu asks for its rows at every key, and only an errand changes the shelves."""
    read: dict[int, list[Row]] = {}

    def remembered() -> list[Row]:
        if hall.errands_run not in read:
            read.clear()
            read[hall.errands_run] = rows()
        return read[hall.errands_run]

    return remembered


def _row(hall: Hall, game: Shelved, state: str, act: Open) -> Row:
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.changed))
    title = blurbs.title_if_known(game.game, hall.lang)
    names = ", ".join(game.names) or hall.text("not_begun")
    label = f"{when}\t{title}\t{names}"
    if state == "cut_short":
        label = hall.text("cut_short", game=label)
    note = hall.text(f"note.{state}", path=clean(str(game.path)))
    return Row(game.path, label, partial(act, hall, game.path), note)


def _other_file(hall: Hall, key: str, act: Open) -> Row:
    def take(typed: str) -> None:
        act(hall, typed_path(typed))

    return hall.row(key, lambda: hall.open(Blank(hall.text(key), hall.text("hint.file"), take)))
