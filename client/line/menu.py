"""A desk's menu in numbered lines, and what a typed line chooses from it."""

from collections.abc import Callable
from typing import Any

from client.presenter.answer_builder import DONE
from client.presenter.rows import Row, matching
from client.presenter.table import HINT, TablePresenter
from rules.core.catalog import fold
from rules.core.questions import Number, Pick


class PlainMenu:
    """A row keeps its number while its menu stands, whatever a teammate's move adds or removes."""

    def __init__(self, presenter: TablePresenter, write: Callable[[str], None]) -> None:
        self.presenter = presenter
        # A menu that stands in front of the move: a confirmation, or the table's commands.
        self.dialog: tuple[str, list[Row]] | None = None
        # Offered once the game is over.
        self.parting: list[Row] = []
        self._write = write
        self._text = presenter.texts.text
        self._step: Any = None
        self._numbered: list[Any] = []
        self._listed: set[Any] = set()
        self._shown: list[str] = []

    def rows(self) -> list[Row]:
        if self.dialog:
            return self.dialog[1]
        if self.presenter.snapshot.phase == "over":
            return [*self.presenter.rows(), *self.parting] if self.parting else []
        return self.presenter.rows()

    def show(self) -> None:
        """Print the menu, unless it is as last printed."""
        draft, rows = self.presenter.draft, self.rows()
        if self._is_passing_moment():
            return
        step = (self.dialog, draft.step if draft else self.presenter.snapshot.phase)
        is_new = step != self._step
        if is_new:
            self._step, self._numbered = step, []
            self._shown = [] if draft or self.dialog else self._shown
        listed = [row for row in rows if row.act or row.key == DONE]
        self._numbered += [row.key for row in listed if row.key not in self._numbered]
        trail = draft.trail() if draft else []
        lines = [self.dialog[0] if self.dialog else ". ".join([*trail, self.presenter.title()])]
        if number := self._number_asked():
            lines.append(self._text("move.number", low=number.low, high=number.high))
            lines += [row.label for row in rows if row.key == HINT]
        else:
            listed.sort(key=lambda row: self._numbered.index(row.key))
            lines += map(self._line, listed)
            lines += [self._text("plain.type")] if self._is_typed() else []
        if closed := len(rows) - len(listed):
            lines.append(self._text("plain.closed", count=closed))
        was_listed, self._listed = self._listed, {row.key for row in listed}
        # A tick or a hint changes a line or two, and the rest need not be read out again.
        is_whole = is_new or not was_listed <= self._listed
        if lines != self._shown:
            self._write("\n".join(each for each in lines if is_whole or each not in self._shown))
        self._shown = lines

    def choose(self, line: str) -> None:
        draft = self.presenter.draft
        numbers = line.replace(",", " ").split()
        if self._is_typed() or (self._number_asked() and line.removeprefix("-").isdecimal()):
            self.presenter.write(line)
        elif not line:
            self._shown = []
        elif draft and isinstance(draft.step.question, Pick) and "".join(numbers).isdecimal():
            menu = (draft, draft.step, self.dialog)
            for number in numbers:
                if menu != (self.presenter.draft, draft.step, self.dialog) or not self._take(
                    number
                ):
                    break
        else:
            self._take(line)

    def find(self, typed: str) -> Row | None:
        """The row with this number or name. If there is none, say why."""
        rows = self.rows()
        if typed.isdecimal() and rows and not self._number_asked():
            place = int(typed[:9]) - 1
            if not 0 <= place < len(self._numbered):
                self._write(self._text("plain.no_number", most=len(self._numbered)))
                return None
            found = [row for row in rows if row.key == self._numbered[place]]
            complaint = "desk.gone"
        else:
            deeper = list if self.dialog else self.presenter.shortcuts
            found = matching(rows, typed, deeper) if any(map(str.isalnum, typed)) else []
            complaint = "plain.ambiguous" if found else "plain.unknown" if rows else "plain.nothing"
        if len(found) == 1 or (found and fold(found[0].label) == fold(typed)):
            return found[0]
        self._write(self._text(complaint, labels="; ".join(row.label for row in found)))
        return None

    def _take(self, typed: str) -> bool:
        row = self.find(typed)
        if row and row.act:
            self.dialog = None
            row.act()
        elif row:
            self._write(row.note)
        return bool(row and row.act)

    def _is_passing_moment(self) -> bool:
        """Bots at play, with nothing to decide meanwhile: their events say enough."""
        presenter, snapshot = self.presenter, self.presenter.snapshot
        others = (snapshot.players[seat] for seat in snapshot.awaited if seat != snapshot.me)
        is_pressed = any(command.pressing for command in presenter.session.commands())
        is_quiet = not (self.dialog or presenter.draft or snapshot.held_up or is_pressed)
        return snapshot.phase == "playing" and is_quiet and all(player.bot for player in others)

    def _line(self, row: Row) -> str:
        label = f"{row.mark} {row.label}" if row.mark else row.label
        return f"{self._numbered.index(row.key) + 1:>3}. {label}"

    def _is_typed(self) -> bool:
        return not self.dialog and (draft := self.presenter.draft) is not None and draft.is_typed

    def _number_asked(self) -> Number | None:
        """A number that is typed is then the answer itself, and not a line's."""
        draft = self.presenter.draft
        question = draft.step.question if draft and not self.dialog else None
        return question if isinstance(question, Number) else None
