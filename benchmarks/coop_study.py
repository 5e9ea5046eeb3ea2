"""Measure a team of bots in Dalek or Incursions, on one core.

    python -m benchmarks.coop_study dalek --games 400 --seed 900000
    python -m benchmarks.coop_study incursions --option difficulty=expert --team strong casual

It also fits the game's `CALIBRATION`, which turns the bots' scores into chances of winning.
"""

from argparse import ArgumentParser
from collections import Counter
from importlib import import_module
from math import sqrt
from random import Random
from time import process_time

from benchmarks.calibration import fit_log_odds
from rules.core.bots import LEVELS
from rules.core.chance import Luck
from rules.core.library import load_game
from rules.core.match import Match
from rules.core.playout import Playout

# The event after which a position is sampled for the calibration.
SAMPLED_AFTER = {"dalek": "turn", "incursions": "ended"}


def play(game, setup, team, seed):
    """The outcome, the CPU seconds of the slowest move, and the sampled positions' features."""
    features_of = import_module(f"rules.{game.info.id}.bots").calibration_features
    minds = Random(f"bots {seed}")
    match = Match(game, game.start(setup), Luck(Random(seed)))
    # The team moves round the table from game to game.
    levels = [team[(seat + seed) % len(team)] for seat in range(len(team))]
    bots = [game.bot(level, seat, setup, minds) for seat, level in enumerate(levels)]
    playout, slowest, samples = Playout(match, bots, minds), 0.0, []
    while not match.outcome:
        kinds = [event["kind"] for event, _ in match.take_happenings()]
        if SAMPLED_AFTER[game.info.id] in kinds:
            samples.append(features_of(game.view(match.state, 0), setup))
        began = process_time()
        match.apply(playout.next_input())
        slowest = max(slowest, process_time() - began)
    return match.outcome, slowest, samples


def main():
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", choices=SAMPLED_AFTER)
    parser.add_argument("--team", nargs="+", choices=LEVELS, default=["strong"] * 4)
    parser.add_argument("--option", action="append", default=[], metavar="KEY=VALUE")
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--seed", type=int, default=0, help="the first game's")
    args = parser.parse_args()
    game, seats = load_game(args.game), len(args.team)
    setup = game.setup(seats, dict(each.split("=") for each in args.option), bots=range(seats))
    endings, wins, slowest, rows, began = Counter(), 0, 0.0, [], process_time()
    for played, seed in enumerate(range(args.seed, args.seed + args.games), 1):
        outcome, seconds, samples = play(game, setup, args.team, seed)
        endings[outcome.reason] += 1
        wins, slowest = wins + bool(outcome.winners), max(slowest, seconds)
        rows += [(features, bool(outcome.winners)) for features in samples]
        if played % 50 == 0 or played == args.games:
            margin = 1.96 * sqrt(wins * (played - wins) / played) / played
            print(
                f"won {wins / played:.1%} ± {margin:.1%} of {played}: {dict(endings)}", flush=True
            )
    print(f"slowest move: {slowest:.2f} s")
    print(f"100 games: {(process_time() - began) * 100 / args.games:.0f} s of CPU")
    print("CALIBRATION:", tuple(float(f"{weight:.3g}") for weight in fit_log_odds(rows)))


if __name__ == "__main__":
    main()
