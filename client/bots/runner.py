"""A bot in a seat. It is given what the seat is sent, and nothing else."""

import asyncio
from collections import Counter
from contextlib import suppress
from random import Random
from typing import Any, Final, NamedTuple

from client.bots.loader import BotFactory, bot_factory
from client.model import GameEvent
from client.seat.link import Link
from client.seat.seat import Seat
from net.ledger.entries import Header
from net.protocol.frames import FromSeat
from rules.core.bots import WAIT
from rules.core.errors import Refused
from rules.core.game import Setup
from rules.core.library import load_game
from rules.core.observation import SeatPrompt
from rules.core.questions import Value
from rules.core.state import Event

# After this many refusals of one prompt, it answers at random rather than hold up the table.
_STUBBORN: Final = 3
# Reaction windows come many to a turn. The wait is the same whatever the bot holds.
_WINDOW_PACE: Final = 0.15


class BotTask(NamedTuple):
    posed: SeatPrompt
    events: list[Event]
    view: Any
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
        assert seat.seat is not None
        self.seat = seat
        self._bot = make(seat.seat, setup_of(seat.ledger.header), rng)
        self._rng, self._patient = rng, patient
        self._observed = 0
        self._waiting_at = -1
        self._tries: Counter[int] = Counter()

    def due(self) -> SeatPrompt | None:
        seat = self.seat
        ledger = seat.ledger
        if not seat.live or ledger.paused or seat.status.stuck or ledger.witnesses is not None:
            return None
        if self._waiting_at == len(ledger):
            return None
        return next((posed for posed in seat.prompts if posed.id > 0), None)

    def prepare(self, posed: SeatPrompt) -> BotTask:
        """Gathers all that the bot needs, so that it can think in another thread."""
        seat = self.seat
        lines, self._observed = seat.log[self._observed :], len(seat.log)
        if self._patient:
            holders = zip(seat.ledger.header.members, seat.ledger.holders, strict=True)
            self._bot.people = frozenset(
                number
                for number, (m, holder) in enumerate(holders)
                if not (m.bot or holder.stand_in)
            )
        events = [line.event for line in lines if isinstance(line, GameEvent)]
        return BotTask(posed, events, seat.observation.view, len(seat.ledger))

    def think(self, thought: BotTask) -> tuple[str | None, Value]:
        """A remark, and an answer."""
        posed = thought.posed
        self._bot.observe(thought.events)
        if self._tries[posed.id] >= _STUBBORN:
            return None, posed.prompt.question.sample(self._rng)
        return self._bot.remark(thought.view), self._bot.answer(thought.view, posed.prompt)

    def act(self, thought: BotTask, remark: str | None, answer: Value) -> list[FromSeat]:
        seat, posed = self.seat, thought.posed
        seat.refusals.clear()
        if answer is WAIT:
            self._waiting_at = thought.length
            return []
        if posed not in seat.prompts:
            return []
        self._tries = Counter({posed.id: self._tries[posed.id] + 1})
        frames = seat.say(remark) if remark else []
        if (aside := self._bot.interject()) is not None:
            with suppress(Refused):
                frames += seat.answer(min(0, *(each.id for each in seat.prompts)), aside)
        with suppress(Refused):
            frames += seat.answer(posed.id, answer)
        return frames


async def run_bot(link: Link, level: str, pace: float, patient: bool) -> None:
    """Plays the link's seat for as long as it runs."""
    changed = asyncio.Event()
    link.watch(changed.set)
    bot_player = None
    while True:
        seat = link.seat
        if seat.acts and (bot_player is None or bot_player.seat is not seat):
            make = bot_factory(load_game(seat.ledger.header.terms.game), level)
            bot_player = BotPlayer(seat, make, Random(), patient)
        if bot_player and bot_player.seat is seat and (posed := bot_player.due()):
            await asyncio.sleep(pace if posed.prompt.window is None else min(pace, _WINDOW_PACE))
            if posed := bot_player.due():
                thought = bot_player.prepare(posed)
                link.send(
                    bot_player.act(thought, *await asyncio.to_thread(bot_player.think, thought))
                )
        else:
            changed.clear()
            await changed.wait()
