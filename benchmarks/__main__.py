"""Prints the figures of docs/figures.md. Needs Linux, and a TMPDIR on a real disk.

python -m benchmarks [PART ...]
"""

import os
import subprocess
import sys
from statistics import median

from benchmarks import audit, floor, random_play, table
from rules.core.library import game_ids

GAMES = [game for game in game_ids() if game != "drill"]
ROUNDS = 3
ROUND_TRIP = 0.1
MOVES = (
    "floor {:.2f} ms; one sync {:.2f} ms; move with a roll {:.2f} ms, {:.2f}x the floor; "
    "move 2,000 {:.2f}x move 100; with 50 spectators {:.2f}x"
)


def moves():
    rounds = []
    for _ in range(ROUNDS):
        least, times = floor.move_ms(1000), table.move_times(2000)
        watched, alone = median(table.move_times(300, spectators=50)), median(times)
        late = median(times[-100:]) / median(times[50:150])
        rounds.append((least, floor.sync_ms(), alone, alone / least, late, watched / alone))
        yield "one round: " + MOVES.format(*rounds[-1])
    yield "medians: " + MOVES.format(*map(median, zip(*rounds, strict=True)))


def distance():
    for route, relayed in (("direct", False), ("through a relay", True)):
        answers = [table.NO_ROLL, table.ROLL, table.ROLL_AND_DRAW] * 40
        times = table.distant_times(answers, ROUND_TRIP, relayed)
        plain, rolled, drawn = (times[first::3] for first in range(3))
        figures = (
            median(each.confirmed for each in plain),
            median(each.confirmed for each in rolled),
            median(each.everyone for each in rolled),
            median(each.everyone for each in drawn),
        )
        yield (
            "{}, in round trips: your move confirmed {:.2f}; with a roll {:.2f}, "
            "and its dice at every seat {:.2f}; with 20 cards drawn too {:.2f}"
        ).format(route, *(ms / 1000 / ROUND_TRIP for ms in figures))


def rules():
    yield from random_play.report(GAMES)


def audits():
    cases = [(game, {}) for game in GAMES] + [("drill", {"moves": n}) for n in ("200", "2000")]
    for game, options in cases:
        whole, signatures, entries = audit.audit_seconds(game, options)
        yield (
            f"{game}, {entries} entries: verify {whole * 1000:.0f} ms, "
            f"{whole / signatures:.2f}x its signatures, {whole / entries * 1e6:.0f} µs an entry"
        )


def returns():
    for length in (200, 2000):
        yield "after {} moves: resume {:.2f} s, rejoin with no record {:.2f} s".format(
            length, *table.return_seconds(length)
        )


def footprint():
    yield f"dedicated host, 8-seat Cosmic: {table.cosmic_host_mib():.1f} MiB at its peak"
    yield "idle: host {:.2f}% of a core, guest {:.2f}%".format(*table.idle_percent())


def screens():
    for module in ("redraw", "launch", "replay"):
        command = [sys.executable, "-m", f"benchmarks.{module}"]
        yield from subprocess.check_output(command, text=True).splitlines()


PARTS = {
    part.__name__: part for part in (moves, distance, rules, audits, returns, footprint, screens)
}

if unknown := set(sys.argv[1:]) - PARTS.keys():
    sys.exit(f"No part is called {', '.join(unknown)}. The parts are {', '.join(PARTS)}.")
print(f"Python {sys.version.split()[0]}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
for name in sys.argv[1:] or PARTS:
    for line in PARTS[name]():
        print(f"{name:<10}{line}", flush=True)
