"""What the strong bot would play, knowing only what this seat knows."""

import asyncio
from random import Random

from client.model import GameEvent, TableSnapshot
from rules.core.bots import WAIT
from rules.core.observation import SeatPrompt
from rules.core.questions import Value


async def suggest(snapshot: TableSnapshot, posed: SeatPrompt) -> Value:
    """A legal answer, or `WAIT`. It thinks in a thread, so the screen and the table go on."""
    game, setup, seat, view = snapshot.game, snapshot.setup, snapshot.me, snapshot.view
    events = [line.event for line in snapshot.log if isinstance(line, GameEvent)]

    def think() -> Value:
        assert seat is not None
        # Asking twice gives the same advice.
        bot = game.bot("strong", seat, setup, Random(len(events)))
        bot.observe(events)
        answer = bot.answer(view, posed.prompt)
        return answer if answer is WAIT else posed.prompt.question.check(answer)

    return await asyncio.to_thread(think)
