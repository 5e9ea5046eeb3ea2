"""Fit the weights of Incursions' bots, starting from those in use. It needs a C compiler, `cc`.

    python -m benchmarks.incursions_tuner --pairs 10000

It plays each deal twice, with half of the weights nudged one way and then the other, and moves them
towards the better result (SPSA). Paste what it prints into `rules/incursions/bots/weights.py`, then
measure the real bots with `benchmarks.coop_study`.
"""

from argparse import ArgumentParser
from math import exp, log
from random import Random
from statistics import fmean
from textwrap import fill

from benchmarks.incursions_tuner.model import Model
from rules.incursions.bots.weights import WEIGHTS, Weights
from rules.incursions.terms import COLOURS, INVASIONS

# How far the logarithm of a weight is nudged.
NUDGE = 0.35
NUDGES = {"crowd": 0.12, "today": 0.15, "fading": 0.2, "guard": 0.25, "haste": 0.7}
# A lost game counts for this much for each rune, which steadies the result a little.
RUNE_CREDIT = 0.1
# The seats and Invasions of each deal in turn. The hardest table tells weights apart best.
TABLES = ((4, INVASIONS["expert"]),) * 6 + ((3, INVASIONS["expert"]), (2, INVASIONS["expert"]))


def tune(model, pairs, rate, seed):
    """Returns the mean of the weights over the last two fifths of the run."""
    rng, logs, visited, wins = Random(seed), list(map(log, WEIGHTS)), [], []
    sizes = [NUDGES.get(name, NUDGE) for name in Weights._fields]
    for pair in range(1, pairs + 1):
        nudges = [size * rng.choice((-1, 0, 0, 1)) for size in sizes]
        deal, results = rng.getrandbits(63), []
        for sign in (1, -1):
            weights = [exp(x + sign * nudge) for x, nudge in zip(logs, nudges, strict=True)]
            runes = model.runes_forged(weights, deal, *TABLES[pair % len(TABLES)])
            wins.append(runes == len(COLOURS))
            results.append(1 if wins[-1] else RUNE_CREDIT * runes)
        step = rate * (results[0] - results[1])
        logs = [x + step * nudge for x, nudge in zip(logs, nudges, strict=True)]
        visited.append(logs)
        if pair % 1000 == 0:
            print(f"{pair} pairs: nudged weights won {fmean(wins[-2000:]):.1%}", flush=True)
    recent = visited[3 * pairs // 5 :]
    return Weights(*(exp(fmean(values)) for values in zip(*recent, strict=True)))


def main():
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--pairs", type=int, default=10_000)
    parser.add_argument("--rate", type=float, default=0.02)
    parser.add_argument("--beam", type=int, default=12, choices=range(1, 65), metavar="1-64")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    weights = tune(Model(args.beam, quick_beam=3), args.pairs, args.rate, args.seed)
    listed = " ".join(f"{name}={value:.3g}," for name, value in weights._asdict().items())
    print(fill(listed, width=100, initial_indent="    ", subsequent_indent="    "))


if __name__ == "__main__":
    main()
