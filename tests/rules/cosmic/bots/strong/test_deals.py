import pytest

from rules.core.bots import WAIT
from tests.rules.cosmic.bots.asking import FOUR_BASES, advice, bot_in, explained, reason_for
from tests.rules.cosmic.table import (
    BLUE,
    PEACE,
    RED,
    Table,
)


def test_it_says_why_it_refuses_the_deal_that_loses_the_game():
    table = Table(bases={RED: FOUR_BASES}).fight(PEACE, PEACE)
    table.offer(RED, give_base="p01", ask_base="p11")
    assert reason_for(table, BLUE) == "That offer would hand Red the game."
    assert [chance for move, chance in explained(table, BLUE).scores if move[0] == "accept"] == [0]


def test_it_makes_an_offer_and_then_waits():
    table = Table().fight(PEACE, PEACE).until("deal")
    name, terms = offer = advice(table, RED)
    assert (name, terms["ask_base"][:2]) == ("offer", "p1")
    table.play(RED, offer)
    assert advice(table, RED) is WAIT


def test_it_gives_way_as_its_offers_are_countered():
    table = Table().fight(PEACE, PEACE).until("deal")
    offers = []
    for _ in range(4):
        name, terms = advice(table, RED)
        assert name == "offer"
        offers.append(terms)
        table.play(RED, (name, terms))
        table.offer(BLUE, ask_base="p01")
    assert all(offers.count(terms) == 1 for terms in offers)
    assert offers[0]["ask_cards"] or offers[0]["give_base"] == "none"
    assert (offers[-1]["give_base"][:2], offers[-1]["ask_cards"]) == ("p0", ())


def test_it_takes_a_persons_fair_offer_at_once():
    table = Table().fight(PEACE, PEACE).offer(RED, give_base="p01", ask_base="p11")
    bot = bot_in(table, BLUE)
    bot.people = frozenset([RED])
    assert bot.answer(table.view(BLUE), table.match.prompt(BLUE))[0] == "accept"


@pytest.mark.parametrize("seed", range(4))
def test_two_of_them_come_to_a_deal(seed):
    table = Table().fight(PEACE, PEACE).until("deal")
    for turn in range(12):
        if table.events("result"):
            break
        if (move := advice(table, turn % 2, seed)) is not WAIT:
            table.play(turn % 2, move)
    assert table.result == "deal"


@pytest.mark.parametrize(
    ("bases", "terms"),
    [((), {"ask_base": "p11"}), (FOUR_BASES, {"ask_base": "p11", "give_base": "p01"})],
)
def test_it_turns_down_a_base_for_nothing_and_one_that_loses_the_game(bases, terms):
    table = Table(bases={RED: bases}).fight(PEACE, PEACE).offer(RED, **terms)
    name, counter = advice(table, BLUE)
    assert name != "accept"
    assert name == "give_up" or counter["give_base"] == "none" if bases else name == "offer"


def test_it_deals_away_a_poor_hand_to_draw_a_new_one():
    table = Table(hands={BLUE: [4, 5, 6, 6, PEACE]}).fight(PEACE, PEACE).until("deal")
    assert len(advice(table, BLUE)[1]["give_cards"]) == 4
