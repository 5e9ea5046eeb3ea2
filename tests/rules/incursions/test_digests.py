"""Each edition plays its stored games as it always has, and those games reach every rule."""

import pytest

from rules.incursions import INFO
from rules.incursions.days import cut
from rules.incursions.state import Hero
from rules.incursions.terms import COLOURS, EVENTS, ROLES, WAYS
from tests.rules.arranged_digests import Seen, check_arranged_digests
from tests.rules.digests import check_digests


def arrange(world, seed):
    """Late in a game: runes are forged, each hand holds another, and events lie discarded."""
    atlas = world.atlas
    colours = [COLOURS[(seed + place) % 4] for place in range(4)]
    world.runes = colours[4 - seed % 4 :]
    for seat in range(world.seats):
        hero = Hero(ROLES[(seed + 3 * seat) % 7], atlas.components.start)
        cards = [city for city in atlas.ids if atlas.colour[city] == colours[seat]]
        for card in cards[: 5 + seat % 2]:
            world.pool.remove(card)
            world.receive(hero, card)
        world.heroes.append(hero)
    world.discards = list(EVENTS[seed % 3 :: 2])
    for event in world.discards:
        world.pool.remove(event)
    world.temples += atlas.roads[atlas.components.start][: seed % 6]
    for city in atlas.roads[atlas.components.start] + atlas.ids[seed % 5 :: 9]:
        world.supply[atlas.colour[city]] -= 2 - world.cubes[city]
        world.cubes[city] = 2
    world.segments = cut(len(world.pool), 2)[: 1 + seed % 2]


@pytest.mark.parametrize("edition", range(1, INFO.edition + 1))
def test_an_edition_never_changes(edition, monkeypatch):
    seen = Seen(monkeypatch)
    check_digests("incursions", edition)
    check_arranged_digests("incursions", edition, arrange)
    assert seen.kinds() >= {"fought", "slain", "forged", "eradicated", "shared", "recalled"}
    assert seen.kinds() >= {"overtaken", "discarded", "calm", "relieved", "reordered", "outbreak"}
    assert seen.values("dealt", "role") == set(ROLES)
    assert seen.values("played", "card") == set(EVENTS)
    assert seen.values("played", "recalled") == {True, False}
    assert seen.values("moved", "way") == {*WAYS, "pilgrimage", "summon", "pegasus"}
    assert seen.values("warded", "by") == {"hunter", "slayer", "eradicated"}
    assert seen.values("built", "razed") > {None}
    assert seen.endings == {"runes", "panic", "overrun", "time"}
