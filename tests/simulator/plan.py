"""What a seed stands for: the game, the table, the length, and whether the host cheats."""

from random import Random
from typing import NamedTuple

from rules.core.library import game_info

# Of each hundred seeds. A game whose runs cost more gets fewer, so that all have equal time.
SEEDS = {"robobellum": 25, "arena": 24, "dalek": 25, "incursions": 21, "cosmic": 5}
# The usual number of inputs after which a game is cut short.
_LENGTH = {"robobellum": 7, "arena": 8, "dalek": 7, "incursions": 7, "cosmic": 36}
# One run in this many is given twenty times as long, which lets most games end by their rules.
_LONG_RUNS = 200
_OPTIONS = {
    "robobellum": ({}, {"team": "versus"}),
    "arena": ({},),
    "dalek": ({}, {"mode": "initiation"}),
    "incursions": (
        {"zone": "UTC"},
        {"zone": "UTC", "timer": "1"},
        {"zone": "UTC", "timer": "1"},
        {"zone": "UTC", "tempo": "slow"},
    ),
    "cosmic": ({}, {"moons": "none", "powers": "off"}),
}
_GAMES = [game for game, seeds in SEEDS.items() for _ in range(seeds)]


class Plan(NamedTuple):
    seed: int
    game: str
    # People, then the host's bots.
    people: int
    bots: int = 0
    options: tuple = ()
    dedicated: bool = False
    clock: int = 0
    take_backs: str = "free"
    inputs: int = 1000
    cheats: bool = False
    # Otherwise one record is verified, and the others' chains are compared with it.
    verifies_all: bool = False


def plan_of(seed):
    rng, game = Random(f"plan {seed}"), _GAMES[seed * 37 % 100]
    seats = min(rng.choice((2, 3, 3, 3, 4)), game_info(game).most_seats)
    bots = int(seats > 2 and rng.random() < (0.8 if seats == 4 else 0.3))
    cheats = rng.random() < 0.5
    length = _LENGTH[game] * (20 if rng.randrange(_LONG_RUNS) == 0 else 1)
    return Plan(
        seed,
        game,
        seats - bots,
        bots,
        tuple(rng.choice(_OPTIONS[game]).items()),
        dedicated=not cheats and rng.random() < 0.15,
        clock=rng.choice((0, 0, 5)),
        take_backs=rng.choice(("free", "free", "agreed")),
        inputs=rng.randint(length // 2, length * 3 // 2),
        cheats=cheats,
        verifies_all=rng.random() < 0.05,
    )
