"""Robobellum Commando: roll triples to shoot six zombies, alone or with others."""

from rules.core.info import GameInfo, Option

INFO = GameInfo(
    id="robobellum",
    least_seats=1,
    most_seats=6,
    usual_seats=1,
    options=(
        Option("mode", "classic", ("classic", "endurance", "survival")),
        Option("difficulty", "easy", ("easy", "medium", "hard", "deadly")),
        Option("team", "coop", ("coop", "versus")),
    ),
)
