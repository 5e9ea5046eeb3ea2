"""Measure Alien Arena's bots and the balance of its aliens, on one core.

python -m benchmarks.arena_study --games 400 duel strong random
python -m benchmarks.arena_study --games 1200 balance

`balance` also fits `CALIBRATION`, which turns the bots' lead into a chance of winning.
"""

from argparse import ArgumentParser
from collections import Counter
from itertools import cycle, permutations
from math import sqrt
from pathlib import Path
from random import Random
from time import process_time

from benchmarks.calibration import fit_log_odds
from rules.arena.bots.evaluation import evaluator_for
from rules.arena.game import GAME
from rules.core.bots import LEVELS
from rules.core.chance import Luck
from rules.core.match import Closed, Match
from rules.core.packs import parse_pack
from rules.core.playout import Playout


def play(setup, levels, seed, aliens=None):
    """The outcome, the CPU seconds of the slowest move, and each turn's player and last lead."""
    minds = Random(f"bots {seed}")
    match = Match(GAME, GAME.start(setup), Luck(Random(seed)))
    bots = [GAME.bot(level, seat, setup, minds) for seat, level in enumerate(levels)]
    playout, slowest = Playout(match, bots, minds), 0.0
    if aliens:
        match.apply(Closed(dict(enumerate(aliens))))
    evaluator, leads = evaluator_for(setup.components), []
    while not match.outcome:
        if any(event and event["kind"] == "turn" for event, _ in match.take_happenings()):
            last = 1 - match.state.turn
            leads.append((last, evaluator.lead(match.state, last)))
        began = process_time()
        match.apply(playout.next_input())
        slowest = max(slowest, process_time() - began)
    return match.outcome, slowest, leads


def share(wins, games):
    part = wins / games
    return f"{part:.1%} ± {1.96 * sqrt(part * (1 - part) / games):.1%} of {games}"


def duel(setup, seeds, levels):
    wins, slowest = 0, 0.0
    for seat, seed in zip(cycle((0, 1)), seeds):
        outcome, seconds, _ = play(setup, levels[::-1] if seat else levels, seed)
        wins, slowest = wins + (seat in outcome.winners), max(slowest, seconds)
    print(f"{levels[0]} beats {levels[1]}, seats alternated: {share(wins, len(seeds))}")
    print(f"slowest move: {slowest:.2f} s")


def balance(setup, seeds):
    """Strong bots, in every pairing of two different aliens, each starting as often."""
    wins, games, endings, first = Counter(), Counter(), Counter(), 0
    rows, slowest = [], 0.0
    for aliens, seed in zip(cycle(permutations(setup.components.alien, 2)), seeds):
        outcome, seconds, leads = play(setup, ("strong", "strong"), seed, aliens)
        slowest = max(slowest, seconds)
        rows += [((lead,), seat in outcome.winners) for seat, lead in leads]
        games.update(aliens)
        wins[aliens[outcome.winners[0]]] += 1
        endings[outcome.reason] += 1
        first += outcome.winners == (0,)
        if (played := endings.total()) % 150 == 0:
            print(f"first player so far: {share(first, played)}", flush=True)
    for alien in games:
        print(f"{alien}: {share(wins[alien], games[alien])}")
    print(f"first player: {share(first, len(seeds))}")
    print(f"knock-outs: {share(endings['knockout'], len(seeds))}")
    print(f"slowest move: {slowest:.2f} s")
    print("CALIBRATION:", tuple(float(f"{weight:.3g}") for weight in fit_log_odds(rows)))


def main():
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--seed", type=int, default=0, help="the first game's")
    parser.add_argument("--pack", type=Path)
    studies = parser.add_subparsers(dest="study", required=True)
    studies.add_parser("duel").add_argument("levels", nargs=2, choices=LEVELS)
    studies.add_parser("balance")
    args = parser.parse_args()
    pack = args.pack and parse_pack(args.pack.read_text(encoding="utf-8"))
    setup = GAME.setup(2, {"first": "1"}, pack)
    seeds, began = range(args.seed, args.seed + args.games), process_time()
    if args.study == "duel":
        duel(setup, seeds, args.levels)
    else:
        balance(setup, seeds)
    print(f"100 games: {(process_time() - began) * 100 / args.games:.0f} s of CPU")


if __name__ == "__main__":
    main()
