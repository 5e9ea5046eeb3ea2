"""A bot's thinking about one question: it tries things out on the galaxy as it knows it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from math import exp
from typing import Final, TypeVar

from rules.core.chance import Rng
from rules.cosmic.bots.memory import Memory, likely_bids
from rules.cosmic.bots.worth import card_worth, standing
from rules.cosmic.forecast import Bid, active
from rules.cosmic.model.places import HOLE, TRANSIT, place_of
from rules.cosmic.model.state import Galaxy
from rules.cosmic.view import CosmicView

T = TypeVar("T")

# How fast a lead in standing turns into chances of winning.
SHARPNESS: Final = 0.5
SHARED_WIN: Final = 0.8


class Mind:
    def __init__(self, g: Galaxy, view: CosmicView, memory: Memory, rng: Rng, blur: float) -> None:
        self.g, self.view, self.memory, self.rng, self.blur = g, view, memory, rng, blur
        self.me = memory.seat
        self.hand = g.hands[self.me]
        self.likes_low = any(power.seat == self.me for power in active(g, "antimatter"))
        self._hands: dict[int, list[list[str]]] = {}
        self._bids: dict[tuple[int, bool], list[tuple[Bid, float]]] = {}
        share = min(max(self.chances(self.me), 0.03), 0.9)
        self._slope = SHARPNESS * share * (1 - share)

    def chances(self, seat: int, extra: Mapping[int, float] | None = None) -> float:
        """A guess at this seat's chances of winning. `extra` is added to some seats' standing."""
        standings = [standing(self.g, each) for each in self.g.seats]
        if winners := [each for each, (_, short) in enumerate(standings) if not short]:
            return 0 if seat not in winners else 1 if len(winners) == 1 else SHARED_WIN
        scores = [score for score, _ in standings]
        for each, more in (extra or {}).items():
            scores[each] += more
        weights = [exp(SHARPNESS * score) for score in scores]
        return weights[seat] / sum(weights)

    def worth(self, extra: Mapping[int, float] | None = None) -> float:
        """The position, in bases of its own. What helps the leader costs it most."""
        return self.in_bases(self.chances(self.me, extra))

    def in_bases(self, chances: float) -> float:
        return chances / self._slope

    def best(self, options: Iterable[T], value: Callable[[T], float]) -> T:
        """Close calls go either way, which keeps a bot's play from being read."""
        return max(options, key=lambda option: value(option) + self.blur * self.rng.random())

    def keeps(self, card: str) -> float:
        return card_worth(card, self.likes_low)

    def threat(self, seat: int) -> float:
        return -1 if seat == self.me else self.chances(seat)

    def hands_of(self, seat: int) -> list[list[str]]:
        if seat not in self._hands:
            size = self.view["seats"][seat]["cards"]
            self._hands[seat] = self.memory.imagine_hands(self.g, seat, size, self.rng)
        return self._hands[seat]

    def bids_of(self, seat: int, lower_wins: bool) -> list[tuple[Bid, float]]:
        if (seat, lower_wins) not in self._bids:
            self._bids[seat, lower_wins] = likely_bids(self.hands_of(seat), lower_wins)
        return self._bids[seat, lower_wins]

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

    def spare(self, seat: int, pawns: Sequence[str], count: int, sign: int = 1) -> list[str]:
        """The pawns that this seat would miss least, in that order. With `sign` -1, most."""
        left, picked = list(pawns), list[str]()

        def without(pawn: str) -> float:
            self.move(seat, [pawn], HOLE)
            score = standing(self.g, seat)[0]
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
