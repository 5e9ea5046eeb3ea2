"""Who wins Cosmic among four strong bots: by power, and by place in the order of play.

    python -m benchmarks.cosmic.balance --games 600 --first-seed 600000

The powers are dealt in rounds, so that each plays as often as any other. A shared win counts as a
win. A seed always has the same powers, so a study can be run in parts that keep their games in one
folder; `--games 0` then reports on them all.
"""

from argparse import ArgumentParser
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from random import Random
from statistics import median
from time import process_time
from typing import Final

from benchmarks.cosmic.games import Notes, play_once, share
from rules.core.game import Setup
from rules.cosmic.game import GAME
from rules.cosmic.model.components import Components

SEATS: Final = 4


def powers_for(setup: Setup[Components], seed: int) -> Sequence[str]:
    powers = sorted(setup.components.powers)
    round_number, table = divmod(seed, len(powers) // SEATS)
    rng = Random(f"powers {round_number}")
    while True:
        rng.shuffle(powers)
        tables = [powers[start : start + SEATS] for start in range(0, len(powers), SEATS)]
        pairs = setup.components.incompatible
        if not any(set(pair) <= set(each) for pair in pairs for each in tables):
            return tables[table]


def report(games: Sequence[Notes]) -> None:
    played, won, results = Counter[str](), Counter[str](), Counter[str]()
    for notes in games:
        results += notes.results
        for seat, power in enumerate(notes.powers):
            for group in (power, f"to play no. {(seat - notes.first) % SEATS + 1}", "any seat"):
                played[group] += 1
                won[group] += seat in notes.winners
    rates = {group: won[group] / played[group] for group in played}
    powers = sorted((group for group in played if " " not in group), key=lambda g: -rates[g])
    for group in (*powers, *sorted(played.keys() - powers)):
        print(f"{group:14} {share(won[group], played[group])}")
    # Luck alone spreads the measured rates. What it leaves unexplained is the powers' own doing.
    mean = rates["any seat"]
    spread = sum((rates[power] - mean) ** 2 for power in powers) / (len(powers) - 1)
    luck = sum(mean * (1 - mean) / played[power] for power in powers) / len(powers)
    print(f"Standard deviation of the powers' rates: {spread**0.5:.1%}; by luck, {luck**0.5:.1%}.")
    lengths = [len(notes.positions) for notes in games]
    shared = sum(len(notes.winners) > 1 for notes in games) / len(games)
    print(f"Shared wins: {shared:.0%}. Duels: median {median(lengths)}, most {max(lengths)}.")
    print(", ".join(f"{result} {n / results.total():.0%}" for result, n in results.most_common()))
    print(f"Slowest move: {max(notes.slowest for notes in games):.2f} s of CPU.")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=600)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, help="a folder for the notes of each game")
    args = parser.parse_args()
    setup, games = GAME.setup(SEATS, bots=range(SEATS)), []
    for seed in range(args.first_seed, args.first_seed + args.games):
        games.append(play_once(setup, ["strong"] * SEATS, seed, powers_for(setup, seed), args.keep))
    report(games)
    print(f"CPU: {process_time():.0f} s.")


if __name__ == "__main__":
    main()
