"""Where randomness comes from. Rules and bots are handed a source and never make one."""

from collections import deque
from collections.abc import Iterable, MutableSequence, Sequence
from typing import Any, Protocol, TypeVar

T = TypeVar("T")


class Rng(Protocol):
    """The part of `random.Random` that bots may use."""

    def random(self) -> float: ...
    def choice(self, seq: Sequence[T], /) -> T: ...
    def randint(self, a: int, b: int, /) -> int: ...
    def sample(self, population: Sequence[T], k: int) -> list[T]: ...
    def shuffle(self, x: MutableSequence[Any], /) -> None: ...


class Chance(Protocol):
    """What a match rolls and draws from."""

    def die(self, sides: int) -> int:
        """A face, from 1 to `sides`."""

    def pick(self, cards: Sequence[Any]) -> int:
        """The position of one of `cards`."""


class Luck:
    """Chance that nobody witnesses, for simulations and for the worlds that bots imagine."""

    def __init__(self, rng: Rng) -> None:
        self._random = rng.random

    def die(self, sides: int) -> int:
        return int(self._random() * sides) + 1

    def pick(self, cards: Sequence[Any]) -> int:
        return int(self._random() * len(cards))


class Rigged:
    """Chance written in advance, for lessons and worked examples.

    Dice come in the order given, then as ones. A draw gives the next of `cards` if the pile holds
    it, and otherwise the pile's first.
    """

    def __init__(self, dice: Iterable[int] = (), cards: Iterable[Any] = ()) -> None:
        self.dice = deque(dice)
        self.cards = deque(cards)

    def die(self, sides: int) -> int:
        return self.dice.popleft() if self.dice else 1

    def pick(self, cards: Sequence[Any]) -> int:
        if self.cards and self.cards[0] in cards:
            return cards.index(self.cards.popleft())
        return 0
