"""Incursions: everyone acts at once to forge four runes before Chaos overruns the Old World."""

from rules.core.info import GameInfo, Option

INFO = GameInfo(
    id="incursions",
    least_seats=2,
    most_seats=4,
    usual_seats=4,
    options=(
        Option("difficulty", "novice", ("novice", "normal", "expert")),
        Option("tempo", "live", ("live", "slow")),
        Option("timer", "0", kind="number", low=0, high=30),
        Option("night", "03:00", kind="time"),
        Option("zone", "local", kind="zone"),
        Option("early", "off", ("off", "on")),
        Option("strict", "off", ("off", "on")),
    ),
    edition=2,
    slow_play=("tempo", "slow"),
)
