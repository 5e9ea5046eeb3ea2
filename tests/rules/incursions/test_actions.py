"""The eight actions, the seven roles and the five events."""

import pytest

from rules.core.flow import Countdown
from tests.rules.incursions.table import BLACK, BUILD, END, FIGHT, FORGE, IDLE, Table, hero

SIX_TEMPLES = ["ALT", "KIS", "BOR", "MAG", "AZU", "PAV"]


def test_a_road_leads_only_to_a_neighbour():
    table = Table()
    assert not table.allows(0, ("road", "COU"))
    assert not table.allows(0, ("road", "ALT"))
    table.play(0, ("road", "MAR"), ("road", "COU"))
    assert (table.at(0), table.actions(0)) == ("COU", 2)


def test_each_coach_spends_its_own_card():
    table = Table(hero("smith", hand="ALT BOR"))
    assert not table.allows(0, ("seasons", "ALT"))
    table.play(0, ("wolf", "AZU"))
    assert (table.at(0), table.hand(0)) == ("AZU", ["BOR"])
    assert "wolf" not in table.moves(0)
    table.play(0, ("seasons", "BOR"))
    assert (table.at(0), table.state.discards) == ("BOR", ["ALT", "BOR"])


def test_a_temple_costs_its_citys_card_and_opens_the_express_way():
    table = Table(hero("smith", "KIS", "KIS ALT"), hero("fence", "BOR"))
    assert "express" not in table.moves(0)
    assert "build" not in table.moves(1)
    table.play(0, BUILD, ("express", "ALT"))
    assert (table.at(0), table.hand(0), table.state.temples) == ("ALT", ["ALT"], ["ALT", "KIS"])
    assert "build" not in table.moves(0)


def test_a_seventh_temple_moves_one():
    table = Table(hero("smith", "NUL", "NUL fervour"), temples=list(SIX_TEMPLES))
    assert not table.allows(0, BUILD)
    table.play(0, ("build", "KIS"), ("fervour", ("BOR", "SAL")))
    assert table.state.temples == ["ALT", "MAG", "AZU", "PAV", "NUL", "SAL"]


@pytest.mark.parametrize(("runes", "left"), [([], {"ALT": 2}), (["black"], {})])
def test_fighting_removes_one_cube_or_all_with_the_rune(runes, left):
    table = Table(cubes={"ALT": 3}, runes=runes)
    table.play(0, FIGHT)
    assert table.cubes == left


def test_any_temple_forges_any_rune_with_the_cards_chosen():
    table = Table(hero("wizard", "BOR", f"{BLACK} KIS"), temples=["BOR"], cubes={"NUL": 1})
    assert not table.allows(0, FORGE)
    assert not table.allows(0, ("forge", BLACK.split()[:4]))
    table.play(0, ("forge", BLACK.split()))
    assert (table.state.runes, table.state.eradicated, table.hand(0)) == (["black"], [], ["KIS"])


def test_forging_needs_a_temple_five_cards_and_a_new_rune():
    assert "forge" not in Table(hero("wizard", "MID", BLACK)).moves(0)
    assert "forge" not in Table(hero("wizard", "ALT", "SAL ERE PRA MID COU")).moves(0)
    assert "forge" not in Table(hero("wizard", "ALT", BLACK), runes=["black"]).moves(0)


def test_forging_a_colour_with_no_cube_eradicates_it():
    table = Table(hero("wizard", "ALT", BLACK))
    table.play(0, FORGE)
    table.strike("KIS")
    assert (table.state.eradicated, table.cubes) == (["black"], {})
    assert table.state.struck == ["KIS", IDLE[2]]


def test_only_the_citys_card_is_shared_and_only_the_actor_pays():
    table = Table(hero("wizard", hand="ALT COU quiet"), hero("smith"), hero("cleric", "MID"))
    assert table.question(0).branches["give"].options == (("ALT", 1),)
    table.play(1, ("take", ("ALT", 0)), ("give", ("ALT", 0)))
    assert (table.actions(0), table.actions(1), table.hand(1)) == (4, 2, [])


