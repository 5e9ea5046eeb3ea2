"""Opening a replay and seeking in it, as games grow: python -m benchmarks.replay

Bots end their turns at once for a while, which makes a game of Alien Arena as long as is wanted.
"jump" goes to a step at random and draws the screen at 120x40. Times are of CPU.
"""

import json
import time
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from client.records.replay import Replay
from client.session.simulation import Simulation
from client.tui.replay import ReplayScreen
from client.tui.toolkit.window import Window
from rules.core.bots import Bot

JUMPS = 200


class Dawdler(Bot):
    idle = 1000

    def answer(self, view, prompt):
        self.idle -= 1
        return prompt.fallback() if self.idle > 0 else prompt.question.sample(self.rng)


def timed(act, *args):
    began = time.process_time()
    return act(*args), (time.process_time() - began) * 1000


def measure(game, seats, level):
    with TemporaryDirectory() as folder:
        list(Simulation(game, {}, None, [level] * seats, 1, 1, Path(folder)).results(1))
        replay, opening = timed(Replay, next(Path(folder).glob("*.record")), "en")
    _, wording = timed(replay.lines, 0)
    window, rng, steps = Window("en"), Random(1), len(replay.moments)
    window.layers.append(ReplayScreen(window, replay, 0))

    def jump():
        for key in (*str(rng.randint(1, steps)), "enter"):
            window.press(key)
        window.draw(120, 40)

    return {
        "game": game,
        "steps": steps,
        "open_ms": round(opening),
        "other_seat_ms": round(wording),
        "jump_ms": round(median(timed(jump)[1] for _ in range(JUMPS)), 2),
    }


if __name__ == "__main__":
    for level in ("random", f"{__file__}:Dawdler"):
        print(json.dumps(measure("arena", 2, level)))
    print(json.dumps(measure("cosmic", 4, "random")))
