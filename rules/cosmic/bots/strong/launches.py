"""Where to launch, and with how many pawns."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Final

from rules.core.bots import Advice
from rules.core.questions import Choice, Form, Menu, Pick, Value
from rules.cosmic.bots.strong.advice import Rated, advise, percent
from rules.cosmic.bots.strong.alliances import Alliances
from rules.cosmic.bots.strong.duel_model import DuelModel, Forecast
from rules.cosmic.bots.strong.endings import spare_crew
from rules.cosmic.bots.strong.pawns import safe_crew
from rules.cosmic.model.effect_kinds import SystemMoon
from rules.cosmic.model.places import ATTACK, DEFENCE, SYSTEM_OF
from rules.cosmic.model.state import NOBODY
from rules.cosmic.phases.launch import Target, targets
from rules.cosmic.verbs.pawns import free_pawns, pawn_limit

if TYPE_CHECKING:
    from rules.cosmic.bots.strong.planner import StrongPlanner

# Every target is tried alone with a full ship. The best few are then tried with allies, and the
# best of those with every load.
SHORTLIST: Final = 3
# What it holds against one more landing with no fight, in bases, lest careful bots circle for ever.
RESTLESSNESS: Final = 0.03
# What a rival, who can't see the bot's hand, takes its odds against the bot to be.
RIVAL_WINS: Final = 0.45


def is_ruinous(p: StrongPlanner, target: Target) -> bool:
    """A moon known to harm or imprison whoever lands, or a defender under X-Doz's crown."""
    place, defender = target
    if defender != NOBODY and (place, "moon:x_doz") in p.view["marks"]:
        return True
    moon = p.g.moons.get(place)
    if not (moon and moon.name) or moon.name == "sine_qua_non" or isinstance(moon, SystemMoon):
        return False
    return moon.is_prison or p.g.components.moons[moon.name] % 2 == 0


def _worth_trying(p: StrongPlanner, aims: Sequence[Target]) -> list[Target]:
    """One of each kind: planets with the same pawns on them are alike, and so are unseen moons."""
    g = p.g
    safe = [aim for aim in aims if not is_ruinous(p, aim)]
    free = [aim for aim in aims if not (aim[0] in g.moons and g.moons[aim[0]].is_prison)]
    kinds: dict[object, Target] = {}
    for place, defender in safe or free or aims:
        what = g.moons[place].name if place in g.moons else SYSTEM_OF[place]
        kind = what, defender, g.count(defender, place), *g.present(place)
        kinds.setdefault(kind, (place, defender))
    return list(kinds.values())


@contextmanager
def _launching(p: StrongPlanner, target: Target, crew: Sequence[str]) -> Iterator[DuelModel]:
    with p.supposing():
        duel = p.g.duel
        duel.target, duel.defender = target[0], None if target[1] == NOBODY else target[1]
        p.move(duel.attacker, crew, ATTACK)
        yield DuelModel(p)


def _alone(p: StrongPlanner, target: Target, crew: Sequence[str]) -> Forecast:
    with _launching(p, target, crew) as model:
        forecast = model.forecast()
    is_idle = target[1] == NOBODY and target[0] in p.g.moons
    cost = RESTLESSNESS * p.memory.calm * p.slope * is_idle
    return forecast._replace(chance=forecast.chance - cost)


def _with_allies(
    p: StrongPlanner, target: Target, crew: Sequence[str], guests: tuple[int, ...] | None = None
) -> tuple[Forecast, tuple[int, ...]]:
    """With these guests, or else with those that it would do best to invite."""
    with _launching(p, target, crew) as model:
        alliances = Alliances(p, model)
        lists = alliances.guest_lists(every=False) if guests is None else [guests]
        return max((alliances.inviting(ATTACK, each), each) for each in lists)


def _search(
    p: StrongPlanner, aims: Sequence[Target], pawns: Sequence[str], least: int, most: int
) -> list[tuple[Forecast, Target, Sequence[str]]]:
    crew = safe_crew(p, pawns, most, least)
    loads = [crew[:count] for count in range(least, len(crew) + 1)]
    aims = _worth_trying(p, aims)
    fights = [aim for aim in aims if aim[1] != NOBODY]
    if len(fights) > SHORTLIST:
        fights.sort(key=lambda aim: _alone(p, aim, crew), reverse=True)
    found: list[tuple[Forecast, Target, Sequence[str]]] = []
    if tried := [(*_with_allies(p, aim, crew), aim) for aim in fights[:SHORTLIST]]:
        found += [(forecast, aim, crew) for forecast, _, aim in tried]
        _, guests, best = max(tried)
        found += [(_with_allies(p, best, load, guests)[0], best, load) for load in loads[:-1]]
    for aim in aims:
        if aim[1] == NOBODY:
            found += [(_alone(p, aim, load), aim, load) for load in loads]
    return found


