"""Key press to redraw at 120x40: python -m benchmarks.redraw

From a key's bytes in to the escape codes out, at each game's fullest table, a few moves in.
"cursor" moves down the menu, which draws the board again. "whole" closes the help page, so that
every row changes.
"""

import asyncio
import json
import os
import time
from io import StringIO
from itertools import count
from random import Random
from statistics import median, quantiles
from unittest.mock import patch

from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output.vt100 import Vt100_Output

from benchmarks.processes import data_folder
from client.options import PlayerOptions, TableOptions
from client.session import start
from client.tui.table import show_table
from net.background import running
from rules.core.library import game_ids, game_info

PRESSES = 100
MOVES_IN = 3
CTRL_N = "\x0e"


class Utf8Stream(StringIO):
    encoding = "utf-8"


async def reaches_a_choice(session):
    """False if the game ends first."""
    rng, moves = Random(1), 0
    while True:
        await session.until(lambda: session.snapshot.outcome or awaited_prompt(session))
        if session.snapshot.outcome:
            return False
        asked = awaited_prompt(session)
        if moves >= MOVES_IN and not asked.prompt.question.is_forced():
            return True
        session.answer(asked.id, asked.prompt.question.sample(rng))
        moves += 1


def awaited_prompt(session):
    return next((each for each in session.snapshot.prompts if not each.prompt.optional), None)


async def press_times(session):
    """Milliseconds for each press, by kind."""
    times, drawn = {"cursor": [], "whole": []}, asyncio.Event()
    output = Vt100_Output(Utf8Stream(), lambda: Size(40, 120), "xterm-256color", enable_cpr=False)
    with create_pipe_input() as keyboard, create_app_session(keyboard, output) as terminal:

        async def timed(key):
            await asyncio.sleep(0.005)
            drawn.clear()
            began = time.perf_counter()
            keyboard.send_text(key)
            await drawn.wait()
            return (time.perf_counter() - began) * 1000

        async with running(show_table(session, "en")):
            await asyncio.sleep(0.5)
            terminal.app.after_render += lambda _: drawn.set()
            for _ in range(PRESSES):
                times["cursor"].append(await timed(CTRL_N))
                await timed("?")
                times["whole"].append(await timed("?"))
    return times


async def measure(game):
    seats = game_info(game).most_seats
    table = TableOptions(game, seats, bots=["random"] * (seats - 1))
    while True:
        async with start.play(table, PlayerOptions("Ada", pace=0)) as session:
            if await reaches_a_choice(session):
                return await press_times(session)


def figures(game):
    # Or keys as quick as these would be dropped as stray ones.
    with patch("client.presenter.key_guard.monotonic", count(step=10).__next__):
        times = asyncio.run(measure(game))
    return {
        kind: {"p50_ms": round(median(ms), 2), "p99_ms": round(quantiles(ms, n=100)[-1], 2)}
        for kind, ms in times.items()
    }


if __name__ == "__main__":
    os.environ["LC_ALL"] = "C.UTF-8"
    with data_folder():
        for game_id in sorted({*game_ids()} - {"drill"}):
            print(json.dumps({"game": game_id, **figures(game_id)}))
