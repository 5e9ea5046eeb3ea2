"""Bargaining: it opens with what suits it best, gives way by steps, and knows when to refuse."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import exp
from typing import Final, NamedTuple

from rules.core.bots import WAIT, Advice, Reason
from rules.core.questions import Form, Menu, Value
from rules.cosmic.bots.strong.advice import percent
from rules.cosmic.bots.strong.endings import Endings
from rules.cosmic.bots.strong.evaluation import BASE
from rules.cosmic.bots.strong.hands import HandValue, average, hand_value, without
from rules.cosmic.bots.strong.memory import SOME_FLARE
from rules.cosmic.bots.strong.planner import StrongPlanner
from rules.cosmic.bots.values import LUCRE, card_worth
from rules.cosmic.model.card_requests import ANY, matches, supply
from rules.cosmic.model.cards import in_order, is_duel_card
from rules.cosmic.view import OfferView

# The offers that it makes before its fairest. People need longer to answer, and the clock runs.
BOLD_OFFERS, BOLD_OFFERS_TO_PEOPLE = 3, 1
MOST_OFFERS: Final = 5
# Nor does it waste their time on an offer that they are unlikely to take.
LEAST_ODDS_WITH_PEOPLE: Final = 0.3
# It takes an offer that is within this many bases of what it hopes to get by holding out.
SLACK, SLACK_WITH_PEOPLE = 0.03, 0.4
# A rival's odds of saying yes grow e-fold for each this much that it gains, in bases.
DOUBT: Final = 0.15
IMAGINED_PAYMENTS: Final = 12
# What it asks for on top of a base, when the hand may hold it.
REQUESTS: Final = (
    ("attack:30",), ("attack:18",), ("attack:12",), ("extension:2",), ("edict",),
    ("attack:12", "extension:2"), ("attack:12", "attack:10"), ("attack:12", "edict"),
    (ANY, ANY, ANY),
)  # fmt: skip
_matches: Final = lru_cache(maxsize=1 << 12)(matches)


class Deal(NamedTuple):
    """What changes hands, from the bot's side whoever proposes it."""

    give_base: str | None = None
    ask_base: str | None = None
    give_cards: tuple[str, ...] = ()
    ask_cards: tuple[str, ...] = ()


class Exchange(NamedTuple):
    """What a deal's cards do to the bot's hand and to one that the other seat may hold."""

    own_after: HandValue
    other_before: HandValue
    other_after: HandValue


class Proposal(NamedTuple):
    # The bot's chance of winning if it is accepted, and the odds that it is.
    chance: float
    odds: float
    terms: Deal


