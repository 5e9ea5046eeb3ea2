"""Making offers, and judging them against the pawns that a failure would cost."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Final, NamedTuple

from rules.core.bots import WAIT
from rules.core.questions import Form, Menu, Value
from rules.cosmic.bots.casual.evaluation import PAWN, SECOND_DUEL
from rules.cosmic.bots.values import CARD, LUCRE, card_worth
from rules.cosmic.model.card_requests import ANY, matches
from rules.cosmic.model.places import ATTACK, SYSTEM_OF
from rules.cosmic.phases.deal import PENALTY
from rules.cosmic.verbs.pawns import can_settle, free_pawns

if TYPE_CHECKING:
    from rules.cosmic.bots.casual.planner import CasualPlanner

# How often a deal that suits both is expected to come off.
GOODWILL: Final = 0.8
MOST_OFFERS: Final = 4
# It takes an offer that is this much worse than the one that it would make.
SLACK: Final = 0.15


class OfferFields(NamedTuple):
    """A deal as the fields of the form `offer`, from the bot's side whoever proposes it."""

    give_base: str = "none"
    ask_base: str = "none"
    give_cards: Sequence[str] = ()
    ask_cards: Sequence[str] = ()
    give_lucre: int = 0
    ask_lucre: int = 0


def _chances(p: CasualPlanner, terms: OfferFields, judge: int) -> float:
    """That seat's chances of winning once the deal is done."""
    g, me = p.g, p.me
    other = g.duel.opponent(me)
    got = sum(CARD / 3 if card == ANY else card_worth(card) for card in terms.ask_cards)
    gain = (
        got
        - sum(map(p.card_worth, terms.give_cards))
        + LUCRE * (terms.ask_lucre - terms.give_lucre)
    )
    extra = {me: gain, other: -gain}
    extra[g.duel.attacker] += SECOND_DUEL * (g.duels_this_turn == 1)
    with p.supposing():
        for seat, base in ((me, terms.ask_base), (other, terms.give_base)):
            if base != "none":
                aboard = [ATTACK] * g.count(seat, ATTACK)
                fullest = sorted(free_pawns(g, seat), key=lambda pawn: -g.count(seat, pawn))
                p.move(seat, (aboard or fullest)[:1], base)
        return p.chances(judge, extra)


def _failing(p: CasualPlanner, judge: int) -> float:
    """The attacker's turn ends too, which `_chances` counts on the other side of the scale."""
    duel = p.g.duel
    return p.chances(judge, dict.fromkeys((p.me, duel.opponent(p.me)), -PENALTY * PAWN * 1.3))


def _base_for(p: CasualPlanner, giver: int, taker: int) -> str:
    """A planet that would be a foreign base, of the giver's own for choice."""
    g = p.g
    bases = [at for at in g.bases(giver) if at not in g.pawns[taker] and SYSTEM_OF[at] != taker]
    open_bases = [at for at in bases if can_settle(g, taker, at)]
    return min(open_bases, key=lambda at: SYSTEM_OF[at] != giver, default="none")


def _candidates(p: CasualPlanner) -> Iterator[OfferFields]:
    other = p.g.duel.opponent(p.me)
    theirs = p.view["seats"][other]
    give, ask = _base_for(p, p.me, other), _base_for(p, other, p.me)
    by_worth = sorted(p.hand, key=p.card_worth)
    if "none" not in (give, ask):
        yield OfferFields(give, ask)
        yield OfferFields(give, ask, give_lucre=min(p.g.lucre[p.me], 2))
    if ask != "none" and by_worth:
        yield OfferFields(ask_base=ask, give_cards=by_worth[-2:], give_lucre=p.g.lucre[p.me])
    if by_worth:
        yield OfferFields(give_cards=by_worth[:1], ask_cards=[ANY][: theirs["cards"]])
        yield OfferFields(give_cards=by_worth[:1], give_lucre=min(p.g.lucre[p.me], 1))
    elif theirs["cards"]:
        yield OfferFields(ask_cards=[ANY], give_lucre=min(p.g.lucre[p.me], 1))


def _proposals(p: CasualPlanner, has_lucre: bool) -> list[tuple[float, OfferFields]]:
    """Those that both should prefer to a failure, the best for the bot first."""
    other = p.g.duel.opponent(p.me)
    floor, their_floor = _failing(p, p.me), _failing(p, other)
    ideas = list(_candidates(p))
    if not has_lucre:
        plain = [terms._replace(give_lucre=0) for terms in ideas]
        ideas = [terms for index, terms in enumerate(plain) if terms not in plain[:index]]
    fair = [terms for terms in ideas if _chances(p, terms, other) > their_floor]
    rated = [(_chances(p, terms, p.me), terms) for terms in fair]
    return sorted([each for each in rated if each[0] > floor], key=lambda each: -each[0])


def expected_deal(p: CasualPlanner) -> float:
    """The worth of the position if it comes to a deal, by the usual base for a base."""
    g, duel = p.g, p.g.duel
    mains = duel.attacker, duel.opponent(duel.attacker)
    if not duel.is_main(p.me):
        return p.worth(dict.fromkeys(mains, GOODWILL))
    other = duel.opponent(p.me)
    swap, floor = (
        OfferFields(_base_for(p, p.me, other), _base_for(p, other, p.me)),
        _failing(p, p.me),
    )
    chances = _chances(p, swap, p.me)
    if chances <= floor or _chances(p, swap, other) <= _failing(p, other):
        chances = _chances(p, OfferFields(), p.me) if g.hands[p.me] else floor
    return p.in_bases(GOODWILL * chances + (1 - GOODWILL) * floor)


def _payment(p: CasualPlanner, requests: Sequence[str]) -> list[str]:
    """The cards that it minds least, serving the requests that fewest cards fulfil first."""
    left, given = sorted(p.hand, key=p.card_worth), []
    for request in sorted(
        requests, key=lambda request: sum(matches(card, request) for card in p.hand)
    ):
        given.append(card := next(card for card in left if matches(card, request)))
        left.remove(card)
    return given


def bargain(p: CasualPlanner, question: Menu) -> Any:
    offer, made, form = p.view["offer"], p.memory.offers, question.branches["offer"]
    assert isinstance(form, Form)
    proposals = _proposals(p, has_lucre="give_lucre" in form.fields)
    next_up = proposals[min(made, len(proposals) - 1)] if proposals and made < MOST_OFFERS else None
    if offer and "accept" in question.branches:
        cards = _payment(p, offer["ask_cards"] or ())
        terms = OfferFields(
            offer["ask_base"] or "none",
            offer["give_base"] or "none",
            cards,
            offer["give_cards"] or (),
            offer["ask_lucre"],
            offer["give_lucre"],
        )
        chances = _chances(p, terms, p.me)
        # It holds out for each of its own ideas once.
        hope = next_up[0] if next_up and made < len(proposals) else 0
        if chances > _failing(p, p.me) and p.in_bases(hope - chances) < SLACK + p.noise:
            accepted: Value = {"offer": offer["id"], "cards": cards}
            return "accept", accepted
    if not p.memory.is_answered:
        return WAIT
    if next_up and (made < len(proposals) or not p.view["gave_up"]):
        return "offer", {field: getattr(next_up[1], field) for field in form.fields}
    return ("give_up", None) if "give_up" in question.branches else WAIT
