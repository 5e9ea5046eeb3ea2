"""Puts a game's events and questions into words. A game subclasses this where templates end."""

from collections.abc import Mapping, Sequence
from importlib.resources import files
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from rules.core.catalog import Catalog, load_texts
from rules.core.flow import Outcome
from rules.core.questions import Question, Value
from rules.core.state import Event

if TYPE_CHECKING:
    from rules.core.game import Setup

C = TypeVar("C")


class Article(NamedTuple):
    """One card, moon, role or ally, as `paravent rules GAME TERM` shows it."""

    id: str
    group: str
    title: str
    body: str


class Words(Catalog, Generic[C]):
    def __init__(self, game_id: str, lang: str, setup: "Setup[C]", names: Sequence[str]) -> None:
        super().__init__(lang, load_texts("rules.core", lang), load_texts(f"rules.{game_id}", lang))
        self.game_id = game_id
        self.setup = setup
        self.names = names

    def term(self, kind: str, value: Any) -> str:
        """`{seat:player}` is that seat's name."""
        return self.names[value] if kind == "player" else super().term(kind, value)

    def event(self, event: Event) -> str | None:
        """A line for the log, from `event.<kind>`. An empty text keeps the event out of the log."""
        return self.text(f"event.{event['kind']}", **event) or None

    def opens_section(self, event: Event) -> bool:
        """Whether the event begins a turn. The full log folds there."""
        return bool(event["kind"] == "turn")

    def section_title(self, events: Sequence[Event]) -> str:
        """One line for a folded turn, from its events so far."""
        return self.event(events[0]) or ""

    def ending(self, outcome: Outcome) -> str:
        return self.text(f"end.{outcome.reason}", winners=outcome.winners, **outcome.about)

    def timer(self, name: str) -> str:
        return self.text(f"timer.{name.partition('-')[0]}")

    def face(self, value: int, sides: int = 6) -> str:
        """What a die with that many `sides` shows when it rolls `value`."""
        return str(value)

    def title(self, question: Question[Any], view: Any) -> str:
        return self.text(f"ask.{question.key}", **_about(question))

    def option(self, question: Question[Any], option: Value, view: Any) -> str:
        """The label of an option, a branch or a form's field.

        It is `option.<key>.<option>`, or for a tuple `option.<key>.<its first item>`, or failing
        those `option.<key>`. The option's items are the fields `{0}`, `{1}` and so on.
        """
        items = option if isinstance(option, tuple) else (option,)
        head = str(option).lower() if isinstance(option, bool) else next(iter(items), "")
        exact = f"option.{question.key}.{head}"
        if self.has(exact):
            return self.text(exact, *items, **_about(question))
        if isinstance(option, bool):
            return self.text("yes" if option else "no")
        return self.text(f"option.{question.key}", *items, **_about(question))

    def detail(self, question: Question[Any], option: Value, view: Any) -> str | None:
        """The rule behind an option, or its odds: shown while it is selected, and by `?`."""
        return None

    def closed(self, question: Question[Any], view: Any) -> Mapping[Value, str]:
        """Options or branches that a player might expect but can't take now, each with why.

        The menu lists them greyed out, and a move refused as stale is explained from here.
        """
        return {}

    def goes_without_saying(self, question: Question[Any]) -> bool:
        """Whether a follow-up has one answer, which the label of its branch has already given."""
        return False

    def warning(self, question: Question[Any], answer: Value, view: Any) -> str | None:
        """Why a whole answer to a prompt's question is ruinous. The player must then confirm."""
        return None

    def caution(self, question: Question[Any], answer: Value, view: Any) -> str | None:
        """As `warning`, for a move that can be taken back. It is shown once the move is made."""
        return None

    def glossary(self) -> Sequence[Article]:
        return ()

    def rules(self) -> str:
        """The whole rules, in Markdown."""
        folder = files(f"rules.{self.game_id}").joinpath("texts").joinpath(self.lang)
        return folder.joinpath("rules.md").read_text(encoding="utf-8")


def _about(question: Question[Any]) -> Mapping[str, Value]:
    return getattr(question, "about", None) or {}
