"""The menu of what can be played, and its ties to the spots of the board."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from client.boards import Asking
from client.presenter.answer_builder import Shortcut, key_of
from client.presenter.rows import Row
from client.presenter.table import HINT, TablePresenter
from client.term.canvas import Canvas, Spot
from client.tui.board_pane import DIRECTIONS, nearest_spot
from client.tui.toolkit.line_edit import LineEdit
from client.tui.toolkit.list_view import ListView
from client.tui.toolkit.window import Key
from rules.core.questions import Number, Pick, Text, Value

LONGEST_NUMBER = 12


class MovePane:
    def __init__(self, presenter: TablePresenter, rows: Callable[[], Sequence[Row]]) -> None:
        self.presenter = presenter
        self.listing = ListView(presenter.texts, rows)
        self.listing.deeper = presenter.shortcuts
        self._entry: LineEdit | None = None
        self._menu: Any = None
        # The cursor that the draft last asked for.
        self._asked: Any = None

    def settle(self) -> None:
        """Follow the draft. The cursor and the filter stay for as long as its step does."""
        draft = self.presenter.draft
        step = draft and draft.step
        menu = step or self.presenter.snapshot.phase
        if menu != self._menu:
            self._menu, self._entry = menu, None
            self.listing.reset(step and step.cursor)
            if draft and draft.is_typed:
                question = draft.step.question
                longest = question.longest if isinstance(question, Text) else LONGEST_NUMBER
                self._entry = LineEdit(longest)
        elif step and step.cursor != self._asked:
            self.listing.reset(step.cursor)
        # Held by key, so that a row that a teammate's move adds can't slip under the cursor.
        if step and (row := self.listing.selected):
            self.listing.cursor = step.cursor = row.key
        self._asked = step and step.cursor

    @property
    def is_typing_text(self) -> bool:
        """Whether any character may be part of the answer, even those that are keys otherwise."""
        draft = self.presenter.draft
        return draft is not None and isinstance(draft.step.question, Text)

    def asking(self) -> Asking | None:
        draft, row = self.presenter.draft, self.listing.selected
        return draft.asking(row and row.option) if draft else None

    def note(self) -> tuple[str, str]:
        """What the selected row does or why it can't be taken, and a style for it."""
        row = self.listing.selected
        return (self.presenter.note(row), "" if row.act else "warn") if row else ("", "")

    def height(self) -> int:
        rows = len(self.listing.shown())
        return max(rows, 1) + 1 if self.listing.filter else rows + 2 * bool(self._entry)

    def draw(self, canvas: Canvas) -> None:
        if self._entry and (draft := self.presenter.draft):
            question, text = draft.step.question, self.presenter.texts.text
            if isinstance(question, Number):
                ask = text("move.number", low=question.low, high=question.high)
            else:
                ask = text("move.text")
            canvas.text(1, 0, ask, "dim", canvas.width - 1)
            canvas.text(1, 1, "›", "key")
            self._entry.draw(canvas.part(3, 1, canvas.width - 4, 1))
            canvas = canvas.part(0, 2, canvas.width, canvas.height)
        self.listing.draw(canvas)

    def keys(self, spots: Sequence[Spot] = ()) -> list[Key]:
        """With `spots`, the arrows go from one to the next."""
        text, presenter = self.presenter.texts.text, self.presenter
        draft, row = presenter.draft, self.listing.selected
        back = [Key("escape", presenter.back, text("key.back"))] if presenter.can_go_back() else []
        if entry := self._entry:
            send = self.listing.take if row and not entry.text and row.key == HINT else None
            write = Key("enter", send or partial(presenter.write, entry.text), text("key.send"))
            return [write, *back, *entry.keys()]
        keys, take = [], ""
        if draft and row and isinstance(draft.step.question, Pick) and row.mark:
            take = text("key.tick" if draft.can_add(row.option) else "key.untick")
            keys += [Key(" ", self.listing.take)] * (not self.listing.filter)
            keys += [Key("+", partial(draft.add, row.option))] * bool(row.act)
            keys.append(Key("-", partial(draft.add, row.option, -1)))
        listed = self.listing.keys(take)
        if self.listing.filter:
            return [*listed, *keys]
        if spots and row:
            keys += [Key(way, partial(self._steer, spots, way)) for way in DIRECTIONS]
            listed[1] = Key("down", partial(self._steer, spots, "down"), text("key.steer"), "←↑↓→")
            listed.pop(2)
        keys += [Key(name, presenter.back) for name in ("backspace", "left") if back]
        keys += [Key("right", self.listing.take)] * bool(row and row.opens)
        return [*listed, *back, *keys]

    def type(self, text: str) -> None:
        if self._entry:
            self._entry.type(text)
        elif self.listing.shown() or self.listing.filter:
            self.listing.type(text)

    def lit(self, spots: Sequence[Spot]) -> list[Spot]:
        """The spots that stand for the selected row."""
        row = self.listing.selected
        if row is None or row.option is None:
            return []
        option = row.key.option if isinstance(row.key, Shortcut) else row.option
        return [spot for spot in spots if spot.option == option]

    def offered(self) -> list[Value]:
        """The options that can be taken in this menu."""
        draft = self.presenter.draft
        rows = draft.rows() if draft else []
        return [row.option for row in rows if row.act and row.option is not None]

    def point(self, spots: Sequence[Spot], may_take: bool = True) -> bool:
        """Select what the first of these spots stands for. False if none of them is on offer."""
        draft, offered = self.presenter.draft, self.offered()
        options = [spot.option for spot in spots if spot.option is not None]
        if here := [key_of(option) for option in options if option in offered]:
            key = self.listing.cursor if self.listing.cursor in here else here[0]
            self.listing.point(key) if may_take else self.listing.reset(key)
            return True
        return draft is not None and any(draft.seek(option) for option in options)

    def _steer(self, spots: Sequence[Spot], direction: str) -> None:
        """With no spot that way, go along the list: some rows have no place on the board."""
        row, rows = self.listing.selected, self.listing.shown()
        options = [each.option for each in rows if each.act and each is not row]
        others = [spot for spot in spots if spot.option is not None and spot.option in options]
        lit = self.lit(spots)
        if lit and (spot := nearest_spot([s for s in others if s not in lit], lit[0], direction)):
            self.listing.cursor = key_of(spot.option)
            return
        placed = [spot.option for spot in spots if spot.option is not None]
        loose = [each for each in rows if each.option not in placed]
        if lit and loose and direction in ("up", "down"):
            self.listing.cursor = loose[0 if direction == "down" else -1].key
        elif not lit or len(loose) == len(rows) - 1:
            self.listing.move(sum(DIRECTIONS[direction]))
