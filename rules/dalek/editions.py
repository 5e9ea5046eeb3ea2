"""Where earlier editions differ from today's rules."""

from functools import partial

from rules.dalek.dice import Payment
from rules.dalek.fight import Strike, Targets, possible_wins
from rules.dalek.game import DalekExterminate
from rules.dalek.state import DalekState
from rules.dalek.turn import PHASES, act, end_turn, offer_neutraliser


def _cheapest_wins(g: DalekState, targets: Targets, dice: str) -> dict[Strike, Payment]:
    """Tokens filled only what the dice could not, and never saved a joker."""
    wins = possible_wins(g, targets, dice)

    def has_cheaper(slots: Targets, payment: Payment) -> bool:
        others = [other for (beaten, _), other in wins.items() if beaten == slots]
        return any(other.is_cheaper_than(payment) for other in others)

    return {strike: paid for strike, paid in wins.items() if not has_cheaper(strike[0], paid)}


async def _place_neutralisers(g: DalekState) -> None:
    """Any number could be placed in one turn."""
    while await offer_neutraliser(g):
        pass
    end_turn(g)


class FirstEdition(DalekExterminate):
    phases = PHASES | {
        "act": partial(act, find_wins=_cheapest_wins),
        "neutralise": _place_neutralisers,
    }


EDITIONS = {1: FirstEdition()}
