"""What the screen adds to a desk's menu, and the table's own menu behind Escape."""

from collections.abc import Callable
from functools import partial

from client.presenter.rows import Row
from client.presenter.status import join_command
from client.presenter.table import TablePresenter
from client.tui import reference_pages
from client.tui.toolkit.overlays import Dialog
from client.tui.toolkit.window import Window


class TableMenu:
    def __init__(
        self, window: Window, presenter: TablePresenter, notify: Callable[[str], None]
    ) -> None:
        self._window = window
        self._presenter = presenter
        self._notify = notify

    def beside_board(self) -> list[Row]:
        """Where there is no move to make, the first row is one that a stray Enter can take."""
        snapshot, rows = self._presenter.snapshot, self._presenter.rows()
        if snapshot.phase == "over":
            return [self._row("look_back"), *rows, self._row("leave")]
        if snapshot.phase == "lobby":
            return [*self._copying(), *rows, self._row("rules")]
        is_idle = rows and not self._presenter.draft and not snapshot.tip
        return [self._row("wait"), *rows] if is_idle else rows

    def open(self) -> None:
        self._window.open(Dialog(self._window, self._presenter.texts.text("table.menu"), self._all))

    def _all(self) -> list[Row]:
        presenter = self._presenter
        return [
            self._row("resume"),
            *presenter.command_rows(presenter.session.commands()),
            *map(self._row, ("rules", "index", "log", "facts")),
            *self._copying(),
            self._row("free_mouse" if self._window.terminal.takes_mouse else "take_mouse"),
            self._row("leave"),
        ]

    def _copying(self) -> list[Row]:
        return [self._row("copy")] if self._presenter.snapshot.invite else []

    def _row(self, name: str) -> Row:
        window, presenter = self._window, self._presenter
        acts: dict[str, Callable[[], object]] = {
            "resume": window.refresh,
            "wait": window.refresh,
            "rules": partial(reference_pages.open_rules, window, presenter.words),
            "index": partial(reference_pages.open_index, window, presenter.words),
            "log": partial(reference_pages.open_log, window, presenter),
            "look_back": partial(reference_pages.open_log, window, presenter),
            "facts": partial(reference_pages.open_facts, window, presenter),
            "copy": self._copy,
            "free_mouse": window.terminal.switch_mouse,
            "take_mouse": window.terminal.switch_mouse,
            "leave": window.leave,
        }
        return Row(name, presenter.texts.text(f"table.{name}"), acts[name])

    def _copy(self) -> None:
        self._window.terminal.copy(join_command(self._presenter.snapshot.invite))
        self._notify(self._presenter.texts.text("table.copied"))
