"""The deal, the end of a turn with its two draws, and nightfall."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Final

from rules.core.flow import Alarm, Countdown, Timer, draw, finish
from rules.incursions.cubes import add_cubes
from rules.incursions.state import Hero, IncursionsState, Segment
from rules.incursions.terms import (
    ACTIONS,
    CARDS_DRAWN,
    CITY_CUBES,
    HAND_LIMIT,
    INVASIONS,
    OPENING_CUBES,
    OPENING_HAND,
    ROLES,
)

INVASION: Final = "invasion"
SHORTEST_DAY: Final = 6 * 3600
DIVINATION_SECONDS: Final = 60


async def deal(world: IncursionsState) -> None:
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


async def end_turn(world: IncursionsState, seat: int) -> None:
    """Draw the player cards. The incursion phase follows, unless the hand is over the limit."""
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
    if world.must_discard_first(hero):
        hero.owes_incursions = True
        world.tell("over_limit", seat=seat, excess=len(hero.hand) - HAND_LIMIT)
    else:
        await _incursion_phase(world)


async def resume_turn_end(world: IncursionsState, hero: Hero) -> None:
    """Play the incursion phase that a hero owes, unless it waits for a discard or a Divination."""
    if not hero.overloaded and world.diviner is None:
        hero.owes_incursions = False
        await _incursion_phase(world)


async def _incursion_phase(world: IncursionsState) -> None:
    if world.quiet_nights:
        world.quiet_nights -= 1
        world.tell("calm")
        return
    for _ in range(world.rate):
        await _draw_incursion(world, 1, "card")


async def _draw_player_card(world: IncursionsState) -> str:
    segment = world.segments[0]
    if segment.invasion and await draw(_cards_of_segment(segment.size)) == INVASION:
        card, segment.invasion = INVASION, False
    else:
        card = await world.pool.draw()
    segment.size -= 1
    if not segment.size:
        del world.segments[0]
    return card


@cache
def _cards_of_segment(size: int) -> tuple[str, ...]:
    return ("other",) * (size - 1) + (INVASION,)


async def _draw_incursion(world: IncursionsState, count: int, cause: str) -> None:
    deck = world.threats
    if not deck.layers:
        restack(world)
    city = await (deck.draw_bottom() if cause == INVASION else deck.draw())
    world.struck.append(city)
    add_cubes(world, city, count, cause)


async def _invade(world: IncursionsState, seat: int) -> None:
    world.invasions += 1
    world.tell("invasion", seat=seat, number=world.invasions, rate=world.rate)
    await _draw_incursion(world, CITY_CUBES, INVASION)
    restack(world)


def restack(world: IncursionsState) -> None:
    """The incursion discards go back on top of their deck."""
    world.tell("restacked", count=len(world.struck))
    world.threats.stack(world.struck)
    world.struck = []


async def end_turn_for(world: IncursionsState, seat: int) -> None:
    """End the turn of a player who is not there to do it, or to make its discard."""
    hero = world.heroes[seat]
    world.tell("overtaken", seat=seat)
    if not hero.ended:
        _discard_excess(world, seat)
        await end_turn(world, seat)
    if hero.owes_incursions:
        _discard_excess(world, seat)
        await resume_turn_end(world, hero)


def _discard_excess(world: IncursionsState, seat: int) -> None:
    hero = world.heroes[seat]
    while hero.overloaded:
        discard(world, seat, default_discard(world, hero))


def discard(world: IncursionsState, seat: int, card: str) -> None:
    world.spend(world.heroes[seat], card)
    world.tell("discarded", seat=seat, card=card)


def default_discard(world: IncursionsState, hero: Hero) -> str:
    """A forged colour, else the scarcest in the hand; of those cards, the last on the map."""
    colour = world.atlas.colour
    cities = [city for city in reversed(world.atlas.ids) if city in hero.hand]
    held = Counter(colour[city] for city in cities)
    return min(cities, key=lambda city: 0 if colour[city] in world.runes else held[colour[city]])


def night_is_due(world: IncursionsState) -> bool:
    if world.diviner is not None:
        return False
    if world.dusk:
        return True
    for hero in world.heroes:
        if not hero.ended or hero.owes_incursions:
            return False
    return world.options["tempo"] == "live" or world.options["early"] == "on"


async def nightfall(world: IncursionsState) -> None:
    world.tell("night", day=world.day)
    # A turn that is half ended comes before those that are not.
    half_ended = [seat for seat, hero in enumerate(world.heroes) if hero.owes_incursions]
    unended = [seat for seat, hero in enumerate(world.heroes) if not hero.ended]
    for seat in half_ended + unended:
        await end_turn_for(world, seat)
    for hero in world.heroes:
        hero.ended, hero.actions = False, ACTIONS
    world.day += 1
    world.dusk = world.played_today = False
    world.tell("dawn", day=world.day)


def timers(world: IncursionsState) -> Sequence[Timer]:
    running: list[Timer] = []
    if world.diviner is not None:
        name = f"divination-{world.divinations}"
        running.append(Countdown(name, DIVINATION_SECONDS, among_people=True))
    if world.has_day_clock and not world.dusk:
        running.append(_end_of_day(world))
    return running


def _end_of_day(world: IncursionsState) -> Timer:
    options = world.options
    if options["tempo"] == "live":
        return Countdown(f"day-{world.day}", 60 * int(options["timer"]))
    return Alarm(
        f"night-{world.day}",
        options["night"],
        options["zone"],
        SHORTEST_DAY,
        missed="all" if options["strict"] == "on" else "once" if world.played_today else "skip",
    )