class Negotiation:
    def __init__(self, p: StrongPlanner, is_person: bool) -> None:
        self._is_person = is_person
        self.p, self.me, self.other = p, p.me, p.g.duel.opponent(p.me)
        self.endings = Endings(p)
        self.failure = self.endings.after_failed_deal()
        self.floor = self.failure.chance(p.me)
        # What the other seat may hold, each hand with the cards that it would part with first.
        hands = p.hands_of(self.other)[:IMAGINED_PAYMENTS]
        self._hands = [sorted(hand, key=card_worth) for hand in hands]

    def _exchanges(self, terms: Deal, are_named: bool) -> Iterator[Exchange]:
        """One for each imagined hand that could pay."""
        p, style = self.p, self.p.styles[self.other]
        kept = without(p.hand, terms.give_cards)
        for hand in self._hands:
            paid = terms.ask_cards if are_named else _cheapest(terms.ask_cards, hand)
            if paid is not None:
                left = [*without(hand, _held(paid, hand)), *terms.give_cards]
                own = p.value_of([*kept, *paid])
                yield Exchange(own, hand_value(hand, style), hand_value(left, style))

    def rate(self, terms: Deal, are_named: bool = False) -> Proposal:
        """`are_named`: the cards asked for are the very ones that the other seat has offered."""
        p = self.p
        hands, can_pay, before = list(p.hand_values), 1.0, None
        if terms.give_cards or terms.ask_cards:
            if not (exchanges := list(self._exchanges(terms, are_named))):
                return Proposal(self.floor, 0, terms)
            can_pay = len(exchanges) / len(self._hands)
            hands[self.me], before, hands[self.other] = map(average, zip(*exchanges, strict=True))
        bases = {self.me: terms.ask_base, self.other: terms.give_base}
        position = self.endings.after_deal(bases, hands)
        share = min(max(p.now.chance(self.other), 0.03), 0.9)
        gain = position.chance(self.other) - self.failure.chance(self.other, before)
        gain = min(max(gain / (BASE * share * (1 - share)), -3), 3)
        return Proposal(position.chance(self.me), can_pay / (1 + exp(-gain / DOUBT)), terms)

    def _junk(self, by_worth: Sequence[str]) -> tuple[str, ...]:
        """The cards that it is best rid of, since a hand with no duel card is renewed."""
        p = self.p
        duel_cards = list(filter(is_duel_card, by_worth))
        needs_one = self.me == p.g.turn and p.g.duels_this_turn == 1
        gifts = [tuple(duel_cards[:count]) for count in range(len(duel_cards) + 1 - needs_one)]
        return max(gifts, key=lambda gift: p.hand_worth(without(p.hand, gift)), default=())

    def _ideas(self) -> Iterator[Deal]:
        p = self.p
        give, ask = self.endings.base_for(self.other), self.endings.base_for(self.me)
        by_worth = sorted(p.hand, key=p.card_worth)
        junk = self._junk(by_worth)
        size = p.view["seats"][self.other]["cards"]
        known = sorted(p.known[self.other], key=p.card_worth)[-1:]
        # A person would take a request for their whole hand as an insult.
        whole_hand = [] if self._is_person else [(ANY,) * size]
        requests = [*REQUESTS, *zip(known), *whole_hand]
        requests = [each for each in requests if len(each) <= size and _can_ask(each)]
        if ask:
            gifts = [junk, tuple(by_worth[:2]), tuple(by_worth[-1:]), tuple(by_worth[-2:])]
            yield from (Deal(None, ask, gift) for gift in gifts if gift)
        if give:
            yield Deal(give, ask)
            yield Deal(give, ask, junk)
            yield from (Deal(give, ask, junk, request) for request in requests)
        # A deal must move something, and even a token spares both their pawns.
        if by_worth:
            yield Deal(give_cards=junk or tuple(by_worth[:1]))
            yield Deal(give_cards=tuple(by_worth[:1]), ask_cards=(ANY,)[:size])
        elif size:
            yield Deal(ask_cards=(ANY,))

    def proposals(self) -> list[Proposal]:
        """Those that it prefers to a failure, the best for it first."""
        rated = map(self.rate, dict.fromkeys(map(_tidy, self._ideas())))
        return sorted([each for each in rated if each.chance > self.floor], key=lambda e: -e.chance)

    def rate_offer(self, offer: OfferView) -> tuple[float, list[str]]:
        """Its chance of winning if it accepts, and the cards that it would hand over."""
        p = self.p
        asked = offer["ask_cards"] or ()
        payment = _cheapest(asked, sorted(p.hand, key=p.card_worth)) or supply(asked, p.hand) or []
        terms = Deal(
            offer["ask_base"], offer["give_base"], tuple(payment), tuple(offer["give_cards"] or ())
        )
        chance = self.rate(terms, are_named=True).chance
        if 0 < chance < 1:
            chance += p.slope * LUCRE * (offer["give_lucre"] - offer["ask_lucre"])
        return chance, payment


def _can_ask(requests: Sequence[str]) -> bool:
    return not any(request == SOME_FLARE or request.endswith(":0") for request in requests)


def _held(cards: Sequence[str], hand: Sequence[str]) -> list[str]:
    return [
        card
        for card in dict.fromkeys(cards)
        for _ in range(min(cards.count(card), hand.count(card)))
    ]


def _cheapest(requests: Sequence[str], by_worth: Sequence[str]) -> list[str] | None:
    """The first cards that will do, serving first the requests that fewest cards fulfil."""
    fitting = [[card for card in by_worth if _matches(card, request)] for request in requests]
    left, given = list(by_worth), []
    for cards in sorted(fitting, key=len):
        card = next((card for card in cards if card in left), None)
        if card is None:
            return None
        left.remove(card)
        given.append(card)
    return given


