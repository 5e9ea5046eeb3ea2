"""What the home screen is made of, whether it is drawn in full or printed line by line."""

import os
from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from client.i18n.messages import client_texts, explain
from client.presenter.rows import Row
from client.term.canvas import pad, width_of
from net.problem import Problem
from rules.core.catalog import Catalog
from rules.core.errors import RuleError

T = TypeVar("T")

# What a player can get wrong, as opposed to a bug.
MISHAPS = (Problem, RuleError, OSError)


@dataclass(eq=False)
class Menu:
    title: str
    rows: Callable[[], Sequence[Row]]
    intro: str = ""
    # The key of the selected row.
    cursor: Any = None
    # Runs for as long as the menu is shown.
    meanwhile: Callable[[], Coroutine[Any, Any, None]] | None = None
    # Gets a pasted line first, and says whether it had a use for it.
    pasted: Callable[[str], bool] = lambda line: False
    # Whose texts may explain an error, here and in the places that this one leads to.
    game_id: str | None = None


@dataclass(eq=False)
class Blank:
    """A line to type. If `accept` raises, the blank stays open with what was typed."""

    title: str
    intro: str
    accept: Callable[[str], object]
    text: str = ""


@dataclass(eq=False)
class Reading:
    title: str
    markdown: str


Place: TypeAlias = Menu | Blank | Reading
# Takes the terminal over, for a table, a lesson or a replay. Returns what to say afterwards.
HomeAction: TypeAlias = Callable[[], Awaitable[str]]


class Navigator:
    """Where the player is: the places that led here, the last one shown."""

    def __init__(self, lang: str, name: str, plain: bool) -> None:
        self.lang, self.name, self.plain = lang, name, plain
        self.places: list[Place] = []
        self.errand: HomeAction | None = None
        self.errands_run = 0
        # Shown until the next step: how an errand ended, or why something failed.
        self.notice = ""
        self.failed = False
        self.on_change: Callable[[], None] = lambda: None

    @property
    def texts(self) -> Catalog:
        return client_texts(self.lang)

    def text(self, key: str, /, **fields: Any) -> str:
        return self.texts.text(f"home.{key}", **fields)

    def row(self, key: str, act: Callable[[], object] | None, opens: bool = False) -> Row:
        """The row whose texts are `home.<key>` and `home.note.<key>`."""
        return Row(key, self.text(key), act, self.text(f"note.{key}"), opens=opens)

    def field(self, key: str, value: str, act: Callable[[], object]) -> Row:
        """A form's row, to be `aligned` with the others."""
        return self.row(key, act)._replace(label=f"{self.text(key)}\t{value}")

    def choice(
        self, key: str, labels: Mapping[T, str], current: T, keep: Callable[[T], object]
    ) -> Row:
        """A field that takes one of the keys of `labels`."""
        rows = [Row(value, label, partial(keep, value)) for value, label in labels.items()]
        return self.field(key, labels[current], partial(self.choose, self.text(key), rows, current))

    def open(self, place: Place) -> None:
        self.places.append(place)

    def back(self) -> None:
        self.places.pop()

    def quit(self) -> None:
        self.places.clear()

    def choose(self, title: str, rows: Sequence[Row], current: Any) -> None:
        """Opens a field's choices. Taking one comes back."""

        def take(act: Callable[[], object]) -> None:
            self.back()
            act()

        choices = [
            row._replace(
                act=row.act and partial(take, row.act), mark="●" if row.key == current else "○"
            )
            for row in rows
        ]
        self.open(Menu(title, lambda: choices, cursor=current))

    def ask(self, title: str, intro: str, keep: Callable[[str], object], text: str = "") -> None:
        """Opens a field's blank. An answer that `keep` accepts comes back."""

        def accept(typed: str) -> None:
            keep(typed.strip())
            self.back()

        self.open(Blank(title, intro, accept, text))

    def attempt(self, act: Callable[..., object], *args: Any) -> None:
        """One step of the player's. What goes wrong becomes the notice."""
        self.tell("")
        try:
            act(*args)
        except MISHAPS as error:
            self.complain(error)

    async def run_errand(self, errand: HomeAction) -> None:
        self.errand = None
        self.errands_run += 1
        try:
            self.tell(await errand())
        except MISHAPS as error:
            self.complain(error)
        else:
            if isinstance(self.places[-1], Blank):
                self.back()

    def tell(self, notice: str) -> None:
        self.notice, self.failed = notice, False

    def complain(self, error: Problem | RuleError | OSError) -> None:
        games = (place.game_id for place in self.places if isinstance(place, Menu))
        self.notice, self.failed = explain(error, self.lang, next(filter(None, games), None)), True
        # The usual wording of some would send the player looking for a flag.
        if isinstance(error, Problem) and self.texts.has(f"home.instead.{error.code}"):
            self.notice = self.text(f"instead.{error.code}")


def aligned(rows: Sequence[Row]) -> list[Row]:
    """Lines up the columns of labels, which tabs separate."""
    table = [row.label.split("\t") for row in rows]
    widths = [
        max(width_of(cells[column]) for cells in table if column < len(cells) - 1)
        for column in range(max(map(len, table), default=1) - 1)
    ]
    return [
        row._replace(label="  ".join([*map(pad, cells[:-1], widths), cells[-1]]))
        for row, cells in zip(rows, table, strict=True)
    ]


def typed_path(typed: str) -> Path:
    """A file dropped on a terminal comes in quotes, or with its spaces escaped."""
    return Path(os.path.expanduser(typed.strip().strip("\"'").replace("\\ ", " ")))
