"""Opening a replay and seeking in it, as games grow: python -m benchmarks.replay

Bots end their turns at once for a while, which makes a game of Alien Arena as long as is wanted.
"first_screen" is a new `paravent replay` on a pseudo-terminal, timed until it has drawn; the short
and the long record take turns. "jump" goes to a step at random and draws the screen at 120x40.
"""

import json
import os
import time
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.launch import PARAVENT, launch
from benchmarks.processes import data_folder
from client.records.replay import Replay
from client.session.simulation import Simulation
from client.tui.replay import ReplayScreen
from client.tui.toolkit.window import Window
from rules.core.bots import Bot

JUMPS = 200
LAUNCHES = 11


class SlowBot(Bot):
    idle = 1000

    def answer(self, view, prompt):
        self.idle -= 1
        return prompt.fallback() if self.idle > 0 else prompt.question.sample(self.rng)


def timed(act, *args):
    began = time.process_time()
    return act(*args), (time.process_time() - began) * 1000


def record(folder, level):
    list(Simulation("arena", {}, None, [level] * 2, 1, 1, folder).results(1))
    return next(folder.glob("*.record"))


def seeking(path):
    replay, whole = timed(Replay, path, "en")
    window, rng, steps = Window("en"), Random(1), len(replay.moments)
    window.layers.append(ReplayScreen(window, replay, 0))

    def jump():
        for key in (*str(rng.randint(1, steps)), "enter"):
            window.press(key)
        window.draw(120, 40)

    jumps = [timed(jump)[1] for _ in range(JUMPS)]
    return {"steps": steps, "whole_ms": round(whole), "jump_ms": round(median(jumps), 2)}


def first_screen_ms(path):
    environment = os.environ | {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8"}
    return launch((*PARAVENT, "replay", str(path)), b"Step", environment)[0]


def figures(folder: Path):
    paths = record(folder / "short", "random"), record(folder / "long", f"{__file__}:SlowBot")
    rounds = [[first_screen_ms(path) for path in paths] for _ in range(LAUNCHES)]
    for path, times in zip(paths, zip(*rounds, strict=True), strict=True):
        yield seeking(path) | {"first_screen_ms": round(median(times))}
    yield {"long_against_short": round(median(long / short for short, long in rounds), 2)}


if __name__ == "__main__":
    with data_folder() as scratch:
        for figure in figures(scratch):
            print(json.dumps(figure))
