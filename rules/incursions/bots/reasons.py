"""What a plan is for, in a form that the game's texts can word."""

from rules.core.bots import Reason
from rules.core.questions import Value
from rules.incursions.bots.planner import Plan, Planner

# From the most to the least worth telling.
GOALS = ("forge", "give", "take", "fight", "build", "meet")


def goal_of(planner: Planner, seat: int, plan: Plan) -> tuple[str, dict[str, Value]] | None:
    """The main thing that a plan does, with the fields of its text."""
    found: dict[str, dict[str, Value]] = {}
    fought: dict[str, None] = {}
    before = planner.start
    for (move, detail), after in plan.steps:
        if move == "forge":
            found[move] = {"colour": next(iter(after.runes - before.runes))}
        elif move in ("give", "take"):
            found[move] = {"card": detail[0], "seat": detail[1]}
        elif after.temples != before.temples:
            found["build"] = {"city": next(iter(after.temples - before.temples))}
        elif after.cubes != before.cubes:
            changes = zip(planner.view["cubes"], before.cubes, after.cubes, strict=True)
            fought |= {city: None for city, old, new in changes if old != new}
            found["fight"] = {"cities": tuple(fought)}
        before = after
    city = plan.result.pawns[seat]
    is_held = any(city in hand for hand in plan.result.hands)
    is_wanted = planner.atlas.colour[city] not in plan.result.runes
    if is_held and is_wanted and city != planner.start.pawns[seat]:
        found["meet"] = {"city": city}
    return next(((goal, found[goal]) for goal in GOALS if goal in found), None)


def announcement(planner: Planner, seat: int, plan: Plan) -> Reason | None:
    goal = goal_of(planner, seat, plan)
    return goal and Reason(f"plan.{goal[0]}", goal[1])


def reason_for(planner: Planner, seat: int, plan: Plan) -> Reason:
    if goal := goal_of(planner, seat, plan):
        return Reason(f"why.{goal[0]}", goal[1])
    risk = planner.evaluator.risk
    safety = risk.cost(planner.start) - risk.cost(plan.result)
    gain = plan.score - planner.idle(seat).score
    return Reason("why.guard" if safety > gain / 2 else "why.prepare")
