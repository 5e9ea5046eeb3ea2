"""What anyone at the table can work out about the next draws, from the view alone."""

from collections.abc import Iterator, Sequence

from rules.core.game import View
from rules.incursions.components import Atlas
from rules.incursions.terms import CARDS_DRAWN, CITY_CUBES
from rules.incursions.view import owing_seats, warded


def turns_left(view: View) -> int:
    """How many more turns can end without losing the game."""
    cards: int = view["cards_left"]
    return cards // CARDS_DRAWN


def first_invasion(view: View, turns: int) -> list[float]:
    """For each of the next ends of turn, the chance that the next Invasion comes in it."""
    chances = [0.0] * min(turns, turns_left(view))
    above = 0
    for size, hides_one in view["segments"]:
        if hides_one:
            for card in range(above, min(above + size, len(chances) * CARDS_DRAWN)):
                chances[card // CARDS_DRAWN] += 1 / size
            break
        above += size
    return chances


def within_reach(view: View, cards: int) -> Iterator[tuple[Sequence[str], float]]:
    """The layers that so many incursion cards reach, each with the chance of any one of its own."""
    for layer in view["threats"]:
        if cards <= 0:
            return
        yield layer, min(1.0, cards / len(layer))
        cards -= len(layer)


def next_incursions(view: View) -> dict[str, float]:
    """The chance of each city in the next incursion phase, unless an Invasion comes first."""
    if not turns_left(view) and not owing_seats(view):
        return {}
    return {city: chance for layer, chance in within_reach(view, view["rate"]) for city in layer}


def marked_out(view: View) -> list[str]:
    """The cities that may be drawn next, among those that came back on top of the deck."""
    if view["quiet_nights"] or not view["threats"]:
        return []
    return [city for city in next_incursions(view) if city not in view["threats"][-1]]


def on_the_brink(view: View, atlas: Atlas) -> list[str]:
    """The cities that the next incursion cards could make break out."""
    safe, cubes = warded(view, atlas), view["cubes"]
    exposed = () if view["quiet_nights"] else next_incursions(view)
    return [city for city in exposed if cubes.get(city) == CITY_CUBES and city not in safe]


def expected_draws(view: View, turns: int, later_rate: int) -> dict[str, float]:
    """Roughly how often each city is drawn over so many ends of turn. Those left out never are.

    `later_rate` is the rate once the next Invasion has come.
    """
    chances = first_invasion(view, turns)
    expected: dict[str, float] = {}
    for before, chance in enumerate((*chances, 1 - sum(chances))):
        if chance < 1e-6:
            continue
        early, late = before * view["rate"], (len(chances) - before) * later_rate
        again = min(1.5, late / (len(view["struck"]) + early + 1))
        for city in view["struck"]:
            expected[city] = expected.get(city, 0.0) + chance * again
        for layer, share in within_reach(view, early):
            for city in layer:
                expected[city] = expected.get(city, 0.0) + chance * share * (1 + again)
    return expected
