"""What the home screen is made of, whether it is drawn in full or printed line by line."""

from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias, TypeVar

from client.i18n.messages import client_texts, explain
from client.presenter.rows import Row
from client.storage.preferences import home_expanded
from client.term.columns import in_columns
from net.problem import Problem
from rules.core.catalog import Catalog
from rules.core.errors import RuleError

T = TypeVar("T")

# What a player can get wrong, as opposed to a bug.
USER_ERRORS = (Problem, RuleError, OSError)


class SecondAction(NamedTuple):
    """What Tab, or `/<name> ROW` in line mode, does with a row. Its text is `home.key.<name>`."""

    name: str
    # Names the text that says what Enter does with such a row.
    first: str
    applies: Callable[[Row], bool]
    act: Callable[[Row], object]


@dataclass(eq=False)
class Menu:
    title: str
    rows: Callable[[], Sequence[Row]]
    intro: str = ""
    # The key of the selected row.
    cursor: Any = None
    # Runs for as long as the menu is shown.
    background: Callable[[], Coroutine[Any, Any, None]] | None = None
    # Gets a pasted line first, and says whether it had a use for it.
    pasted: Callable[[str], bool] = lambda line: False
    # Whose texts may explain an error, here and in the steps that this one leads to.
    game_id: str | None = None
    second_action: SecondAction | None = None


@dataclass(eq=False)
class TextField:
    """A line to type. If `accept` raises, the field stays open with what was typed."""

    title: str
    intro: str
    accept: Callable[[str], object]
    text: str = ""


@dataclass(eq=False)
class TextPage:
    title: str
    markdown: str


Step: TypeAlias = Menu | TextField | TextPage
# Takes the terminal over, for a table, a lesson or a replay. Returns what to say afterwards.
HomeAction: TypeAlias = Callable[[], Awaitable[str]]


class Navigator:
    """The stack of menus, fields and pages that the player has opened. The last one is shown."""

    def __init__(self, lang: str, name: str, plain: bool) -> None:
        self.lang, self.name, self.plain = lang, name, plain
        self.steps: list[Step] = []
        self.action: HomeAction | None = None
        self.actions_run = 0
        # Shown until the next step: how an action ended, or why something failed.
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

    def open(self, step: Step) -> None:
        self.steps.append(step)

    def back(self) -> None:
        self.steps.pop()

    def quit(self) -> None:
        self.steps.clear()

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
        """Opens a text field. An answer that `keep` accepts comes back."""

        def accept(typed: str) -> None:
            keep(typed.strip())
            self.back()

        self.open(TextField(title, intro, accept, text))

    def attempt(self, act: Callable[..., object], *args: Any) -> None:
        """Does what the player asked. What goes wrong becomes the notice."""
        self.notify("")
        try:
            act(*args)
        except USER_ERRORS as error:
            self.show_error(error)

    async def run_action(self, action: HomeAction) -> None:
        self.action = None
        self.actions_run += 1
        try:
            self.notify(await action())
        except USER_ERRORS as error:
            self.show_error(error)
        else:
            if isinstance(self.steps[-1], TextField):
                self.back()

    def notify(self, notice: str) -> None:
        self.notice, self.failed = notice, False

    def show_error(self, error: Problem | RuleError | OSError) -> None:
        games = (step.game_id for step in self.steps if isinstance(step, Menu))
        self.notice, self.failed = explain(error, self.lang, next(filter(None, games), None)), True
        # The usual wording of some would send the player looking for a flag.
        if isinstance(error, Problem) and self.texts.has(f"home.instead.{error.code}"):
            self.notice = self.text(f"instead.{error.code}")


def aligned(rows: Sequence[Row]) -> list[Row]:
    """Lines up the columns of labels, which tabs separate."""
    labels = in_columns([row.label.split("\t") for row in rows])
    return [row._replace(label=label) for row, label in zip(rows, labels, strict=True)]


def typed_path(typed: str) -> Path:
    """A file dropped on a terminal comes in quotes, or with its spaces escaped."""
    return home_expanded(typed.strip().strip("\"'").replace("\\ ", " "))
