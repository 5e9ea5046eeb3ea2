"""Lazy piles. No deck order exists for a host to read: a card is picked when it is drawn."""

from bisect import insort
from collections.abc import Generator, Iterable, Iterator
from itertools import chain
from types import coroutine

from rules.core.flow import Draw, Request, draw


class Pile:
    """A stack of unordered layers of cards, the top layer last. Each layer is kept sorted."""

    __slots__ = ("layers",)

    def __init__(self, cards: Iterable[str] = ()) -> None:
        self.layers: list[list[str]] = []
        self.stack(cards)

    def __len__(self) -> int:
        return sum(map(len, self.layers))

    def __bool__(self) -> bool:
        return bool(self.layers)

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(self.layers)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pile) and self.layers == other.layers

    def __repr__(self) -> str:
        return f"Pile({self.layers})"

    def stack(self, cards: Iterable[str]) -> None:
        """Put `cards`, shuffled, on top."""
        if layer := sorted(cards):
            self.layers.append(layer)

    def mix_in(self, card: str) -> None:
        """Shuffle `card` into the top layer."""
        if self.layers:
            insort(self.layers[-1], card)
        else:
            self.layers.append([card])

    def remove(self, card: str) -> None:
        """Take out the copy of `card` that is nearest the top."""
        self._take(max(depth for depth, layer in enumerate(self.layers) if card in layer), card)

    @coroutine
    def draw(self) -> Generator[Request, int, str]:
        layer = self.layers[-1]
        card = layer.pop((yield Draw(layer)))
        if not layer:
            self.layers.pop()
        return card

    async def draw_bottom(self) -> str:
        return self._take(0, await draw(self.layers[0]))

    async def peek(self, count: int) -> list[str]:
        """The top cards, first to be drawn first. Only those cards become fixed."""
        seen = [await self.draw() for _ in range(min(count, len(self)))]
        self.layers.extend([card] for card in reversed(seen))
        return seen

    def _take(self, depth: int, card: str) -> str:
        self.layers[depth].remove(card)
        if not self.layers[depth]:
            del self.layers[depth]
        return card
