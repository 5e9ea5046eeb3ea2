"""Targets, allies and cards: each choice is weighed by the duel that it would lead to."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any, Final, NamedTuple

from rules.core.questions import Branch, Choice, Form, Menu, Pick, Value
from rules.cosmic.bots.deals import expected_deal
from rules.cosmic.bots.mind import Mind
from rules.cosmic.bots.worth import CARD, LANDING, SECOND_DUEL
from rules.cosmic.forecast import Bid, Matchup, active, bid_of, matchup, play_chosen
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

# The pawns that a guest is expected to bring, and one left out to send to the other side.
GUEST_PAWNS, SNUBBED_PAWNS = 3, 1
# What it holds against one more landing with no fight, lest two careful bots circle for ever.
RESTLESSNESS: Final = 0.1
# What a new hand is worth, over one whose cards are all poor.
NEW_HAND: Final = 0.5
# How often a known Sorcerer is expected to swap.
SWAPS: Final = 0.6
SWAP: Final = "power:sorcerer"
# Of a long hand, only its highest Attacks and its lowest are tried with an extension.
MOST_COMBINED: Final = 7


class Stakes(NamedTuple):
    """The worth of the position after each ending of the duel."""

    attack: float
    defence: float
    deal: float

    def of(self, winner: str | None) -> float:
        return self.deal if winner is None else self.attack if winner == ATTACK else self.defence


def after(m: Mind, winner: str) -> float:
    g, extra = m.g, {}
    with m.supposing():
        duel, loser = g.duel, other_side(winner)
        assert duel.target
        undead = [power.seat for power in active(g, "zombie")]
        for seat in g.fighters(loser) if duel.defender is not None else ():
            m.move_all(seat, duel.post(seat, loser), TRANSIT if seat in undead else HOLE)
        if winner == DEFENCE:
            extra = {seat: CARD * g.count(seat, DEFENCE) for seat in g.allies(DEFENCE)}
        else:
            extra[duel.attacker] = SECOND_DUEL * (g.duels_this_turn == 1) + _landing(m, duel.target)
            for seat in g.present(ATTACK):
                m.move_all(seat, ATTACK, duel.target)
        return m.worth(extra)


def _landing(m: Mind, place: str) -> float:
    """What a moon does as one lands. One that is already up has given what it had to give."""
    moon = m.g.moons.get(place)
    worth = LANDING.get(moon.name, 0) if moon else 0
    is_spent = moon and (moon.up or (moon.name, m.g.duel.attacker) in m.memory.visits)
    return min(worth, 0) if is_spent else worth


def stakes(m: Mind) -> Stakes:
    return Stakes(after(m, ATTACK), after(m, DEFENCE), expected_deal(m))


def _plays(hand: Sequence[str]) -> Iterator[Play]:
    """The plays worth weighing in advance, without the moons that allow others."""
    yield from (Play((card,)) for card in distinct(of_kind(DUEL_KINDS, hand)))
    attacks = of_kind("attack", hand)
    for extension in of_kind("extension", hand)[:1]:
        for count in range(2, min(value_of(extension), len(attacks)) + 1):
            yield Play((extension, *attacks[:count]))


class Showdown:
    """The choice of cards in a duel that the bot fights."""

    def __init__(self, m: Mind) -> None:
        self.m, duel = m, m.g.duel
        self.side, rival = duel.side_of(m.me), duel.opponent(m.me)
        self.matchup, self.stakes = matchup(m.g), stakes(m)
        self.theirs = m.bids_of(rival, self.matchup.blank.lower_wins)
        if rival in duel.plays and m.me not in duel.plays:
            self.theirs = [(bid_of(duel.plays[rival]), 1)]
        self.swaps = SWAPS * any(power.seat == rival for power in active(m.g, "sorcerer"))
        self.consolation = CARD * m.g.count(m.me, duel.post(m.me, self.side))
        self.clones = any(power.seat == m.me for power in active(m.g, "clone"))
        self.duel_cards = sum(map(is_duel_card, m.hand))
        self.renewal = max(NEW_HAND - sum(max(m.keeps(card), 0) for card in m.hand), 0)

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
        m, costs = self.m, [self.m.keeps(card) for card in play.cards]
        cost = sum(costs) - (max(*costs, 0) if self.clones else 0)
        spent = sum(map(is_duel_card, play.cards))
        cost -= self.renewal * spent / max(self.duel_cards, 1)
        if spent == self.duel_cards and self.side == ATTACK and m.g.duels_this_turn == 1:
            cost += SECOND_DUEL / 3
        return cost


def prospect(m: Mind) -> float:
    """The worth of the duel as it is drawn up, before any card."""
    duel = m.g.duel
    if duel.defender is None:
        return after(m, ATTACK)
    if duel.is_main(m.me):
        showdown = Showdown(m)
        hand = m.hand if any(map(is_duel_card, m.hand)) else ["attack:12", COMPROMISE]
        return max(map(showdown.value, _plays(hand)))
    return _as_onlooker(m, matchup(m.g), stakes(m))


def _as_onlooker(m: Mind, ground: Matchup, prizes: Stakes) -> float:
    attacks, defences = (m.bids_of(m.g.duel.main(s), ground.blank.lower_wins) for s in SIDES)
    return sum(
        odds * other_odds * prizes.of(ground.winner(attack, defence))
        for attack, odds in attacks
        for defence, other_odds in defences
    )


def _launching(m: Mind, target: Target, pawns: Sequence[str]) -> float:
    with m.supposing():
        duel = m.g.duel
        duel.target, duel.defender = target[0], None if target[1] == NOBODY else target[1]
        is_idle = duel.defender is None and duel.target in m.g.pawns[m.me]
        m.move(m.me, pawns, ATTACK)
        return prospect(m) - RESTLESSNESS * (m.memory.calm * (duel.defender is None) + 2 * is_idle)


def _best_launch(
    m: Mind, aims: Sequence[Target], pawns: Sequence[str], least: int, most: int
) -> tuple[float, Target, Sequence[str]]:
    """The target is chosen with a full ship, and then the ship's load."""
    crew = m.spare(m.me, pawns, most)
    loads = [crew[:count] for count in range(least, len(crew) + 1)]

    def roughly(target: Target) -> float:
        return max(_launching(m, target, load) for load in (loads[0], loads[-1]))

    target = m.best(aims, roughly)
    values = [_launching(m, target, load) for load in loads]
    choice = m.best(range(len(loads)), values.__getitem__)
    return values[choice], target, loads[choice]


