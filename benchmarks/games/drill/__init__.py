"""Not a game: a move rolls five dice or none, for as many moves as a benchmark needs."""

from rules.core.info import GameInfo, Option

INFO = GameInfo("drill", 1, 8, 4, (Option("moves", "2000", kind="number", low=1, high=60_000),))