def rival_launch_chance(p: StrongPlanner, system: int) -> float:
    """The bot's chance of winning if a rival attacks that system, where it gains most."""
    g, attacker = p.g, p.g.duel.attacker
    crew = spare_crew(g.pawns[attacker], pawn_limit(g, attacker, "launch"))
    with p.supposing():
        g.duel.system = system
        aims = _worth_trying(p, targets(g))
    outcomes = []
    for aim in aims if crew else ():
        with _launching(p, aim, crew) as model:
            forecast = model.forecast()
            won = model.endings.after(ATTACK).chance(attacker)
            lost = won if aim[1] == NOBODY else model.endings.after(DEFENCE).chance(attacker)
        wins = RIVAL_WINS if aim[1] == p.me else forecast.attack_wins
        outcomes.append((wins * won + (1 - wins) * lost, forecast.chance))
    return max(outcomes)[1] if outcomes else p.now.chance(p.me)


def system_chance(p: StrongPlanner, system: int) -> float:
    """Its chance of winning if it were to launch at that system, allies aside."""
    with p.supposing():
        p.g.duel.system = system
        aims, most = targets(p.g), pawn_limit(p.g, p.me, "launch")
        crew = safe_crew(p, free_pawns(p.g, p.me), most, 1)
        if not (aims and crew):
            return p.now.chance(p.me)
        return max(_alone(p, aim, crew).chance for aim in _worth_trying(p, aims))


def launch(p: StrongPlanner, question: Menu) -> Advice:
    form = question.branches["attack"]
    assert isinstance(form, Form)
    aims, crew = form.fields["target"], form.fields["pawns"]
    assert isinstance(aims, Choice) and isinstance(crew, Pick)
    rated = [
        Rated(("attack", {"target": aim, "pawns": load}), forecast.chance, *_why(p, aim, forecast))
        for forecast, aim, load in _search(p, aims.options, crew.options, crew.least, crew.most)
    ]
    detours = _detours(p, question, max(option.chance for option in rated))
    if detours and all(is_ruinous(p, aim) for aim in aims.options):
        return advise(p, detours)
    return advise(p, [*rated, *detours])


def _detours(p: StrongPlanner, question: Menu, staying: float) -> list[Rated]:
    """Other systems are rated without allies, so only their lead over this one is counted."""
    g = p.g
    ways = {name: then for name, then in question.branches.items() if not isinstance(then, Form)}
    if not ways or g.duel.system is None:
        return []
    chances = [system_chance(p, system) for system in g.seats]
    chances = [staying + chance - chances[g.duel.system] for chance in chances]
    discs = g.discs if len(g.discs) > 1 else g.seats
    redrawn = sum(chances[system] for system in discs) / len(discs)
    rated = []
    for name, then in ways.items():
        for way in then.options if isinstance(then, Choice) else (None,):
            chance = redrawn if way in (None, "redraw") else chances[way]
            fields = {"chance": percent(chance), "otherwise": percent(staying)}
            rated.append(Rated((name, way), chance, "launch.elsewhere", fields))
    return rated


def _why(p: StrongPlanner, target: Target, forecast: Forecast) -> tuple[str, dict[str, Value]]:
    g, (place, defender) = p.g, target
    fields: dict[str, Value] = {"odds": percent(forecast.attack_wins), "defender": defender}
    moon = g.moons.get(place)
    is_new = not moon and SYSTEM_OF[place] != p.me and place not in g.pawns[p.me]
    fields |= {"base": len(g.foreign_bases(p.me)) + 1, "chance": percent(forecast.chance)}
    if defender == NOBODY:
        if moon and moon.name:
            return "launch.moon", fields | {"moon": moon.name}
        if is_new:
            return "launch.free_base", fields
        return "launch.second_duel" if g.duels_this_turn == 1 else "launch.no_fight", fields
    if forecast.deal and not fields["odds"]:
        return "launch.for_cards", fields
    if is_new and p.standing(p.me)[1] == 1:
        return "launch.game", fields
    evicts = not moon and SYSTEM_OF[place] != defender
    if is_new:
        return "launch.base_and_evict" if evicts else "launch.base", fields
    return "launch.evict" if evicts else "launch.fight", fields