def test_an_eighth_card_must_go_before_anything_else():
    table = Table(hero("wizard", hand=f"{BLACK} COU quiet"), hero("smith", hand="ALT"))
    assert "discard" not in table.moves(0)
    table.play(1, ("give", ("ALT", 0)))
    assert table.moves(0) == {"discard", "quiet"}
    table.play(0, ("quiet", None))
    assert {"road", "end"} <= table.moves(0)


def test_the_witch_hunter_wards_off_cards_and_invasions():
    table = Table(hero("hunter", "MID"), cubes={"ALT": 3})
    table.rig(cards=["invasion", "MID", "SAR", "MID", "ALT"])
    table.play(0, END)
    assert [event["city"] for event in table.events("warded")] == ["MID", "MID", "ALT"]
    assert (table.cubes, table.state.panic, table.state.invasions) == ({"ALT": 3}, 0, 1)


def test_the_wizard_replays_events_once_from_outside_the_hand():
    table = Table(hero("wizard", hand=f"{BLACK} COU GIS"), discards=["quiet", "pegasus"])
    table.play(0, ("recall", "quiet"), ("recall", "pegasus"))
    assert table.view["recalled"] == (("quiet", "pegasus"), ())
    assert table.moves(0).isdisjoint({"recall", "discard"})
    table.play(0, ("quiet", None))
    assert (table.state.removed, table.state.quiet_nights, table.actions(0)) == (["quiet"], 1, 2)
    assert table.moves(0) & {"recall", "quiet", "pegasus"} == {"pegasus"}


def test_the_first_editions_wizard_stored_one_event_at_a_time():
    table = Table(hero("wizard"), discards=["quiet", "pegasus"], edition=1)
    table.play(0, ("recall", "quiet"))
    assert "recall" not in table.moves(0)
    table.play(0, ("quiet", None))
    assert table.question(0).branches["recall"].options == ("pegasus",)


def test_the_cleric_builds_for_free_and_flies_from_temples_as_often_as_wished():
    table = Table(hero("cleric", "ALT", "COU GIS BOR"))
    table.play(0, ("pilgrimage", ("COU", "AZU")))
    assert "pilgrimage" not in table.moves(0)
    table.play(0, BUILD, ("pilgrimage", ("GIS", "KIS")))
    assert (table.at(0), table.hand(0), table.state.temples) == ("KIS", ["BOR"], ["ALT", "AZU"])


def test_the_smith_forges_with_exactly_four_cards():
    table = Table(hero("smith", "ALT", BLACK))
    assert not table.allows(0, ("forge", BLACK.split()))
    table.play(0, ("forge", BLACK.split()[:4]))
    assert (table.state.runes, table.hand(0)) == (["black"], ["WOL"])


def test_the_slayer_clears_by_fighting_and_by_arriving():
    cubes = {"ALT": 3, "MAR": 2, "BOR": 3, "MID": 1}
    table = Table(hero("slayer"), hero("wizard", hand="pegasus"), cubes=cubes, runes=["blue"])
    table.play(0, FIGHT, ("road", "MID"), ("road", "MAR"))
    assert table.cubes == {"BOR": 3, "MID": 1}
    table.play(1, ("pegasus", ("0", "BOR")))
    assert (table.cubes, table.state.eradicated) == ({"MID": 1}, ["blue"])


def test_the_slayer_does_not_ward_off_a_colour_without_its_rune():
    table = Table(hero("slayer", "KIS"))
    table.strike("KIS")
    assert table.cubes == {"KIS": 1}


