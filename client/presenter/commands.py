"""The session's commands as rows: those at hand, those of the table's menu, and the ways out."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Final

from client.model import Command
from client.presenter.context import TableContext
from client.presenter.log import worded
from client.presenter.rows import Row

# Commands that are the player's next step, and not a choice among others.
NEXT_STEPS: Final = ("ready", "lift_curtain")
# Pressing commands that end a wait which someone chose. They ring no bell.
_UNHURRIED: Final = ("unpause", "keep_hosting")


def kind_of(command: Command) -> str:
    return command.id.partition(":")[0]


class TableCommands:
    def __init__(self, table: TableContext) -> None:
        self._table = table

    def pressing(self) -> list[Command]:
        """Those that the table is waiting on, in play."""
        table = self._table
        commands = table.session.commands() if table.snapshot.phase == "playing" else ()
        return [each for each in commands if each.pressing and each.id not in NEXT_STEPS]

    def calls(self) -> set[str]:
        """The ids of those that the player should be called for."""
        if self._table.snapshot.tip:
            return set()
        return {each.id for each in self.pressing() if each.id not in _UNHURRIED}

    def at_hand(self) -> list[Command]:
        """For the menu under the board. The others are in the table's own menu."""
        snapshot = self._table.snapshot
        return [
            each
            for each in self._listed()
            if each.pressing or each.id in NEXT_STEPS or snapshot.phase != "playing"
        ]

    def for_menu(self) -> list[Command]:
        """For the table's own menu, the pressing ones first."""
        return sorted(self._listed(), key=lambda each: not each.pressing)

    def concerning(self, name: str) -> list[Command]:
        return [each for each in self._listed() if each.id.partition(":")[2] == name]

    def rows(self, commands: Sequence[Command]) -> list[Row]:
        return [self._row(each, partial(self._table.run, each)) for each in commands]

    def quit_rows(self, leave: Callable[[], object]) -> list[Row]:
        """The ways to leave well, if any, and then plain leaving."""
        table = self._table
        ways = [each for each in table.session.commands() if each.on_quit]
        if any(kind_of(each) == "hand_over_and_go" for each in ways):
            ways = [each for each in ways if kind_of(each) != "hand_over"]
        # The front end leaves by itself once the guest has accepted.
        stay = partial(table.front_end.notify, table.texts.text("play.handing_over"))
        rows = [
            self._row(each, partial(table.run, each, stay if _hands_over(each) else leave))
            for each in ways
        ]
        label = "table.leave_seat" if table.session.is_remote else "table.leave_paused"
        return [*rows, Row("just_leave", table.texts.text(label), leave)] if rows else []

    def _listed(self) -> list[Command]:
        """Holding a window has its own key, and nobody is ready before the deal."""
        table = self._table
        hidden = ("stretch",) if table.snapshot.view else ("stretch", "ready")
        return [each for each in table.session.commands() if each.id not in hidden]

    def _row(self, command: Command, act: Callable[[], object]) -> Row:
        snapshot = self._table.snapshot
        is_pressing = command.pressing and snapshot.phase == "playing" and not snapshot.tip
        label = worded(command.label, self._table.lang)
        return Row(("command", command.id), label, act, style="warn" if is_pressing else "")


def _hands_over(command: Command) -> bool:
    return kind_of(command) in ("hand_over", "hand_over_and_go")
