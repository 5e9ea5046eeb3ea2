"""Putting a question to a seat, which may be away from the table or blindfolded."""

from collections.abc import Generator
from types import coroutine
from typing import Any, TypeVar

from msgspec.structs import replace

from rules.core.errors import Refused
from rules.core.flow import Ask, Request, ask
from rules.core.questions import Choice, Form, Prompt, Question, Value
from rules.cosmic.model.effects import Effect
from rules.cosmic.model.state import Galaxy
from rules.cosmic.verbs.blindfold import blind_question, resolve_slots

T = TypeVar("T")


def prompt_for(g: Galaxy, seat: int, question: Question[Any], default: Value = None) -> Prompt:
    """A question with one answer is passed like an empty window, so as not to stop a person."""
    is_formality = seat not in g.bots and question.is_forced()
    return Prompt(question, default=default, window=g.duel.lull if is_formality else None)


@coroutine
def _ask(seat: int, prompt: Prompt) -> Generator[Request, Any, Any]:
    return (yield Ask(seat, prompt))


async def ask_seat(
    g: Galaxy,
    seat: int,
    question: Question[T],
    default: T | None = None,
    for_proxy: Question[T] | None = None,
) -> T:
    """Ask even if there is one answer, since not asking would tell everyone so.

    `for_proxy` is the question without its secret options, should a neighbour have to answer.
    """
    g.summon(seat)
    if seat != g.blind:
        answer: T = await _ask(seat, prompt_for(g, seat, question, default))
        return answer
    order = await ask(seat, blind_question(g, seat, question))
    try:
        return question.check(resolve_slots(g, seat, order))
    except Refused:
        return await ask_proxy(g, seat, g.right_of(seat), for_proxy or question)


async def ask_proxy(g: Galaxy, seat: int, proxy: int, question: Question[T]) -> T:
    g.summon(proxy)
    g.tell("blunder", seat=seat, proxy=proxy)
    about = {**(getattr(question, "about", None) or {}), "behalf": seat}
    return await ask(proxy, replace(question, about=about))


async def ask_unless_forced(g: Galaxy, seat: int, question: Question[T]) -> T:
    """Ask a question whose options are public, unless there is nothing to decide."""
    return question.simplest() if question.is_forced() else await ask_seat(g, seat, question)


async def agrees(g: Galaxy, seat: int, key: str, **about: Value) -> bool:
    return await ask_seat(g, seat, Choice(key, (True, False), about or None))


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
