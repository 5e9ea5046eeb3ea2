"""The choices that no plan covers: what to discard, and the events that act on the draws."""

from collections.abc import Collection, Sequence

from rules.core.questions import Branch
from rules.incursions.bots.planner import Planner
from rules.incursions.bots.position import Position
from rules.incursions.bots.weights import WEIGHTS as W
from rules.incursions.odds import first_invasion, turns_left
from rules.incursions.terms import EVENTS
from rules.incursions.view import owing_seats, warded

DRAW_EVENTS = ("quiet", "divination", "resilience")


def event_before_draws(
    planner: Planner, offered: Collection[str], position: Position
) -> Branch | None:
    """An event that is worth playing, if the next cards are drawn in `position`."""
    view = planner.view
    danger = planner.evaluator.risk.imminent(position)
    patience = min(1, turns_left(view) / W.patience)
    is_unknown = bool(view["threats"]) and len(view["threats"][0]) > 1
    is_calm = bool(owing_seats(view)) or sum(first_invasion(view, 1)) < W.invasion_risk
    if "divination" in offered and is_unknown and is_calm and danger > W.divination_from * patience:
        return "divination", None
    if "quiet" in offered and danger > W.quiet_from * patience:
        return "quiet", None
    if "resilience" in offered:
        harm, city = _worst_discarded(planner)
        if sum(first_invasion(view, 4)) * harm > W.resilience_from:
            return "resilience", city
    return None


def ways_to_make_room(planner: Planner, seat: int, offered: Collection[str]) -> dict[Branch, float]:
    """The score of each discard, and of each event played instead."""
    start, evaluator, hand = planner.start, planner.evaluator, planner.view["hands"][seat]
    scores = {
        move: evaluator.score(result, seat)
        for move, result in planner.moves.events(start, seat)
        if move[0] in hand
    }
    for card in hand:
        score = scores["discard", card] = evaluator.score(start.without(seat, (card,)), seat)
        if card in offered and card in DRAW_EVENTS:
            target = _worst_discarded(planner)[1] if card == "resilience" else None
            scores[card, target] = score + W.hurried * evaluator.event_values[card]
    return scores


def make_room(planner: Planner, seat: int, offered: Collection[str]) -> Branch:
    """The discard or event that the team will miss least, sparing what a person collects."""
    is_owing = seat in owing_seats(planner.view)
    if is_owing and (event := event_before_draws(planner, offered, planner.start)):
        return event
    scores = ways_to_make_room(planner, seat, offered)

    def preference(move: Branch) -> tuple[bool, bool, float]:
        card = move[1] if move[0] == "discard" else None
        return card not in EVENTS, card not in planner.moves.collected, scores[move]

    return max(scores, key=preference)


def safest_first(planner: Planner, cities: Sequence[str]) -> tuple[str, ...]:
    safe, cubes = warded(planner.view, planner.atlas), planner.view["cubes"]
    return tuple(sorted(cities, key=lambda city: -1 if city in safe else cubes.get(city, 0)))


def _worst_discarded(planner: Planner) -> tuple[float, str]:
    """The incursion discard that would do most harm if it came back, after that harm."""
    view, atlas = planner.view, planner.atlas

    def harm(city: str) -> float:
        if atlas.colour[city] in view["eradicated"]:
            return 0
        cubes: int = view["cubes"].get(city, 0)
        return cubes + W.res_roads * len(atlas.roads[city])

    return max([(harm(city), city) for city in view["struck"]])
