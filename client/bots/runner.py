"""A bot in a seat. It is given what the seat is sent, and nothing else."""

import asyncio
import time
from collections import Counter
from contextlib import suppress
from random import Random
from typing import Any, Final, NamedTuple

from client.bots.loader import BotFactory, bot_factory
from client.model import GameEvent
from client.seat.link import Link
from client.seat.seat import Seat
from net.ledger.entries import Header
from net.protocol.frames import AnnouncePlan, FromSeat
from rules.core.bots import WAIT, Bot
from rules.core.errors import Refused
from rules.core.game import Setup
from rules.core.library import load_game
from rules.core.observation import SeatPrompt
from rules.core.questions import Value
from rules.core.state import Event
from rules.core.take_back import TAKEN_BACK, standing_events

# After this many refusals of one prompt, it answers at random rather than hold up the table.
_MOST_TRIES: Final = 3
# Reaction windows come many to a turn. The wait is the same whatever the bot holds.
_WINDOW_PACE: Final = 0.15


class BotTask(NamedTuple):
    prompt: SeatPrompt
    events: list[Event]
    view: Any
    suggestions: list[Value]
    # How long the ledger was.
    length: int


def setup_of(header: Header) -> Setup[Any]:
    terms, members = header.terms, header.members
    bots = (seat for seat, member in enumerate(members) if member.bot)
    game = load_game(terms.game, terms.edition)
    return game.setup(len(members), terms.options, terms.components, terms.edition, bots)


class BotPlayer:
    """Decides, with no I/O. A `patient` one may wait for people, as a teammate would."""

    def __init__(self, seat: Seat, make: BotFactory, rng: Random, patient: bool) -> None:
        self.seat = seat
        self._make, self._rng, self._patient = make, rng, patient
        self._setup = setup_of(seat.ledger.header)
        self._bot = self._new_bot()
        self._events: list[Event] = []
        self._lines_read = 0
        self._waiting_at = -1
        self._tries: Counter[int] = Counter()

    def due(self) -> SeatPrompt | None:
        seat = self.seat
        if seat.is_held_up or seat.ledger.rounds.open:
            return None
        prompt = next((each for each in seat.prompts if not each.is_aside), None)
        is_waiting = self._waiting_at == len(seat.ledger) and not seat.conversation.suggestions
        return None if is_waiting else prompt

    def prepare(self, prompt: SeatPrompt) -> BotTask:
        """Gathers all that the bot needs, so that it can think in another thread."""
        seat = self.seat
        lines, self._lines_read = seat.log[self._lines_read :], len(seat.log)
        events = [line.event for line in lines if isinstance(line, GameEvent)]
        self._events += events
        if any(event["kind"] == TAKEN_BACK for event in events):
            self._bot, events = self._new_bot(), list(standing_events(self._events))
        if self._patient:
            people = (number for number, each in seat.ledger.roster if not each.is_played_by_bot)
            self._bot.people = frozenset(people)
        suggested, seat.conversation.suggestions = seat.conversation.suggestions, {}
        answers = [each.answer for each in suggested.values() if each.prompt_id == prompt.id]
        return BotTask(prompt, events, seat.observation.view, answers, len(seat.ledger))

    def think(self, task: BotTask) -> tuple[str | None, Value]:
        """A remark, and an answer."""
        prompt = task.prompt.prompt
        self._bot.observe(task.events)
        if self._tries[task.prompt.id] >= _MOST_TRIES:
            return None, prompt.question.sample(self._rng)
        for answer in task.suggestions:
            with suppress(Refused):
                self._bot.suggest(prompt.question.check(answer))
        return self._bot.remark(task.view), self._bot.answer(task.view, prompt)

    def act(self, task: BotTask, remark: str | None, answer: Value) -> list[FromSeat]:
        seat, prompt = self.seat, task.prompt
        seat.refusals.clear()
        plan = self._bot.plan()
        frames: list[FromSeat] = []
        if plan and self._patient:
            frames.append(AnnouncePlan(plan.key, dict(plan.fields)))
        if answer is WAIT:
            self._waiting_at = task.length
            return frames
        if prompt not in seat.prompts:
            return []
        self._tries = Counter({prompt.id: self._tries[prompt.id] + 1})
        frames += seat.say(remark) if remark else []
        aside = self._bot.interject()
        for each in seat.prompts if aside is not None else ():
            if each.is_aside:
                with suppress(Refused):
                    frames += seat.answer(each.id, aside)
        with suppress(Refused):
            frames += seat.answer(prompt.id, answer)
        return frames

    def _new_bot(self) -> Bot[Any]:
        assert self.seat.seat is not None
        return self._make(self.seat.seat, self._setup, self._rng)


async def run_bot(link: Link, level: str, pace: float, patient: bool) -> None:
    """Plays the link's seat for as long as it runs."""
    while True:
        await link.until(lambda: link.seat.acts)
        seat = link.seat
        seat.passes_on_beat = False
        terms = seat.ledger.header.terms
        make = bot_factory(load_game(terms.game, terms.edition), level)
        await _play(link, BotPlayer(seat, make, Random(), patient), pace)


async def _play(link: Link, player: BotPlayer, pace: float) -> None:
    """Until a rematch gives the link another seat."""
    while link.seat is player.seat:
        await link.until(lambda: link.seat is not player.seat or player.due())
        prompt = player.due()
        is_window = prompt is not None and prompt.prompt.window is not None
        answer_at = time.monotonic() + min(pace, _WINDOW_PACE) * is_window
        await asyncio.sleep(0 if is_window else pace)
        if prompt := player.due():
            task = player.prepare(prompt)
            remark, answer = await asyncio.to_thread(player.think, task)
            # Counted from the prompt's arrival, so that the time spent thinking does not show.
            await asyncio.sleep(answer_at - time.monotonic())
            if link.seat is player.seat:
                link.send(player.act(task, remark, answer))
