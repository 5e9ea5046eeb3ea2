"""The label of an option, where it takes more than a template."""

from typing import Any, Final

from rules.core.questions import Question, Value
from rules.cosmic.model.places import EX, SYSTEM_OF, is_moon, is_planet, number_of, place_of
from rules.cosmic.model.state import NOBODY
from rules.cosmic.view import CosmicView
from rules.cosmic.words.terms import BaseWords, sees_table

# The questions whose options are seats, cards, and places or the pawns there.
OF_SEATS: Final = frozenset((
    "victim", "victims", "heal", "disc", "invite", "veto", "sextant", "suspect", "cheat_lucre",
))  # fmt: skip
OF_CARDS: Final = frozenset((
    "keep", "name_card", "spend", "cheat_card", "play", "attacks", "hand_over", "give_cards",
    "discard", "retrieve", "blind_play", "slots",
))  # fmt: skip
# In these, the places are where the seat's own pawns go.
OF_HOMES: Final = frozenset(("recover", "reward", "return", "return.extra", "cheat_base"))
OF_PAWNS: Final = frozenset((
    "launch_pawns", "ally_pawns", "lose", "lose.theirs", "settle", "reinforce", "withdraw",
    "colonist", "penalty",
))  # fmt: skip
OF_PLACES: Final = OF_HOMES | OF_PAWNS | {
    "moon", "bar", "crown", "evict", "give_base", "ask_base", "colony_planet",
}  # fmt: skip


def about(question: Question[Any]) -> dict[str, Any]:
    return dict(getattr(question, "about", None) or {})


def whose(question: Question[Any], view: Any) -> int:
    """The seat whose pawns a question is about."""
    fields = about(question)
    return int(fields.get("victim", fields.get("behalf", view["me"])))


def label(words: BaseWords, question: Question[Any], option: Value, view: CosmicView) -> str | None:
    key = question.key.removesuffix(".swapped")
    if key == "deal" and option == "more_time" and about(question)["time_asked"]:
        return words.text("label.grant_time")
    if key.startswith("window."):
        return words.text("option.window", option)
    if key == "target":
        place, defender = option
        if SYSTEM_OF.get(place) == defender:
            return name_place(words, place, view)
        variant = "option.target.unopposed" if defender == NOBODY else "option.target"
        return words.text(variant, place=name_place(words, place, view), defender=defender)
    key = key.removesuffix(".anywhere")
    if isinstance(option, str) and words.has(fixed := f"option.{key}.{option}"):
        return words.text(fixed, option, **about(question))
    if key == "launch":
        return words.term("source", option)
    if key in OF_SEATS:
        return words.names[option]
    if key in OF_CARDS:
        return words.term("card", option)
    if key in OF_PLACES:
        return _place(words, question, option, view)
    return None


def name_place(words: BaseWords, place: str, view: CosmicView) -> str:
    """A moon goes by its name once the viewer knows it."""
    if is_moon(place) and sees_table(view):
        name = next((moon["name"] for moon in view["moons"] if moon["id"] == place), None)
        if name:
            return words.text("label.known_moon", place, name)
    if is_planet(place):
        key = "label.own_planet" if SYSTEM_OF[place] == view["me"] else "label.planet"
        return words.text(key, system=SYSTEM_OF[place], number=number_of(place))
    return words.term("spot", place)


def pawns_on(view: CosmicView, place: str) -> tuple[int, ...]:
    """By seat."""
    for body in view["planets"] if is_planet(place) else view["moons"]:
        if body["id"] == place:
            return tuple(body["pawns"])
    return ()


def _place(words: BaseWords, question: Question[Any], pawn: str, view: CosmicView) -> str:
    place = place_of(pawn)
    name = name_place(words, place, view)
    if pawn.endswith(EX):
        return words.text("label.extra", name)
    if not (sees_table(view) and is_planet(place)):
        return name
    owner = whose(question, view)
    if question.key in OF_HOMES | OF_PAWNS and SYSTEM_OF[place] != owner:
        name = words.text("label.foreign", name)
    if question.key in OF_HOMES and (count := pawns_on(view, place)[owner]):
        name = words.text("label.held", name, count)
    return name
