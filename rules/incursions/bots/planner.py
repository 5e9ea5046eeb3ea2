"""Finds the best use of one player's remaining actions, by a beam search."""

from collections.abc import Iterator
from functools import cache
from heapq import nlargest
from operator import attrgetter
from typing import Final, NamedTuple, TypeAlias

from rules.core.game import View
from rules.core.questions import Branch
from rules.incursions.bots.judge import WON, Judge
from rules.incursions.bots.sketch import Sketch, journeys, sketch_of, swapped
from rules.incursions.components import Atlas
from rules.incursions.offers import led_pawn
from rules.incursions.terms import EVENTS, HAND_LIMIT, rune_cost

# Each is an answer to a turn's menu, and the position that it leads to.
Moves: TypeAlias = Iterator[tuple[Branch, Sketch]]

# A longer plan must be better by this much.
WORTHWHILE: Final = 0.01
TEMPLE_SITES: Final = 3


class Plan(NamedTuple):
    value: float
    # Its first move, or None if doing nothing is best.
    move: Branch | None
    result: Sketch


_value = attrgetter("value")


class Planner:
    """Plans from one view, and never moves the pawns of `people`."""

    def __init__(self, view: View, atlas: Atlas, people: frozenset[int], beam: int) -> None:
        self.view, self.atlas = view, atlas
        self.judge = Judge(view, atlas)
        self.start = sketch_of(view)
        self._beam = beam
        self._roles = view["roles"]
        self._movable = [seat for seat in range(len(self._roles)) if seat not in people]
        self._place = {city: place for place, city in enumerate(view["cubes"])}
        # A flight to any other city is hardly ever worth its card.
        notable = {*view["temples"], *view["pawns"], *(c for hand in view["hands"] for c in hand)}
        self._notable = [c for c in atlas.ids if c in notable or view["cubes"].get(c, 0) > 1]
        self.plan = cache(self._search)

    def _search(self, seat: int) -> Plan:
        seen = {self.start}

        def extend(plan: Plan, moves: Moves) -> Iterator[Plan]:
            for move, result in moves:
                if result not in seen:
                    seen.add(result)
                    yield Plan(self.judge.value(result), plan.move or move, result)

        best = Plan(self.judge.value(self.start), None, self.start)
        beam = [best]
        for actions in range(self.view["actions"][seat], -1, -1):
            leader = beam[0]
            if free := list(extend(leader, self.free_moves(leader.result, seat))):
                beam = nlargest(self._beam, beam + free, key=_value)
                beam += [leader] * (leader not in beam)
            if beam[0].value > best.value + WORTHWHILE:
                best = beam[0]
            if not actions or best.value == WON:
                break
            longer = [each for p in beam for each in extend(p, self._actions(p.result, seat))]
            if not (beam := nlargest(self._beam, longer, key=_value)):
                break
        return best

    def free_moves(self, now: Sketch, seat: int) -> Moves:
        """Pegasus and Ardent Fervour. The other events act on the draws, so they aren't planned."""
        held = now.hands[seat] | {now.stored if self._roles[seat] == "wizard" else None}
        if "pegasus" in held:
            paid = now.after_playing(seat, "pegasus")
            for pawn in self._movable:
                for city in self._notable:
                    if city != now.pawns[pawn]:
                        yield ("pegasus", (str(pawn), city)), self._moved(paid, pawn, city)
        if "fervour" in held and self._may_build(now):
            paid = now.after_playing(seat, "fervour")
            for city in dict.fromkeys((*now.pawns, *self._best_sites(now.temples))):
                if city not in now.temples:
                    yield ("fervour", city), paid._replace(temples=now.temples | {city})

    def _actions(self, now: Sketch, seat: int) -> Moves:
        here, role, colours = now.pawns[seat], self._roles[seat], self.atlas.colour
        cards = sorted(now.hands[seat].difference(EVENTS))
        if here in now.temples:
            yield from self._forgings(now, seat, cards)
        elif self._may_build(now) and (role == "cleric" or here in cards):
            paid = now if role == "cleric" else now.without(seat, (here,))
            yield ("build", None), paid._replace(temples=now.temples | {here})
        if (place := self._place.get(here)) is not None and now.cubes[place]:
            left = 0 if role == "slayer" or colours[here] in now.runes else now.cubes[place] - 1
            yield ("fight", None), now._replace(cubes=swapped(now.cubes, place, left))
        yield from self._journeys(now, seat, seat, cards)
        yield from self._sharings(now, seat, cards)
        if role == "noble":
            yield from self._orders(now, seat, cards)
        elif role == "cleric" and cards and here in now.temples:
            card = max(cards, key=lambda card: self.judge.value(now.without(seat, (card,))))
            paid = now.without(seat, (card,))
            for city in self._beyond_roads(now, here):
                yield ("pilgrimage", (card, city)), self._moved(paid, seat, city)
        elif role == "wizard" and not now.stored:
            for event in sorted(now.spent):
                yield ("recall", event), now._replace(stored=event, spent=now.spent - {event})

    def _journeys(self, now: Sketch, seat: int, pawn: int, cards: list[str]) -> Moves:
        here = now.pawns[pawn]
        for city in self.atlas.roads[here]:
            yield ("road", city), self._moved(now, pawn, city)
        if here in now.temples:
            for city in sorted(now.temples - {here}):
                yield ("express", city), self._moved(now, pawn, city)
        far = self._beyond_roads(now, here) if cards else []
        for city in cards:
            if city in far:
                yield ("seasons", city), self._moved(now.without(seat, (city,)), pawn, city)
        if pawn == seat and here in cards:
            paid = now.without(seat, (here,))
            for city in far:
                yield ("wolf", city), self._moved(paid, pawn, city)

    def _orders(self, now: Sketch, seat: int, cards: list[str]) -> Moves:
        for pawn in self._movable:
            origin = now.pawns[pawn]
            for city in now.pawns:
                if city != origin:
                    yield ("summon", (str(pawn), city)), self._moved(now, pawn, city)
            if pawn != seat:
                for way, result in self._journeys(now, seat, pawn, cards):
                    yield ("lead", (led_pawn(pawn, origin), way)), result

    def _sharings(self, now: Sketch, seat: int, cards: list[str]) -> Moves:
        here = now.pawns[seat]
        for other, hand in enumerate(now.hands):
            if other == seat or now.pawns[other] != here or len(hand) > HAND_LIMIT:
                continue
            for card in cards:
                if card == here or self._roles[seat] == "fence":
                    yield ("give", (card, other)), now.after_sharing(card, seat, other)
            if here in hand:
                yield ("take", (here, other)), now.after_sharing(here, other, seat)

    def _forgings(self, now: Sketch, seat: int, cards: list[str]) -> Moves:
        cost, colours = rune_cost(self._roles[seat]), self.atlas.colour
        for colour in dict.fromkeys(map(colours.__getitem__, cards)) if len(cards) >= cost else ():
            matching = tuple(card for card in cards if colours[card] == colour)
            if len(matching) >= cost and colour not in now.runes:
                after = now.without(seat, matching[:cost])._replace(runes=now.runes | {colour})
                if "slayer" in self._roles:
                    slayer = self._roles.index("slayer")
                    after = self._moved(after, slayer, after.pawns[slayer])
                yield ("forge", matching[:cost] if matching[cost:] else None), after

    def _moved(self, now: Sketch, pawn: int, city: str) -> Sketch:
        cubes, is_slayer = now.cubes, self._roles[pawn] == "slayer"
        if is_slayer and city in self._place and self.atlas.colour[city] in now.runes:
            cubes = swapped(cubes, self._place[city], 0)
        return Sketch(swapped(now.pawns, pawn, city), now.hands, cubes, *now[3:])

    def _beyond_roads(self, now: Sketch, here: str) -> list[str]:
        steps = journeys(self.atlas, now.temples)[here]
        return [city for city in self._notable if steps[city] > 1]

    def _may_build(self, now: Sketch) -> bool:
        return len(now.temples) < self.atlas.components.temples

    def _best_sites(self, temples: frozenset[str]) -> list[str]:
        """Where one more temple would bring the most cities nearer to one."""
        steps = journeys(self.atlas, temples)

        def saved(site: str) -> int:
            return sum(max(0, far - steps[site][city]) for city, far in steps.to_temple.items())

        return nlargest(TEMPLE_SITES, self.atlas.ids, key=saved)
