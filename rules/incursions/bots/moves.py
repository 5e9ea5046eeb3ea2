"""The moves that a bot weighs: the legal ones, less flights to where nothing is happening."""

from collections.abc import Iterator
from functools import cache
from heapq import nlargest
from typing import Final, TypeAlias

from rules.core.game import View
from rules.core.questions import Branch
from rules.incursions.bots.evaluation import Evaluator
from rules.incursions.bots.position import Position, distances, replaced
from rules.incursions.components import Atlas
from rules.incursions.offers import led_pawn
from rules.incursions.terms import EVENTS, HAND_LIMIT, rune_cost
from rules.incursions.view import may_recall

# An answer to a turn's menu, and the position that it leads to.
Step: TypeAlias = tuple[Branch, Position]
Moves: TypeAlias = Iterator[Step]

TEMPLE_SITES: Final = 3
# A person collects a colour with this many of its cards, if nobody is nearer to its rune.
COLLECTION: Final = 2


def collectors(view: View, atlas: Atlas, people: frozenset[int]) -> dict[str, set[int]]:
    """For each card of a colour that people are collecting, who they are."""
    found: dict[str, set[int]] = {}
    for colour, cards in atlas.of_colour.items():
        held = [len(cards.intersection(hand)) for hand in view["hands"]]
        missing = [rune_cost(role) - n for role, n in zip(view["roles"], held, strict=True)]
        seats = {s for s in people if held[s] >= COLLECTION and missing[s] == min(missing)}
        if seats and colour not in view["runes"]:
            found |= dict.fromkeys(cards, seats)
    return found


