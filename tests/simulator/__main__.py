"""Runs seeds of the fault simulator.

python -m tests.simulator 4711          one seed, with all that happened in it
python -m tests.simulator 0 100000      a range of seeds, with a summary
"""

import argparse
import gc
import json
import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from net.codec import decode
from net.ledger.actions import read_action
from net.ledger.entries import Entry
from tests.simulator.director import RandomDirector
from tests.simulator.judge import play_and_judge, simulation_of
from tests.simulator.plan import plan_of
from tests.simulator.shortcuts import caches

_BLOCK = 500


def show_seed(seed, folder):
    plan = plan_of(seed)
    world = simulation_of(plan, RandomDirector(plan))
    try:
        verdict = play_and_judge(world, folder)
    finally:
        print(plan, *world.trace, sep="\n")
        for number in range(len(world.table.writer) if world.table else 0):
            entry = decode(world.table.writer.saved(number).entry.body, Entry)
            print(f"entry {number}: {_described(entry)}")
    print(verdict)


def _described(entry):
    fact, words = entry.fact, [type(entry.fact).__name__]
    if motion := getattr(fact, "motion", None):
        words += [motion.kind, f"seats {motion.seats or (motion.seat,)}"]
    if signed := getattr(fact, "action", None):
        action = read_action(signed)
        words += [type(action.body).__name__, f"by seat {action.seat} at {action.seen}"]
    if entry.witnesses is not None:
        words.append(f"asks shares of {entry.witnesses}")
    return " ".join(words)


def run_block(seeds, folder):
    counts = Counter()
    for seed in seeds:
        plan, started = plan_of(seed), time.process_time()
        world = simulation_of(plan, RandomDirector(plan))
        try:
            verdict = play_and_judge(world, folder)
        except Exception as failure:
            verdict = "FAILED"
            print(f"python -m tests.simulator {seed}  # {failure!r:.200}", flush=True)
        counts[f"{'cheating' if plan.cheats else 'honest'} host: {verdict}"] += 1
        counts[f"runs: {plan.game}"] += 1
        counts[f"seconds: {plan.game}"] += time.process_time() - started
        counts[f"entries: {plan.game}"] += len(world.acknowledged)
        outcome = world.table and world.table.running and world.table.running.play.match.outcome
        counts[f"ended by the rules: {plan.game}"] += bool(
            outcome and outcome.reason != "cut_short"
        )
        counts.update({f"events: {name}": times for name, times in world.tally.items()})
    return counts


def run_range(first, end, log, folder):
    lines = log.read_text().splitlines() if log and log.exists() else []
    done = {tuple(block): counts for block, counts in map(json.loads, lines)}
    total = Counter()
    for start in range(first, end, _BLOCK):
        block = start, min(start + _BLOCK, end)
        if block not in done:
            done[block] = run_block(range(*block), folder)
            if log:
                with log.open("a") as stream:
                    print(json.dumps([block, done[block]]), file=stream)
        total.update(done[block])
    for name, count in sorted(total.items()):
        print(f"{count:>12,.0f}  {name}")
    return any(name.endswith("FAILED") for name in total)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.simulator", description=__doc__)
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.add_argument("seed", type=int)
    parser.add_argument("end", type=int, nargs="?", help="the first seed that is not run")
    parser.add_argument("--log", type=Path, help="keeps the results, so that a range can resume")
    arguments = parser.parse_args()
    gc.set_threshold(50_000)
    with caches(), TemporaryDirectory() as folder:
        if arguments.end is None:
            return show_seed(arguments.seed, Path(folder))
        return run_range(arguments.seed, arguments.end, arguments.log, Path(folder))


if __name__ == "__main__":
    sys.exit(main())
