import pytest

from tests.rules.cosmic.table import BLUE, GOLD, GREEN, PEACE, RED, Table


def refusal(t, seat=RED):
    return t.match.take_back_offer(seat).refusal


def test_a_launch_and_an_invitation_can_be_taken_back():
    t = Table(rewindable=True).launch().answer(RED, "invite", [GREEN])
    t.match.take_back(RED)
    t.match.take_back(RED)
    assert t.match.prompt(RED).question.key == "launch"
    assert "attack" not in t.match.state.pawns[RED]


@pytest.mark.parametrize(
    ("scene", "target", "why"),
    [
        ({"moons": ["copia"]}, "copia", "take_back.secret"),
        ({"on": {"basis": (BLUE, 1)}}, "basis", "take_back.secret"),
        ({"powers": {GOLD: "assessor"}}, "p11", "take_back.shown"),
        ({"hands": {BLUE: ["flare:clone"]}}, "p11", "take_back.secret"),
    ],
)
def test_a_launch_that_teaches_something_is_final(scene, target, why):
    assert refusal(Table(**scene, rewindable=True).launch(4, target)) == why


def test_an_offer_is_final_since_it_may_name_cards():
    t = Table(rewindable=True).fight(PEACE, PEACE).offer(RED, give_cards=["attack:4"])
    assert refusal(t) == "take_back.shown"
