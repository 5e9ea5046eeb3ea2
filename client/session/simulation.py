"""Many games among bots, repeatable from one seed."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import count
from math import sqrt
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from client.bots.loader import BotFactory
from net.problem import Problem
from rules.core.chance import Luck
from rules.core.flow import Outcome
from rules.core.game import Game, Setup
from rules.core.match import Match
from rules.core.playout import Playout

if TYPE_CHECKING:
    from client.options import TableOptions

# A pack, or a programmer's bot, can make a game that never ends.
MOST_MOVES = 100_000


@dataclass
class Tally:
    wins: list[int]
    games: int = 0
    moves: int = 0
    endings: Counter[str] = field(default_factory=Counter)

    def add(self, outcome: Outcome, moves: int) -> None:
        self.games += 1
        self.moves += moves
        self.endings[outcome.reason] += 1
        for seat in outcome.winners:
            self.wins[seat] += 1

    def likely_share(self, seat: int) -> tuple[float, float]:
        """Wilson's 95% interval for the seat's true share of wins."""
        wins, games, z = self.wins[seat], self.games, 1.96
        middle, spread = wins + z * z / 2, z * sqrt(wins * (games - wins) / games + z * z / 4)
        return max(middle - spread, 0) / (games + z * z), (middle + spread) / (games + z * z)


def game_seeds(seed: int, games: int) -> list[int]:
    """A longer run begins with the same games."""
    source = Random(f"simulate {seed}")
    return [source.getrandbits(63) for _ in range(games)]


def play_game(
    game: Game[Any, Any], setup: Setup[Any], bots: Sequence[BotFactory], seed: int
) -> tuple[Outcome, int]:
    """The outcome, and how many answers were given."""
    # Bots must not share the dice's generator: a bot could read the next roll from it.
    luck, minds = Random(seed), Random(f"bots {seed}")
    match = Match(game, game.start(setup), Luck(luck))
    playout = Playout(match, [make(seat, setup, minds) for seat, make in enumerate(bots)], luck)
    for _ in range(MOST_MOVES):
        if match.outcome:
            return match.outcome, playout.answers
        playout.show(match.take_happenings())
        match.apply(playout.next_input())
    raise Problem("endless", moves=MOST_MOVES)


def recorder(plan: "TableOptions", folder: Path) -> Callable[[int], tuple[Outcome, int]]:
    """As `play_game`, but through a table and its ledger, leaving a record in `folder`."""
    from client.hosting.headless import record_game

    numbers, planned = count(1), repr((plan.terms(), plan.bots))
    folder.mkdir(parents=True, exist_ok=True)

    def play(seed: int) -> tuple[Outcome, int]:
        # The seed makes the table's keys, and `verify` takes two records of one table for one
        # game. So another plan gets another table, and the same game replaces its record.
        table = Random(f"{planned} {seed}").getrandbits(48)
        path = folder / f"{plan.game}-{next(numbers):04}-{table:012x}.record"
        path.unlink(missing_ok=True)
        return record_game(plan, table, path)

    return play
