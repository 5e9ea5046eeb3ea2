from rules.cosmic.game import GAME
from tests.rules.cosmic.table import BLUE, GOLD, GREEN, RED, START, Table


def test_the_last_duel_stays_in_view_until_the_next_launch():
    t = Table(powers={BLUE: "macron"}).fight(4, 8, friends={GREEN: 2})
    assert t.view(GOLD)["last_duel"] is None
    last = t.finish().until(START).view(GOLD)["last_duel"]
    duel = last["duel"]
    assert (t.state.turn, duel["attacker"], duel["result"]) == (BLUE, RED, "defence")
    assert [play["cards"] for play in duel["plays"]] == [("attack:4",), ("attack:8",)]
    assert (duel["attack"], last["lost"]) == ((4, 0, 2, 0), [4, 0, 2, 0])
    assert (duel["unmasked"], duel["acted"]) == (((BLUE, "macron"),), ((BLUE, "power:macron"),))
    assert last["reckoning"]["defence"]["total"] == 29
    t.disc = GREEN
    assert t.until("launch").view(GOLD)["last_duel"] == last
    assert t.launch(1, "p21").view(GOLD)["last_duel"] is None


def test_stars_count_basis_and_quarta_for_those_who_know_of_them():
    t = Table(on={"basis": (RED, 1), "quarta": (RED, 1)}, bases={RED: ["p21"]})
    seen = [t.view(viewer)["seats"][RED] for viewer in (RED, GOLD)]
    assert [(own["stars"], own["stars_needed"]) for own in seen] == [(2, 4), (1, 5)]


def test_anyone_can_read_the_whole_discard():
    t = Table().fight(20, 4).finish()
    assert t.view(None)["discard"] == t.view(GOLD)["discard"] == ("attack:20", "attack:4")


def test_a_blindfolded_seats_view_of_an_earlier_revision_needs_nothing_added():
    view = {"me": RED, "senses": "blind", "backs": 5}
    assert GAME.upgrade_view(view, 1) == view
