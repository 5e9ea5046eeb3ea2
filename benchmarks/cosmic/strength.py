"""How often one strong bot wins against casual ones. A shared win counts as a win.

python -m benchmarks.cosmic.strength --games 400 --first-seed 900000
"""

from argparse import ArgumentParser
from pathlib import Path
from time import process_time

from benchmarks.cosmic.games import play_once, share
from rules.cosmic.game import GAME


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--seats", type=int, default=4)
    parser.add_argument("--keep", type=Path, help="a folder for the games, to resume or to fit")
    args = parser.parse_args()
    setup = GAME.setup(args.seats, bots=range(args.seats))
    levels = ["strong", *["casual"] * (args.seats - 1)]
    wins = alone = casual_wins = 0
    slowest = 0.0
    for seed in range(args.first_seed, args.first_seed + args.games):
        notes = play_once(setup, levels, seed, (), args.keep)
        wins += 0 in notes.winners
        alone += tuple(notes.winners) == (0,)
        casual_wins += sum(seat != 0 for seat in notes.winners)
        slowest = max(slowest, notes.slowest)
    print(f"strong        {share(wins, args.games)}")
    print(f"  alone       {share(alone, args.games)}")
    print(f"each casual   {casual_wins / args.games / (args.seats - 1):6.1%}")
    print(f"CPU: {process_time():.0f} s, slowest move {slowest:.2f} s.")


if __name__ == "__main__":
    main()
