"""What a bot works with to answer one question: the galaxy as it knows it, and its estimates."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from typing import ClassVar, TypeVar

from rules.core.chance import Rng
from rules.cosmic.bots.memory import Memory
from rules.cosmic.model.places import HOLE, TRANSIT, place_of
from rules.cosmic.model.state import Galaxy
from rules.cosmic.view import CosmicView

T = TypeVar("T")


class Planner(ABC):
    """Each bot brings its own estimates. A worth is counted in foreign bases of the bot's own."""

    # The most by which it misjudges a worth.
    noise: ClassVar[float]
    # What one base adds to its chances of winning, as things stand.
    slope: float

    def __init__(self, g: Galaxy, view: CosmicView, memory: Memory, rng: Rng) -> None:
        self.g, self.view, self.memory, self.rng = g, view, memory, rng
        self.me = memory.seat
        self.hand = g.hands[self.me]

    @abstractmethod
    def standing(self, seat: int) -> tuple[float, int]:
        """How well placed a seat is, cards aside, and how many landings it is short of a win."""

    @abstractmethod
    def chances(self, seat: int, extra: Mapping[int, float] | None = None) -> float:
        """This seat's chances of winning. `extra` is added to some seats' standing."""

    @abstractmethod
    def card_worth(self, card: str) -> float:
        """To the bot itself."""

    @abstractmethod
    def edict_price(self, source: str) -> float:
        """What an Edict must gain to be worth spending."""

    @abstractmethod
    def prospect(self) -> float:
        """The worth of the duel as it is drawn up, before any card."""

    @abstractmethod
    def worth_after(self, winner: str | None) -> float:
        """The worth of the position once that side has won, or with None once they have dealt."""

    @abstractmethod
    def system_worth(self, system: int) -> float:
        """What its own launch at that system would be worth."""

    @abstractmethod
    def hands_of(self, seat: int) -> Sequence[Sequence[str]]:
        """Hands that this seat may hold, all as likely."""

    def worth(self, extra: Mapping[int, float] | None = None) -> float:
        """Of the position. What helps the leader costs it most."""
        return self.in_bases(self.chances(self.me, extra))

    def in_bases(self, chances: float) -> float:
        return chances / self.slope

    def best(self, options: Iterable[T], value: Callable[[T], float]) -> T:
        """Close calls go either way, which keeps a bot's play from being read."""
        return max(options, key=lambda option: value(option) + self.noise * self.rng.random())

    def threat(self, seat: int) -> float:
        return -1 if seat == self.me else self.chances(seat)

    @contextmanager
    def supposing(self) -> Iterator[None]:
        """Whatever is done within to pawns, lucre, moons or the duel is then undone."""
        g = self.g
        saved = g.pawns, g.lucre, g.moons, g.duel
        g.pawns, g.lucre, g.moons = [*map(dict, g.pawns)], [*g.lucre], dict(g.moons)
        g.duel = duel = copy(g.duel)
        duel.declared, duel.cards_in_force = [*map(copy, duel.declared)], [*duel.cards_in_force]
        try:
            yield
        finally:
            g.pawns, g.lucre, g.moons, g.duel = saved

    def move(self, seat: int, pawns: Iterable[str], to: str) -> None:
        counts = self.g.pawns[seat]
        for place in map(place_of, pawns):
            counts[place] -= 1
            if not counts[place]:
                del counts[place]
            counts[to] = counts.get(to, 0) + 1

    def move_all(self, seat: int, origin: str, to: str) -> None:
        self.move(seat, [origin] * self.g.count(seat, origin), to)

    def spare_pawns(self, seat: int, pawns: Sequence[str], count: int, sign: int = 1) -> list[str]:
        """The pawns that this seat would miss least, in that order. With `sign` -1, most."""
        left, picked = list(pawns), list[str]()

        def without(pawn: str) -> float:
            self.move(seat, [pawn], HOLE)
            score = self.standing(seat)[0]
            self.move(seat, [HOLE], place_of(pawn))
            return sign * (score + 0.001 * self.g.count(seat, place_of(pawn)))

        with self.supposing():
            while left and len(picked) < count:
                picked.append(pawn := max(dict.fromkeys(left), key=without))
                left.remove(pawn)
                self.move(seat, [pawn], TRANSIT)
        return picked

    def spread(self, places: Sequence[str], count: int) -> list[str]:
        """Where its own pawns are wanted most: the thinnest bases, and home before abroad."""
        added: list[str] = []
        foreign = self.g.foreign_bases(self.me)

        def crowd(place: str) -> float:
            return self.g.count(self.me, place) + added.count(place) + (place in foreign) / 2

        for _ in range(count):
            added.append(min(dict.fromkeys(places), key=crowd))
        return added