class MoveFinder:
    """Lists a seat's moves in a position, each with the position that it leads to."""

    def __init__(
        self, view: View, atlas: Atlas, people: frozenset[int], evaluator: Evaluator
    ) -> None:
        self.atlas, self._view, self._evaluator = atlas, view, evaluator
        self.collected = collectors(view, atlas, people)
        self._roles = view["roles"]
        self._movable = [seat for seat in range(len(self._roles)) if seat not in people]
        self._place = {city: place for place, city in enumerate(view["cubes"])}
        # A flight to any other city is hardly ever worth its card.
        notable = {*view["temples"], *view["pawns"], *(c for hand in view["hands"] for c in hand)}
        self._notable = [c for c in atlas.ids if c in notable or view["cubes"].get(c, 0) > 1]
        self._far_from = cache(self._beyond_roads)
        self._sites = cache(self._best_sites)

    def events(self, now: Position, seat: int) -> Moves:
        """Pegasus and Ardent Fervour. The other events act on the draws, so they aren't planned."""
        held = now.hands[seat] | now.stored if self._roles[seat] == "wizard" else now.hands[seat]
        if "pegasus" in held:
            paid = now.after_playing(seat, "pegasus")
            for pawn in self._movable:
                for city in self._notable:
                    if city != now.pawns[pawn]:
                        yield ("pegasus", (str(pawn), city)), self._moved(paid, pawn, city)
        if "fervour" in held and self._may_build(now):
            paid = now.after_playing(seat, "fervour")
            for city in dict.fromkeys((*now.pawns, *self._sites(now.temples))):
                if city not in now.temples:
                    yield ("fervour", city), paid._replace(temples=now.temples | {city})

    def actions(self, now: Position, seat: int) -> Moves:
        here, role, colours = now.pawns[seat], self._roles[seat], self.atlas.colour
        held = sorted(now.hands[seat].difference(EVENTS))
        cards = [card for card in held if card not in self.collected]
        if here in now.temples:
            yield from self._forges(now, seat, held)
        elif self._may_build(now) and (role == "cleric" or here in cards):
            paid = now if role == "cleric" else now.without(seat, (here,))
            yield ("build", None), paid._replace(temples=now.temples | {here})
        if (place := self._place.get(here)) is not None and now.cubes[place]:
            left = 0 if role == "slayer" or colours[here] in now.runes else now.cubes[place] - 1
            yield ("fight", None), now._replace(cubes=replaced(now.cubes, place, left))
        yield from self._travels(now, seat, seat, cards)
        yield from self._shares(now, seat, held)
        if role == "noble":
            yield from self._orders(now, seat, cards)
        elif role == "cleric" and cards and here in now.temples:
            score = self._evaluator.score
            card = max(cards, key=lambda card: score(now.without(seat, (card,)), seat))
            paid = now.without(seat, (card,))
            for city in self._far_from(now.temples, here):
                yield ("pilgrimage", (card, city)), self._moved(paid, seat, city)
        elif role == "wizard" and may_recall(self._view, now.stored):
            for event in sorted(now.spent):
                after = now._replace(stored=now.stored | {event}, spent=now.spent - {event})
                yield ("recall", event), after

    def _travels(self, now: Position, seat: int, pawn: int, cards: list[str]) -> Moves:
        here = now.pawns[pawn]
        for city in self.atlas.roads[here]:
            yield ("road", city), self._moved(now, pawn, city)
        if here in now.temples:
            for city in sorted(now.temples - {here}):
                yield ("express", city), self._moved(now, pawn, city)
        far = self._far_from(now.temples, here) if cards else []
        for city in cards:
            if city in far:
                yield ("seasons", city), self._moved(now.without(seat, (city,)), pawn, city)
        if pawn == seat and here in cards:
            paid = now.without(seat, (here,))
            for city in far:
                yield ("wolf", city), self._moved(paid, pawn, city)

    def _orders(self, now: Position, seat: int, cards: list[str]) -> Moves:
        for pawn in self._movable:
            origin = now.pawns[pawn]
            for city in now.pawns:
                if city != origin:
                    yield ("summon", (str(pawn), city)), self._moved(now, pawn, city)
            if pawn != seat:
                for way, result in self._travels(now, seat, pawn, cards):
                    yield ("lead", (led_pawn(pawn, origin), way)), result

    def _shares(self, now: Position, seat: int, cards: list[str]) -> Moves:
        here = now.pawns[seat]
        for other, hand in enumerate(now.hands):
            if other == seat or now.pawns[other] != here or len(hand) > HAND_LIMIT:
                continue
            for card in cards:
                if card == here or self._roles[seat] == "fence":
                    yield ("give", (card, other)), now.after_sharing(card, seat, other)
            if here in hand and other not in self.collected.get(here, ()):
                yield ("take", (here, other)), now.after_sharing(here, other, seat)

    def _forges(self, now: Position, seat: int, cards: list[str]) -> Moves:
        cost, colours = rune_cost(self._roles[seat]), self.atlas.colour
        for colour in dict.fromkeys(map(colours.__getitem__, cards)) if len(cards) >= cost else ():
            matching = tuple(card for card in cards if colours[card] == colour)
            if len(matching) >= cost and colour not in now.runes:
                after = now.without(seat, matching[:cost])._replace(runes=now.runes | {colour})
                if "slayer" in self._roles:
                    slayer = self._roles.index("slayer")
                    after = self._moved(after, slayer, after.pawns[slayer])
                yield ("forge", matching[:cost] if matching[cost:] else None), after

    def _moved(self, now: Position, pawn: int, city: str) -> Position:
        cubes, is_slayer = now.cubes, self._roles[pawn] == "slayer"
        if is_slayer and city in self._place and self.atlas.colour[city] in now.runes:
            cubes = replaced(cubes, self._place[city], 0)
        return Position(replaced(now.pawns, pawn, city), now.hands, cubes, *now[3:])

    def _beyond_roads(self, temples: frozenset[str], here: str) -> list[str]:
        steps = distances(self.atlas, temples)[here]
        return [city for city in self._notable if steps[city] > 1]

    def _may_build(self, now: Position) -> bool:
        return len(now.temples) < self.atlas.components.temples

    def _best_sites(self, temples: frozenset[str]) -> list[str]:
        """Where one more temple would bring the most cities nearer to one."""
        steps = distances(self.atlas, temples)

        def saved(site: str) -> int:
            return sum(max(0, far - steps[site][city]) for city, far in steps.to_temple.items())

        return nlargest(TEMPLE_SITES, self.atlas.ids, key=saved)