def _plan(
    proposals: Sequence[Proposal], floor: float, rounds: int
) -> tuple[float, Proposal | None]:
    """The best that many offers can bring, each asking less than the last, and the first."""
    # For each place in the list, the best plan that starts there or further down.
    plans: list[tuple[float, Proposal | None]] = [(floor, None)] * (len(proposals) + 1)
    for _ in range(rounds):
        shorter, plans = plans, [(floor, None)]
        for index, each in reversed(list(enumerate(proposals))):
            worth = each.odds * each.chance + (1 - each.odds) * shorter[index + 1][0]
            plans.insert(0, (worth, each) if worth > plans[0][0] else plans[0])
    return plans[0]


def bargain(p: StrongPlanner, question: Menu, is_person: bool) -> Advice:
    talks, offer, form = Negotiation(p, is_person), p.view["offer"], question.branches["offer"]
    assert isinstance(form, Form)
    made = [_terms_of(event) for event in p.memory.proposed]
    is_theirs = offer is not None and offer["seat"] != p.me
    has_given_up = talks.other in p.view["gave_up"]
    fields = {"rival": talks.other, "failure": percent(talks.floor)}
    if not p.memory.is_answered:
        return Advice(WAIT, Reason("why.deal.wait", fields))

    scores: list[tuple[Value, float]] = []
    on_offer = talks.floor
    if offer and "accept" in question.branches:
        on_offer, payment = talks.rate_offer(offer)
        scores.append((("accept", {"offer": offer["id"], "cards": payment}), on_offer))
    # A seat that has given up need not answer again, so the next offer is the last.
    rounds = (BOLD_OFFERS_TO_PEOPLE if is_person else BOLD_OFFERS) + 1 - len(made)
    rounds = 1 if has_given_up else max(rounds, 1)
    proposals = talks.proposals() if len(made) < MOST_OFFERS else []
    least_odds = LEAST_ODDS_WITH_PEOPLE if is_person else 0
    proposals = [each for each in proposals if each.terms not in made and each.odds > least_odds]
    if rounds == 1:
        # The other seat may not hold what is asked, and there would be no time to find out.
        proposals = [each for each in proposals if not each.terms.ask_cards] or proposals
    if is_theirs and on_offer > talks.floor and rounds > 1:
        # The offer on the table is its fallback, since it can be proposed back.
        hope, proposal = _plan(
            [each for each in proposals if each.chance > on_offer], on_offer, rounds - 1
        )
    else:
        hope, proposal = _plan(proposals, talks.floor, rounds)

    if proposal:
        scores.append((("offer", _filled(form, proposal.terms)), hope))
    if "give_up" in question.branches:
        scores.append((("give_up", None), talks.floor))
    slack = SLACK_WITH_PEOPLE if is_person else SLACK
    if on_offer > talks.floor and (not proposal or p.in_bases(hope - on_offer) < slack):
        fields["chance"] = percent(on_offer)
        return Advice(scores[0][0], Reason("why.deal.accept", fields), scores)
    is_fatal = is_theirs and "accept" in question.branches and on_offer == 0
    if proposal:
        fields["chance"] = percent(proposal.chance)
        key = "why.deal.fatal" if is_fatal else "why.deal.offer"
        return Advice(("offer", _filled(form, proposal.terms)), Reason(key, fields), scores)
    if "give_up" in question.branches:
        key = "why.deal.fatal" if is_fatal else "why.deal.give_up"
        return Advice(("give_up", None), Reason(key, fields), scores)
    return Advice(WAIT, Reason("why.deal.wait", fields), scores)


def _terms_of(offer: Value) -> Deal:
    cards = (tuple(offer.get(f"{way}_cards", ())) for way in ("give", "ask"))
    return _tidy(Deal(offer["give_base"], offer["ask_base"], *cards))


def _tidy(terms: Deal) -> Deal:
    return terms._replace(
        give_cards=tuple(in_order(terms.give_cards)), ask_cards=tuple(sorted(terms.ask_cards))
    )


def _filled(form: Form, terms: Deal) -> dict[str, Value]:
    """Edition 1's form has fields for lucre too, which it leaves at 0."""
    bases = {"give_base": terms.give_base or "none", "ask_base": terms.ask_base or "none"}
    return form.simplest() | terms._asdict() | bases
