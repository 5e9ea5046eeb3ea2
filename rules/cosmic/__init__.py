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
        Option("window", "2.5", kind="decimal", low=0.1, high=60),
    ),
    edition=2,
    view_revision=2,
    shared_keyboard=False,
)
