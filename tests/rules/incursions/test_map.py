import copy
from collections import Counter
from functools import partial

import pytest

from client.i18n.messages import explain
from client.session.simulation import play_game
from rules.core.catalog import LANGUAGES
from rules.core.errors import BadSetup
from rules.incursions.components import atlas_of
from rules.incursions.game import GAME


def test_our_map():
    atlas = atlas_of(GAME.setup(4).components)
    assert set(Counter(atlas.colour.values()).values()) == {12}
    assert sum(map(len, atlas.roads.values())) == 2 * 93
    assert max(max(atlas.distances(city).values()) for city in atlas.ids) == 9
    assert (atlas.colour["ALT"], atlas.colour["MAR"]) == ("black", "blue")
    assert "MAR" in atlas.roads["ALT"]


@pytest.mark.parametrize(
    ("change", "key"),
    [
        ({"id": "sal"}, "id"),
        ({"id": "ERE"}, "repeated"),
        ({"colour": "pink"}, "unknown"),
        ({"col": 5}, "stagger"),
        ({"col": 8}, "occupied"),
        ({"en": "Salz\x1b[2J"}, "unprintable"),
        ({"roads": ["ERE", "MID", "XXX"]}, "no_city"),
        ({"roads": ["ERE", "MID", "SAL"]}, "loop"),
        ({"roads": ["ERE", "MID", "MID"]}, "repeated"),
        ({"roads": ["ERE", "MID", "AZU"]}, "one_way"),
    ],
)
def test_a_mistake_in_a_city_is_named_with_its_place(change, key):
    pack = copy.deepcopy(GAME.own_components)
    pack["cities"][0].update(change)
    with pytest.raises(BadSetup) as refusal:
        GAME.setup(4, components=pack)
    assert refusal.value.key == f"pack.{key}"
    assert all("cities #" in explain(refusal.value, lang, "incursions") for lang in LANGUAGES)


def only(cities):
    """A pack with just these cities, on one long road."""
    pack = copy.deepcopy(GAME.own_components)
    pack["cities"] = [city for city in pack["cities"] if city["id"] in cities]
    ids = [city["id"] for city in pack["cities"]]
    for place, city in enumerate(pack["cities"]):
        city["roads"] = [*ids[max(place - 1, 0) : place], *ids[place + 1 : place + 2]]
    return pack


SMALLEST = (
    "SAL ERE PRA MID ALT",
    "ANG COU MAR LYO ART",
    "CAR MIR IZO BIL TOB",
    "KAD ZHU NOR PFE AVE",
)


def test_a_map_needs_five_cities_of_each_colour_all_joined():
    with pytest.raises(BadSetup, match=r"pack\.few"):
        GAME.setup(4, components=only(" ".join(SMALLEST).split()[:-1]))
    pack = copy.deepcopy(GAME.own_components)
    for city in pack["cities"]:
        city["roads"] = [] if city["id"] == "AZU" else [r for r in city["roads"] if r != "AZU"]
    with pytest.raises(BadSetup, match=r"pack\.cut_off"):
        GAME.setup(4, components=pack)


@pytest.mark.parametrize("level", ["random", "strong"])
@pytest.mark.parametrize("temples", [1, 12])
def test_the_smallest_map_can_be_played(level, temples):
    pack = only(" ".join(SMALLEST).split()) | {"temples": temples, "rates": [9, 1, 9, 1, 9, 1, 9]}
    setup = GAME.setup(3, {"difficulty": "expert"}, pack, bots=range(3))
    for seed in range(6):
        outcome, _ = play_game(GAME, setup, [partial(GAME.bot, level)] * 3, seed)
        assert outcome.reason in ("runes", "panic", "time")
