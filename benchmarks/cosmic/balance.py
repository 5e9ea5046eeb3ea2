"""Who wins Cosmic among four strong bots: by power, and by place in the order of play.

    python -m benchmarks.cosmic.balance --games 600 --first-seed 600000 --keep games

The powers are dealt in rounds of six games, so that each plays as often as any other. A shared win
counts as a win. With `--keep`, a study that was stopped goes on from where it was.

Each power's gap to the average seat is also estimated from its final lead in foreign bases, times
the wins that one base of lead brings over all seats. That needs about 40% fewer games for a
margin, but misses a power that turns the same lead into more wins. Margins are 95% intervals.
"""

import gc
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator, Sequence
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean, linear_regression, median, stdev, variance
from time import process_time
from typing import Final, NamedTuple

from benchmarks.cosmic.games import Notes, play_once, share
from rules.core.game import Setup
from rules.cosmic.game import GAME
from rules.cosmic.model.components import Components
from rules.cosmic.phases.victory import BASES_TO_WIN

SEATS: Final = 4
# A margin needs two games of each power, wherever in a round the first seed falls.
FEWEST_GAMES: Final = 18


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


class SeatResult(NamedTuple):
    power: str
    place: int
    won: bool
    # Its foreign bases less the average of its rivals'.
    lead: float


def results_of(notes: Notes) -> Iterator[SeatResult]:
    """A winner counts as five bases, and any other seat as those it had as the last duel began."""
    bases = [seat["foreign_bases"] for seat in notes.positions[-1]["seats"]]
    for seat in notes.winners:
        bases[seat] = BASES_TO_WIN
    for seat, power in enumerate(notes.powers):
        lead = bases[seat] - (sum(bases) - bases[seat]) / (SEATS - 1)
        yield SeatResult(power, (seat - notes.first) % SEATS + 1, seat in notes.winners, lead)


def wins_of(seats: Sequence[SeatResult]) -> str:
    return share(sum(seat.won for seat in seats), len(seats))


def true_spread(groups: Sequence[Sequence[float]]) -> float:
    """The standard deviation of the groups' means, less what luck alone would give."""
    luck = fmean(variance(group) / len(group) for group in groups)
    return sqrt(max(variance(map(fmean, groups)) - luck, 0))


def report_powers(seats: Sequence[SeatResult]) -> None:
    slope = linear_regression([s.lead for s in seats], [s.won for s in seats]).slope
    by_power: dict[str, list[SeatResult]] = {}
    for seat in seats:
        by_power.setdefault(seat.power, []).append(seat)
    gaps = {power: [slope * seat.lead for seat in own] for power, own in by_power.items()}
    print(f"{'':14} {'Wins':22} Against the average seat, by its lead in bases")
    for power in sorted(gaps, key=lambda power: -fmean(gaps[power])):
        gap, margin = fmean(gaps[power]), 1.96 * stdev(gaps[power]) / sqrt(len(gaps[power]))
        print(f"{power:14} {wins_of(by_power[power]):22} {gap:+6.1%} ± {margin:4.1%}")
    by_wins = true_spread([[float(seat.won) for seat in own] for own in by_power.values()])
    by_lead = true_spread(list(gaps.values()))
    print(f"Standard deviation beyond luck: {by_wins:.1%} by wins, {by_lead:.1%} by lead.")


def report(games: Sequence[Notes]) -> None:
    seats = [seat for notes in games for seat in results_of(notes)]
    report_powers(seats)
    print(f"any seat       {fmean(seat.won for seat in seats):6.1%}")
    for place in range(1, SEATS + 1):
        print(f"to play no. {place}  {wins_of([seat for seat in seats if seat.place == place])}")
    results = sum((notes.results for notes in games), Counter[str]())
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
    if args.games < FEWEST_GAMES:
        parser.error(f"--games must be at least {FEWEST_GAMES}")
    setup, games = GAME.setup(SEATS, bots=range(SEATS)), []
    for seed in range(args.first_seed, args.first_seed + args.games):
        games.append(play_once(setup, ["strong"] * SEATS, seed, powers_for(setup, seed), args.keep))
        # Or collecting over all these notes would be timed as a bot's thinking.
        gc.collect()
        gc.freeze()
    report(games)
    print(f"CPU: {process_time():.0f} s.")


if __name__ == "__main__":
    main()
