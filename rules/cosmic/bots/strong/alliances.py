"""Whom to invite and which side to join, over the alliances that the others may form."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from itertools import combinations
from math import exp
from typing import TYPE_CHECKING, Final, TypeAlias

from rules.core.bots import Advice
from rules.core.questions import Choice, Menu, Pick, Value
from rules.cosmic.bots.strong.advice import Rated, advise, percent
from rules.cosmic.bots.strong.duel_model import DuelModel, Forecast, mix
from rules.cosmic.bots.strong.endings import Ally, spare_crew
from rules.cosmic.bots.strong.pawns import safe_crew
from rules.cosmic.bots.strong.rivals import PLAIN_ATTACK, SeatProspects, alliance_features
from rules.cosmic.bots.strong.weights import ALLY, INVITE, Features, weigh
from rules.cosmic.forecast import active
from rules.cosmic.model.places import ATTACK, DEFENCE, SIDES, SYSTEM_OF
from rules.cosmic.phases.alliances import may_ally
from rules.cosmic.verbs.pawns import SHIP_LOAD, pawn_limit

if TYPE_CHECKING:
    from rules.cosmic.bots.strong.planner import StrongPlanner

# What one seat may do, each with its odds. None is to stay out.
Leanings: TypeAlias = Sequence[tuple[float, Ally | None]]

# The likeliest alliances are weighed, up to this many.
MOST_ALLIANCES: Final = 5
UNLIKELY: Final = 0.04
# The pawns that an ally brings, as a rule and when the game hangs on the duel.
USUAL_CREW, DECISIVE_CREW = 3, 4
# The lead, in points, that rivals take for a sure thing.
SURE_LEAD: Final = 15


class Alliances:
    """What the seats that have yet to answer are expected to do."""

    def __init__(self, p: StrongPlanner, model: DuelModel) -> None:
        g, duel = p.g, p.g.duel
        self.p, self.g, self.model = p, g, model
        others = [seat for seat in g.others(duel.attacker) if seat != duel.defender]
        is_open = duel.defender is not None and duel.target not in g.moons
        self.guests = [seat for seat in others if is_open and may_ally(g, seat)]
        self._uninvited = {power.seat for power in active(g, "squatter")}
        self._uninvited |= {moon.seat for moon in g.moons.values() if moon.name == "intrusa"}
        self._odds: dict[tuple[int, str], tuple[float, float, Ally | None]] = {}

    def _prospects_of(self, seat: int) -> SeatProspects:
        pawns, target = self.g.pawns[seat], self.g.duel.target or ""
        gains = SYSTEM_OF.get(target, seat) != seat and target not in pawns
        spare = sum([count - 1 for place, count in pawns.items() if place in SYSTEM_OF])
        is_last = self.p.standing_with(seat, pawns).short == 1
        return SeatProspects(self.p.now.chance(seat), gains, gains and is_last, spare)

    def features(self, seat: int, side: str) -> Features:
        duel, totals = self.g.duel, self.model.totals
        lead = (totals.level(ATTACK, PLAIN_ATTACK) - PLAIN_ATTACK) / SURE_LEAD
        lead = min(max(-lead if totals.lower_wins else lead, -1), 1)
        guest, attacker, defender = map(
            self._prospects_of, (seat, duel.attacker, duel.main(DEFENCE))
        )
        return alliance_features(side, guest, attacker, defender, lead)

    def _prospects(self, seat: int, side: str) -> tuple[float, float, Ally | None]:
        """How likely a rival main is to invite it, its odds against staying out, and its pawns."""
        if (seat, side) not in self._odds:
            features = self.features(seat, side)
            is_decisive = (
                features[f"{side}.attacker.wins_game"] or features[f"{side}.guest.wins_game"]
            )
            count = min(
                DECISIVE_CREW if is_decisive else USUAL_CREW, pawn_limit(self.g, seat, "ally")
            )
            crew = spare_crew(self.g.pawns[seat], count)
            invited = 1 / (1 + exp(-weigh(INVITE, features)))
            ally = Ally(seat, side, crew) if crew else None
            self._odds[seat, side] = invited, exp(weigh(ALLY, features)), ally
        return self._odds[seat, side]

    def leanings(self, seat: int, invited: Mapping[str, Collection[int]]) -> Leanings:
        """A side that is not in `invited` has yet to say whom it invites."""
        asked, keen, allies = {}, {}, {}
        for side in SIDES:
            guess, keen[side], allies[side] = self._prospects(seat, side)
            asked[side] = seat in invited[side] if side in invited else guess
            if seat in self._uninvited:
                asked[side] = 1
        leanings = []
        for side, other in (SIDES, SIDES[::-1]):
            alone = keen[side] / (1 + keen[side])
            courted = keen[side] / (1 + keen[side] + keen[other])
            odds = asked[side] * (asked[other] * courted + (1 - asked[other]) * alone)
            leanings.append((odds, allies[side]))
        return [*leanings, (1 - leanings[0][0] - leanings[1][0], None)]

    def forecast(self, leanings: Sequence[Leanings], joined: tuple[Ally, ...] = ()) -> Forecast:
        worlds = [(1.0, joined)]
        for choices in leanings:
            grown: dict[tuple[Ally, ...], float] = {}
            for weight, allies in worlds:
                for odds, ally in choices:
                    world = (*allies, ally) if ally else allies
                    grown[world] = grown.get(world, 0) + weight * odds
            worlds = self._likeliest([(weight, world) for world, weight in grown.items()])
        return mix([(weight, self.model.forecast(allies)) for weight, allies in worlds])

    def _likeliest(
        self, worlds: list[tuple[float, tuple[Ally, ...]]]
    ) -> list[tuple[float, tuple[Ally, ...]]]:
        worlds.sort(key=lambda world: -world[0])
        floor = UNLIKELY * sum([weight for weight, _ in worlds])
        return worlds[:1] + [world for world in worlds[1:MOST_ALLIANCES] if world[0] > floor]

    def inviting(self, side: str, guests: Collection[int]) -> Forecast:
        invited = self._invited(side, guests)
        return self.forecast([self.leanings(seat, invited) for seat in self.guests])

    def _invited(self, side: str, guests: Collection[int]) -> dict[str, Collection[int]]:
        """The attacker invites first."""
        return {ATTACK: self.g.duel.invited.get(ATTACK, ()), side: guests}

    def guest_lists(self, every: bool) -> list[tuple[int, ...]]:
        """The weakest seats first. At a small table, and if asked for, `every` list there is."""
        order = sorted(self.guests, key=self.p.now.chance)
        sizes = range(len(order) + 1)
        if every and len(order) <= 3:
            return [guests for size in sizes for guests in combinations(order, size)]
        return [tuple(order[:size]) for size in sizes if every or size < 3 or size == len(order)]

    def compelling(self, side: str, guests: Collection[int], order: tuple[str, int]) -> Forecast:
        """With the Magnet's order to one seat."""
        invited, (verb, victim) = self._invited(side, guests), order
        ally = self._prospects(victim, side)[2]
        if ally and victim not in guests:  # it comes against its will
            ally = ally._replace(crew=ally.crew[:2])
        forced: Leanings = [(1, ally if verb == "join" else None)]
        seats = self.guests
        return self.forecast([forced if s == victim else self.leanings(s, invited) for s in seats])


