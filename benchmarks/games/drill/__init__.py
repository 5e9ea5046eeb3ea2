"""Not a game: a move does nothing, rolls five dice, or rolls them and draws twenty cards."""

from rules.core.info import GameInfo, Option

INFO = GameInfo("drill", 1, 8, 4, (Option("moves", "2000", kind="number", low=1, high=60_000),))
