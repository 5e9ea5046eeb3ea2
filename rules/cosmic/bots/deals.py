"""Making offers, and judging them against the pawns that a failure would cost."""

from collections.abc import Iterator, Sequence
from typing import Any, Final, NamedTuple

from rules.core.bots import WAIT
from rules.core.questions import Form, Menu, Value
from rules.cosmic.bots.mind import Mind
from rules.cosmic.bots.worth import CARD, LUCRE, PAWN, SECOND_DUEL, card_worth
from rules.cosmic.model.card_requests import ANY, matches
from rules.cosmic.model.places import ATTACK, SYSTEM_OF
from rules.cosmic.phases.deal import PENALTY
from rules.cosmic.verbs.pawns import can_settle, free_pawns

# How often a deal that suits both is expected to come off.
GOODWILL: Final = 0.8
MOST_OFFERS: Final = 4
# It takes an offer that is this much worse than the one that it would make.
SLACK: Final = 0.15


class Terms(NamedTuple):
    """From the bot's side, whoever proposes them. Its fields are those of the form `offer`."""

    give_base: str = "none"
    ask_base: str = "none"
    give_cards: Sequence[str] = ()
    ask_cards: Sequence[str] = ()
    give_lucre: int = 0
    ask_lucre: int = 0


def _chances(m: Mind, terms: Terms, judge: int) -> float:
    """That seat's chances of winning once the deal is done."""
    g, me = m.g, m.me
    other = g.duel.opponent(me)
    got = sum(CARD / 3 if card == ANY else card_worth(card) for card in terms.ask_cards)
    gain = got - sum(map(m.keeps, terms.give_cards)) + LUCRE * (terms.ask_lucre - terms.give_lucre)
    extra = {me: gain, other: -gain}
    extra[g.duel.attacker] += SECOND_DUEL * (g.duels_this_turn == 1)
    with m.supposing():
        for seat, base in ((me, terms.ask_base), (other, terms.give_base)):
            if base != "none":
                aboard = [ATTACK] * g.count(seat, ATTACK)
                fullest = sorted(free_pawns(g, seat), key=lambda pawn: -g.count(seat, pawn))
                m.move(seat, (aboard or fullest)[:1], base)
        return m.chances(judge, extra)


def _failing(m: Mind, judge: int) -> float:
    """The attacker's turn ends too, which `_chances` counts on the other side of the scale."""
    duel = m.g.duel
    return m.chances(judge, dict.fromkeys((m.me, duel.opponent(m.me)), -PENALTY * PAWN * 1.3))


def _base_for(m: Mind, giver: int, taker: int) -> str:
    """A planet that would be a foreign base, of the giver's own for choice."""
    g = m.g
    bases = [at for at in g.bases(giver) if at not in g.pawns[taker] and SYSTEM_OF[at] != taker]
    open_bases = [at for at in bases if can_settle(g, taker, at)]
    return min(open_bases, key=lambda at: SYSTEM_OF[at] != giver, default="none")


def _candidates(m: Mind) -> Iterator[Terms]:
    other = m.g.duel.opponent(m.me)
    theirs = m.view["seats"][other]
    give, ask = _base_for(m, m.me, other), _base_for(m, other, m.me)
    by_worth = sorted(m.hand, key=m.keeps)
    if "none" not in (give, ask):
        yield Terms(give, ask)
        yield Terms(give, ask, give_lucre=min(m.g.lucre[m.me], 2))
    if ask != "none" and by_worth:
        yield Terms(ask_base=ask, give_cards=by_worth[-2:], give_lucre=m.g.lucre[m.me])
    if by_worth:
        yield Terms(give_cards=by_worth[:1], ask_cards=[ANY][: theirs["cards"]])
        yield Terms(give_cards=by_worth[:1], give_lucre=min(m.g.lucre[m.me], 1))
    elif theirs["cards"]:
        yield Terms(ask_cards=[ANY], give_lucre=min(m.g.lucre[m.me], 1))


def _proposals(m: Mind, has_lucre: bool) -> list[tuple[float, Terms]]:
    """Those that both should prefer to a failure, the best for the bot first."""
    other = m.g.duel.opponent(m.me)
    floor, their_floor = _failing(m, m.me), _failing(m, other)
    ideas = list(_candidates(m))
    if not has_lucre:
        plain = [terms._replace(give_lucre=0) for terms in ideas]
        ideas = [terms for index, terms in enumerate(plain) if terms not in plain[:index]]
    fair = [terms for terms in ideas if _chances(m, terms, other) > their_floor]
    rated = [(_chances(m, terms, m.me), terms) for terms in fair]
    return sorted([each for each in rated if each[0] > floor], key=lambda each: -each[0])


def expected_deal(m: Mind) -> float:
    """The worth of the position if it comes to a deal, by the usual base for a base."""
    g, duel = m.g, m.g.duel
    mains = duel.attacker, duel.opponent(duel.attacker)
    if not duel.is_main(m.me):
        return m.worth(dict.fromkeys(mains, GOODWILL))
    other = duel.opponent(m.me)
    swap, floor = Terms(_base_for(m, m.me, other), _base_for(m, other, m.me)), _failing(m, m.me)
    chances = _chances(m, swap, m.me)
    if chances <= floor or _chances(m, swap, other) <= _failing(m, other):
        chances = _chances(m, Terms(), m.me) if g.hands[m.me] else floor
    return m.in_bases(GOODWILL * chances + (1 - GOODWILL) * floor)


def _payment(m: Mind, wishes: Sequence[str]) -> list[str]:
    """The cards that it minds least, serving the wishes that fewest cards fulfil first."""
    left, given = sorted(m.hand, key=m.keeps), []
    for wish in sorted(wishes, key=lambda wish: sum(matches(card, wish) for card in m.hand)):
        given.append(card := next(card for card in left if matches(card, wish)))
        left.remove(card)
    return given


def haggle(m: Mind, question: Menu) -> Any:
    if (question.about or {}).get("time_asked") and "more_time" in question.branches:
        return "more_time", None
    offer, made, form = m.view["offer"], m.memory.offers, question.branches["offer"]
    assert isinstance(form, Form)
    proposals = _proposals(m, has_lucre="give_lucre" in form.fields)
    next_up = proposals[min(made, len(proposals) - 1)] if proposals and made < MOST_OFFERS else None
    if offer and "accept" in question.branches:
        cards = _payment(m, offer["ask_cards"] or ())
        terms = Terms(
            offer["ask_base"] or "none",
            offer["give_base"] or "none",
            cards,
            offer["give_cards"] or (),
            offer["ask_lucre"],
            offer["give_lucre"],
        )
        chances = _chances(m, terms, m.me)
        # It holds out for each of its own ideas once.
        hope = next_up[0] if next_up and made < len(proposals) else 0
        if chances > _failing(m, m.me) and m.in_bases(hope - chances) < SLACK + m.blur:
            accepted: Value = {"offer": offer["id"], "cards": cards}
            return "accept", accepted
    if not m.memory.is_answered:
        return WAIT
    if next_up and (made < len(proposals) or not m.view["gave_up"]):
        return "offer", {field: getattr(next_up[1], field) for field in form.fields}
    return ("give_up", None) if "give_up" in question.branches else WAIT
