"""Cosmic: win five foreign bases by duels, alliances and deals, with alien powers and moons."""

from rules.core.info import GameInfo, Option

INFO = GameInfo(
    id="cosmic",
    least_seats=2,
    most_seats=8,
    usual_seats=4,
    options=(
        Option("moons", "all", ("all", "quiet", "none")),
        Option("powers", "on", ("on", "off")),
        Option("window", "10", kind="number", low=3, high=60),
    ),
    view_revision=2,
)
