"""The disc, the target, and the pawns that board the ship."""

from typing import Any

from rules.core.flow import draw
from rules.core.questions import Branch, Choice, Form, Menu, Pick, Question
from rules.cosmic.model.effect_kinds import Moon
from rules.cosmic.model.effects import Effect, in_turn
from rules.cosmic.model.places import ATTACK, PLANETS, SIDES, is_planet
from rules.cosmic.model.state import NOBODY, Galaxy
from rules.cosmic.verbs.asking import ask_proxy, ask_seat
from rules.cosmic.verbs.cheats import close_old_cheats
from rules.cosmic.verbs.pawns import free_pawns, move, pawn_limit, recover_one, send_all_home

# A place, and the seat that defends it or NOBODY.
Target = tuple[str, int]


async def launch(g: Galaxy) -> None:
    seat = g.duel.attacker
    await recover_one(g, seat)
    if ATTACK not in g.pawns[seat] and not free_pawns(g, seat):
        await abort_duel(g, "pawns")
        return
    fixed = [effect.fixes_disc(g) for effect in g.acting(Effect.fixes_disc)]
    await draw_disc(g, fixed[-1] if fixed else None)
    while g.phase == "launch":
        if aims := targets(g):
            await _follow(g, await _ask_orders(g, aims))
        elif g.duel.system is None:
            await abort_duel(g, "target")
        else:
            await draw_disc(g)


async def abort_duel(g: Galaxy, reason: str) -> None:
    """The duel can't go on, and everyone returns."""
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


def targets(g: Galaxy) -> list[Target]:
    seat = g.duel.attacker
    found: list[Target] = []
    for system in g.seats if g.duel.system is None else [g.duel.system]:
        for place in PLANETS[system]:
            if place in g.planets:
                found += [(place, defender) for defender in _defenders(g, system, place)]
        found += [
            (m.place, _moon_defender(m, seat)) for m in g.moons.values() if m.system == system
        ]
    for effect in g.acting(Effect.bars):
        found = [target for target in found if not effect.bars(g, target[0])]
    return found


def _defenders(g: Galaxy, owner: int, planet: str) -> list[int]:
    seat, present = g.duel.attacker, g.present(planet)
    rivals = [rival for rival in present if rival != seat]
    is_open = not present if owner == seat else owner not in present
    return [*rivals, NOBODY] if is_open else rivals


def _moon_defender(moon: Moon, attacker: int) -> int:
    return NOBODY if moon.seat == attacker or (moon.up and moon.is_haven) else moon.seat


async def _ask_orders(g: Galaxy, aims: list[Target]) -> Branch:
    duel, seat = g.duel, g.duel.attacker
    aboard, pawns = g.count(seat, ATTACK), free_pawns(g, seat)
    room = max(0, min(pawn_limit(g, seat, "launch") - aboard, len(pawns)))
    fields: dict[str, Question[Any]] = {
        "target": Choice("target", aims),
        "pawns": Pick("launch_pawns", pawns, 0 if aboard else 1, room),
    }
    attack = Form("attack", fields)
    branches: dict[str, Question[Any] | None] = {"attack": attack}
    if duel.system == seat and not any(is_planet(place) for place, _ in aims):
        branches["redraw"] = None
    key = "launch.anywhere" if duel.system is None else "launch"
    plain = Menu(key, dict(branches), {"system": duel.system})
    for effect in g.acting(Effect.pilot):
        if (pilot := await effect.pilot(g)) is not None:
            return await ask_proxy(g, seat, pilot, plain)
    for effect in g.acting(Effect.detours):
        branches.update(effect.detours(g))
    # Running out of time must not spend a detour, which would also give a secret away.
    default = "attack", attack.simplest()
    return await ask_seat(g, seat, Menu(key, branches, plain.about), default, for_proxy=plain)


async def _follow(g: Galaxy, orders: Branch) -> None:
    name, answer = orders
    if name == "attack":
        _board(g, answer["target"], answer["pawns"])
    elif name == "redraw":
        await draw_disc(g)
    else:
        (effect,) = [each for each in g.acting(Effect.detours) if name in each.detours(g)]
        effect.fire(g)
        await effect.take_detour(g, answer)


def _board(g: Galaxy, target: Target, pawns: tuple[str, ...]) -> None:
    duel, seat = g.duel, g.duel.attacker
    duel.target, defender = target
    g.last_duel = None
    moon = g.moons.get(duel.target)
    if moon and moon.is_haven and defender != NOBODY:
        moon.fire(g)
    elif defender != NOBODY:
        duel.defender = defender
    count = g.count(seat, ATTACK) + len(pawns)
    g.tell(
        "launch", seat=seat, target=duel.target, defender=duel.defender, count=count, pawns=pawns
    )
    move(g, seat, pawns, ATTACK)
    close_old_cheats(g)
    for effect in in_turn(g, Effect.on_launch):
        effect.on_launch(g)
    if duel.defender is None:
        duel.result, g.phase = "unopposed", "outcome"
    else:
        g.phase = "alliances"
