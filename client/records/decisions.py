"""The decisions that mattered most in a finished game, by the strong bot's own evaluation."""

from collections.abc import Sequence
from random import Random
from typing import Any, Final, NamedTuple

from client.i18n.answers import spell
from client.i18n.messages import client_texts
from client.records.moments import PlayedMove
from client.records.replay import Replay
from net.codec import decode
from net.text import clean
from rules.core.bots import WAIT, Advice
from rules.core.errors import Refused
from rules.core.questions import Prompt, Question, Value, freeze
from rules.core.state import REFEREE, Event, Viewer, events_for
from rules.core.take_back import standing_events

KEY_DECISIONS: Final = 3
# Moves that are closer than this are often parts of one decision.
STEPS_APART: Final = 5
# A good move is often an obvious one, so what it gained counts for less than what a poor one lost.
_GAIN_WEIGHT: Final = 0.25


class PastMove(NamedTuple):
    # The moment at which it was asked.
    at: int
    move: PlayedMove
    # All that its seat was told in the game, and how many of those events it knew by then.
    events: Sequence[Event]
    known: int


class Decision(NamedTuple):
    at: int
    seat: int
    question: Question[Any]
    played: Value
    advice: Advice
    # The worth of the bot's answer.
    worth: float
    # That of the answer played if it differs, and otherwise of the next best.
    other_worth: float
    # False if the bot never weighed the answer played: `other_worth` is then its worst.
    is_weighed: bool

    @property
    def agrees(self) -> bool:
        return bool(self.played == self.advice.answer)

    @property
    def weight(self) -> float:
        gap = self.worth - self.other_worth
        return gap if self.is_weighed and not self.agrees else gap * _GAIN_WEIGHT


def seats_to_review(replay: Replay, viewer: Viewer) -> tuple[int, ...]:
    """The viewer's seat; for an onlooker, the people's, or all of them in a game between bots."""
    if viewer is not None and viewer != REFEREE:
        return (viewer,)
    assert replay.report.ledger
    people = set(replay.report.ledger.roster.people.values())
    return tuple(sorted(people) or range(replay.setup.seats))


def moves_of(replay: Replay, seats: Sequence[int]) -> list[PastMove]:
    """In order, without those that were taken back."""
    told: dict[int, list[Event]] = {seat: [] for seat in seats}
    found = []
    for at, moment in enumerate(replay.moments):
        if at in replay.undone:
            continue
        for move in moment.moves:
            if move.seat in told:
                found.append(PastMove(at - 1, move, told[move.seat], len(told[move.seat])))
        for seat, events in told.items():
            events += standing_events(events_for(moment.happenings, seat))
    return found


def weigh(replay: Replay, past: PastMove) -> Decision | None:
    """Ask a new bot, which knows only what that seat knew then. None if it weighs no choice."""
    at, move, events = past.at, past.move, past.events[: past.known]
    prompt: Prompt = decode(move.prompt, Prompt)
    # Seeded, so that a record always gets the same review.
    bot = replay.game.bot("strong", move.seat, replay.setup, Random(len(events)))
    bot.observe(events)
    advice = bot.explain(replay.moments[at].views[move.seat], prompt)
    if advice is None or advice.answer is WAIT:
        return None
    question = prompt.question
    try:
        played, best = question.check(move.answer), question.check(advice.answer)
    except Refused:  # a sealed choice that forfeited
        return None
    scores = [(freeze(answer), worth) for answer, worth in advice.scores]
    worths = [worth for answer, worth in scores if answer == best]
    others = [worth for answer, worth in scores if answer != best]
    if not (worths and others):
        return None
    own = [worth for answer, worth in scores if answer == played]
    other_worth = max(others) if played == best else max(own, default=min(others))
    advice = advice._replace(answer=best)
    return Decision(at, move.seat, question, played, advice, max(worths), other_worth, bool(own))


def most_important(decisions: Sequence[Decision | None]) -> list[Decision]:
    """In the order in which they were made."""
    weighty = sorted((d for d in decisions if d and d.weight > 0), key=lambda d: -d.weight)
    apart: list[Decision] = []
    for decision in weighty:
        if all(abs(decision.at - each.at) >= STEPS_APART for each in apart[:KEY_DECISIONS]):
            apart.append(decision)
    # A short game may have nothing but neighbours to offer.
    chosen = [*apart, *(each for each in weighty if each not in apart)][:KEY_DECISIONS]
    return sorted(chosen, key=lambda decision: decision.at)


def describe(replay: Replay, decision: Decision) -> list[str]:
    """What was played, what the strong bot would have played, and why."""
    words, text = replay.words_at(decision.at), client_texts(replay.lang).text
    view, reason = replay.moments[decision.at].views[decision.seat], decision.advice.reason
    is_close = round(100 * decision.worth) == round(100 * decision.other_worth)
    fields = {
        "name": words.names[decision.seat],
        "played": spell(words, view, decision.question, decision.played),
        "best": spell(words, view, decision.question, decision.advice.answer),
        "worth": round(100 * decision.worth, 1 if is_close else None),
        "other": round(100 * decision.other_worth, 1 if is_close else None),
    }
    case = "agrees" if decision.agrees else "differs" if decision.is_weighed else "unweighed"
    lines = [text("decision.played", **fields), text(f"decision.{case}", **fields)]
    return [clean(line) for line in (*lines, words.text(reason.key, **reason.fields))]
