"""How long a game of Cosmic is, and how often it stops a person.

python -m tests.rules.cosmic.measure LEVEL GAMES SEATS...
"""

import random
import statistics
import sys

from rules.core.chance import Luck
from rules.core.match import Match
from rules.core.playout import Playout
from rules.cosmic.game import GAME

PERSON = 0


def play(level, seats, seed):
    """Returns the duels, the prompts put to the person's seat, and those that it can't skip."""
    setup, rng = GAME.setup(seats, bots=range(1, seats)), random.Random(seed)
    match = Match(GAME, GAME.start(setup), Luck(rng))
    playout = Playout(match, [GAME.bot(level, seat, setup, rng) for seat in range(seats)], rng)
    is_skipped = {}
    while not match.outcome:
        if prompt := match.prompt(PERSON):
            is_empty_window = prompt.window is not None and prompt.question.is_forced()
            is_skipped[match.prompt_id(PERSON)] = is_empty_window or prompt.optional
        playout.show(match.take_happenings())
        match.apply(playout.next_input())
    return match.state.duel.number, len(is_skipped), list(is_skipped.values()).count(False)


def main(level, games, *tables):
    print("seats  median duels  prompts a duel: all, alone against bots")
    for seats in map(int, tables):
        duels, put, stops = zip(*[play(level, seats, s) for s in range(int(games))], strict=True)
        rates = f"{sum(put) / sum(duels):19.1f} {sum(stops) / sum(duels):4.1f}"
        print(f"{seats:5} {statistics.median(duels):13} {rates}")


if __name__ == "__main__":
    main(*sys.argv[1:])
