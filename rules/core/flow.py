"""What a rule can await. A rule is an `async def` stepped by `Match`; asyncio is not involved."""

from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from types import coroutine
from typing import Any, Literal, NoReturn, TypeAlias, TypeVar

from msgspec import Struct

from rules.core.questions import Choice, Prompt, Question, Value

T = TypeVar("T")


class Countdown(Struct, frozen=True, tag="countdown", tag_field="kind", omit_defaults=True):
    """Runs out `seconds` after its `name` first appears, however many requests it spans.

    Give each use a name of its own ("deal-12"). The part before the dash names its text.
    """

    name: str
    seconds: float
    # Any seat may lengthen it to this, anonymously.
    stretch: int = 0
    # It does not run at a table with one person or none.
    among_people: bool = False


class Alarm(Struct, frozen=True, tag="alarm", tag_field="kind"):
    """Rings at the first `time` ("03:00") in `zone` that is `lead` seconds after it appears.

    If the host slept through it, `missed` says what happens on waking: `skip` sets it again,
    `once` rings it, and `all` rings it and counts the next alarm from when this one was due.
    """

    name: str
    time: str
    zone: str
    lead: int
    missed: Literal["skip", "once", "all"]


Timer: TypeAlias = Countdown | Alarm
Vet: TypeAlias = Callable[[int, Value], None]


class Ask(Struct):
    seat: int
    prompt: Prompt


class Race(Struct):
    premises: Mapping[int, Value]
    offer: Callable[[int], Prompt | None]
    timers: Sequence[Timer]
    vet: Vet | None


class Gather(Struct):
    prompts: Mapping[int, Prompt]
    timers: Sequence[Timer]


class Seal(Struct):
    prompts: Mapping[int, Prompt]


class Roll(Struct):
    sides: int
    count: int
    seat: int | None


class Draw(Struct):
    cards: Sequence[Any]


Waiting: TypeAlias = Ask | Race | Gather | Seal
Request: TypeAlias = Waiting | Roll | Draw


class Answered(Struct, tag="answered"):
    seat: int
    answer: Value


class Expired(Struct, tag="expired"):
    timer: str


class Outcome(Struct, frozen=True):
    """How a game ended, and who won.

    `reason` names the text `end.<reason>`, filled in with `about`.
    """

    winners: tuple[int, ...]
    reason: str
    about: Mapping[str, Value] = {}


class GameOver(Exception):
    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome


@coroutine
def ask(seat: int, question: Question[T], default: T | None = None) -> Generator[Request, T, T]:
    """Wait for one seat. Everyone learns that it is asked, so ask on public facts alone."""
    return (yield Ask(seat, Prompt(question, False, default)))


async def confirm(seat: int, key: str, **about: Value) -> bool:
    return await ask(seat, Choice(key, (True, False), about or None))


@coroutine
def race(
    premises: Mapping[int, Value],
    offer: Callable[[int], Prompt | None],
    timers: Sequence[Timer] = (),
    vet: Vet | None = None,
) -> Generator[Request, Answered | Expired, Answered | Expired]:
    """Prompt several seats at once and return the first answer, or the first timer to run out.

    `offer(seat)` builds a seat's prompt, only when somebody looks. From one race to the next a
    seat's prompt keeps its id for as long as its premise is the same, so that a move is not
    refused just because another seat was quicker. `vet(seat, answer)` may raise `Refused` for
    what a question can't express, and must change nothing.
    """
    return (yield Race(premises, offer, timers, vet))


@coroutine
def gather(
    prompts: Mapping[int, Prompt], timer: Countdown | None = None
) -> Generator[Request, dict[int, Value], dict[int, Value]]:
    """Wait for all of these seats, without showing who has answered. The host can read answers.

    A seat that the timer overtakes gets its prompt's fallback.
    """
    return (yield Gather(prompts, (timer,) if timer else ()))


@coroutine
def seal(questions: Mapping[int, Question[T]]) -> Generator[Request, dict[int, T], dict[int, T]]:
    """Simultaneous choices by commit-reveal. A seat that forfeits is missing from the result."""
    return (yield Seal({seat: Prompt(question) for seat, question in questions.items()}))


@coroutine
def roll(
    sides: int, count: int = 1, seat: int | None = None
) -> Generator[Request, tuple[int, ...], tuple[int, ...]]:
    """Roll in the open, for `seat` or for the table. The engine tells everyone a `dice` event."""
    return (yield Roll(sides, count, seat))


@coroutine
def draw(cards: Sequence[T]) -> Generator[Request, int, T]:
    """One of `cards`, unseen until the rule tells of it. Their order must be reproducible."""
    return cards[(yield Draw(cards))]


async def stir() -> None:
    """Call on chance and use none of it.

    The ledger shows which inputs needed chance. Where that would depend on a secret, stir anyway.
    """
    await draw((None,))


def finish(winners: Iterable[int], reason: str, **about: Value) -> NoReturn:
    """End the game at once, from any depth."""
    raise GameOver(Outcome(tuple(sorted(winners)), reason, about))
