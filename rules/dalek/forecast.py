"""Odds and consequences of a choice, for the menu and the board."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from rules.dalek.components import COLOURS, JOKER, in_order
from rules.dalek.dice import Odds, odds
from rules.dalek.fight import Targets
from rules.dalek.sector import EDGE, LINES, SLOTS, TOUCHED
from rules.dalek.state import Dalek, DalekState


class FightForecast(NamedTuple):
    """What a fight needs and its odds, before the roll."""

    # The faces to roll, but for the colour that each Entropy Engine doubles.
    faces: str
    engines: int
    on_dice: Odds
    with_tokens: Odds


def fight_forecast(g: DalekState, targets: Targets) -> FightForecast:
    """For the active Time Lord, once on the tile that faces `targets`."""
    daleks = [g.daleks[slot] for slot in targets]
    tokens = g.lord.tokens + g.tokens_on(LINES[targets[0]][0])
    die = g.components.die
    return FightForecast(
        faces_needed(daleks, g.waived),
        sum([dalek.weapon == "engine" for dalek in daleks]),
        odds(die, daleks, g.waived),
        odds(die, daleks, g.waived, tokens),
    )


def faces_needed(daleks: Iterable[Dalek], waived: str | None) -> str:
    printed, doubled = set[str](), set[str]()
    for dalek in daleks:
        printed.update(dalek.colours)
        if dalek.weapon == "shield":
            doubled.update(dalek.colours)
    return in_order([*(c for c in COLOURS if c in printed and c != waived), *doubled, JOKER])


def placed(g: DalekState, seat: int, tile: int) -> DalekState:
    """The position with a Time Lord elsewhere, to be looked at only."""
    lords = [replace(lord, tile=tile) if s == seat else lord for s, lord in enumerate(g.lords)]
    return replace(g, lords=lords)


def with_dalek(g: DalekState, slot: str, dalek: Dalek) -> DalekState:
    return replace(g, daleks=g.daleks | {slot: dalek})


def exposure(g: DalekState, seat: int) -> int:
    """The life that a volley would take now."""
    return sum([shot.damage for shot in g.shots() if seat in shot.seats])


def at_the_edge(g: DalekState, slots: Iterable[str] = SLOTS) -> list[str]:
    """Those whose next advance destroys a zone."""
    return [s for s in slots if s in g.daleks and g.daleks[s].step == EDGE and g.next_ruin(s)]


def doomed(g: DalekState, tile: int) -> list[int]:
    """The zones that fall if a turn begins on `tile`."""
    fallen: list[int] = []
    for slot in at_the_edge(g, TOUCHED[tile]):
        fallen += [zone for zone in LINES[slot] if zone not in (*g.ruins, *fallen)][:1]
    return fallen


def is_prison(g: DalekState, tile: int) -> bool:
    return any(d.weapon == "prison" and tile in LINES[slot] for slot, d in g.daleks.items())


def fatal_arrival(g: DalekState) -> str | None:
    """The defeat that drawing one more Dalek would be sure to bring."""
    if g.until_bomb == 1:
        return "bomb"
    free = g.free()
    return "overrun" if len(free) == 1 and free[0] not in g.traps else None
