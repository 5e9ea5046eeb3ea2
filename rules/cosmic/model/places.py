"""Where a pawn can be. "p23" is the third planet of system 2, and "m7" is a moon."""

from typing import Final

# The two sides of a duel, and of the ship.
ATTACK: Final = "attack"
DEFENCE: Final = "defence"
SIDES: Final = (ATTACK, DEFENCE)
HOLE: Final = "hole"
# Removed from the game.
OUT: Final = "out"
# On the way back to bases that their owner has yet to choose.
TRANSIT: Final = "transit"
# A pawn is named by its place, with this added if it is an Ex pawn.
EX: Final = ":ex"

PLANET_NUMBERS: Final = (1, 2, 3, 4, 5)


def planet(system: int, number: int) -> str:
    return f"p{system}{number}"


PLANETS: Final = tuple(tuple(planet(system, n) for n in PLANET_NUMBERS) for system in range(8))
SYSTEM_OF: Final = {place: system for system, row in enumerate(PLANETS) for place in row}
ALL_PLANETS: Final = frozenset(SYSTEM_OF)
HOME_PLANETS: Final = tuple(map(frozenset, PLANETS))
FOREIGN_PLANETS: Final = tuple(ALL_PLANETS - home for home in HOME_PLANETS)


def is_planet(place: str) -> bool:
    return place in SYSTEM_OF


def is_moon(place: str) -> bool:
    return place.startswith("m")


def number_of(planet: str) -> int:
    return int(planet[2])


def place_of(pawn: str) -> str:
    return pawn.removesuffix(EX)


def other_side(side: str) -> str:
    return DEFENCE if side == ATTACK else ATTACK
