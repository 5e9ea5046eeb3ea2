"""Incursions in words. Cities take their names from the pack."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Final

from rules.core.game import View
from rules.core.questions import Menu, Question, Value
from rules.core.state import Event
from rules.core.words import Article, Words
from rules.incursions.components import Atlas, Components, atlas_of
from rules.incursions.odds import first_invasion, next_incursions, on_the_brink, turns_left
from rules.incursions.offers import card_spent, pawn_of
from rules.incursions.terms import (
    CITY_CUBES,
    EVENTS,
    HAND_LIMIT,
    ROLES,
    WAYS,
    rune_cost,
)
from rules.incursions.view import owing_seats, recalled_events, warded

# The questions whose options are places on the map, and those whose options are cards in a hand.
ABOUT_PLACES: Final = (*WAYS, "pilgrimage", "summon", "pegasus", "fervour", "raze", "resilience")
ABOUT_CARDS: Final = ("discard", "forge", "offering", "recall")

ACTIONS: Final = ("fight", *WAYS, "build", "forge", "give", "take")
POWERS: Final = {"cleric": ("pilgrimage",), "wizard": ("recall",), "noble": ("lead", "summon")}
TERMS: Final = ("day", "deck", "invasion", "incursion", "panic", "supply", "runes", "limit")


class IncursionsWords(Words[Components]):
    @property
    def atlas(self) -> Atlas:
        return atlas_of(self.setup.components)

    def term(self, kind: str, value: Any) -> str:
        """`{x:city}` names a city, and `{x:card}` a city or an event."""
        if kind in ("city", "card") and value in self.atlas.cities:
            return self.atlas.cities[value].name(self.lang)
        return super().term(kind, value)

    def event(self, event: Event) -> str | None:
        fields = dict(event)
        if event["kind"] == "drew" and event["card"] not in EVENTS:
            fields["colour"] = self.atlas.colour[event["card"]]
        line = self.text(f"event.{_variant(event)}", **fields)
        if event["kind"] == "moved" and event["pawn"] != event["seat"]:
            return self.text("event.led", **event, move=line)
        return line

    def opens_section(self, event: Event) -> bool:
        return bool(event["kind"] == "dawn")

    def title(self, question: Question[Any], view: Any) -> str:
        if question.key != "turn":
            return super().title(question, view)
        about = _about(question)
        seat = about["seat"]
        state = "turn" if about["actions"] else "ended" if view["ended"][seat] else "spent"
        if seat in owing_seats(view):
            key = "excess_first" if about["excess"] else "owing"
        else:
            key = "excess" if about["excess"] else state
        return self.text(f"ask.{key}", **about, role=view["roles"][seat], city=view["pawns"][seat])

    def option(self, question: Question[Any], option: Value, view: Any) -> str:
        key = question.key
        if key in ("turn", "way"):
            return self.term("card" if option in EVENTS else "move", option)
        if key in ("pawn", "led"):
            pawn = pawn_of(option)
            role, city = view["roles"][pawn], view["pawns"][pawn]
            return self.text("option.pawn", seat=pawn, role=role, city=city)
        if key in ("give", "take"):
            card, seat = option
            return self.text(f"option.{key}", card=self.card_label(card), seat=seat)
        if key in ABOUT_CARDS:
            return self.card_label(option)
        cubes = view["cubes"].get(option, 0)
        notes = [self.text("option.cubes", cubes=cubes)] if cubes else []
        notes += [self.text("option.temple")] if option in view["temples"] else []
        return " · ".join((self.card_label(option), *notes))

    def detail(self, question: Question[Any], option: Value, view: Any) -> str | None:
        key = question.key
        if option == "end":
            return self._forecast(view)
        if key in ("turn", "way") or option in EVENTS:
            return self.term("rule", option)
        if key in ("pawn", "led"):
            return self.term("rule", view["roles"][pawn_of(option)])
        if key in ("give", "take"):
            return self._holdings(view, option[0])
        if key in ABOUT_CARDS:
            return self._holdings(view, option)
        return " ".join(self._city_notes(view, option))

    def closed(self, question: Question[Any], view: Any) -> Mapping[Value, str]:
        if question.key != "turn":
            return {}
        assert isinstance(question, Menu)
        seat = _about(question)["seat"]
        held = [card for card in view["hands"][seat] if card in EVENTS]
        expected = [*held, *recalled_events(view, seat), *(() if view["ended"][seat] else ("end",))]
        if view["actions"][seat]:
            expected = [*ACTIONS, *POWERS.get(view["roles"][seat], ()), *expected]
        return {
            move: self._why_not(view, seat, move)
            for move in expected
            if move not in question.branches
        }

    def warning(self, question: Question[Any], answer: Value, view: Any) -> str | None:
        if question.key != "turn":
            return None
        seat = _about(question)["seat"]
        move = answer[0]
        if move == "end" and not turns_left(view):
            return self.text("warning.last")
        if move == "end" and view["actions"][seat]:
            return self.text("warning.unspent", actions=view["actions"][seat])
        # The last discard lets the incursion cards be drawn, so it can't be taken back.
        is_final = seat in owing_seats(view) and _about(question)["excess"] == 1
        return self._waste(view, seat, answer) if is_final else None

    def caution(self, question: Question[Any], answer: Value, view: Any) -> str | None:
        if question.key != "turn" or self.warning(question, answer, view):
            return None
        return self._waste(view, _about(question)["seat"], answer)

    def _waste(self, view: View, seat: int, answer: Value) -> str | None:
        """Why the card that a move spends was worth keeping."""
        move, detail = answer
        if move == "discard" and detail in EVENTS:
            return self.text("warning.event", card=detail)
        colour = self.atlas.colour.get(card_spent(view, seat, answer))
        is_just_enough = self._colours(view, seat)[colour] == rune_cost(view["roles"][seat])
        if colour and colour not in view["runes"] and is_just_enough:
            return self.text("warning.rune", colour=colour)
        return None

    def glossary(self) -> Sequence[Article]:
        moves = (*ACTIONS, *(power for powers in POWERS.values() for power in powers))
        groups = (("role", ROLES), ("card", EVENTS), ("move", moves), ("term", TERMS))
        articles = [
            Article(item, self.term("group", kind), self.term(kind, item), self.term("rule", item))
            for kind, items in groups
            for item in items
        ]
        group, atlas = self.term("group", "city"), self.atlas
        for city in atlas.ids:
            body = self.text("detail.city", colour=atlas.colour[city], roads=atlas.roads[city])
            articles.append(Article(city, group, self.term("city", city), body))
        return articles

    def card_label(self, card: str) -> str:
        if card in EVENTS:
            return self.term("card", card)
        return self.text("option.city", city=card, colour=self.atlas.colour[card])

    def _colours(self, view: View, seat: int) -> Counter[str | None]:
        return Counter(self.atlas.colour.get(card) for card in view["hands"][seat])

    def _holdings(self, view: View, card: str) -> str:
        """How near each player is to the rune that this card serves."""
        colour = self.atlas.colour[card]
        if colour in view["runes"]:
            return self.text("detail.spare", colour=colour)
        holders = [
            self.text("detail.holder", seat=seat, held=held, cost=rune_cost(role))
            for seat, role in enumerate(view["roles"])
            if (held := self._colours(view, seat)[colour])
        ]
        return self.text("detail.holdings", colour=colour, holders=holders)

    def _city_notes(self, view: View, city: str) -> Iterator[str]:
        chance = next_incursions(view).get(city, 0)
        if city in warded(view, self.atlas):
            yield self.text("detail.warded")
        elif chance:
            is_full = view["cubes"].get(city) == CITY_CUBES
            yield self.text(f"detail.{'brink' if is_full else 'exposed'}", chance=percent(chance))
        elif city in view["removed"]:
            yield self.text("detail.removed")
        elif turns_left(view):
            yield self.text("detail.struck" if city in view["struck"] else "detail.deep")
        if present := [seat for seat, pawn in enumerate(view["pawns"]) if pawn == city]:
            yield self.text("detail.present", seats=present)
        yield self.text("detail.roads", roads=self.atlas.roads[city])

    def _forecast(self, view: View) -> str:
        if not turns_left(view):
            return self.text("detail.no_cards")
        invasion = percent(sum(first_invasion(view, 1)))
        if view["quiet_nights"]:
            return self.text("detail.end_quiet", invasion=invasion)
        forecast = self.text("detail.end", invasion=invasion, rate=view["rate"])
        if cities := on_the_brink(view, self.atlas):
            return f"{forecast} {self.text('detail.brinks', cities=cities)}"
        return forecast

    def _why_not(self, view: View, seat: int, move: str) -> str:
        here, role = view["pawns"][seat], view["roles"][seat]
        if move in EVENTS or (move == "end" and view["diviner"] is not None):
            key = "resilience" if move == "resilience" else "divining"
        elif len(view["hands"][seat]) > HAND_LIMIT:
            key = "overloaded"
        elif move in ("express", "forge", "pilgrimage") and here not in view["temples"]:
            key = "no_temple"
        elif move == "build" and here in view["temples"]:
            key = "built"
        elif move in ("give", "take"):
            key = _why_not_share(view, seat, move)
        elif move == "recall" and not set(EVENTS).isdisjoint(view["discards"]):
            key = "stored"
        else:
            key = move
        return self.text(f"closed.{key}", city=here, cost=rune_cost(role))


def percent(chance: float) -> int:
    return round(100 * chance)


def _about(question: Question[Any]) -> Mapping[str, Value]:
    assert isinstance(question, Menu) and question.about
    return question.about


def _why_not_share(view: View, seat: int, move: str) -> str:
    here = view["pawns"][seat]
    company = [other for other, city in enumerate(view["pawns"]) if city == here and other != seat]
    if not company:
        return "alone"
    if any(len(view["hands"][other]) > HAND_LIMIT for other in company):
        return "partner_overloaded"
    return "pilgrimage" if move == "give" and view["roles"][seat] == "fence" else move


def _variant(event: Event) -> str:
    """The key of an event's text, under `event`."""
    kind: str = event["kind"]
    match event:
        case {"kind": "moved", "way": way}:
            return f"moved_{way}"
        case {"kind": "incursion", "cause": cause}:
            return f"incursion_{cause}"
        case {"kind": "warded", "by": ward}:
            return f"warded_{ward}"
        case {"kind": "drew", "card": card} if card in EVENTS:
            return "drew_event"
        case {"kind": "outbreak", "reached": ()}:
            return "outbreak_alone"
        case {"kind": "fought", "left": 0}:
            return "fought_off"
        case {"kind": "built", "razed": str()}:
            return "rebuilt"
        case {"kind": "shared", "seat": seat, "giver": giver}:
            return "gave" if seat == giver else "took"
        case {"kind": "played", "recalled": True}:
            return "replayed"
    return kind
