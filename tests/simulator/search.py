"""Tries every way of departing from plain play a few times, at a small table.

python -m tests.simulator.search DEPTH SEATS [SCENE ...]
"""

import sys
from collections import Counter
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory

from net.codec import decode
from net.protocol.frames import Fetch, FromSeat, Ready, Sync
from tests.simulator import faults, tricks
from tests.simulator.judge import play_and_judge, simulation_of
from tests.simulator.plan import Plan
from tests.simulator.shortcuts import caches
from tests.simulator.tiny_game import SCENES, tiny_game

# Plain play does the first of these that it can.
_ORDER = ("pull", "link", "push", "react", "move")
_WHIMS = ("quit", "quit_and_go_on", "guest_power_cut", "think", "take_back", "latecomer")


class ScriptedDirector:
    """`script` has the choice at each point so far: 0 for plain play, or a departure's number.

    A fault lasts until nothing else can happen, unless a departure ends it.
    """

    def __init__(self, script, departures):
        self._script, self._departures = script, departures
        # How many departures were open at each point.
        self.widths = []

    def disturbance(self, world, chores):
        if not self.is_point(world, self.pick(chores) if chores else None):
            return None
        options, point = list(self._departures(world)), len(self.widths)
        self.widths.append(len(options))
        choice = self._script[point] if point < len(self._script) else 0
        return options[choice - 1] if choice else None

    def is_point(self, world, chore):
        """Before each action or share that the table takes, each decision, and each wait."""
        if not (world.table and world.table.running):
            return False
        name = chore and chore[0].__name__
        if name == "push":
            frame = decode(chore[1].wire.up[0], FromSeat)
            return not isinstance(frame, Sync | Fetch | Ready)
        return name not in ("pull", "link")

    def pick(self, chores):
        return min(chores, key=_rank)

    def withholds(self, frame):
        return False

    def burst(self):
        return 8

    def delay(self):
        return inf

    def lets_time_pass(self):
        return False


def _rank(chore):
    """The host's own seats go last, having seen all that they can."""
    name, player = chore[0].__name__, chore[1]
    return _ORDER.index(name if name in _ORDER else "react"), player.local


def cheating(world):
    """Every trick, and the guests' own doings that open the way to one."""
    yield from (each for each in faults.whims(world) if each[0] in _WHIMS)
    yield from tricks.lies(world)
    yield from tricks.forgeries(world)
    yield from (("end_fault", world.repair, place) for place in range(len(world.repairs)))


def in_order(names):
    """Only these departures, one after the other."""

    def departures(world):
        made = sum(world.tally[name] for name in set(names))
        return [each for each in cheating(world) if each[0] in names[made : made + 1]]

    return departures


def tiny_plan(scene, people, bots=0):
    clock = 5 if scene == "move" else 0
    return Plan(0, "tiny", people, bots, (("scene", scene),), clock=clock, inputs=31, cheats=True)


def search(plan, departures, depth, folder, director=ScriptedDirector):
    """Yields each run with its verdict, fewest departures first."""
    scripts = [()]
    for left in range(depth, -1, -1):
        longer = []
        for script in scripts:
            world = simulation_of(plan, director(script, departures))
            try:
                verdict = play_and_judge(world, folder)
            except Exception as failure:
                failure.add_note("\n".join(world.trace))
                raise
            yield world, verdict
            for plain, width in enumerate(world.director.widths[len(script) :] if left else ()):
                longer += [(*script, *[0] * plain, choice + 1) for choice in range(width)]
        scripts = longer


if __name__ == "__main__":
    depth, seats = map(int, sys.argv[1:3])
    with caches(), tiny_game(), TemporaryDirectory() as folder:
        for scene in sys.argv[3:] or SCENES:
            runs = search(tiny_plan(scene, seats), cheating, depth, Path(folder))
            verdicts = Counter(verdict for _, verdict in runs)
            print(f"{scene}: {verdicts.total()} runs, {dict(verdicts)}", flush=True)
