"""Targets, allies and cards: each choice is weighed by the duel that it would lead to."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Final, NamedTuple

from rules.core.questions import Branch, Choice, Form, Menu, Pick, Value
from rules.cosmic.bots.casual.deals import expected_deal
from rules.cosmic.bots.casual.evaluation import SECOND_DUEL
from rules.cosmic.bots.plays import SWAP, ways_to_play
from rules.cosmic.bots.values import CARD, TO_LANDER
from rules.cosmic.forecast import Bid, Matchup, active, bid_of, matchup, play_chosen, swappers
from rules.cosmic.model.cards import (
    COMPROMISE,
    DUEL_KINDS,
    distinct,
    is_duel_card,
    of_kind,
    value_of,
)
from rules.cosmic.model.places import ATTACK, DEFENCE, HOLE, SIDES, TRANSIT, other_side
from rules.cosmic.model.state import NOBODY, Play
from rules.cosmic.phases.launch import Target, targets
from rules.cosmic.verbs.pawns import SHIP_LOAD, free_pawns, pawn_limit

if TYPE_CHECKING:
    from rules.cosmic.bots.casual.planner import CasualPlanner

# The pawns that a guest is expected to bring, and one left out to send to the other side.
GUEST_PAWNS, SNUBBED_PAWNS = 3, 1
# What it holds against one more landing with no fight, lest two careful bots circle for ever.
RESTLESSNESS: Final = 0.1
# What a new hand is worth, over one whose cards are all poor.
NEW_HAND: Final = 0.5
# How often a known Sorcerer is expected to swap.
SWAPS: Final = 0.6


class Stakes(NamedTuple):
    """The worth of the position after each ending of the duel."""

    attack: float
    defence: float
    deal: float

    def of(self, winner: str | None) -> float:
        return self.deal if winner is None else self.attack if winner == ATTACK else self.defence


def after(p: CasualPlanner, winner: str) -> float:
    g, extra = p.g, {}
    with p.supposing():
        duel, loser = g.duel, other_side(winner)
        assert duel.target
        undead = [power.seat for power in active(g, "zombie")]
        for seat in g.fighters(loser) if duel.defender is not None else ():
            p.move_all(seat, duel.post(seat, loser), TRANSIT if seat in undead else HOLE)
        if winner == DEFENCE:
            extra = {seat: CARD * g.count(seat, DEFENCE) for seat in g.allies(DEFENCE)}
        else:
            extra[duel.attacker] = SECOND_DUEL * (g.duels_this_turn == 1) + _landing(p, duel.target)
            for seat in g.present(ATTACK):
                p.move_all(seat, ATTACK, duel.target)
        return p.worth(extra)


def _landing(p: CasualPlanner, place: str) -> float:
    """What a moon does as one lands. One that is already up has given what it had to give."""
    moon = p.g.moons.get(place)
    worth = TO_LANDER.get(moon.name, 0) if moon else 0
    is_spent = moon and (moon.up or (moon.name, p.g.duel.attacker) in p.memory.visits)
    return min(worth, 0) if is_spent else worth


def stakes(p: CasualPlanner) -> Stakes:
    return Stakes(after(p, ATTACK), after(p, DEFENCE), expected_deal(p))


def _plays(hand: Sequence[str]) -> Iterator[Play]:
    """The plays worth weighing in advance, without the moons that allow others."""
    yield from (Play((card,)) for card in distinct(of_kind(DUEL_KINDS, hand)))
    attacks = of_kind("attack", hand)
    for extension in of_kind("extension", hand)[:1]:
        for count in range(2, min(value_of(extension), len(attacks)) + 1):
            yield Play((extension, *attacks[:count]))


class CardChoice:
    """The choice of cards in a duel that the bot fights."""

    def __init__(self, p: CasualPlanner) -> None:
        self.p, duel = p, p.g.duel
        self.side, rival = duel.side_of(p.me), duel.opponent(p.me)
        self.matchup, self.stakes = matchup(p.g), stakes(p)
        self.theirs = p.bids_of(rival, self.matchup.blank.lower_wins)
        if rival in duel.plays and p.me not in duel.plays:
            self.theirs = [(bid_of(duel.plays[rival]), 1)]
        self.swaps = SWAPS * any(power.seat == rival for power in swappers(p.g))
        self.consolation = CARD * p.g.count(p.me, duel.post(p.me, self.side))
        self.clones = any(power.seat == p.me for power in active(p.g, "clone"))
        self.duel_cards = sum(map(is_duel_card, p.hand))
        self.renewal = max(NEW_HAND - sum(max(p.card_worth(card), 0) for card in p.hand), 0)

    def value(self, play: Play, swap: bool = False) -> float:
        bid, swaps, total = bid_of(play), 1 if swap else self.swaps, 0.0
        for theirs, odds in self.theirs:
            if swaps < 1:
                total += odds * (1 - swaps) * self._outcome(bid, theirs)
            if swaps:
                total += odds * swaps * self._outcome(theirs, bid)
        return total - self._cost(play)

    def _outcome(self, mine: Bid, theirs: Bid) -> float:
        bids = (mine, theirs) if self.side == ATTACK else (theirs, mine)
        winner = self.matchup.winner(*bids)
        is_consoled = mine is None and winner not in (None, self.side)
        return self.stakes.of(winner) + self.consolation * is_consoled

    def _cost(self, play: Play) -> float:
        p, costs = self.p, [self.p.card_worth(card) for card in play.cards]
        cost = sum(costs) - (max(*costs, 0) if self.clones else 0)
        spent = sum(map(is_duel_card, play.cards))
        cost -= self.renewal * spent / max(self.duel_cards, 1)
        if spent == self.duel_cards and self.side == ATTACK and p.g.duels_this_turn == 1:
            cost += SECOND_DUEL / 3
        return cost


def prospect(p: CasualPlanner) -> float:
    """The worth of the duel as it is drawn up, before any card."""
    duel = p.g.duel
    if duel.defender is None:
        return after(p, ATTACK)
    if duel.is_main(p.me):
        choice = CardChoice(p)
        hand = p.hand if any(map(is_duel_card, p.hand)) else ["attack:12", COMPROMISE]
        return max(map(choice.value, _plays(hand)))
    return _as_bystander(p, matchup(p.g), stakes(p))


def _as_bystander(p: CasualPlanner, ground: Matchup, prizes: Stakes) -> float:
    attacks, defences = (p.bids_of(p.g.duel.main(s), ground.blank.lower_wins) for s in SIDES)
    return sum(
        odds * other_odds * prizes.of(ground.winner(attack, defence))
        for attack, odds in attacks
        for defence, other_odds in defences
    )


def _launching(p: CasualPlanner, target: Target, pawns: Sequence[str]) -> float:
    with p.supposing():
        duel = p.g.duel
        duel.target, duel.defender = target[0], None if target[1] == NOBODY else target[1]
        is_idle = duel.defender is None and duel.target in p.g.pawns[p.me]
        p.move(p.me, pawns, ATTACK)
        return prospect(p) - RESTLESSNESS * (p.memory.calm * (duel.defender is None) + 2 * is_idle)


def _best_launch(
    p: CasualPlanner, aims: Sequence[Target], pawns: Sequence[str], least: int, most: int
) -> tuple[float, Target, Sequence[str]]:
    """The target is chosen with a full ship, and then the ship's load."""
    crew = p.spare_pawns(p.me, pawns, most)
    loads = [crew[:count] for count in range(least, len(crew) + 1)]

    def roughly(target: Target) -> float:
        return max(_launching(p, target, load) for load in (loads[0], loads[-1]))

    target = p.best(aims, roughly)
    values = [_launching(p, target, load) for load in loads]
    choice = p.best(range(len(loads)), values.__getitem__)
    return values[choice], target, loads[choice]


