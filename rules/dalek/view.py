"""Turns a state into the view that everyone sees, and a view back into a state."""

from typing import Any

from rules.core.game import Setup, View
from rules.dalek.components import COLOURS, Components
from rules.dalek.state import Dalek, DalekState, FightRoll, Lord


def view_of(g: DalekState) -> View:
    return {
        "phase": g.phase,
        "active": g.active,
        "turn": g.turn,
        # From tile 1 to tile 9.
        "allies": tuple(g.allies.values()),
        "slot_colours": dict(g.slot_colours),
        "ruins": g.ruins,
        "daleks": {slot: g.daleks[slot]._asdict() for slot in g.occupied()},
        "traps": g.traps,
        "lords": tuple([_lord_view(lord) for lord in g.lords]),
        "tardis": g.tardis,
        "waived": g.waived,
        "throw": g.throw and g.throw._asdict(),
        "drawn": g.drawn,
        "until_davros": max(g.until_davros, 0),
        "until_bomb": g.until_bomb,
        "supply": {colour: g.supply(colour) for colour in COLOURS},
        "neutralisers": g.neutralisers_left,
    }


def _lord_view(lord: Lord) -> dict[str, Any]:
    return {name: getattr(lord, name) for name in Lord.__slots__}


def state_from_view(view: View, setup: Setup[Components]) -> DalekState:
    """The state that a view shows, with empty decks: bots, words and the board reason on it."""
    return DalekState(
        components=setup.components,
        initiation=is_initiation(setup),
        lords=[Lord(**lord) for lord in view["lords"]],
        phase=view["phase"],
        active=view["active"],
        turn=view["turn"],
        allies=dict(enumerate(view["allies"], 1)),
        slot_colours=view["slot_colours"],
        ruins=tuple(view["ruins"]),
        daleks={slot: Dalek(**dalek) for slot, dalek in view["daleks"].items()},
        traps=tuple(view["traps"]),
        tardis=view["tardis"],
        waived=view["waived"],
        throw=view["throw"] and FightRoll(**view["throw"]),
        drawn=view["drawn"],
    )


def is_initiation(setup: Setup[Components]) -> bool:
    return setup.options["mode"] == "initiation"
