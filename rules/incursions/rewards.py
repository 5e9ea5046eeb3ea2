"""Trophies, XP and gold. All three are worked out from what a player did at each table."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Final

from rules.core.achievements import Achievements, Trophy
from rules.core.game import View
from rules.incursions.odds import turns_left
from rules.incursions.terms import COLOURS, EVENTS, FATAL_PANIC, REWARDS, ROLES

# Profiles store deeds under these names, so they can't change.
TROPHIES: Final = {
    "first_blood": Trophy(("cubes",)),
    "scourge": Trophy(("cubes",), 100),
    "wayfarer": Trophy(("road",), 100),
    "coachman": Trophy(("coach",), 20),
    "pilgrim": Trophy(("express",), 10),
    "builder": Trophy(("temples",), 10),
    "scholar": Trophy(("shares",), 10),
    "providence": Trophy(EVENTS, len(EVENTS), each=True),
    "runesmith": Trophy(COLOURS),
    "runelord": Trophy(COLOURS, len(COLOURS), each=True),
    "exterminator": Trophy(("eradications",)),
    "defender": Trophy(("won_novice",)),
    "champion": Trophy(("won_normal",)),
    "hero": Trophy(("won_expert",)),
    "unshaken": Trophy(("won_calm",)),
    "by_a_hair": Trophy(("won_narrowly",)),
    "many_faces": Trophy(tuple(f"won_{role}" for role in ROLES), len(ROLES), each=True),
}


class IncursionsAchievements(Achievements):
    trophies = TROPHIES

    def deeds(self, view: View, seats: Iterable[int], options: Mapping[str, str]) -> Counter[str]:
        deeds: Counter[str] = Counter()
        is_won = len(view["runes"]) == len(COLOURS)
        is_narrow = view["panic"] == FATAL_PANIC - 1 or not turns_left(view)
        for seat in seats:
            deeds.update(view["deeds"][seat])
            if is_won:
                deeds[f"won_{options['difficulty']}"] = deeds[f"won_{view['roles'][seat]}"] = 1
                deeds["won_calm"] = int(view["panic"] == 0)
                deeds["won_narrowly"] = int(is_narrow)
        return +deeds

    def victories(self, done: Mapping[str, int]) -> dict[str, int]:
        return {difficulty: done.get(f"won_{difficulty}", 0) for difficulty in REWARDS}

    def earnings(self, done: Mapping[str, int]) -> tuple[int, int]:
        won = [(REWARDS[difficulty], times) for difficulty, times in self.victories(done).items()]
        return sum(xp * n for (xp, _), n in won), sum(gold * n for (_, gold), n in won)
