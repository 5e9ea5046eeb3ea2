"""Many games among bots, repeatable from one seed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import sqrt
from random import Random
from typing import Any

from client.bot_levels import BotFactory
from net.problem import Problem
from rules.core.chance import Luck
from rules.core.flow import Outcome
from rules.core.game import Game, Setup
from rules.core.match import Match
from rules.core.playout import Playout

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