def _own_odds(p: StrongPlanner, forecast: Forecast) -> int:
    is_attacker = p.me == p.g.duel.attacker
    return percent(
        forecast.attack_wins if is_attacker else 1 - forecast.attack_wins - forecast.deal
    )


def invite(p: StrongPlanner, question: Pick[int], magnet: Choice[Value] | None = None) -> Advice:
    alliances, side = Alliances(p, DuelModel(p)), p.g.duel.side_of(p.me)
    lists = alliances.guest_lists(every=True)
    options = [(guests, "none", alliances.inviting(side, guests)) for guests in lists]
    if magnet:
        best_guests = max(options, key=lambda option: option[2])[0]
        for order in magnet.options[:-1]:
            for guests in lists if len(lists) <= 4 else [best_guests]:
                if order[1] not in guests:
                    options.append((guests, order, alliances.compelling(side, guests, order)))
    alone = _own_odds(p, options[0][2])
    rated = []
    for guests, order, forecast in options:
        left_out = [seat for seat in question.options if seat not in guests]
        fields: dict[str, Value] = {"odds": _own_odds(p, forecast), "alone": alone}
        if order != "none":
            key, fields["seat"] = f"magnet.{order[0]}", order[1]
        elif left_out:
            key, fields["seat"] = (
                "invite.some" if guests else "invite.none",
                max(left_out, key=p.threat),
            )
            fields["theirs"] = percent(p.now.chance(fields["seat"]))
        else:
            key = "invite.all"
        answer = {"invite": guests, "power:magnet": order} if magnet else guests
        rated.append(Rated(answer, forecast.chance, key, fields))
    return advise(p, rated)


def ally(p: StrongPlanner, question: Menu, is_last: bool = False) -> Advice:
    """`is_last`: everyone else has answered."""
    g, duel = p.g, p.g.duel
    alliances = Alliances(p, DuelModel(p))
    seats = g.others(duel.attacker)
    later = [] if is_last else seats[seats.index(p.me) + 1 :]
    leanings = [
        alliances.leanings(seat, duel.invited) for seat in alliances.guests if seat in later
    ]
    apart = alliances.forecast(leanings)
    rated = []
    if "none" in question.branches:
        fields = {"odds": percent(apart.attack_wins), "attacker": duel.attacker}
        rated.append(Rated(("none", None), apart.chance, "ally.none", fields))
    for side in SIDES:
        if not isinstance(pick := question.branches.get(side), Pick):
            continue
        crew = safe_crew(p, pick.options, min(pick.most, 2 * SHIP_LOAD), least=not rated)
        for count in range(1, len(crew) + 1):
            own = Ally(p.me, side, tuple(crew[:count]))
            forecast = alliances.forecast(leanings, (own,))
            winners = alliances.model.endings.after(ATTACK, [own]).winners
            if side == ATTACK and duel.attacker in winners and p.me not in winners and rated:
                break
            key, fields = _why_ally(p, side, winners, forecast, apart)
            rated.append(Rated((side, own.crew), forecast.chance, key, fields))
    return advise(p, rated)


def _why_ally(
    p: StrongPlanner, side: str, winners: Sequence[int], forecast: Forecast, apart: Forecast
) -> tuple[str, dict[str, Value]]:
    duel = p.g.duel
    fields = {"odds": percent(forecast.attack_wins), "apart": percent(apart.attack_wins)}
    fields["attacker"] = duel.attacker
    if side == DEFENCE:
        fields["holds"] = percent(1 - forecast.attack_wins - forecast.deal)
        return "ally.stop" if duel.attacker in winners else "ally.defence", fields
    is_new = SYSTEM_OF[duel.target or ""] != p.me and duel.target not in p.g.pawns[p.me]
    return "ally.game" if p.me in winners else "ally.base" if is_new else "ally.attack", fields
