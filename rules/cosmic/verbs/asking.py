"""Putting a question to a seat, which may be away from the table or blindfolded."""

from collections.abc import Awaitable, Mapping
from typing import Any, Final, TypeVar

from msgspec.structs import replace

from rules.core.errors import Refused
from rules.core.flow import Countdown, ask, gather
from rules.core.questions import Choice, Form, Menu, Prompt, Question, Value
from rules.cosmic.model.effects import Effect
from rules.cosmic.model.ruleset import replaceable
from rules.cosmic.model.state import Galaxy
from rules.cosmic.verbs.blindfold import as_slots, blind_question, give_up_slots, resolve_slots
from rules.cosmic.verbs.proxy import question_for_proxy

T = TypeVar("T")

# How long anyone can hold a beat open, in seconds.
LONGEST_BEAT: Final = 60


@replaceable
def ask_openly(g: Galaxy, seat: int, question: Question[T], default: T | None) -> Awaitable[T]:
    """On no timer, for as long as the seat takes."""
    return ask(seat, question, default)


def ask_seat(
    g: Galaxy,
    seat: int,
    question: Question[T],
    default: T | None = None,
    public: Question[T] | None = None,
) -> Awaitable[T]:
    """Ask even if there is one answer, since not asking would tell everyone so.

    `public` is the question without the options of secret effects, for a neighbour to answer.
    """
    g.summon(seat)
    if seat == g.blind:
        return _ask_blindfolded(g, seat, question, default, public)
    return ask_openly(g, seat, question, default)


async def _ask_blindfolded(
    g: Galaxy, seat: int, question: Question[T], default: T | None, public: Question[T] | None
) -> T:
    orders = blind_question(g, seat, question)
    order = await ask_openly(g, seat, orders, _blind_default(orders, default))
    try:
        answer = question.check(resolve_slots(g, seat, order))
    except Refused:
        return await ask_proxy(g, seat, g.right_of(seat), question, public)
    give_up_slots(g, seat, order)
    return answer


def _blind_default(orders: Question[Any], default: Value) -> Value:
    """The same branch of a menu as `default`, but no reminder of what is legal there."""
    if default and isinstance(orders, Menu) and (then := orders.branches[default[0]]):
        return default[0], then.simplest()
    return None


async def ask_proxy(
    g: Galaxy, seat: int, proxy: int, question: Question[T], public: Question[T] | None
) -> T:
    """Have another seat make a blindfolded seat's move."""
    g.summon(proxy)
    g.tell("blunder", seat=seat, proxy=proxy)
    question = question_for_proxy(g, seat, proxy, question, public)
    about = {**(getattr(question, "about", None) or {}), "behalf": seat}
    return await ask(proxy, replace(question, about=about))


async def ask_unless_forced(g: Galaxy, seat: int, question: Question[T]) -> T:
    """Ask a question whose options are public, unless there is nothing to decide."""
    return question.simplest() if question.is_forced() else await ask_seat(g, seat, question)


async def agrees(g: Galaxy, seat: int, key: str, **about: Value) -> bool:
    return await ask_seat(g, seat, Choice(key, (True, False), about or None))


def new_beat(g: Galaxy) -> Countdown:
    """The fixed time after which a seat that does nothing has given its prompt's fallback."""
    return Countdown(f"window-{g.next_serial()}", g.window_seconds, LONGEST_BEAT, True)


@replaceable
async def gather_on_beat(g: Galaxy, prompts: Mapping[int, Prompt]) -> dict[int, Value]:
    """Ask what only some seats have a choice in, so that having one takes no longer."""
    beat = new_beat(g)
    timed = {seat: replace(p, skippable=True, window=beat.name) for seat, p in prompts.items()}
    return await gather(timed, beat)


@replaceable
async def ask_on_beat(g: Galaxy, seat: int, question: Question[T], default: T) -> T:
    """As `gather_on_beat`, of one seat. A blindfolded seat's wrong order counts as `default`."""
    g.summon(seat)
    if seat != g.blind:
        answer: T = (await gather_on_beat(g, {seat: Prompt(question, default=default)}))[seat]
        return answer
    prompt = Prompt(blind_question(g, seat, question), default=as_slots(g, seat, default))
    order = (await gather_on_beat(g, {seat: prompt}))[seat]
    try:
        return question.check(resolve_slots(g, seat, order))
    except Refused:
        g.whisper([seat], "blunder", seat=seat, proxy=None)
        return default


class QuestionWithRiders:
    """A question, with those that the seat's effects add to it unseen by the others."""

    def __init__(self, g: Galaxy, seat: int, question: Question[Value]) -> None:
        self.key = question.key
        self.riders = [
            (effect, rider)
            for effect in g.acting(Effect.rider)
            if effect.seat == seat and (rider := effect.rider(g, question.key))
        ]
        fields = {self.key: question} | {effect.source: rider for effect, rider in self.riders}
        self.question: Question[Value] = Form("with_power", fields) if self.riders else question

    def unwrap(self, g: Galaxy, answer: Value) -> Value:
        """Act on the riders, and return the answer to the question itself."""
        for effect, rider in self.riders:
            if answer[effect.source] != rider.simplest():
                g.duel.riders[effect.source] = answer[effect.source]
                effect.ride(g, answer[effect.source])
        return answer[self.key] if self.riders else answer
