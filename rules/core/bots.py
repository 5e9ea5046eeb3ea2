"""Bots. A bot is given what its seat is sent, and nothing else."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Final, Generic, NamedTuple, TypeVar

from rules.core.chance import Rng
from rules.core.questions import Prompt, Value
from rules.core.state import Event

if TYPE_CHECKING:
    from rules.core.game import Setup

C = TypeVar("C")

LEVELS: Final = ("random", "casual", "strong")
# An answer that means "not yet". The bot is asked again after the next move of another seat.
WAIT: Final = object()


class Reason(NamedTuple):
    """A text of the game's catalog, and the fields that fill it in."""

    key: str
    fields: Mapping[str, Value] = {}


class Advice(NamedTuple):
    answer: Value
    reason: Reason
    # The answers that were weighed, each with its worth: roughly the chance of winning, 0 to 1.
    scores: Sequence[tuple[Value, float]] = ()


class Bot(Generic[C]):
    """A player that answers from its seat's views, events and prompts alone.

    Views and events may hold tuples where the rules built lists. Never change either.
    """

    # False spares a simulation from building views and events that would not be read.
    looks: ClassVar[bool] = True

    def __init__(self, seat: int, setup: "Setup[C]", rng: Rng) -> None:
        self.seat = seat
        self.setup = setup
        self.rng = rng
        # The seats that people are playing now.
        self.people: frozenset[int] = frozenset()

    def observe(self, events: Sequence[Event]) -> None:
        """Every event that the seat is told, in order, before it is next asked.

        After a take-back the table makes a new bot, and tells it only the events that stand.
        """

    def answer(self, view: Any, prompt: Prompt) -> Value:
        """A legal answer, or `WAIT` while other seats are prompted too."""
        raise NotImplementedError

    def explain(self, view: Any, prompt: Prompt) -> Advice | None:
        """What it would answer and why, from the evaluation that `answer` uses."""
        return None

    def suggest(self, answer: Value) -> None:
        """A teammate suggests this answer to the bot's prompt. It may follow it."""

    def plan(self) -> Reason | None:
        """What it means to do, for its teammates, decided while last answering. Given once."""
        return None

    def interject(self) -> Value:
        """An answer to the sideline decided on while last answering, or None. Given once."""
        return None

    def remark(self, view: Any) -> str | None:
        """A line of chat to send before answering."""
        return None


class RandomBot(Bot[Any]):
    looks = False

    def answer(self, view: Any, prompt: Prompt) -> Value:
        return prompt.question.sample(self.rng)