def system_worth(p: CasualPlanner, system: int) -> float:
    """What its own launch at that system would be worth."""
    with p.supposing():
        p.g.duel.system = system
        aims, pawns = targets(p.g), free_pawns(p.g, p.me)
        most = pawn_limit(p.g, p.me, "launch")
        return _best_launch(p, aims, pawns, 1, most)[0] if aims and pawns else p.worth()


def launch(p: CasualPlanner, question: Menu) -> Branch:
    form = question.branches["attack"]
    assert isinstance(form, Form)
    aims, crew = form.fields["target"], form.fields["pawns"]
    assert isinstance(aims, Choice) and isinstance(crew, Pick)
    value, target, pawns = _best_launch(p, aims.options, crew.options, crew.least, crew.most)
    orders: list[tuple[float, Branch]] = [(value, ("attack", {"target": target, "pawns": pawns}))]
    if len(question.branches) > 1:
        worths = [system_worth(p, system) for system in p.g.seats]
        discs = p.g.discs if len(p.g.discs) > 1 else p.g.seats
        redrawn = sum(worths[system] for system in discs) / len(discs)
        for name, then in question.branches.items():
            if isinstance(then, Choice):
                ways = {way: redrawn if way == "redraw" else worths[way] for way in then.options}
                orders += [(worth, (name, way)) for way, worth in ways.items()]
            elif then is None:
                orders.append((redrawn, (name, None)))
    return p.best(orders, lambda order: order[0])[1]


