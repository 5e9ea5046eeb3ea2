"""Whose move it is among the table's strong bots. Each works it out alike, from the same view."""

from collections.abc import Sequence
from typing import Final

from rules.incursions.bots.planner import Plan, Planner
from rules.incursions.bots.weights import WEIGHTS as W
from rules.incursions.terms import ACTIONS

# The width of the quick searches that settle the order.
QUICK_BEAM: Final = 5


def next_to_play(planner: Planner, seats: Sequence[int], may_end: bool) -> int | None:
    """Of `seats`, whose turns have not ended: who acts or ends now. None if nobody can.

    The one with the best plan plays it and ends, so that the others see its draws before they act.
    But first goes any teammate who can defuse what those draws might bring.
    """
    actions = planner.view["actions"]
    begun = [seat for seat in seats if actions[seat] < ACTIONS]
    fresh = [seat for seat in seats if seat not in begun]

    def plan(seat: int) -> Plan:
        return planner.plan(seat, QUICK_BEAM)

    def danger_after(seat: int) -> float:
        return planner.evaluator.risk.imminent(plan(seat).result)

    def best_of(able: list[int]) -> int | None:
        return max(able, key=lambda seat: plan(seat).score, default=None)

    if busy := [seat for seat in begun if actions[seat] and plan(seat).steps]:
        return best_of(busy)
    if not may_end:
        return best_of([seat for seat in fresh if plan(seat).steps])
    if not begun:
        return best_of(fresh)
    bearable = planner.evaluator.risk.imminent(planner.start) - W.defer
    if bearable > 0 and fresh and danger_after(helper := min(fresh, key=danger_after)) < bearable:
        return helper
    return begun[0]
