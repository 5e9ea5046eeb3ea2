"""Putting moons in play, landing on them, and destroying them."""

from rules.core.flow import draw
from rules.cosmic.model.effect_kinds import Moon
from rules.cosmic.model.effects import Effect, in_turn
from rules.cosmic.model.state import Galaxy
from rules.cosmic.verbs.pawns import lose_all, send_home


def add_moon(g: Galaxy, name: str, system: int, orbit: int) -> Moon:
    kind = g.inventory.effects[f"moon:{name}"]
    assert issubclass(kind, Moon)
    g.unused_moons.remove(name)
    place = f"m{len(g.moons) + len(g.gone_moons)}"
    moon = g.moons[place] = kind(place, system, orbit)
    g.index_hooks()
    return moon


async def add_random_moon(g: Galaxy, system: int, orbit: int) -> Moon:
    return add_moon(g, await draw(g.unused_moons), system, orbit)


async def resolve_landing(g: Galaxy, moon: Moon, seat: int, count: int) -> None:
    """Pawns have landed: the moon turns up or is seen in secret, and acts."""
    if moon.is_secret and not moon.up:
        moon.show_to(g, seat)
    elif not moon.up:
        moon.reveal(g)
        await moon.on_turned_up(g, seat)
    await moon.on_landing(g, seat, count)


async def destroy_moon(g: Galaxy, moon: Moon) -> None:
    """It leaves the game, shown to all, and as a rule any pawns still on it return."""
    moon.reveal(g)
    moon.stays_up = True
    g.tell("moon_gone", place=moon.place, moon=moon.name)
    sinkers = [e for e in g.acting(Effect.sinks_occupants) if e.sinks_occupants(g, moon.place)]
    for seat in moon.holders:
        if sinkers:
            await lose_all(g, seat, moon.place, sinkers[-1].source)
        else:
            await send_home(g, seat, moon.place)
    g.gone_moons.append(g.moons.pop(moon.place))
    await notify_destroyed(g, moon.place)


async def notify_destroyed(g: Galaxy, place: str) -> None:
    for effect in in_turn(g, Effect.on_destroyed):
        await effect.on_destroyed(g, place)


def change_orbits(g: Galaxy) -> None:
    for moon in g.moons.values():
        if moon.next_orbit is not None:
            if not (moon.holders or moon.up):
                moon.orbit = moon.next_orbit
            moon.next_orbit = None