def system_worth(m: Mind, system: int) -> float:
    """What its own launch at that system would be worth."""
    with m.supposing():
        m.g.duel.system = system
        aims, pawns = targets(m.g), free_pawns(m.g, m.me)
        most = pawn_limit(m.g, m.me, "launch")
        return _best_launch(m, aims, pawns, 1, most)[0] if aims and pawns else m.worth()


def launch(m: Mind, question: Menu) -> Branch:
    form = question.branches["attack"]
    assert isinstance(form, Form)
    aims, crew = form.fields["target"], form.fields["pawns"]
    assert isinstance(aims, Choice) and isinstance(crew, Pick)
    value, target, pawns = _best_launch(m, aims.options, crew.options, crew.least, crew.most)
    orders: list[tuple[float, Branch]] = [(value, ("attack", {"target": target, "pawns": pawns}))]
    if len(question.branches) > 1:
        worths = [system_worth(m, system) for system in m.g.seats]
        discs = m.g.discs if len(m.g.discs) > 1 else m.g.seats
        redrawn = sum(worths[system] for system in discs) / len(discs)
        for name, then in question.branches.items():
            if isinstance(then, Choice):
                ways = {way: redrawn if way == "redraw" else worths[way] for way in then.options}
                orders += [(worth, (name, way)) for way, worth in ways.items()]
            elif then is None:
                orders.append((redrawn, (name, None)))
    return m.best(orders, lambda order: order[0])[1]


def _enlist(m: Mind, seat: int, side: str, count: int) -> None:
    """A guess at the pawns that another seat sends: any that leave it its bases."""
    g = m.g
    spare = [base for base in g.bases(seat) for _ in range(g.count(seat, base) - 1)]
    m.move(seat, spare[: min(count, pawn_limit(g, seat, "ally"))], side)


