"""A table's menu in numbered lines, and what a typed line chooses from it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from client.line.numbered_menu import NumberedMenu
from client.presenter.answer_steps import DONE
from client.presenter.hint import HINT
from client.presenter.rows import Row
from client.presenter.table import TablePresenter
from rules.core.questions import Number, Pick


class LineDialog(NamedTuple):
    """A menu that stands in front of the move: a confirmation, or the table's commands."""

    title: str
    rows: list[Row]


class MoveMenu:
    def __init__(self, presenter: TablePresenter, write: Callable[[str], None]) -> None:
        self.presenter = presenter
        self.dialog: LineDialog | None = None
        # Offered once the game is over.
        self.parting: list[Row] = []
        self._write = write
        self._text = presenter.texts.text
        self._numbers = NumberedMenu(presenter.texts, write)
        self._step: Any = None
        self._listed: set[Any] = set()
        self._shown: list[str] = []
        self._behind_dialog: list[str] = []
        self._is_confirmed = False

    def rows(self) -> list[Row]:
        if self.dialog:
            return self.dialog.rows
        if self.presenter.snapshot.phase == "over":
            return [*self.presenter.rows(), *self.parting] if self.parting else []
        return self.presenter.rows()

    def show(self) -> None:
        """Print the menu, unless it is as last printed."""
        builder, rows = self.presenter.builder, self.rows()
        if self._is_quiet():
            return
        snapshot = self.presenter.snapshot
        stage = snapshot.phase, snapshot.me in snapshot.unready
        step = (self.dialog, builder.step if builder else stage)
        is_new = step != self._step
        if is_new:
            self._step = step
            self._numbers.reset()
            self._shown = [] if builder or self.dialog else self._shown
        listed = [row for row in rows if row.act or row.key == DONE]
        self._numbers.add(listed)
        trail = builder.trail() if builder else []
        lines = [self.dialog.title if self.dialog else ". ".join([*trail, self.presenter.title()])]
        if number := self._number_asked():
            lines.append(self._text("move.number", low=number.low, high=number.high))
            lines += [row.label for row in rows if row.key == HINT]
        else:
            lines += self._numbers.lines(listed)
            lines += [self._text("plain.type")] if self._is_typed() else []
        lines += [row.note for row in rows if row.key == HINT]
        if closed := len(rows) - len(listed):
            lines.append(self._text("plain.closed", count=closed))
        was_listed, self._listed = self._listed, {row.key for row in listed}
        # A tick or a hint changes a line or two, and the rest need not be read out again.
        is_whole = is_new or not was_listed <= self._listed
        # After "yes" to a command, the menu that offered it is about to go.
        is_stale, self._is_confirmed = self._is_confirmed and not (builder or self.dialog), False
        if lines != self._shown and not (is_stale and lines == self._behind_dialog):
            self._write("\n".join(each for each in lines if is_whole or each not in self._shown))
        self._shown = lines
        self._behind_dialog = self._behind_dialog if self.dialog else lines

    def forget(self) -> None:
        """The next `show` prints all of it."""
        self._shown = []

    def choose(self, line: str) -> None:
        builder = self.presenter.builder
        numbers = line.replace(",", " ").split()
        if self._is_typed() or (self._number_asked() and line.removeprefix("-").isdecimal()):
            self.presenter.write(line)
        elif not line:
            self.forget()
        elif builder and isinstance(builder.step.question, Pick) and "".join(numbers).isdecimal():
            menu = (builder, builder.step, self.dialog)
            for number in numbers:
                is_same_menu = menu == (self.presenter.builder, builder.step, self.dialog)
                if not (is_same_menu and self._take(number)):
                    break
        else:
            self._take(line)

    def find(self, typed: str) -> Row | None:
        """The row with this number or name. If there is none, say why."""
        rows = self.rows()
        if not rows:
            self._write(self._text("plain.nothing"))
            return None
        find = self._numbers.find_by_name if self._number_asked() else self._numbers.find
        return find(rows, typed, list if self.dialog else self.presenter.shortcuts)

    def _take(self, typed: str) -> bool:
        row = self.find(typed)
        if row and row.act:
            self.dialog, self._is_confirmed = None, row.key == "yes"
            row.act()
        elif row:
            self._write(row.note)
        return bool(row and row.act)

    def _is_quiet(self) -> bool:
        """While a window passes or bots play, with nothing to decide, the events say enough."""
        presenter, snapshot, moves = self.presenter, self.presenter.snapshot, self.presenter.moves
        if presenter.is_catching_up and not self.dialog:
            return True
        if self.dialog or snapshot.phase != "playing" or snapshot.held_up:
            return False
        if snapshot.me in snapshot.unready:
            return not (snapshot.view and presenter.command("ready"))
        if snapshot.unready:
            return False
        if moves.current is not None:
            return moves.current is moves.window
        others = (snapshot.players[seat] for seat in snapshot.awaited if seat != snapshot.me)
        is_brief = (
            presenter.is_in_window or presenter.is_answering or all(each.bot for each in others)
        )
        return bool(is_brief) and not presenter.commands.pressing() and not presenter.sealed()

    def _is_typed(self) -> bool:
        builder = self.presenter.builder
        return not self.dialog and builder is not None and builder.is_typed

    def _number_asked(self) -> Number | None:
        """A number that is typed is then the answer itself, and not a line's."""
        builder = self.presenter.builder
        question = builder.step.question if builder and not self.dialog else None
        return question if isinstance(question, Number) else None