def _enlist(p: CasualPlanner, seat: int, side: str, count: int) -> None:
    """A guess at the pawns that another seat sends: any that leave it its bases."""
    g = p.g
    spare = [base for base in g.bases(seat) for _ in range(g.count(seat, base) - 1)]
    p.move(seat, spare[: min(count, pawn_limit(g, seat, "ally"))], side)


def invite(p: CasualPlanner, question: Pick[int]) -> list[int]:
    """Guests are added one by one while that pays, which leaves out whoever would gain too much."""
    side = p.g.duel.side_of(p.me)

    def with_guests(guests: list[int]) -> float:
        with p.supposing():
            for seat in question.options:
                if seat in guests:
                    _enlist(p, seat, side, GUEST_PAWNS)
                elif side == ATTACK:
                    _enlist(p, seat, DEFENCE, SNUBBED_PAWNS)
            return prospect(p)

    guests: list[int] = []
    for seat in sorted(question.options, key=p.threat):
        guests = p.best((guests, [*guests, seat]), with_guests)
    return guests


def magnet(p: CasualPlanner, question: Choice[Value]) -> Value:
    """It is used on the leader, who has most to gain by joining the other side."""
    bars = [order for order in question.options if order[0] == "bar"]
    return p.best(bars, lambda order: p.threat(order[1])) if bars else "none"


def ally(p: CasualPlanner, question: Menu) -> Branch:
    orders: list[Branch] = []
    for side, crew in question.branches.items():
        if not isinstance(crew, Pick):
            orders.append((side, None))
        elif side in SIDES:
            pawns = p.spare_pawns(p.me, crew.options, min(crew.most, SHIP_LOAD + 2))
            orders += [(side, pawns[:count]) for count in range(1, len(pawns) + 1)]

    def joining(order: Branch) -> float:
        with p.supposing():
            p.move(p.me, order[1] or (), order[0])
            return prospect(p)

    return p.best(orders, joining)


def play(p: CasualPlanner, question: Menu) -> Branch:
    way, swap = _best_play(p, question, may_swap=SWAP in question.branches)
    return (SWAP, way) if swap else way


def _best_play(p: CasualPlanner, question: Menu, may_swap: bool) -> tuple[Branch, bool]:
    choice, swaps = CardChoice(p), (False, True) if may_swap else (False,)
    options = [(way, swap) for way in ways_to_play(question) for swap in swaps]
    return p.best(options, lambda each: choice.value(play_chosen(p.g, p.me, *each[0]), each[1]))


def with_power(p: CasualPlanner, question: Form) -> dict[str, Value]:
    fields: dict[str, Any] = dict(question.fields)
    answer = question.simplest()
    if "play" in fields:
        answer["play"], answer[SWAP] = _best_play(p, fields["play"], may_swap=True)
        return answer
    order = answer["power:magnet"] = magnet(p, fields["power:magnet"])
    answer["invite"] = invite(p, fields["invite"])
    if order != "none" and order[1] in answer["invite"]:
        answer["power:magnet"] = ("join", order[1])
    return answer


def flow(p: CasualPlanner, question: Menu) -> Branch:
    """The Amoeba's choice."""
    g = p.g
    side = g.duel.side_of(p.me) if g.duel.is_main(p.me) else g.sides_of_ally(p.me)[0]
    orders: list[Branch] = [("none", None)]
    for way, pick in question.branches.items():
        if isinstance(pick, Pick):
            pawns = p.spare_pawns(p.me, pick.options, pick.most)
            orders += [(way, pawns[:count]) for count in range(1, len(pawns) + 1)]

    def flowing(order: Branch) -> float:
        with p.supposing():
            p.move(p.me, order[1] or (), g.duel.post(p.me, side) if order[0] == "add" else TRANSIT)
            return prospect(p)

    return p.best(orders, flowing)
