"""Pig, the traditional dice game: the smallest game that uses the whole contract."""

from rules.core.info import GameInfo, Option

INFO = GameInfo(
    "pig",
    least_seats=2,
    most_seats=4,
    usual_seats=2,
    options=(Option("length", "short", choices=("short", "long")),),
)
