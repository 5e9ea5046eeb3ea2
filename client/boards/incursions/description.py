"""The board in sentences."""

from collections.abc import Iterator

from rules.core.game import View
from rules.incursions.odds import first_invasion, marked_out, on_the_brink, turns_left
from rules.incursions.terms import CITY_CUBES, COLOURS
from rules.incursions.view import owing_seats, recalled_events
from rules.incursions.words import IncursionsWords, percent


def describe(words: IncursionsWords, view: View) -> Iterator[str]:
    text = words.text
    chance = percent(sum(first_invasion(view, 1)))
    yield text("say.gauges", **view, turns=turns_left(view), chance=chance)
    for colour in COLOURS:
        forged = "forged" if colour in view["runes"] else "unforged"
        state = "eradicated" if colour in view["eradicated"] else forged
        yield text(f"say.{state}", colour=colour, left=view["supply"][colour])
    for cubes in range(CITY_CUBES, 0, -1):
        if cities := [city for city, count in view["cubes"].items() if count == cubes]:
            yield text("say.cubes", cubes=cubes, cities=cities)
    yield text("say.temples", temples=view["temples"])
    if view["quiet_nights"]:
        yield text("say.quiet")
    elif marked := marked_out(view):
        yield text("say.next", cities=marked)
    if brink := on_the_brink(view, words.atlas):
        yield text("detail.brinks", cities=brink)
    for seat in range(len(view["roles"])):
        yield from _hero(words, view, seat)


def _hero(words: IncursionsWords, view: View, seat: int) -> Iterator[str]:
    who = words.text("option.pawn", seat=seat, role=view["roles"][seat], city=view["pawns"][seat])
    state = "say.ended" if view["ended"][seat] else "say.acting"
    state = "say.owing" if seat in owing_seats(view) else state
    yield words.text(state, who=who, actions=view["actions"][seat])
    cards = (*view["hands"][seat], *recalled_events(view, seat))
    if held := [words.card_label(card) for card in cards]:
        yield words.text("say.hand", seat=seat, cards=held)
