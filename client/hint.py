"""What the strong bot would play, knowing only what this seat knows."""

import asyncio
from random import Random

from client.sitting import Happened, Picture
from rules.core.bots import WAIT
from rules.core.questions import Value
from rules.core.sight import Posed


async def suggest(picture: Picture, posed: Posed) -> Value:
    """A legal answer, or `WAIT`. It thinks in a thread, so the screen and the table go on."""
    game, setup, seat, view = picture.game, picture.setup, picture.me, picture.view
    events = [line.event for line in picture.log if isinstance(line, Happened)]

    def think() -> Value:
        assert seat is not None
        # Asking twice gives the same advice.
        bot = game.bot("strong", seat, setup, Random(len(events)))
        bot.observe(events)
        answer = bot.answer(view, posed.prompt)
        return answer if answer is WAIT else posed.prompt.question.check(answer)

    return await asyncio.to_thread(think)
