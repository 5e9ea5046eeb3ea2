"""Alien Arena: a duel of dice and cards, won by knock-out or by the judges."""

from rules.core.info import GameInfo, Option

INFO = GameInfo(
    id="arena",
    least_seats=2,
    most_seats=2,
    usual_seats=2,
    options=(Option("first", "random", ("random", "1", "2")),),
    edition=2,
)
