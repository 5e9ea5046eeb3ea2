"""Cubes: how they are placed, break out and are removed."""

from rules.core.flow import finish
from rules.incursions.state import IncursionsState
from rules.incursions.terms import CITY_CUBES, FATAL_PANIC, SUPPLY


def protection(world: IncursionsState, city: str) -> str | None:
    """What keeps new cubes out of `city`, if anything does."""
    colour = world.atlas.colour[city]
    if colour in world.eradicated:
        return "eradicated"
    for hero in world.heroes:
        role = hero.role
        if role == "hunter" and (hero.city == city or hero.city in world.atlas.roads[city]):
            return "hunter"
        if role == "slayer" and hero.city == city and colour in world.runes:
            return "slayer"
    return None


def add_cubes(world: IncursionsState, city: str, count: int, cause: str) -> None:
    """Bring `count` cubes to a city. However many don't fit, it breaks out once."""
    if protector := protection(world, city):
        world.tell("warded", city=city, by=protector)
        return
    before = world.cubes[city]
    room = CITY_CUBES - before
    fitting = count if count < room else room
    world.tell("incursion", city=city, cubes=before + fitting, cause=cause)
    _place_cubes(world, city, fitting)
    if fitting < count:
        _outbreak(world, city)


def _place_cubes(world: IncursionsState, city: str, count: int) -> None:
    """A supply that falls short is emptied onto the city, and loses the game."""
    colour = world.atlas.colour[city]
    left = world.supply[colour]
    placed = count if count < left else left
    world.supply[colour] = left - placed
    world.cubes[city] += placed
    if placed < count:
        finish((), "overrun", colour=colour)


def _outbreak(world: IncursionsState, first: str) -> None:
    chain = [first]
    for city in chain:
        world.panic += 1
        if world.panic == FATAL_PANIC:
            world.tell("outbreak", city=city, panic=world.panic, reached=())
            finish((), "panic")
        neighbours = world.atlas.roads[city]
        exposed = [to for to in neighbours if to not in chain and not protection(world, to)]
        world.tell("outbreak", city=city, panic=world.panic, reached=tuple(exposed))
        for neighbour in exposed:
            if world.cubes[neighbour] == CITY_CUBES:
                chain.append(neighbour)
            else:
                _place_cubes(world, neighbour, 1)


def remove_cubes(world: IncursionsState, seat: int, city: str, count: int, kind: str) -> None:
    """Remove cubes, to the credit of the seat that is acting."""
    colour = world.atlas.colour[city]
    world.cubes[city] -= count
    world.supply[colour] += count
    world.heroes[seat].count_deed("cubes", count)
    world.tell(kind, seat=seat, city=city, count=count, left=world.cubes[city])
    check_eradication(world, seat, colour)


def clear_slayers_city(world: IncursionsState, seat: int) -> None:
    """The Slayer empties his city, for no action, once its rune is forged."""
    for hero in world.heroes:
        cubes = world.cubes[hero.city]
        if hero.role == "slayer" and cubes and world.atlas.colour[hero.city] in world.runes:
            remove_cubes(world, seat, hero.city, cubes, "slain")


def check_eradication(world: IncursionsState, seat: int, colour: str) -> None:
    if colour in world.runes and colour not in world.eradicated and world.supply[colour] == SUPPLY:
        world.eradicated.append(colour)
        world.heroes[seat].count_deed("eradications")
        world.tell("eradicated", colour=colour)
