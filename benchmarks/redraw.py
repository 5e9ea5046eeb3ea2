"""Key press to redraw at 120x40: python -m benchmarks.redraw

From a key's bytes in to the escape codes out, at each game's fullest table, some way into a game.
"cursor" moves down the menu, which draws the board again. "whole" closes the help page, so that
every row changes.
"""

import asyncio
import json
import time
from itertools import product
from random import Random
from statistics import median, quantiles

from client.tui.table import show_table
from rules.core.errors import Refused
from rules.core.library import game_ids, game_info
from tests.client.engine_session import EngineSession
from tests.client.terminal import KEYS, terminal

PRESSES = 100
# Few games of Robobellum last for the first of these.
MOVES_IN = (12, 3)


def midgame(game):
    """The first seed whose game is still on after some moves, with a choice to make."""
    for moves, seed in product(MOVES_IN, range(20)):
        session, rng = EngineSession(game, game_info(game).most_seats, seed=seed), Random(seed)
        snapshot = session.snapshot
        while not snapshot.outcome:
            posed = snapshot.prompts[0]
            if len(session.answers) >= moves and not posed.prompt.question.is_forced():
                return session
            try:
                session.answer(posed.id, posed.prompt.question.sample(rng))
            except Refused:
                continue
    raise RuntimeError(f"every game of {game} ended early")


async def measure(game):
    """Milliseconds for each press, by kind."""
    times = {"cursor": [], "whole": []}
    async with terminal(show_table(midgame(game), "en"), 120, 40) as screen:
        drawn = asyncio.Event()
        screen.session.app.after_render += lambda _: drawn.set()

        async def timed(key):
            await asyncio.sleep(0.005)
            drawn.clear()
            screen.clock += screen.reaction_time  # or the key is dropped as a stray one
            start = time.perf_counter()
            screen.keyboard.send_text(key)
            await drawn.wait()
            return (time.perf_counter() - start) * 1000

        for _ in range(PRESSES):
            times["cursor"].append(await timed(KEYS["c-n"]))
            await timed("?")
            times["whole"].append(await timed("?"))
    return times


def figures():
    return {
        game: {
            kind: {"p50_ms": round(median(ms), 2), "p99_ms": round(quantiles(ms, n=100)[-1], 2)}
            for kind, ms in asyncio.run(measure(game)).items()
        }
        for game in game_ids()
    }


if __name__ == "__main__":
    for game, figure in figures().items():
        print(json.dumps({"game": game, **figure}))
