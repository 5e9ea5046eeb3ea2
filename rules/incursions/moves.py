"""What each move does. Every answer that comes here has been checked against `offers`."""

from collections.abc import Callable, Mapping, Sequence
from typing import Final

from rules.core.flow import finish
from rules.core.questions import Value
from rules.incursions.cubes import check_eradication, clear_slayers_city, remove_cubes
from rules.incursions.days import discard, end_turn, end_turn_for, restack
from rules.incursions.offers import pawn_of, rune_cards
from rules.incursions.state import IncursionsState
from rules.incursions.terms import COLOURS, EVENTS, OMENS, WAYS


async def play(world: IncursionsState, seat: int, answer: Value) -> None:
    world.played_today = True
    if seat == world.diviner:
        end_divination(world, answer)
        return
    move, detail = answer
    if move == "end":
        world.tell("ended", seat=seat)
        await end_turn(world, seat)
    elif move == "skip":
        await end_turn_for(world, seat)
    elif move == "discard":
        discard(world, seat, detail)
    elif move in EVENTS:
        await _play_event(world, seat, move, detail)
    else:
        world.heroes[seat].actions -= 1
        if move in WAYS:
            _travel(world, seat, seat, move, detail)
        else:
            ACTIONS[move](world, seat, detail)


def _travel(world: IncursionsState, seat: int, pawn: int, way: str, to: str) -> None:
    """One of the four basic moves. `seat` pays for it, whoever's pawn it is."""
    hero = world.heroes[seat]
    if way == "wolf":
        world.spend(hero, world.heroes[pawn].city)
    elif way == "seasons":
        world.spend(hero, to)
    hero.count_deed("coach" if way in ("wolf", "seasons") else way)
    _move(world, seat, pawn, way, to)


def _move(world: IncursionsState, seat: int, pawn: int, way: str, to: str, **more: Value) -> None:
    moved = world.heroes[pawn]
    world.tell("moved", seat=seat, pawn=pawn, way=way, origin=moved.city, city=to, **more)
    moved.city = to
    if moved.role == "slayer":
        clear_slayers_city(world, seat)


def _fight(world: IncursionsState, seat: int, _: None) -> None:
    hero = world.heroes[seat]
    clears = hero.role == "slayer" or world.atlas.colour[hero.city] in world.runes
    remove_cubes(world, seat, hero.city, world.cubes[hero.city] if clears else 1, "fought")


def _build(world: IncursionsState, seat: int, razed: str | None) -> None:
    hero = world.heroes[seat]
    if hero.role != "cleric":
        world.spend(hero, hero.city)
    _place_temple(world, seat, hero.city, razed)


def _place_temple(world: IncursionsState, seat: int, city: str, razed: str | None) -> None:
    if razed:
        world.temples.remove(razed)
    world.temples.append(city)
    world.heroes[seat].count_deed("temples")
    world.tell("built", seat=seat, city=city, razed=razed)


def _forge(world: IncursionsState, seat: int, chosen: Sequence[str] | None) -> None:
    hero = world.heroes[seat]
    cards = chosen or rune_cards(world, hero)
    colour = world.atlas.colour[cards[0]]
    for card in cards:
        world.spend(hero, card)
    world.runes.append(colour)
    hero.count_deed(colour)
    world.tell("forged", seat=seat, colour=colour, cards=tuple(cards), runes=len(world.runes))
    if len(world.runes) == len(COLOURS):
        finish(range(world.seats), "runes")
    clear_slayers_city(world, seat)
    check_eradication(world, seat, colour)


def _give(world: IncursionsState, seat: int, gift: tuple[str, int]) -> None:
    card, other = gift
    _share(world, seat, card, giver=seat, taker=other)


def _take(world: IncursionsState, seat: int, gift: tuple[str, int]) -> None:
    card, other = gift
    _share(world, seat, card, giver=other, taker=seat)


def _share(world: IncursionsState, seat: int, card: str, giver: int, taker: int) -> None:
    world.heroes[giver].hand.remove(card)
    world.receive(world.heroes[taker], card)
    world.heroes[seat].count_deed("shares")
    world.tell("shared", seat=seat, card=card, giver=giver, taker=taker)


def _pilgrimage(world: IncursionsState, seat: int, flight: tuple[str, str]) -> None:
    card, to = flight
    world.spend(world.heroes[seat], card)
    _move(world, seat, seat, "pilgrimage", to, card=card)


def _recall(world: IncursionsState, seat: int, event: str) -> None:
    world.discards.remove(event)
    world.heroes[seat].stored.append(event)
    world.tell("recalled", seat=seat, card=event)


def _lead(world: IncursionsState, seat: int, order: tuple[str, tuple[str, str]]) -> None:
    pawn, (way, to) = order
    _travel(world, seat, pawn_of(pawn), way, to)


def _summon(world: IncursionsState, seat: int, order: tuple[str, str]) -> None:
    pawn, to = order
    _move(world, seat, pawn_of(pawn), "summon", to)


ACTIONS: Final[Mapping[str, Callable[[IncursionsState, int, Value], None]]] = {
    "fight": _fight,
    "build": _build,
    "forge": _forge,
    "give": _give,
    "take": _take,
    "pilgrimage": _pilgrimage,
    "recall": _recall,
    "lead": _lead,
    "summon": _summon,
}


async def _play_event(world: IncursionsState, seat: int, event: str, detail: Value) -> None:
    hero = world.heroes[seat]
    recalled = event in hero.stored
    if recalled:
        hero.stored.remove(event)
        world.removed.append(event)
    else:
        world.spend(hero, event)
    hero.count_deed(event)
    world.tell("played", seat=seat, card=event, recalled=recalled)
    if event == "quiet":
        world.quiet_nights += 1
    elif event == "pegasus":
        _move(world, seat, pawn_of(detail[0]), event, detail[1])
    elif event == "fervour":
        razed, city = (None, detail) if isinstance(detail, str) else detail
        _place_temple(world, seat, city, razed)
    elif event == "resilience":
        world.struck.remove(detail)
        world.removed.append(detail)
        world.tell("relieved", city=detail)
    else:
        await _divine(world, seat)


async def _divine(world: IncursionsState, seat: int) -> None:
    if not world.threats:
        restack(world)
    world.omens = tuple(await world.threats.peek(OMENS))
    world.diviner = seat
    world.divinations += 1
    world.tell("foreseen", seat=seat, cities=world.omens)


def end_divination(world: IncursionsState, order: Sequence[str]) -> None:
    """Close a Divination. The first city of `order` will be drawn first."""
    world.threats.layers[-len(order) :] = [[city] for city in reversed(order)]
    world.tell("reordered", seat=world.diviner, cities=tuple(order))
    world.diviner, world.omens = None, ()
