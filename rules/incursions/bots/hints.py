"""The strong bot's move for a seat that waits for nobody, with its reason and the moves' scores."""

from collections.abc import Callable
from typing import Any

from rules.core.bots import Advice, Reason
from rules.core.questions import Branch, Menu, Pick, Question
from rules.incursions.bots.cards import (
    event_before_draws,
    make_room,
    safest_first,
    ways_to_make_room,
)
from rules.incursions.bots.evaluation import WON
from rules.incursions.bots.planner import Plan, Planner
from rules.incursions.bots.reasons import reason_for
from rules.incursions.odds import first_invasion, on_the_brink, turns_left
from rules.incursions.offers import END
from rules.incursions.terms import EVENTS


def advise(
    planner: Planner, seat: int, question: Question[Any], best_plan: Callable[[Planner], Plan]
) -> Advice | None:
    """None if the best that the seat can do is to wait."""
    if isinstance(question, Pick):
        order = safest_first(planner, question.options)
        return Advice(order, Reason("why.omens", {"city": order[-1]}))
    assert isinstance(question, Menu)
    if "discard" in question.branches:
        return _advise_discard(planner, seat, question)
    if planner.view["ended"][seat]:
        return None
    best = best_plan(planner)
    chances = _chances(planner, seat, question, best)
    if move := best.first_move:
        reason = Reason("why.wins") if best.score == WON else reason_for(planner, seat, best)
        return Advice(move, reason, list(chances.items()))
    if END not in chances or not turns_left(planner.view):
        return None
    if event := event_before_draws(planner, question.branches, planner.start):
        return Advice(
            event, _event_reason(planner, event), [*chances.items(), (event, chances[END])]
        )
    reason = Reason("why.end" if planner.view["actions"][seat] else "why.spent")
    return Advice(END, reason, list(chances.items()))


def _chances(planner: Planner, seat: int, menu: Menu, best: Plan) -> dict[Branch, float]:
    """For each first move, the chance of winning after the best plan found that begins with it."""
    plans = {plan.steps[0][0]: plan for plan in planner.plans_by_first_move(seat)}
    if "end" in menu.branches:
        plans[END] = planner.idle(seat)
    if best.first_move:
        plans[best.first_move] = best
    # A won position has no features to go by, so the others are measured from the next best.
    unwon = [plan for plan in plans.values() if plan.score < WON] or [best]
    top = best if best.score < WON else max(unwon, key=lambda plan: plan.score)
    chances = {
        move: planner.evaluator.win_chance(top.result, seat, max(0, top.score - plan.score))
        for move, plan in plans.items()
    }
    chances |= {move: 1.0 for move, plan in plans.items() if plan.score == WON == best.score}
    if END in chances and not turns_left(planner.view):
        chances[END] = 0.0
    return chances


def _advise_discard(planner: Planner, seat: int, menu: Menu) -> Advice:
    move = make_room(planner, seat, menu.branches)
    scores = ways_to_make_room(planner, seat, menu.branches)
    top = scores[move] = max(scores.values())
    chances = [
        (each, planner.evaluator.win_chance(planner.start, seat, top - score))
        for each, score in scores.items()
    ]
    if move[0] in EVENTS:
        is_in_hand = move[0] in planner.view["hands"][seat]
        reason = Reason("why.room") if is_in_hand else _event_reason(planner, move)
        return Advice(move, reason, chances)
    colour = planner.atlas.colour[move[1]]
    key = "why.spare" if colour in planner.start.runes else "why.discard"
    return Advice(move, Reason(key, {"colour": colour}), chances)


def _event_reason(planner: Planner, event: Branch) -> Reason:
    view = planner.view
    if event[0] == "resilience":
        chance = round(100 * sum(first_invasion(view, 4)))
        return Reason("why.resilience", {"city": event[1], "chance": chance})
    if cities := on_the_brink(view, planner.atlas):
        return Reason("why.brink", {"cities": tuple(cities)})
    return Reason("why.danger")
