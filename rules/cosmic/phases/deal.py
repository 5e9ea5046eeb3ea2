"""Two Compromises: a minute of offers and counter-offers."""

from functools import partial
from typing import Any, Final

from rules.core.errors import Refused
from rules.core.flow import Answered, Countdown, race
from rules.core.questions import Branch, Choice, Form, Menu, Pick, Prompt, Question, Value
from rules.cosmic.model.card_requests import can_supply, matches, possible_requests
from rules.cosmic.model.cards import in_order
from rules.cosmic.model.effects import Effect
from rules.cosmic.model.places import ATTACK, DEFENCE
from rules.cosmic.model.ruleset import replaceable
from rules.cosmic.model.state import Galaxy, Offer
from rules.cosmic.phases.outcome import conclude, declare_result
from rules.cosmic.verbs.asking import ask_seat
from rules.cosmic.verbs.blindfold import blind_question, give_up_slots, resolve_slots
from rules.cosmic.verbs.hands import hand_over, order_for
from rules.cosmic.verbs.pawns import (
    can_settle,
    exposed_pawns,
    free_pawns,
    move,
    pawns_at,
    reveal_locks,
    sacrifice,
    send_home,
)

SECONDS: Final = 60
PENALTY: Final = 3
# Everyone else is waiting.
MOST_EXTRA_MINUTES: Final = 5


async def bargain(g: Galaxy) -> None:
    duel = g.duel
    mains = duel.attacker, duel.main(DEFENCE)
    g.tell("deal_opened", attacker=mains[0], defender=mains[1])
    agreed = await _negotiate(g, mains)
    declare_result(g, "deal" if agreed else "no_deal")
    if agreed:
        await _carry_out(g, *agreed)
    else:
        for seat in mains:
            duel.lost[seat] = await sacrifice(g, seat, _penalty(g, seat), "deal", ship=True)
    await send_home(g, duel.attacker, ATTACK)
    await conclude(g)


async def _negotiate(g: Galaxy, mains: tuple[int, int]) -> tuple[Offer, tuple[str, ...]] | None:
    """The offer accepted and the cards handed over for it, or None."""
    duel = g.duel
    # The premise never changes, so an offer being typed is not refused because another came in.
    premises = dict.fromkeys(mains, duel.number)
    while len(duel.gave_up) < len(mains):
        move = await race(premises, partial(_prompt, g), [_clock(g)], partial(_vet, g))
        if not isinstance(move, Answered):
            break
        seat = move.seat
        name, answer = _resolve_blind_move(g, seat, move.answer)
        if seat == g.blind and name in ("offer", "accept"):
            duel.blind_order = move.answer
        if name == "accept":
            assert duel.offer
            g.tell("accepted", seat=seat)
            return duel.offer, answer["cards"]
        if name == "offer":
            _propose(g, seat, answer)
        elif name == "more_time":
            _ask_or_grant_time(g, seat)
        elif name == "give_up":
            duel.gave_up |= {seat}
            g.tell("gave_up", seat=seat)
        else:
            g.whisper([seat], "blunder", seat=seat, proxy=None)
    return None


def _clock(g: Galaxy) -> Countdown:
    """A timer starts afresh under a new name."""
    name, extra = f"deal-{g.duel.number}", g.duel.extra_minutes
    return Countdown(f"{name}-{extra}" if extra else name, SECONDS)


def _ask_or_grant_time(g: Galaxy, seat: int) -> None:
    """One move does both, so that two who ask at the same moment have agreed."""
    duel = g.duel
    if duel.wants_time is None:
        duel.wants_time = seat
        g.tell("time_asked", seat=seat)
    else:
        duel.wants_time = None
        duel.extra_minutes += 1
        g.tell("time_granted", seat=seat)


def _prompt(g: Galaxy, seat: int) -> Prompt:
    moves = deal_moves(g, seat)
    question = blind_question(g, seat, moves) if seat == g.blind else moves
    return Prompt(question, optional=seat in g.duel.gave_up)


