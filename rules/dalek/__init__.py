"""Dalek Exterminate: Time Lords hold Earth's sector together until they can defeat Davros."""

from rules.core.info import GameInfo, Option

INFO = GameInfo(
    "dalek",
    least_seats=1,
    most_seats=4,
    usual_seats=4,
    options=(Option("mode", "normal", ("normal", "initiation")),),
    edition=2,
)
