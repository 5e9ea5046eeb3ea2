"""The menu of what can be played, and its ties to the spots of the board."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from client.boards import MenuState
from client.presenter.answer_builder import Shortcut
from client.presenter.answer_steps import key_of
from client.presenter.hint import HINT
from client.presenter.rows import Row
from client.presenter.table import HOLD, TablePresenter
from client.term.canvas import Canvas, Spot
from client.tui.board_pane import DIRECTIONS, nearest_spot
from client.tui.toolkit.line_edit import LineEdit
from client.tui.toolkit.list_view import ListView
from client.tui.toolkit.window import Key
from rules.core.questions import Menu, Number, Pick, Text, Value

LONGEST_NUMBER = 12


class MovePane:
    def __init__(self, presenter: TablePresenter, rows: Callable[[], Sequence[Row]]) -> None:
        self.presenter = presenter
        self.listing = ListView(presenter.texts, rows)
        self.listing.deeper = presenter.shortcuts
        self.listing.on_click = self.guarded
        self._entry: LineEdit | None = None
        self._menu: Any = None
        # The cursor that the builder last asked for.
        self._asked: Any = None

    def settle(self) -> None:
        """Follow the builder. The cursor and the filter stay for as long as its step does."""
        builder = self.presenter.builder
        step = builder and builder.step
        menu = step or self.presenter.snapshot.phase
        if menu != self._menu:
            self._menu, self._entry = menu, None
            self.listing.reset(step and step.cursor)
            if builder and builder.is_typed:
                question = builder.step.question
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
        builder = self.presenter.builder
        return builder is not None and isinstance(builder.step.question, Text)

    def menu_state(self) -> MenuState | None:
        builder, row = self.presenter.builder, self.listing.selected
        return builder.menu_state(row and row.option) if builder else None

    def note(self) -> tuple[str, str]:
        """What the selected row does or why it can't be taken, and a style for it."""
        row = self.listing.selected
        return (self.presenter.note(row), "" if row.act else "warn") if row else ("", "")

    def height(self) -> int:
        rows = len(self.listing.shown())
        return max(rows, 1) + 1 if self.listing.filter else rows + 2 * bool(self._entry)

    def draw(self, canvas: Canvas) -> None:
        if self._entry and (builder := self.presenter.builder):
            question, text = builder.step.question, self.presenter.texts.text
            if isinstance(question, Number):
                ask = text("move.number", low=question.low, high=question.high)
            else:
                ask = text("move.text")
            canvas.text(1, 0, ask, "dim", canvas.width - 1)
            canvas.text(1, 1, "›", "key")
            self._entry.draw(canvas.part(3, 1, canvas.width - 4, 1))
            canvas = canvas.part(0, 2, canvas.width, canvas.height)
        self.listing.draw(canvas)

    def guarded(self, act: Callable[[], object]) -> None:
        """Every key and click for the menu comes through here.

        One that was meant for the menu before is dropped. Any other holds a window open.
        """
        presenter, moves = self.presenter, self.presenter.moves
        if not presenter.guard.admit():
            if presenter.builder and not moves.window:
                presenter.refuse(presenter.texts.text("play.too_soon"))
            return
        window = moves.window if moves.current is moves.window else None
        act()
        if window and moves.current is window:
            self.hold()

    def hold(self) -> None:
        """The cursor goes where one Enter too many does least harm: to a box, or the default."""
        self.presenter.moves.hold()
        move = self.presenter.moves.current
        if move is None or self.listing.filter or self.listing.cursor not in (HOLD, None):
            return
        boxes = [row.key for row in move.builder.rows() if row.act and row.mark]
        default = move.asked.prompt.fallback()
        option = default[0] if isinstance(move.question, Menu) else default
        self.listing.cursor = move.builder.step.cursor = boxes[0] if boxes else key_of(option)

    def keys(self, spots: Sequence[Spot] = ()) -> list[Key]:
        """With `spots`, the arrows go from one to the next."""
        return [key._replace(act=partial(self.guarded, key.act)) for key in self._keys(spots)]

    def _keys(self, spots: Sequence[Spot]) -> list[Key]:
        text, presenter = self.presenter.texts.text, self.presenter
        builder, row = presenter.builder, self.listing.selected
        back = [Key("escape", presenter.back, text("key.back"))] if presenter.can_go_back() else []
        if entry := self._entry:
            send = self.listing.take if row and not entry.text and row.key == HINT else None
            write = Key("enter", send or partial(presenter.write, entry.text), text("key.send"))
            return [write, *back, *entry.keys()]
        keys, take = [], ""
        if builder and row and isinstance(builder.step.question, Pick) and row.mark:
            take = text("key.tick" if builder.can_add(row.option) else "key.untick")
            keys += [Key(" ", self.listing.take)] * (not self.listing.filter)
            keys += [Key("+", partial(builder.add, row.option))] * bool(row.act)
            keys.append(Key("-", partial(builder.add, row.option, -1)))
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
        self.guarded(partial(self._type, text))

    def _type(self, text: str) -> None:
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
        builder = self.presenter.builder
        rows = builder.rows() if builder else []
        return [row.option for row in rows if row.act and row.option is not None]

    def offers(self, spots: Sequence[Spot]) -> bool:
        """Whether one of these spots stands for an option of this menu, or of one just below."""
        builder, offered = self.presenter.builder, self.offered()
        options = [spot.option for spot in spots if spot.option is not None]
        return builder is not None and any(o in offered or builder.branches_to(o) for o in options)

    def select(self, spots: Sequence[Spot], may_take: bool = True) -> None:
        """Select what the first of these spots stands for."""
        builder, offered = self.presenter.builder, self.offered()
        options = [spot.option for spot in spots if spot.option is not None]
        if here := [key_of(option) for option in options if option in offered]:
            key = self.listing.cursor if self.listing.cursor in here else here[0]
            self.listing.point(key) if may_take else self.listing.reset(key)
        elif builder:
            any(builder.seek(option) for option in options)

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
