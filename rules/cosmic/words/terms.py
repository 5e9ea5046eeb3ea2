"""The names of cards, places and effects, and the arithmetic of a total."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from string import ascii_lowercase
from typing import Any, Final

from rules.core.game import Setup
from rules.core.words import Words
from rules.cosmic.forecast import imagine
from rules.cosmic.inventory import inventory_of
from rules.cosmic.model.card_requests import ANY
from rules.cosmic.model.cards import KINDS, kind_of, name_of
from rules.cosmic.model.components import Components
from rules.cosmic.model.places import SYSTEM_OF, is_moon, is_planet, number_of, place_of
from rules.cosmic.model.state import Galaxy, Inventory
from rules.cosmic.verbs.scoring import TotalView
from rules.cosmic.view import CosmicView

_NAMED: Final = ("moon", "power", "edict")


def letter_of(moon: str) -> str:
    """What tells a moon from the others while it is face down."""
    number = int(moon[1:])
    return ascii_lowercase[number] if number < len(ascii_lowercase) else str(number)


def sees_table(view: Any) -> bool:
    """Not while its seat is away or blindfolded."""
    return bool(view) and view["senses"] == "table"


class BaseWords(Words[Components]):
    """The names of cards, places and effects, and a duel's sums."""

    def __init__(self, game_id: str, lang: str, setup: Setup[Components], names: Sequence[str]):
        super().__init__(game_id, lang, setup, names)
        prefix = f"edition{setup.edition}."
        own = [key for key in self.texts if key.startswith(prefix)]
        self.texts |= {key.removeprefix(prefix): self.texts[key] for key in own}

    @cached_property
    def inventory(self) -> Inventory:
        return inventory_of(self.setup)

    def imagine(self, view: CosmicView) -> Galaxy:
        return imagine(view, self.setup, self.inventory)

    def term(self, kind: str, value: Any) -> str:
        if kind in _NAMED:
            return self.text(f"{kind}.{value}.name")
        if kind.endswith("_text"):
            return self.text(f"{kind.removesuffix('_text')}.{value}.text")
        if kind in ("card", "source"):
            return self.text(f"{kind}.{kind_of(value)}", name_of(value))
        if kind in ("place", "spot"):
            return self._place(kind, place_of(value))
        if kind == "request":
            return self._request(value)
        return self.sum(value) if kind == "sum" else super().term(kind, value)

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec == "spots":
            return self._spots(value)
        if format_spec == "played":
            return self.join(self.text("option.invert", *pair) for pair in value)
        if format_spec == "groups":
            return self.join(self.text("option.groups", *pair) for pair in value)
        return super().format_field(value, format_spec)

    def capital(self, text: str) -> str:
        """With a capital first letter, unless that is a player's own spelling."""
        return text if text.startswith(tuple(self.names)) else text[:1].upper() + text[1:]

    def rule_of(self, source: str) -> str:
        """What an effect does."""
        kind, name = kind_of(source), name_of(source)
        return self.text(f"{kind}.{name}.text" if kind in _NAMED else f"power.{name}.{kind}")

    def aim(self, source: str, answer: Any) -> str:
        """What a declaration was aimed at, as words to follow its name."""
        return f" {self.text(key, answer)}" if self.has(key := f"aim.{source}") else ""

    def sum(self, total: TotalView) -> str:
        """Such as "12 + 4 pawns + 5 lucre = 21"."""
        cards = " + ".join(map(_signed, total["attacks"]))
        if total["card"] != sum(total["attacks"]) or not cards:
            cards = _signed(total["card"])
        elif len(total["attacks"]) > 1 and total["times"] is not None:
            cards = f"({cards})"
        return f"{cards}{self._beyond_cards(total)} = {_signed(total['total'])}"

    def terms(self, total: TotalView) -> list[tuple[str, str]]:
        """The same sum term by term, such as ("12", "card"), ("+ 16", "4 pawns")."""
        pawns, allies, cards = total["pawns"], total["allies"], total["attacks"]
        label = self.text("sum.card")
        if len(cards) > 1 and total["card"] == sum(cards):
            label = " + ".join(map(_signed, cards))
        lines = [(_signed(total["card"]), label)]
        if total["times"] is None:
            lines.append((_added(total["pawn_value"]), self.text("sum.pawns", pawns)))
        else:
            lines.append((f"× {total['times']}", self.text("sum.pawns", pawns)))
        if allies:
            lines.append((_added(total["ally_value"]), self.text("sum.allies", allies)))
        if total["lucre"]:
            lines.append((_added(total["lucre"]), self.text("sum.purse")))
        return lines + [(_added(n), self.term("source", source)) for source, n in total["bonuses"]]

    def unplayed(self, total: TotalView) -> str:
        """A total before its card is known, from what it would be with an Attack 0."""
        card, shift = self.text("sum.card"), total["card"]
        if shift:
            card = f"({card} {'+' if shift > 0 else '−'} {abs(shift)})"
        return card + self._beyond_cards(total)

    def _beyond_cards(self, total: TotalView) -> str:
        """Such as " + 4 pawns + 5 lucre"."""
        times, pawns, allies = total["times"], total["pawns"], total["allies"]
        line, terms = "", []
        if times is None:
            terms.append(
                (total["pawn_value"], self._weighed("sum.pawns", pawns, total["pawn_value"]))
            )
        else:
            line = f" × {self._weighed('sum.pawns', pawns, times)}"
        if allies:
            terms.append(
                (total["ally_value"], self._weighed("sum.allies", allies, total["ally_value"]))
            )
        if total["lucre"]:
            terms.append((total["lucre"], self.text("sum.lucre", abs(total["lucre"]))))
        terms += [(n, self.text("sum.bonus", abs(n), source)) for source, n in total["bonuses"]]
        return line + "".join(f" {'−' if n < 0 else '+'} {what}" for n, what in terms)

    def terms_of(self, offer: Mapping[str, Any], way: str) -> str:
        """What an offer would "give", or what it would "ask"."""
        base, cards, count = offer[f"{way}_base"], offer.get(f"{way}_cards"), offer[f"{way}_count"]
        parts = [self.text("terms.base", base)] if base else []
        if cards:
            parts.append(self.format_field(cards, "card" if way == "give" else "request"))
        elif count:
            parts.append(self.text("terms.cards", count))
        if lucre := offer[f"{way}_lucre"]:
            parts.append(self.text("terms.lucre", lucre))
        return " + ".join(parts) or self.text("terms.nothing")

    def _weighed(self, key: str, count: int, value: int) -> str:
        what = self.text(key, count)
        return (
            what if abs(value) == count else self.text("sum.weighed", value=abs(value), what=what)
        )

    def _place(self, kind: str, place: str) -> str:
        if is_planet(place):
            return self.text(f"{kind}.planet", system=SYSTEM_OF[place], number=number_of(place))
        if is_moon(place):
            return self.text(f"{kind}.moon", letter=letter_of(place))
        return self.text(f"{kind}.{place}")

    def _spots(self, pawns: Sequence[str]) -> str:
        counts = Counter(map(place_of, pawns))
        if len(counts) == 1:
            return self._place("place", *counts)
        return self.join(
            self._place("spot", place) + (f" ×{count}" if count > 1 else "")
            for place, count in counts.items()
        )

    def _request(self, request: str) -> str:
        if request == ANY or request in KINDS:
            return self.text(f"kind.{request}")
        if name_of(request).isdigit():
            return self.text("kind.at_least", request)
        return self.term("card", request)


def _signed(number: int) -> str:
    return str(number).replace("-", "−")


def _added(number: int) -> str:
    return f"{'−' if number < 0 else '+'} {abs(number)}"
