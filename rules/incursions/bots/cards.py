"""The choices that no plan covers: what to discard, and the events that act on the draws."""

from collections.abc import Collection, Sequence
from typing import Final

from rules.core.questions import Branch
from rules.incursions.bots.judge import EVENT
from rules.incursions.bots.planner import Planner
from rules.incursions.odds import first_invasion, turns_left
from rules.incursions.terms import EVENTS
from rules.incursions.view import warded

# The imminent cost from which each event is played. In the last turns, less will do.
QUIET_FROM, DIVINATION_FROM, PATIENCE = 5.2, 6.2, 12
# An Invasion would bury the cards that a Divination has ordered.
INVASION_RISK: Final = 0.3
# Resilient Population is for the eve of an Invasion: its chance, times the city's cubes.
RESILIENCE_FROM: Final = 0.26
# The share of its worth that an event keeps when it is played only to make room.
HURRIED: Final = 0.6


def before_ending(planner: Planner, offered: Collection[str]) -> Branch | None:
    """An event that is worth playing just before the draws."""
    view = planner.view
    danger = planner.judge.menace.imminent(planner.start)
    patience = min(1, turns_left(view) / PATIENCE)
    is_unknown = bool(view["threats"]) and len(view["threats"][0]) > 1
    is_calm = sum(first_invasion(view, 1)) < INVASION_RISK
    if "divination" in offered and is_unknown and is_calm and danger > DIVINATION_FROM * patience:
        return "divination", None
    if "quiet" in offered and danger > QUIET_FROM * patience:
        return "quiet", None
    if "resilience" in offered:
        city = _worst_struck(planner)
        if sum(first_invasion(view, 4)) * view["cubes"].get(city, 0) > RESILIENCE_FROM:
            return "resilience", city
    return None


def make_room(planner: Planner, seat: int, offered: Collection[str]) -> Branch:
    """The discard, or the event, that the team will miss least."""
    start, judge = planner.start, planner.judge
    choices = [
        (judge.value(result), move)
        for move, result in planner.free_moves(start, seat)
        if move[0] != start.stored
    ]
    for card in planner.view["hands"][seat]:
        value = judge.value(start.without(seat, (card,)))
        if card not in EVENTS:
            choices.append((value, ("discard", card)))
        elif card in offered and card in ("quiet", "divination", "resilience"):
            target = _worst_struck(planner) if card == "resilience" else None
            choices.append((value + HURRIED * EVENT * judge.horizon, (card, target)))
    return max(choices, key=lambda choice: choice[0])[1]


def gentlest_first(planner: Planner, omens: Sequence[str]) -> list[str]:
    safe, cubes = warded(planner.view, planner.atlas), planner.view["cubes"]
    return sorted(omens, key=lambda city: -1 if city in safe else cubes.get(city, 0))


def _worst_struck(planner: Planner) -> str:
    view, atlas = planner.view, planner.atlas

    def harm(city: str) -> tuple[bool, int, int]:
        is_alive = atlas.colour[city] not in view["eradicated"]
        return is_alive, view["cubes"].get(city, 0), len(atlas.roads[city])

    struck: Sequence[str] = view["struck"]
    return max(struck, key=harm)
