"""The disc, the target, and the pawns that board the ship."""

from collections.abc import Sequence
from typing import Any

from rules.core.flow import draw
from rules.core.questions import Branch, Choice, Form, Menu, Pick, Question
from rules.cosmic.model.effect_kinds import Moon
from rules.cosmic.model.effects import Effect, in_turn
from rules.cosmic.model.places import ATTACK, PLANETS, SIDES
from rules.cosmic.model.ruleset import replaceable
from rules.cosmic.model.state import NOBODY, Galaxy
from rules.cosmic.verbs.asking import ask_proxy, ask_seat
from rules.cosmic.verbs.cheats import close_old_cheats
from rules.cosmic.verbs.pawns import (
    SHIP_LOAD,
    free_pawns,
    move,
    pawn_limit,
    recover_one,
    reveal_locks,
    send_all_home,
)

# A place, and the seat that defends it or NOBODY.
Target = tuple[str, int]


async def launch(g: Galaxy) -> None:
    seat = g.duel.attacker
    await recover_one(g, seat)
    if not (ATTACK in g.pawns[seat] or g.bases(seat) or free_pawns(g, seat)):
        reveal_locks(g, seat)
        await abort_duel(g, "pawns")
        return
    colour = None
    for effect in g.acting(Effect.fixes_disc):
        colour = effect.fixes_disc(g)
    await draw_disc(g, colour)
    while g.phase == "launch":
        if ways := ways_to_launch(g):
            await follow_orders(g, await _ask_orders(g, ways))
        elif g.duel.system is None:
            await abort_duel(g, "target")
        else:
            await draw_disc(g)


async def abort_duel(g: Galaxy, reason: str) -> None:
    """The duel can't go on, and everyone returns."""
    g.duel.abort_reason = reason
    g.tell("grounded", seat=g.duel.attacker, reason=reason)
    await send_all_home(g, *SIDES)
    g.has_second_duel = False
    g.phase = "cleanup"


def next_discs(g: Galaxy) -> list[int]:
    """The discs that the next one is drawn from. The last one is never drawn."""
    if len(g.discs) > 1:
        return g.discs
    return [seat for seat in g.seats for _ in range(g.components.start.discs)]


async def draw_disc(g: Galaxy, colour: int | None = None) -> None:
    if len(g.seats) > 2:
        if len(g.discs) == 1:
            g.discs = next_discs(g)
            g.tell("remix")
        g.duel.system = await draw(g.discs) if colour is None else colour
        g.discs.remove(g.duel.system)
        g.tell("disc", seat=g.duel.attacker, system=g.duel.system)
    for effect in in_turn(g, Effect.on_disc):
        effect.on_disc(g)


def targets(g: Galaxy, despite: Effect | None = None) -> list[Target]:
    """What the attacker may aim at, or could but for one effect's bar."""
    seat = g.duel.attacker
    rivals = [rival for rival in g.seats if rival != seat]
    found: list[Target] = []
    for system in g.seats if g.duel.system is None else [g.duel.system]:
        for place in PLANETS[system]:
            if place in g.planets:
                for rival in rivals:
                    if place in g.pawns[rival]:
                        found.append((place, rival))
                if place not in g.pawns[system] and (system != seat or _can_resettle(g, place)):
                    found.append((place, NOBODY))
        for moon in g.moons.values():
            if moon.system == system:
                found.append((moon.place, _moon_defender(moon, seat)))
    for effect in g.acting(Effect.bars):
        if effect is not despite:
            found = [target for target in found if not effect.bars(g, target[0])]
    return found


def _can_resettle(g: Galaxy, home: str) -> bool:
    return not g.present(home) and may_resettle_home(g)


@replaceable
def may_resettle_home(g: Galaxy) -> bool:
    """An empty planet of one's own is reached by one's own disc, so not by two players."""
    return len(g.seats) > 2


def _moon_defender(moon: Moon, attacker: int) -> int:
    return NOBODY if moon.seat == attacker or (moon.up and moon.is_haven) else moon.seat


