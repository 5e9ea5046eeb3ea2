"""The worked examples of our rulings, in their order."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from host.alarms import Alarms
from rules.core.errors import Refused
from rules.core.flow import Expired
from rules.core.piles import Pile
from rules.incursions.game import GAME
from tests.rules.incursions.table import END, FIGHT, FORGE, IDLE, Table, hero
from tests.rules.scene import Scene

ALL_BUT_MARIENBURG = ("ANG", "LYO", "ART", "MOU", "MON", "BOR", "QUE", "BRI")


def test_overflow_takes_the_receiving_citys_colour():
    table = Table(cubes={"ALT": 3})
    table.strike("ALT")
    assert table.state.panic == 1
    assert table.cubes == {"ALT": 3, "MAR": 1, "MID": 1, "TAL": 1, "UBE": 1, "NUL": 1}
    assert (table.state.supply["blue"], table.state.supply["black"]) == (23, 17)


def test_a_chain_of_outbreaks():
    table = Table(cubes={"ALT": 3, "MAR": 3, "MID": 2})
    table.strike("ALT")
    assert [event["city"] for event in table.events("outbreak")] == ["ALT", "MAR", "MID"]
    assert table.state.panic == 3
    ones = dict.fromkeys(("UBE", "NUL", "COU", "GIS", "SAL", "ERE", "WOL"), 1)
    assert table.cubes == {"ALT": 3, "MAR": 3, "MID": 3, "TAL": 2, **ones}


def test_the_witch_hunter_breaks_the_chain():
    table = Table(hero("hunter", "COU"), cubes={"ALT": 3, "MAR": 3, "MID": 2})
    table.strike("ALT")
    assert table.state.panic == 1
    assert table.cubes == {"ALT": 3, "MAR": 3, "MID": 3, "TAL": 1, "UBE": 1, "NUL": 1}


def test_the_third_invasion():
    table = Table(cubes={"NUL": 1}, invasions=2, struck="AZU K8P MYR")
    table.rig(cards=["invasion", "NUL", "SAR", *IDLE[:3]])
    table.play(0, END)
    assert table.state.panic == 1
    assert table.cubes == {"NUL": 3, "ALT": 1, "TAL": 1, "WUR": 1, "PFE": 1}
    assert table.state.struck == ["AZU", "K8P", "MYR"]
    assert table.view["threats"][0] == ("NUL",)
    assert table.hand(0) == ["SAR"]


def test_eradication_stops_overflow_too():
    table = Table(hero("smith", "GIS"), cubes={"GIS": 2, "ALT": 3}, runes=["blue"])
    table.play(0, FIGHT)
    assert table.state.eradicated == ["blue"]
    table.strike("ALT")
    assert table.cubes == {"ALT": 3, "MID": 1, "TAL": 1, "UBE": 1, "NUL": 1}


def test_forging_empties_the_slayers_city_and_keeps_it_so():
    smith = hero("smith", "ALT", "SAL ERE PRA WOL")
    table = Table(smith, hero("slayer", "MID"), cubes={"MID": 3, "KIS": 1})
    table.play(0, FORGE)
    assert table.cubes == {"KIS": 1}
    table.strike("MID")
    assert table.cubes == {"KIS": 1}


@pytest.mark.parametrize(("out", "ending"), [(24, "overrun"), (23, None)])
def test_the_supply_is_that_of_the_colour_placed(out, ending):
    blue = dict.fromkeys(ALL_BUT_MARIENBURG, 3) | {"BRI": out - 21}
    table = Table(cubes={"ALT": 3, **blue})
    table.strike("ALT")
    assert table.ending == ending
    assert table.state.supply["blue"] == 0


def test_the_discard_comes_before_the_incursions_and_holds_up_only_its_player():
    table = Table(hero("wizard", "ALT", "ALT SAL ERE COU GIS KAD ZHU"))
    table.strike("KIS")
    assert (len(table.hand(0)), table.cubes) == (9, {})
    assert not table.allows(1, ("take", ("ALT", 0)))
    table.play(1, ("road", "MID"), ("road", "ALT"))
    table.play(0, ("discard", "KAD"))
    assert (table.cubes, table.match.awaited()) == ({}, [0, 1])
    table.play(0, ("discard", "ZHU"))
    assert (table.cubes, table.moves(0)) == ({"KIS": 1}, set())
    assert table.allows(1, ("take", ("ALT", 0)))


def test_the_loser_of_a_race_keeps_the_action():
    table = Table(hero("wizard", "TAL"), hero("fence", "TAL"), cubes={"TAL": 1})
    table.play(0, FIGHT)
    with pytest.raises(Refused):
        table.play(1, FIGHT)
    assert (table.actions(0), table.actions(1)) == (3, 4)


def test_the_day_timer_ends_the_late_turns_in_seat_order():
    heroes = hero("wizard", hand="quiet"), hero("fence", ended=True, actions=0), hero("smith")
    table = Table(*heroes, options={"timer": "5"})
    table.play(0, ("quiet", None))
    table.rig(cards=[*IDLE[:4], "KIS", "BOR"])
    table.expire("day")
    told = [(e["kind"], e.get("seat")) for e in table.events() if e["kind"] != "overtaken"]
    assert told[2:-1] == [
        *[("drew", 0), ("drew", 0), ("calm", None)],
        *[("drew", 2), ("drew", 2), ("incursion", None), ("incursion", None)],
    ]
    assert table.view["actions"] == (4, 4, 4)
    assert table.state.day == 2


def test_the_default_discard():
    hand = "MAG COU GIS ALT MID TAL KAD ZHU pegasus"
    table = Table(hero("wizard", hand=hand), runes=["red"], options={"timer": "5"})
    table.rig(cards=["MYR", "LUC"])
    table.expire("day")
    told = [event.get("card") for event in table.events() if event["kind"] != "overtaken"]
    # The two cards drawn are of the forged colour, so they go too, before any incursion.
    assert told[1:9] == ["MAG", "ZHU", "MYR", "LUC", None, "LUC", "MYR", None]
    assert len(table.hand(0)) == 7


@pytest.mark.parametrize(
    ("strict", "plays", "nights"), [("off", True, 1), ("off", False, 0), ("on", True, 3)]
)
def test_a_host_that_slept_from_monday_to_thursday(strict, plays, nights):
    def on(day, hour):
        return datetime(2026, 6, day, hour, tzinfo=ZoneInfo("Europe/Paris")).timestamp()

    table = Table(options={"tempo": "slow", "zone": "Europe/Paris", "strict": strict})
    alarms, monday, thursday, friday = Alarms(), 1, 4, 5
    if plays:
        table.play(0, ("road", "MID"))
    alarms.follow(table.match.timers(), on(monday, 12))
    while alarm := alarms.take_ringing(on(thursday, 9)):
        table.match.apply(Expired(alarm))
        alarms.follow(table.match.timers(), on(thursday, 9))
    assert len(table.events("night")) == nights
    assert list(alarms.due.values()) == [on(friday, 3)]


def test_the_twenty_sixth_end_of_turn_loses():
    table = Scene(GAME, GAME.start(GAME.setup(4, {"difficulty": "normal"})))
    state = table.state
    assert [segment.size for segment in state.segments] == [10] * 5
    state.eradicated += ["black", "blue", "red", "green"]  # so that only time can run out
    for turn in range(26):
        assert table.match.outcome is None
        assert state.cards_left == 50 - 2 * turn
        state.heroes[turn % 4].hand.clear()
        table.play(turn % 4, END)
    assert (table.match.outcome.reason, state.invasions, state.pool) == ("time", 5, Pile())
