"""Questions for a blindfolded seat: they list every conceivable order instead of the legal ones."""

from collections.abc import Iterator, Sequence
from typing import Any, Final

from msgspec.structs import replace

from rules.core.questions import Choice, Form, Menu, Pick, Question, Several, Value
from rules.cosmic.model.places import EX, PLANETS, is_moon, is_planet, place_of
from rules.cosmic.model.ruleset import replaceable
from rules.cosmic.model.state import NOBODY, Galaxy

SLOT: Final = "slot:"
_OF_PLACES: Final = frozenset((
    "launch_pawns", "ally_pawns", "recover", "reward", "return", "return.extra", "lose",
    "lose.theirs", "settle", "reinforce", "withdraw", "give_base", "ask_base", "colonist",
    "colony_planet", "evict", "penalty", "cheat_base",
))  # fmt: skip
_OF_OTHERS_PAWNS: Final = frozenset(("lose.theirs", "penalty"))
_OF_CARDS: Final = frozenset(("keep", "discard", "give_cards", "hand_over", "spend"))


def slots(g: Galaxy, seat: int) -> list[str]:
    return [f"{SLOT}{number}" for number in range(1, len(g.hands[seat]) + 1)]


def blind_question(g: Galaxy, seat: int, question: Question[Any]) -> Question[Any]:
    if isinstance(question, Menu | Several):
        branches = {
            name: then and blind_question(g, seat, then) for name, then in question.branches.items()
        }
        return replace(question, branches=branches)
    if isinstance(question, Form):
        fields = {name: blind_question(g, seat, field) for name, field in question.fields.items()}
        return replace(question, fields=fields)
    if not isinstance(question, Choice | Pick):
        return question
    if question.key in _OF_CARDS:
        return replace(question, options=slots(g, seat))
    if question.key in _OF_PLACES:
        copies = max(1, question.most) if isinstance(question, Pick) else 1
        places = [place for place in _every_place(g, seat, question.key) for _ in range(copies)]
        others = [each for each in question.options if not _is_on_board(each)]
        return replace(question, options=places + others)
    if question.key == "target":
        return replace(question, options=_every_target(g, seat))
    return question


def resolve_slots(g: Galaxy, seat: int, order: Value) -> Value:
    """An order, with the cards that are really in the slots that it names."""
    if isinstance(order, tuple):
        return tuple([resolve_slots(g, seat, item) for item in order])
    if isinstance(order, dict):
        return {name: resolve_slots(g, seat, item) for name, item in order.items()}
    if isinstance(order, str) and order.startswith(SLOT):
        return g.hands[seat][index_of(order)]
    return order


def as_slots(g: Galaxy, seat: int, answer: Value) -> Value:
    """An answer that may be a tuple of cards, with every slot that holds one of them instead."""
    if not isinstance(answer, tuple):
        return answer
    held = zip(slots(g, seat), g.hands[seat], strict=True)
    return tuple([slot for slot, card in held if card in answer])


def move_before_twins(g: Galaxy, seat: int, named: Sequence[str]) -> None:
    """Put these slots' cards before their twins, so that they are the copies that next leave."""
    hand = g.hands[seat]
    for index in sorted(map(index_of, named)):
        hand.insert(hand.index(hand[index]), hand.pop(index))


@replaceable
def give_up_slots(g: Galaxy, seat: int, order: Value) -> None:
    """The cards that this order names are about to leave the hand, rather than their twins."""
    move_before_twins(g, seat, list(dict.fromkeys(_slots_in(order))))


def _slots_in(order: Value) -> Iterator[str]:
    if isinstance(order, tuple | dict):
        for item in order.values() if isinstance(order, dict) else order:
            yield from _slots_in(item)
    elif isinstance(order, str) and order.startswith(SLOT):
        yield order


def index_of(slot: str) -> int:
    return int(slot.removeprefix(SLOT)) - 1


def _is_on_board(pawn: str) -> bool:
    return is_planet(place_of(pawn)) or is_moon(pawn)


@replaceable
def nameable_moons(g: Galaxy, seat: int) -> list[str]:
    """Not a face-down moon that locks its pawns: the mistake of naming that would betray it."""
    return [
        place
        for place, moon in g.moons.items()
        if moon.up or not (seat in moon.holders and moon.locks(seat))
    ]


def _every_place(g: Galaxy, seat: int, key: str) -> list[str]:
    planets = [place for system in g.seats for place in PLANETS[system]]
    moons = g.moons if key in _OF_OTHERS_PAWNS else nameable_moons(g, seat)
    return [*planets, *moons, *[place + EX for place in planets if g.extras[seat]]]


def _every_target(g: Galaxy, seat: int) -> list[tuple[str, int]]:
    systems = g.seats if g.duel.system is None else [g.duel.system]
    places = [place for system in systems for place in PLANETS[system]]
    places += [moon.place for moon in g.moons.values() if moon.system in systems]
    return [(place, defender) for place in places for defender in (*g.others(seat), NOBODY)]
