"""What a game adds to a player's profile: counted deeds, and the trophies and rewards they earn."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple


class Trophy(NamedTuple):
    """Won with `goal` of these deeds in all, or with `each` of them done at least once."""

    deeds: tuple[str, ...]
    goal: int = 1
    each: bool = False

    def progress(self, done: Mapping[str, int]) -> int:
        counts = [done.get(deed, 0) for deed in self.deeds]
        return min(self.goal, sum(map(bool, counts)) if self.each else sum(counts))


class Achievements(ABC):
    """A game's deeds, trophies and rewards, which go in a player's profile.

    Profiles store deeds by name, so a name never changes. `done` is a player's sum of them.

    The game's texts `trophy.<name>` and `feat.<name>` give a trophy's title and how it is won.
    """

    trophies: Mapping[str, Trophy] = {}

    @abstractmethod
    def deeds(
        self, view: Mapping[str, Any], seats: Iterable[int], options: Mapping[str, str]
    ) -> Mapping[str, int]:
        """What one person has done in this game so far, from all the seats that they hold."""

    def earnings(self, done: Mapping[str, int]) -> tuple[int, int]:
        """XP and gold."""
        return 0, 0

    def victories(self, done: Mapping[str, int]) -> dict[str, int]:
        """Games won, by difficulty."""
        return {}

    def trophies_won(self, done: Mapping[str, int]) -> list[str]:
        return [name for name, each in self.trophies.items() if each.progress(done) == each.goal]