@replaceable
def deal_moves(g: Galaxy, seat: int) -> Menu:
    offer, hand, other = g.duel.offer, in_order(g.hands[seat]), g.duel.opponent(seat)
    branches: dict[str, Question[Any] | None] = {}
    if offer and offer.seat == other and can_supply(requests := offer.ask_cards, hand):
        cards = [card for card in hand if any(matches(card, request) for request in requests)]
        key, count = "hand_over" if requests else "hand_over.nothing", len(requests)
        payment = Pick(key, cards, count, count, about={"wishes": requests})
        branches["accept"] = Form(
            "accept", {"offer": Choice("offer_id", (offer.id,)), "cards": payment}
        )
    theirs = len(g.hands[other])
    fields: tuple[Question[Any], ...] = (
        Choice("give_base", [*_grantable(g, seat, other), "none"]),
        Choice("ask_base", [*_grantable(g, other, seat), "none"]),
        Pick("give_cards", hand, 0, len(hand)),
        Pick("ask_cards", possible_requests(g.inventory.faces, theirs), 0, theirs),
    )
    branches["offer"] = Form("offer", {field.key: field for field in fields})
    if g.duel.wants_time != seat and g.duel.extra_minutes < MOST_EXTRA_MINUTES:
        branches["more_time"] = None
    if seat not in g.duel.gave_up:
        branches["give_up"] = None
    return Menu("deal", branches, {"opponent": other, "time_asked": g.duel.wants_time == other})


def _grantable(g: Galaxy, giver: int, taker: int) -> list[str]:
    bases = [place for place in g.bases(giver) if place not in g.pawns[taker]]
    return [at for at in bases if can_settle(g, taker, at)] if has_settlers(g, taker) else []


@replaceable
def has_settlers(g: Galaxy, seat: int) -> bool:
    """Whether, for all that its opponent knows, this seat has a pawn to found a base with."""
    return ATTACK in g.pawns[seat] or bool(g.bases(seat) or exposed_pawns(g, seat))


def _vet(g: Galaxy, seat: int, move: Branch) -> None:
    if seat != g.blind:
        _check_terms(g, move)


def _check_terms(g: Galaxy, move: Branch) -> None:
    name, terms = move
    if name == "offer":
        has_base = terms["give_base"] != "none" or terms["ask_base"] != "none"
        if not (has_base or terms["give_cards"] or terms["ask_cards"]):
            raise Refused("refused.empty_deal")
    if name == "accept" and g.duel.offer and not can_supply(g.duel.offer.ask_cards, terms["cards"]):
        raise Refused("refused.wishes")


def _resolve_blind_move(g: Galaxy, seat: int, move: Branch) -> Branch:
    """A blindfolded seat's order as it turns out, or a blunder."""
    if seat == g.blind:
        try:
            move = deal_moves(g, seat).check(resolve_slots(g, seat, move))
            _check_terms(g, move)
        except Refused:
            return "blunder", None
    return move


def _propose(g: Galaxy, seat: int, terms: dict[str, Value]) -> None:
    duel = g.duel
    bases: dict[str, Value] = {
        key: None for key in ("give_base", "ask_base") if terms[key] == "none"
    }
    offer = duel.offer = Offer(g.next_serial(), seat, **(terms | bases))
    duel.gave_up -= {seat}
    g.confide(
        [seat, duel.opponent(seat)],
        "offer",
        {"give_cards": offer.give_cards, "ask_cards": offer.ask_cards},
        id=offer.id,
        seat=seat,
        give_base=offer.give_base,
        give_lucre=offer.give_lucre,
        ask_base=offer.ask_base,
        ask_lucre=offer.ask_lucre,
        give_count=len(offer.give_cards),
        ask_count=len(offer.ask_cards),
    )


async def _carry_out(g: Galaxy, offer: Offer, payment: tuple[str, ...]) -> None:
    proposer, accepter = offer.seat, g.duel.opponent(offer.seat)
    if g.blind is not None and g.duel.blind_order:
        give_up_slots(g, g.blind, g.duel.blind_order)
    hand_over(g, accepter, proposer, await order_for(g, proposer, payment))
    hand_over(g, proposer, accepter, await order_for(g, accepter, offer.give_cards))
    g.pay(proposer, accepter, offer.give_lucre)
    g.pay(accepter, proposer, offer.ask_lucre)
    bases = {accepter: offer.give_base, proposer: offer.ask_base}
    for seat in g.in_turn():
        if planet := bases.get(seat):
            await _settle(g, seat, planet)


async def _settle(g: Galaxy, seat: int, planet: str) -> None:
    pawns = pawns_at(g, seat, [ATTACK]) + free_pawns(g, seat)
    if not pawns:
        reveal_locks(g, seat)
        return
    question = Pick("settle", pawns, 1, len(pawns), about={"planet": planet})
    settlers = await ask_seat(g, seat, question)
    g.tell("moved", seat=seat, pawns=settlers, to=planet)
    move(g, seat, settlers, planet)


def _penalty(g: Galaxy, seat: int) -> int:
    pawns = PENALTY
    for effect in g.acting(Effect.deal_penalty):
        if (less := effect.deal_penalty(g, seat, pawns)) != pawns:
            effect.fire(g)
            pawns = less
    return pawns