@replaceable
def ways_to_launch(g: Galaxy) -> dict[str, Question[Any] | None]:
    """Empty if there is no target. The first is named "attack"."""
    ways: dict[str, Question[Any] | None] = {}
    if aims := targets(g):
        ways["attack"] = _launch_form(g, aims, ())
    for effect in g.acting(Effect.lifts_bar):
        crew = effect.lifts_bar(g)
        aims = [aim for aim in targets(g, despite=effect) if effect.bars(g, aim[0])]
        if not (crew and aims):
            continue
        if len(crew) <= _room(g):
            ways[effect.source if ways else "attack"] = _launch_form(g, aims, crew)
        elif not ways and len(crew) <= SHIP_LOAD:
            _reveal_limits(g)
    return ways


def _room(g: Galaxy) -> int:
    seat = g.duel.attacker
    return pawn_limit(g, seat, "launch") - g.count(seat, ATTACK)


def _reveal_limits(g: Galaxy) -> None:
    """Everyone sees that a launch which looked possible is not."""
    for effect in g.acting(Effect.pawn_limit):
        if effect.pawn_limit(g, g.duel.attacker, SHIP_LOAD, "launch") < SHIP_LOAD:
            effect.fire(g)


def _launch_form(g: Galaxy, aims: list[Target], crew: Sequence[str]) -> Form:
    """`crew` boards by itself, and the question is for any more pawns."""
    seat = g.duel.attacker
    pawns = free_pawns(g, seat)
    for pawn in crew:
        pawns.remove(pawn)
    least = 0 if crew or ATTACK in g.pawns[seat] else 1
    most = max(0, min(_room(g) - len(crew), len(pawns)))
    fields: dict[str, Question[Any]] = {
        "target": Choice("target", aims),
        "pawns": Pick("launch_pawns", pawns, least, most),
    }
    return Form("attack", fields)


async def _ask_orders(g: Galaxy, ways: dict[str, Question[Any] | None]) -> Branch:
    duel, seat = g.duel, g.duel.attacker
    key, about = "launch.anywhere" if duel.system is None else "launch", {"system": duel.system}
    # The branches named after an effect may depend on a secret.
    public = Menu(key, {name: then for name, then in ways.items() if ":" not in name}, about)
    for effect in g.acting(Effect.launch_proxy):
        if (proxy := await effect.launch_proxy(g)) is not None:
            return await ask_proxy(g, seat, proxy, public, public)
    for effect in g.acting(Effect.detours):
        ways.update(effect.detours(g))
    attack = ways["attack"]
    assert attack
    # Running out of time must not spend a detour, which would also give a secret away.
    return await ask_seat(g, seat, Menu(key, ways, about), ("attack", attack.simplest()), public)


@replaceable
async def follow_orders(g: Galaxy, orders: Branch) -> None:
    name, answer = orders
    for effect in g.acting(Effect.detours):
        if name in effect.detours(g):
            effect.fire(g)
            await effect.take_detour(g, answer)
            return
    target, pawns = answer["target"], answer["pawns"]
    for effect in g.acting(Effect.lifts_bar):
        if effect.bars(g, target[0]):
            pawns = (*effect.lifts_bar(g), *pawns)
    _board(g, target, pawns)


def _board(g: Galaxy, target: Target, pawns: tuple[str, ...]) -> None:
    duel, seat = g.duel, g.duel.attacker
    duel.target, defender = target
    g.last_duel = None
    moon = g.moons.get(duel.target)
    if moon and not moon.up:  # that it does not turn up would also tell something
        g.bar_take_back("take_back.secret")
    if moon and moon.is_haven and defender != NOBODY:
        moon.fire(g)
    elif defender != NOBODY:
        duel.defender = defender
    count = g.count(seat, ATTACK) + len(pawns)
    g.tell(
        "launch", seat=seat, target=duel.target, defender=duel.defender, count=count, pawns=pawns
    )
    move(g, seat, pawns, ATTACK)
    g.launches += 1
    close_old_cheats(g)
    for effect in in_turn(g, Effect.on_launch):
        effect.on_launch(g)
    if duel.defender is None:
        duel.result, g.phase = "unopposed", "outcome"
    else:
        g.phase = "alliances"
