"""What landing on a moon does to the lander, in bases."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from rules.cosmic.bots.values import TO_LANDER, TO_OCCUPANT

if TYPE_CHECKING:
    from rules.cosmic.bots.strong.planner import StrongPlanner

# The moons on which each rival picks a pawn for the lander to lose, and how often one does.
_CULLING: Final = {"tributum": 1, "hecatomb": 1, "aetas": 0.8}
# For a moon not yet seen, what the evaluation would count once it was.
_UNSEEN: Final = {"basis": 0.9, "quarta": 0.9, "sine_qua_non": 1.5, "salusa_secondus": -0.1}
# They give at each landing in edition 2, and before that once to each seat.
_REPEATING: Final = ("gemina", "colonia")
LOST_PAWN: Final = 0.06


def landing_worth(p: StrongPlanner, place: str) -> float:
    """Of a moon that it has not seen, the average over those that it may be."""
    g, moon = p.g, p.g.moons[place]
    culling = _culling_cost(p, g.duel.attacker)
    if moon.name:
        worth = _worth(moon.name, culling)
        if moon.name in _REPEATING:
            is_spent = p.edition == 1 and (moon.name, g.duel.attacker) in p.memory.visits
            return 0 if is_spent else worth
        return min(worth, 0) if moon.up else worth
    seen = {each.name for each in g.moons.values()} | {name for _, name in p.view["gone"]}
    names = [name for name in g.inventory.moons if name not in seen]
    worths = [_worth(name, culling) + _UNSEEN.get(name, TO_OCCUPANT.get(name, 0)) for name in names]
    return sum(worths) / max(len(worths), 1)


def _worth(name: str, culling: float) -> float:
    return -_CULLING[name] * culling if name in _CULLING else TO_LANDER.get(name, 0)


def _culling_cost(p: StrongPlanner, seat: int) -> float:
    """Rivals go for its thinnest foreign bases."""
    picks = len(p.g.seats) - 1
    cost = picks * LOST_PAWN
    for garrison in sorted(p.g.count(seat, base) for base in p.g.foreign_bases(seat)):
        picks -= garrison
        cost += picks >= 0
    return cost
