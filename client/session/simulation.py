"""Many games among bots, repeatable from one seed."""

from collections import Counter
from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass, field
from math import sqrt
from pathlib import Path
from random import Random
from time import perf_counter
from typing import Any, NamedTuple

from client.bots.loader import BotFactory, bot_factory
from client.session.workers import results_of
from net.problem import Problem
from rules.core.chance import Luck
from rules.core.flow import Outcome
from rules.core.game import Game, Setup
from rules.core.library import load_game
from rules.core.match import Match
from rules.core.playout import Playout

# A pack, or a programmer's bot, can make a game that never ends.
MOST_MOVES = 100_000


class Result(NamedTuple):
    winners: tuple[int, ...]
    ending: str
    moves: int
    seconds: float


@dataclass
class Tally:
    wins: list[int]
    games: int = 0
    moves: int = 0
    seconds: float = 0
    endings: Counter[str] = field(default_factory=Counter)

    def add(self, result: Result) -> None:
        self.games += 1
        self.moves += result.moves
        self.seconds += result.seconds
        self.endings[result.ending] += 1
        for seat in result.winners:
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
    if (outcome := playout.play(MOST_MOVES)) is None:
        raise Problem("endless", moves=MOST_MOVES)
    return outcome, playout.answers


@dataclass(frozen=True)
class Simulation:
    """All that a run of games depends on, as plain data that another process can be given."""

    game: str
    options: Mapping[str, str]
    components: Mapping[str, Any] | None
    # The level of each seat's bot.
    levels: Sequence[str]
    seed: int
    games: int
    # With a folder, each game also goes through a table and its ledger, and leaves a record there.
    records: Path | None = None

    def results(self, cores: int) -> Generator[Result, None, None]:
        """In order, and the same on any number of cores."""
        player = _Player(self)
        if self.records:
            self.records.mkdir(parents=True, exist_ok=True)
        return results_of(player, self.games, cores)


class _Player:
    """Plays a simulation's games by their numbers. Each process prepares its own."""

    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation
        self._game = game = load_game(simulation.game)
        seats = len(simulation.levels)
        self._setup = game.setup(
            seats, simulation.options, simulation.components, bots=range(seats)
        )
        self._bots = [bot_factory(game, level) for level in simulation.levels]
        self._seeds = game_seeds(simulation.seed, simulation.games)

    def __reduce__(self) -> tuple[type["_Player"], tuple[Simulation]]:
        return _Player, (self._simulation,)

    def __call__(self, number: int) -> Result:
        began, folder = perf_counter(), self._simulation.records
        if folder:
            outcome, moves = self._record(number, folder)
        else:
            outcome, moves = play_game(self._game, self._setup, self._bots, self._seeds[number])
        return Result(outcome.winners, outcome.reason, moves, perf_counter() - began)

    def _record(self, number: int, folder: Path) -> tuple[Outcome, int]:
        from client.hosting.headless import record_game
        from client.options import TableOptions
        from net.files.durable import drafting

        run, setup = self._simulation, self._setup
        plan = TableOptions(run.game, setup.seats, setup.options, run.components, run.levels, 0)
        # The seed makes the table's keys, and `verify` takes two records of one table for one
        # game. So another plan gets another table, and the same game replaces its record.
        table = Random(f"{(plan.terms(), plan.bots)!r} {self._seeds[number]}").getrandbits(48)
        path = folder / f"{run.game}-{number + 1:04}-{table:012x}.record"
        with drafting(path) as draft:
            try:
                return record_game(plan, table, draft, MOST_MOVES)
            except Problem as problem:
                if problem.fields.get("path") == draft:
                    problem.fields["path"] = path
                raise
