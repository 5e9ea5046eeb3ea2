"""The position that each ending of the duel would leave."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Final, NamedTuple

from rules.cosmic.bots.strong.evaluation import Pawns, Position, Standing
from rules.cosmic.bots.strong.hands import HandValue
from rules.cosmic.bots.strong.moons import landing_worth
from rules.cosmic.bots.values import CARD
from rules.cosmic.content.powers.turns import MOST_DUELS, Machine
from rules.cosmic.forecast import active
from rules.cosmic.model.places import ATTACK, DEFENCE, HOLE, OUT, SYSTEM_OF, TRANSIT, place_of
from rules.cosmic.phases.deal import PENALTY
from rules.cosmic.verbs.pawns import can_settle

if TYPE_CHECKING:
    from rules.cosmic.bots.strong.planner import StrongPlanner

SETTLERS: Final = 2


class Ally(NamedTuple):
    """A seat that is supposed to join, with pawns that are still on its bases."""

    seat: int
    side: str
    crew: tuple[str, ...]


def moved(pawns: Pawns, crew: Sequence[str], to: str) -> dict[str, int]:
    counts = dict(pawns)
    for place in map(place_of, crew):
        counts[place] -= 1
        if not counts[place]:
            del counts[place]
    if crew:
        counts[to] = counts.get(to, 0) + len(crew)
    return counts


def spare_crew(pawns: Pawns, count: int) -> tuple[str, ...]:
    """A guess at the pawns that a seat picks up: from its fullest bases, and never the last."""
    left = {place: number for place, number in pawns.items() if place in SYSTEM_OF}
    crew: list[str] = []
    while left and len(crew) < count and left[fullest := max(left, key=left.__getitem__)] > 1:
        left[fullest] -= 1
        crew.append(fullest)
    return tuple(crew)


class Endings:
    """The positions after one duel. Like `DuelModel`, it must not outlive `supposing`."""

    def __init__(self, p: StrongPlanner) -> None:
        g = p.g
        self.p, self.g, self.duel = p, g, g.duel
        self._zombies = [power.seat for power in active(g, "zombie")]
        self._voids = [power.seat for power in active(g, "void")]
        is_machine = any(
            isinstance(power, Machine) and power.seat == g.turn and power.can_pay(g)
            for power in active(g, "machine")
        )
        # Whether the attacker may duel again after a success, and after a failure.
        self._goes_on = g.duels_this_turn < (MOST_DUELS if is_machine else 2)
        is_forgiven = g.duels_this_turn == 1 or p.edition == 1
        self._goes_on_anyway = is_machine and self._goes_on and is_forgiven
        self._standings: dict[tuple[int, str, Ally | None], Standing] = {}

    def after(self, winner: str, allies: Sequence[Ally] = (), has_card: bool = True) -> Position:
        """`has_card`: the attacker has a duel card left to go on with."""
        g, duel = self.g, self.duel
        joining = {ally.seat: ally for ally in allies}
        standings = [self._standing(seat, winner, joining.get(seat)) for seat in g.seats]
        extra: dict[int, float] = {}
        if winner == DEFENCE:
            for seat in g.seats:
                if seat != self.p.me:
                    extra[seat] = CARD * self.rewards(seat, allies)
        elif duel.target in g.moons:
            extra[duel.attacker] = landing_worth(self.p, duel.target)
        return self._position(standings, winner == ATTACK, has_card, extra)

    def rewards(self, seat: int, allies: Sequence[Ally]) -> int:
        count = self.g.count(seat, DEFENCE)
        return count + sum([len(a.crew) for a in allies if a.seat == seat and a.side == DEFENCE])

    def _position(
        self,
        standings: Sequence[Standing],
        is_success: bool,
        has_card: bool,
        extra: Mapping[int, float],
        hands: Sequence[HandValue] | None = None,
    ) -> Position:
        g = self.g
        again = has_card and (self._goes_on_anyway or (is_success and self._goes_on))
        attacker = g.turn if again else g.left_of(g.turn)
        return Position(standings, hands or self.p.hand_values, attacker, again, extra)

    def _standing(self, seat: int, winner: str, ally: Ally | None) -> Standing:
        if (seat, winner, ally) not in self._standings:
            pawns = self._pawns_after(seat, winner, ally)
            self._standings[seat, winner, ally] = self.p.standing_with(seat, pawns)
        return self._standings[seat, winner, ally]

    def _pawns_after(self, seat: int, winner: str, ally: Ally | None) -> Pawns:
        duel, pawns = self.duel, self.g.pawns[seat]
        assert duel.target
        if ally:
            pawns = moved(pawns, ally.crew, ally.side)
        if duel.defender is not None:
            post = duel.post(seat, DEFENCE) if winner == ATTACK else ATTACK
            fate = OUT if duel.main(winner) in self._voids else HOLE
            lost = [post] * pawns.get(post, 0)
            pawns = moved(pawns, lost, TRANSIT if seat in self._zombies else fate)
        if winner == ATTACK:
            pawns = moved(pawns, [ATTACK] * pawns.get(ATTACK, 0), duel.target)
        return pawns

    def after_deal(
        self, bases: Mapping[int, str | None], hands: Sequence[HandValue] | None = None
    ) -> Position:
        """`bases` are the planets that the mains are granted."""
        standings = self.p.standings()
        for seat, base in bases.items():
            if base:
                pawns = self.g.pawns[seat]
                crew = [ATTACK] * pawns.get(ATTACK, 0) or spare_crew(pawns, SETTLERS)
                standings[seat] = self.p.standing_with(seat, moved(pawns, crew[:SETTLERS], base))
        return self._position(standings, True, True, {}, hands)

    def after_failed_deal(self) -> Position:
        standings = self.p.standings()
        for seat in (self.duel.attacker, self.duel.main(DEFENCE)):
            pawns = self.g.pawns[seat]
            crew = [*[ATTACK] * pawns.get(ATTACK, 0), *spare_crew(pawns, PENALTY)][:PENALTY]
            fate = TRANSIT if seat in self._zombies else HOLE
            standings[seat] = self.p.standing_with(seat, moved(pawns, crew, fate))
        return self._position(standings, False, True, {})

    def base_for(self, taker: int) -> str | None:
        """A new foreign base that its opponent could grant, at its own home for choice."""
        g, giver = self.g, self.duel.opponent(taker)
        bases = [at for at in g.bases(giver) if at not in g.pawns[taker] and SYSTEM_OF[at] != taker]
        bases.sort(key=lambda at: SYSTEM_OF[at] != giver)
        return next((at for at in bases if can_settle(g, taker, at)), None)