def invite(m: Mind, question: Pick[int]) -> list[int]:
    """Guests are added one by one while that pays, which leaves out whoever would gain too much."""
    side = m.g.duel.side_of(m.me)

    def with_guests(guests: list[int]) -> float:
        with m.supposing():
            for seat in question.options:
                if seat in guests:
                    _enlist(m, seat, side, GUEST_PAWNS)
                elif side == ATTACK:
                    _enlist(m, seat, DEFENCE, SNUBBED_PAWNS)
            return prospect(m)

    guests: list[int] = []
    for seat in sorted(question.options, key=m.threat):
        guests = m.best((guests, [*guests, seat]), with_guests)
    return guests


def magnet(m: Mind, question: Choice[Value]) -> Value:
    """It is used on the leader, who has most to gain by joining the other side."""
    bars = [order for order in question.options if order[0] == "bar"]
    return m.best(bars, lambda order: m.threat(order[1])) if bars else "none"


def ally(m: Mind, question: Menu) -> Branch:
    orders: list[Branch] = []
    for side, crew in question.branches.items():
        if not isinstance(crew, Pick):
            orders.append((side, None))
        elif side in SIDES:
            pawns = m.spare(m.me, crew.options, min(crew.most, SHIP_LOAD + 2))
            orders += [(side, pawns[:count]) for count in range(1, len(pawns) + 1)]

    def joining(order: Branch) -> float:
        with m.supposing():
            m.move(m.me, order[1] or (), order[0])
            return prospect(m)

    return m.best(orders, joining)


def _ways_to_play(question: Menu) -> Iterator[Branch]:
    for name, then in question.branches.items():
        if name == SWAP:
            continue
        if isinstance(then, Pick):
            cards = [*then.options[: MOST_COMBINED - 1], *then.options[MOST_COMBINED - 1 :][-1:]]
            for count in range(then.least, then.most + 1):
                yield from ((name, each) for each in dict.fromkeys(combinations(cards, count)))
        elif isinstance(then, Choice):
            yield from ((name, trio) for trio in then.options)
        else:
            yield name, None


def play(m: Mind, question: Menu) -> Branch:
    way, swap = _best_play(m, question, may_swap=SWAP in question.branches)
    return (SWAP, way) if swap else way


def _best_play(m: Mind, question: Menu, may_swap: bool) -> tuple[Branch, bool]:
    showdown, swaps = Showdown(m), (False, True) if may_swap else (False,)
    options = [(way, swap) for way in _ways_to_play(question) for swap in swaps]
    return m.best(options, lambda each: showdown.value(play_chosen(m.g, m.me, *each[0]), each[1]))


def with_power(m: Mind, question: Form) -> dict[str, Value]:
    fields: dict[str, Any] = dict(question.fields)
    answer = question.simplest()
    if "play" in fields:
        answer["play"], answer[SWAP] = _best_play(m, fields["play"], may_swap=True)
        return answer
    order = answer["power:magnet"] = magnet(m, fields["power:magnet"])
    answer["invite"] = invite(m, fields["invite"])
    if order != "none" and order[1] in answer["invite"]:
        answer["power:magnet"] = ("join", order[1])
    return answer


def flow(m: Mind, question: Menu) -> Branch:
    """The Amoeba's choice."""
    g = m.g
    side = g.duel.side_of(m.me) if g.duel.is_main(m.me) else g.sides_of_ally(m.me)[0]
    orders: list[Branch] = [("none", None)]
    for way, pick in question.branches.items():
        if isinstance(pick, Pick):
            pawns = m.spare(m.me, pick.options, pick.most)
            orders += [(way, pawns[:count]) for count in range(1, len(pawns) + 1)]

    def flowing(order: Branch) -> float:
        with m.supposing():
            m.move(m.me, order[1] or (), g.duel.post(m.me, side) if order[0] == "add" else TRANSIT)
            return prospect(m)

    return m.best(orders, flowing)