def test_the_fence_gives_any_city_card_but_is_not_robbed_of_it():
    table = Table(hero("fence", hand="COU quiet"), hero("smith"))
    assert "take" not in table.moves(1)
    assert not table.allows(0, ("give", ("quiet", 1)))
    table.play(0, ("give", ("COU", 1)))
    assert table.hand(1) == ["COU"]
    assert "give" not in table.moves(1)


def test_the_noble_leads_with_his_own_actions_and_cards():
    table = Table(hero("noble", "ALT", "MAG KIS"), hero("cleric", "BEC", "BOR"))
    assert not table.allows(0, ("lead", ("1@BEC", ("seasons", "BOR"))))
    table.play(0, ("lead", ("1@BEC", ("road", "KIS"))), ("lead", ("1@KIS", ("wolf", "AZU"))))
    table.play(0, ("lead", ("1@AZU", ("seasons", "MAG"))))
    assert (table.at(1), table.hand(0), table.hand(1)) == ("MAG", [], ["BOR"])
    assert table.view["actions"] == (1, 4)


def test_the_noble_summons_any_pawn_to_another():
    table = Table(hero("noble"), hero("smith", "AZU", ended=True, actions=0), hero("fence", "KIS"))
    assert not table.allows(0, ("summon", ("1", "MID")))
    table.play(0, ("summon", ("1", "KIS")), ("summon", ("0", "KIS")))
    assert table.view["pawns"] == ("KIS",) * 3
    assert "summon" not in table.moves(0)


def test_quiet_nights_add_up_and_do_not_stop_an_invasion():
    table = Table(hero("wizard", hand="quiet"))
    table.play(0, ("quiet", None), ("recall", "quiet"), ("quiet", None))
    table.rig(cards=["invasion", "KIS"])
    table.play(1, END)
    table.play(0, END)
    assert (table.cubes, table.state.quiet_nights) == ({"KIS": 3}, 0)
    assert len(table.events("calm")) == 2


def test_pegasus_and_fervour_are_free_even_after_the_turn():
    table = Table(hero("smith", hand="pegasus fervour", ended=True, actions=0))
    assert table.match.awaited() == [1]
    assert not table.allows(0, ("pegasus", ("1", "ALT")))
    assert not table.allows(0, ("fervour", "ALT"))
    table.play(0, ("pegasus", ("1", "AZU")), ("fervour", "AZU"))
    assert (table.at(1), table.state.temples, table.actions(1)) == ("AZU", ["ALT", "AZU"], 4)


def test_resilient_population_removes_the_card_but_not_the_roads():
    assert "resilience" not in Table(hero("smith", hand="resilience")).moves(0)
    table = Table(hero("smith", hand="resilience"), cubes={"ALT": 3}, struck="MAR ALT")
    table.play(0, ("resilience", "MAR"))
    table.rig(cards=["invasion", "AZU", "SAR", "ALT", "AZU"])
    table.play(0, END)
    assert "MAR" not in (*table.state.threats, *table.state.struck)
    assert table.cubes["MAR"] == 1


def divining(**arrangement):
    table = Table(hero("smith", hand="divination"), **arrangement)
    table.rig(cards=IDLE)
    table.play(0, ("divination", None))
    return table


def test_divination_orders_the_next_six_incursions():
    table = divining()
    assert table.events("foreseen", viewer=1)[0]["cities"] == IDLE
    assert "end" not in table.moves(1)
    table.play(1, ("road", "MID"))
    table.play(0, IDLE[::-1])
    table.play(1, END)
    assert table.state.struck == ["SAR", "REM"]
    assert table.view["threats"][:4] == (("LUC",), ("MYR",), ("K8P",), ("AZU",))


def test_night_waits_for_a_divination_whose_order_stands_after_a_minute():
    table = divining(options={"timer": "1"})
    assert Countdown("divination-1", 60, among_people=True) in table.match.timers()
    table.expire("day")
    assert table.state.day == 1
    table.expire("divination")
    assert (table.state.day, table.state.struck) == (2, list(IDLE[:4]))
