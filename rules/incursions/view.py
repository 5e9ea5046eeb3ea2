"""What everybody sees. Hands and discards are face up, and a deck's layers follow from them."""

from collections.abc import Collection, Sequence

from rules.core.game import View
from rules.incursions.components import Atlas
from rules.incursions.state import IncursionsState


def view(world: IncursionsState) -> View:
    heroes = world.heroes
    return {
        "day": world.day,
        "roles": tuple([hero.role for hero in heroes]),
        "pawns": tuple([hero.city for hero in heroes]),
        "hands": tuple([tuple(hero.hand) for hero in heroes]),
        "recalled": tuple([tuple(hero.stored) for hero in heroes]),
        "actions": tuple([hero.actions for hero in heroes]),
        "ended": tuple([hero.ended for hero in heroes]),
        "owing": tuple([seat for seat, hero in enumerate(heroes) if hero.owes_incursions]),
        "deeds": tuple([dict(hero.deeds) for hero in heroes]),
        "cubes": {city: count for city, count in world.cubes.items() if count},
        "supply": dict(world.supply),
        "temples": tuple(world.temples),
        "runes": tuple(world.runes),
        "eradicated": tuple(world.eradicated),
        "panic": world.panic,
        "invasions": world.invasions,
        "rate": world.rate,
        "cards_left": world.cards_left,
        # From the top of the player deck down: a segment's size, and if it hides an Invasion.
        "segments": tuple([(segment.size, segment.invasion) for segment in world.segments]),
        "discards": tuple(world.discards),
        # From the top of the incursion deck down: each layer's cards, in no order.
        "threats": tuple([tuple(layer) for layer in reversed(world.threats.layers)]),
        "struck": tuple(world.struck),
        "removed": tuple(world.removed),
        "quiet_nights": world.quiet_nights,
        "diviner": world.diviner,
    }


def recalled_events(seen: View, seat: int) -> Sequence[str]:
    """The events that a Wizard keeps outside the hand. Edition 1 shows one at most, as `stored`."""
    if "recalled" in seen:
        return tuple(seen["recalled"][seat])
    return (seen["stored"][seat],) if seen["stored"][seat] else ()


def may_recall(seen: View, kept: Collection[str]) -> bool:
    """Whether a Wizard who keeps these events has room for another, as edition 1 has only one."""
    return "recalled" in seen or not kept


def owing_seats(seen: View) -> Sequence[int]:
    """Those whose incursion phase waits for their discard, which never happens in edition 1."""
    return tuple(seen.get("owing", ()))


def warded(seen: View, atlas: Atlas) -> set[str]:
    """The cities that no new cube can reach just now."""
    cities = {city for city in atlas.ids if atlas.colour[city] in seen["eradicated"]}
    for role, city in zip(seen["roles"], seen["pawns"], strict=True):
        if role == "hunter":
            cities.update((city, *atlas.roads[city]))
        elif role == "slayer" and atlas.colour[city] in seen["runes"]:
            cities.add(city)
    return cities
