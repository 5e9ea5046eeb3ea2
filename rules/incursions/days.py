"""The deal, the end of a turn with its two draws, and nightfall."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from rules.core.flow import Alarm, Countdown, Timer, draw, finish
from rules.incursions.chaos import strike
from rules.incursions.state import Hero, Segment, World
from rules.incursions.terms import (
    ACTIONS,
    CARDS_DRAWN,
    CITY_CUBES,
    INVASIONS,
    OPENING_CUBES,
    OPENING_HAND,
    ROLES,
)

INVASION: Final = "invasion"
SHORTEST_DAY: Final = 6 * 3600
DIVINATION_SECONDS: Final = 60


async def deal(world: World) -> None:
    # The cubes come before the heroes, whose powers play no part in the setup.
    for count in OPENING_CUBES:
        await _draw_incursion(world, count, "setup")
    roles = list(ROLES)
    for seat in range(world.seats):
        hero = Hero(await draw(roles), world.atlas.components.start)
        roles.remove(hero.role)
        for _ in range(OPENING_HAND[world.seats]):
            world.receive(hero, await world.pool.draw())
        world.heroes.append(hero)
        world.tell("dealt", seat=seat, role=hero.role, cards=tuple(hero.hand))
    world.segments = cut(len(world.pool), INVASIONS[world.options["difficulty"]])
    world.tell("dawn", day=world.day)


def cut(cards: int, invasions: int) -> list[Segment]:
    """As even as possible, the larger segments on top, with one Invasion added to each."""
    size, larger = divmod(cards, invasions)
    return [Segment(size + (place < larger) + 1) for place in range(invasions)]


async def end_turn(world: World, seat: int) -> None:
    hero = world.heroes[seat]
    hero.ended, hero.actions = True, 0
    if world.cards_left < CARDS_DRAWN:
        finish((), "time")
    for _ in range(CARDS_DRAWN):
        card = await _draw_player_card(world)
        if card == INVASION:
            await _invade(world, seat)
        else:
            world.receive(hero, card)
            world.tell("drew", seat=seat, card=card)
    if world.quiet_nights:
        world.quiet_nights -= 1
        world.tell("calm")
        return
    for _ in range(world.rate):
        await _draw_incursion(world, 1, "card")


async def _draw_player_card(world: World) -> str:
    segment = world.segments[0]
    places = ("other",) * (segment.size - 1) + (INVASION,)
    if segment.invasion and await draw(places) == INVASION:
        card, segment.invasion = INVASION, False
    else:
        card = await world.pool.draw()
    segment.size -= 1
    if not segment.size:
        del world.segments[0]
    return card


async def _draw_incursion(world: World, count: int, cause: str) -> None:
    if not world.threats:
        restack(world)
    city = await (world.threats.draw_bottom() if cause == INVASION else world.threats.draw())
    world.struck.append(city)
    strike(world, city, count, cause)


async def _invade(world: World, seat: int) -> None:
    world.invasions += 1
    world.tell("invasion", seat=seat, number=world.invasions, rate=world.rate)
    await _draw_incursion(world, CITY_CUBES, INVASION)
    restack(world)


def restack(world: World) -> None:
    """The incursion discards go back on top of their deck."""
    world.tell("restacked", count=len(world.struck))
    world.threats.stack(world.struck)
    world.struck = []


async def end_turn_for(world: World, seat: int) -> None:
    """End the turn of a player who is not there to do it."""
    hero = world.heroes[seat]
    world.tell("overtaken", seat=seat)
    while hero.overloaded:
        discard(world, seat, default_discard(world, hero))
    await end_turn(world, seat)


def discard(world: World, seat: int, card: str) -> None:
    world.spend(world.heroes[seat], card)
    world.tell("discarded", seat=seat, card=card)


def default_discard(world: World, hero: Hero) -> str:
    """A forged colour, else the scarcest in the hand; of those cards, the last on the map."""
    colour = world.atlas.colour
    cities = [city for city in reversed(world.atlas.ids) if city in hero.hand]
    held = Counter(colour[city] for city in cities)
    return min(cities, key=lambda city: 0 if colour[city] in world.runes else held[colour[city]])


def night_is_due(world: World) -> bool:
    if world.diviner is not None:
        return False
    waits_for_the_hour = world.options["tempo"] == "slow" and world.options["early"] == "off"
    return world.dusk or (not waits_for_the_hour and all(hero.ended for hero in world.heroes))


async def nightfall(world: World) -> None:
    world.tell("night", day=world.day)
    for seat, hero in enumerate(world.heroes):
        if not hero.ended:
            await end_turn_for(world, seat)
    for hero in world.heroes:
        hero.ended, hero.actions = False, ACTIONS
    world.day += 1
    world.dusk = world.played_today = False
    world.tell("dawn", day=world.day)


def timers(world: World) -> Sequence[Timer]:
    running: list[Timer] = []
    if world.diviner is not None:
        name = f"divination-{world.divinations}"
        running.append(Countdown(name, DIVINATION_SECONDS, among_people=True))
    if not world.dusk and (closing := _end_of_day(world)):
        running.append(closing)
    return running


def _end_of_day(world: World) -> Timer | None:
    options = world.options
    if options["tempo"] == "live":
        minutes = int(options["timer"])
        return Countdown(f"day-{world.day}", 60 * minutes) if minutes else None
    return Alarm(
        f"night-{world.day}",
        options["night"],
        options["zone"],
        SHORTEST_DAY,
        missed="all" if options["strict"] == "on" else "once" if world.played_today else "skip",
    )
