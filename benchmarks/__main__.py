"""Prints the figures of docs/figures.md. Needs Linux, and a TMPDIR on a real disk.

python -m benchmarks [PART ...]
"""

import os
import subprocess
import sys
from statistics import median
from time import process_time

from benchmarks import audit, floor, random_play, table
from client.bots.loader import bot_factory
from client.session.simulation import game_seeds, play_game
from rules.core.library import game_ids, load_game

GAMES = [game for game in game_ids() if game != "drill"]
ROUNDS = 3
ROUND_TRIP = 0.1
# No bot was tuned on the games of this seed.
FRESH_SEED = 20_270_101
# A game, its options, the level of each seat's bot, and how many games.
CONTESTS = [
    ("arena", {}, ["strong", "random"], 400),
    ("cosmic", {}, ["strong", "random", "random", "random"], 400),
    *(
        ("incursions", {"difficulty": level}, ["strong"] * 4, 400)
        for level in ("novice", "normal", "expert")
    ),
    ("dalek", {}, ["strong"] * 4, 400),
    ("robobellum", {"mode": "classic", "difficulty": "easy"}, ["strong"], 20_000),
]


def moves():
    rounds = []
    for _ in range(ROUNDS):
        least, times = floor.move_ms(1000), table.move_times(2000)
        watched, alone = median(table.move_times(300, spectators=50)), median(times)
        late = median(times[-100:]) / median(times[50:150])
        rounds.append((least, alone, alone / least, late, watched / alone))
    yield (
        "floor {:.2f} ms; move with a roll {:.2f} ms, {:.2f}x the floor; "
        "move 2,000 {:.2f}x move 100; with 50 spectators {:.2f}x"
    ).format(*map(median, zip(*rounds, strict=True)))


def distance():
    for route, relayed in (("direct", False), ("through a relay", True)):
        times = table.distant_times([table.NO_ROLL, table.ROLL] * 50, ROUND_TRIP, relayed)
        plain, rolled = times[::2], times[1::2]
        figures = (
            median(each.confirmed for each in plain),
            median(each.confirmed for each in rolled),
            median(each.everyone for each in rolled),
        )
        yield (
            "{}, in round trips: your move confirmed {:.2f}; with a roll {:.2f}, "
            "and its dice at every seat {:.2f}"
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


def bots():
    """The first level sits at each seat in turn."""
    for game_id, options, levels, games in CONTESTS:
        game, seats, wins, began = load_game(game_id), len(levels), 0, process_time()
        setup = game.setup(seats, options, bots=range(seats))
        for number, seed in enumerate(game_seeds(FRESH_SEED, games)):
            turned = [bot_factory(game, levels[(seat - number) % seats]) for seat in range(seats)]
            wins += number % seats in play_game(game, setup, turned, seed)[0].winners
        hundred = (process_time() - began) / games * 100
        yield f"{game_id} {options} {levels}: {wins / games:.2%} of {games}, {hundred:.1f} s/100"


PARTS = {
    part.__name__: part
    for part in (moves, distance, rules, audits, returns, footprint, screens, bots)
}

if unknown := set(sys.argv[1:]) - PARTS.keys():
    sys.exit(f"No part is called {', '.join(unknown)}. The parts are {', '.join(PARTS)}.")
print(f"Python {sys.version.split()[0]}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
for name in sys.argv[1:] or PARTS:
    for line in PARTS[name]():
        print(f"{name:<10}{line}", flush=True)
