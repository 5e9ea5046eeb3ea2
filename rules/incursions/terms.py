"""The names and numbers that the rulebook fixes."""

from typing import Final

COLOURS: Final = ("black", "blue", "red", "green")
ROLES: Final = ("hunter", "wizard", "cleric", "smith", "slayer", "fence", "noble")
EVENTS: Final = ("quiet", "pegasus", "fervour", "resilience", "divination")
# On foot, from temple to temple, and the two coaches (Four Seasons, Running Wolf).
WAYS: Final = ("road", "express", "seasons", "wolf")

INVASIONS: Final = {"novice": 4, "normal": 5, "expert": 6}
# XP and gold for a victory.
REWARDS: Final = {"novice": (25, 50), "normal": (50, 100), "expert": (100, 250)}
OPENING_HAND: Final = {2: 4, 3: 3, 4: 2}
OPENING_CUBES: Final = (3, 3, 3, 2, 2, 2, 1, 1, 1)

ACTIONS: Final = 4
CARDS_DRAWN: Final = 2
HAND_LIMIT: Final = 7
RUNE_CARDS: Final = 5
CITY_CUBES: Final = 3
SUPPLY: Final = 24
FATAL_PANIC: Final = 8
OMENS: Final = 6


def rune_cost(role: str) -> int:
    return RUNE_CARDS - 1 if role == "smith" else RUNE_CARDS
