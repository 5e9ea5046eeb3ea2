"""The rows that the full screen adds to the menu, and the table's own menus."""

from collections.abc import Callable, Sequence
from functools import partial

from client.model import Command
from client.presenter.commands import NEXT_STEPS, kind_of
from client.presenter.pointing import can_point, point_rows
from client.presenter.rows import Row
from client.presenter.status import join_command, seating
from client.presenter.table import TablePresenter
from client.tui import reference_pages
from client.tui.chat_box import ChatBox
from client.tui.log_page import LogPage
from client.tui.toolkit.overlays import Dialog
from client.tui.toolkit.window import Window

# Rows that a player with no move to make should find under the cursor.
_EXPECTED = ("go_on", *(("command", each) for each in NEXT_STEPS))
# Commands that come once for each player. More than a few of one kind get a menu of their own.
_GROUPED = ("hand_over", "hand_over_and_go", "remove", "switch")
MOST_UNGROUPED = 2


class TableMenu:
    def __init__(self, window: Window, presenter: TablePresenter, chat: ChatBox) -> None:
        self._window = window
        self._presenter = presenter
        self._chat = chat
        self._text = presenter.texts.text
        self._quitting: Dialog | None = None

    def beside_board(self) -> list[Row]:
        """Where there is no move to make, the first row is one that a stray Enter can take."""
        presenter = self._presenter
        snapshot, rows = presenter.snapshot, presenter.rows()
        if snapshot.phase == "over":
            return [self._row("look_back"), *rows, self._row("leave")]
        if snapshot.phase == "lobby":
            first = self._copying() or [self._row("wait")] * bool(rows)
            return [*first, *self._grouped(presenter.commands.at_hand()), self._row("rules")]
        if presenter.builder or presenter.moves.is_aside or snapshot.tip:
            return rows
        if any(row.key in _EXPECTED for row in rows):
            return sorted(rows, key=lambda row: row.key not in _EXPECTED)
        if snapshot.missed_from is not None and presenter.command("accept_absence"):
            rows = [self._row("see_missed"), *rows]
        rows += presenter.teammate_rows()
        return [self._row("wait"), *rows] if rows else []

    def open(self) -> None:
        self._open(self._text("table.menu"), self._all)

    def open_log(self) -> None:
        self._window.open(LogPage(self._window, self._presenter))

    def open_players(self) -> None:
        self._open(self._text("facts.players"), self._players)

    def open_pointing(self) -> None:
        self._open(self._text("point.title"), partial(point_rows, self._presenter))

    def open_teammates(self) -> None:
        teammates = self._presenter.teammates
        if len(teammates) == 1:
            self._presenter.moves.follow(teammates[0])
        elif teammates:
            self._open(self._text("suggest.whom"), self._presenter.teammate_rows)
        else:
            self._presenter.refuse(self._text("suggest.nobody"))

    def quit(self) -> None:
        """Offers the ways to leave well first, if there are any. A second Ctrl-C just leaves."""
        window = self._window
        if self._quitting in window.layers or not self._ways_out():
            window.leave()
        else:
            self._quitting = self._open(
                self._text("table.leave"), lambda: [self._row("resume"), *self._ways_out()]
            )

    def _open(self, title: str, rows: Callable[[], Sequence[Row]]) -> Dialog:
        dialog = Dialog(self._window, title, rows)
        self._window.open(dialog)
        return dialog

    def _ways_out(self) -> list[Row]:
        return self._presenter.commands.quit_rows(self._window.leave)

    def _grouped(self, commands: Sequence[Command]) -> list[Row]:
        kinds, rows = list(map(kind_of, commands)), []
        for place, (command, kind) in enumerate(zip(commands, kinds, strict=True)):
            if kind not in _GROUPED or kinds.count(kind) <= MOST_UNGROUPED:
                rows += self._presenter.commands.rows([command])
            elif place == kinds.index(kind):
                label = self._text(f"group.{kind}")
                act = partial(self._open, label, partial(self._rows_of_kind, kind))
                rows.append(Row(kind, label, act, opens=True))
        return rows

    def _rows_of_kind(self, kind: str) -> list[Row]:
        commands = self._presenter.commands
        return commands.rows([each for each in commands.for_menu() if kind_of(each) == kind])

    def _all(self) -> list[Row]:
        presenter, snapshot = self._presenter, self._presenter.snapshot
        piles = presenter.board.piles(presenter.board_state()) if snapshot.view else []
        return [
            self._row("resume"),
            *self._grouped(presenter.commands.for_menu()),
            *[self._row("see_missed")] * (snapshot.missed_from is not None),
            *(
                Row(pile.id, pile.title, partial(reference_pages.open_article, self._window, pile))
                for pile in piles
            ),
            self._row("players"),
            *[self._row("point")] * can_point(presenter),
            *map(self._row, ("rules", "index", "log", "facts")),
            *self._copying(),
            self._row("free_mouse" if self._window.terminal.takes_mouse else "take_mouse"),
            self._row("leave"),
        ]

    def _players(self) -> list[Row]:
        """Each opens what can be done with that player, if there is anything."""
        snapshot = self._presenter.snapshot
        rows = []
        lines = seating(snapshot, self._presenter.lang)
        for seat, (name, line) in enumerate(zip(snapshot.names, lines, strict=False)):
            actions = partial(self._player_rows, seat, name)
            act = partial(self._open, name, actions) if actions() else self._window.refresh
            rows.append(Row(seat, line, act, opens=bool(actions())))
        return rows

    def _player_rows(self, seat: int, name: str) -> list[Row]:
        presenter, rows = self._presenter, []
        if name in presenter.snapshot.whisper_to:
            label = self._text("chat.whisper_to", name=name)
            rows.append(Row("whisper", label, partial(self._chat.open, name)))
        rows += [row for row in presenter.teammate_rows() if row.key == ("suggest", seat)]
        return rows + presenter.commands.rows(presenter.commands.concerning(name))

    def _copying(self) -> list[Row]:
        return [self._row("copy")] if self._presenter.snapshot.invite else []

    def _row(self, name: str) -> Row:
        window, presenter = self._window, self._presenter
        acts: dict[str, Callable[[], object]] = {
            "resume": window.refresh,
            "wait": window.refresh,
            "rules": partial(reference_pages.open_rules, window, presenter.words),
            "index": partial(reference_pages.open_index, window, presenter.words),
            "log": self.open_log,
            "look_back": self.open_log,
            "see_missed": partial(reference_pages.open_missed, window, presenter),
            "players": self.open_players,
            "point": self.open_pointing,
            "facts": partial(reference_pages.open_facts, window, presenter),
            "copy": self._copy,
            "free_mouse": window.terminal.switch_mouse,
            "take_mouse": window.terminal.switch_mouse,
            "leave": self.quit,
        }
        return Row(name, self._text(f"table.{name}"), acts[name])

    def _copy(self) -> None:
        self._window.terminal.copy(join_command(self._presenter.snapshot.invite))
        self._presenter.front_end.notify(self._text("table.copied"))
