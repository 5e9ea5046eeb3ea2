"""What the screen adds to a desk's menu, and the table's own menu behind Escape."""

from collections.abc import Callable
from functools import partial

from client.desk import Desk
from client.rows import Row
from client.screens import reading
from client.screens.pages import Dialog
from client.screens.window import Window
from client.status import join_command


class TableMenu:
    def __init__(self, window: Window, desk: Desk, notify: Callable[[str], None]) -> None:
        self._window = window
        self._desk = desk
        self._notify = notify

    def beside_board(self) -> list[Row]:
        """Where there is no move to make, the first row is one that a stray Enter can take."""
        picture, rows = self._desk.picture, self._desk.rows()
        if picture.phase == "over":
            return [self._row("look_back"), *rows, self._row("leave")]
        if picture.phase == "lobby":
            return [*self._copying(), *rows, self._row("rules")]
        is_idle = rows and not self._desk.draft and not picture.tip
        return [self._row("wait"), *rows] if is_idle else rows

    def open(self) -> None:
        self._window.open(Dialog(self._window, self._desk.texts.text("table.menu"), self._all))

    def _all(self) -> list[Row]:
        desk = self._desk
        return [
            self._row("resume"),
            *desk.command_rows(desk.sitting.commands()),
            *map(self._row, ("rules", "index", "log", "facts")),
            *self._copying(),
            self._row("free_mouse" if self._window.terminal.takes_mouse else "take_mouse"),
            self._row("leave"),
        ]

    def _copying(self) -> list[Row]:
        return [self._row("copy")] if self._desk.picture.invite else []

    def _row(self, name: str) -> Row:
        window, desk = self._window, self._desk
        acts: dict[str, Callable[[], object]] = {
            "resume": window.refresh,
            "wait": window.refresh,
            "rules": partial(reading.open_rules, window, desk.words),
            "index": partial(reading.open_index, window, desk.words),
            "log": partial(reading.open_log, window, desk),
            "look_back": partial(reading.open_log, window, desk),
            "facts": partial(reading.open_facts, window, desk),
            "copy": self._copy,
            "free_mouse": window.terminal.switch_mouse,
            "take_mouse": window.terminal.switch_mouse,
            "leave": window.leave,
        }
        return Row(name, desk.texts.text(f"table.{name}"), acts[name])

    def _copy(self) -> None:
        self._window.terminal.copy(join_command(self._desk.picture.invite))
        self._notify(self._desk.texts.text("table.copied"))
