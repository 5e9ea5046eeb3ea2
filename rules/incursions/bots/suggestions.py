"""Whether a move that a teammate suggests would lose the game."""

from rules.core.questions import Branch
from rules.incursions.bots.evaluation import WON
from rules.incursions.bots.planner import Planner
from rules.incursions.bots.runes import cards_in_deck
from rules.incursions.bots.team import QUICK_BEAM
from rules.incursions.odds import next_incursions, on_the_brink, turns_left
from rules.incursions.offers import END, card_spent
from rules.incursions.terms import EVENTS, FATAL_PANIC, rune_cost


def loses_game(planner: Planner, seat: int, move: Branch) -> bool:
    if move == END:
        return not turns_left(planner.view) or _draws_last_outbreak(planner)
    return _spends_needed_card(planner, seat, move) or _wastes_last_win(planner, seat, move)


def _draws_last_outbreak(planner: Planner) -> bool:
    view = planner.view
    chances = next_incursions(view)
    is_sure = any(chances[city] == 1 for city in on_the_brink(view, planner.atlas))
    return is_sure and view["panic"] + 1 == FATAL_PANIC


def _spends_needed_card(planner: Planner, seat: int, move: Branch) -> bool:
    """Whether too few cards of a colour would be left for its rune."""
    view, atlas = planner.view, planner.atlas
    colour = atlas.colour.get(card_spent(view, seat, move))
    if colour is None or colour in view["runes"]:
        return False
    held = sum([atlas.colour.get(card) == colour for hand in view["hands"] for card in hand])
    return held + cards_in_deck(view, atlas)[colour] == min(map(rune_cost, view["roles"]))


def _wastes_last_win(planner: Planner, seat: int, move: Branch) -> bool:
    """Whether the game's last actions are this seat's, and win unless they begin with `move`."""
    view = planner.view
    others_can_act = any(left for other, left in enumerate(view["actions"]) if other != seat)
    if turns_left(view) or others_can_act or move[0] in (*EVENTS, "discard"):
        return False
    plans = [planner.plan(seat, QUICK_BEAM), *planner.plans_by_first_move(seat)]
    winning = [plan.first_move for plan in plans if plan.score == WON]
    # Any cards that forge will do, though a plan names only one set.
    return bool(winning) and move not in winning and move[0] != "forge"
