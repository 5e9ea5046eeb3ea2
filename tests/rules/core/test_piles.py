import random
from collections import Counter

from rules.core.chance import Luck, Rigged
from rules.core.flow import finish
from rules.core.piles import Pile
from tests.rules.core.toy import playing


def result_of(action, chance):
    async def rule(state):
        finish((), "done", result=await action())

    return playing(rule, chance).outcome.about["result"]


def test_a_pile_remembers_no_order():
    pile = Pile("cab")
    pile.mix_in("a")
    assert pile == Pile("abca")


def test_layers_are_drawn_from_the_top_down():
    pile, luck = Pile("ab"), Luck(random.Random(0))
    pile.stack("")
    pile.stack("xy")
    assert result_of(pile.draw_bottom, luck) in "ab"
    assert {result_of(pile.draw, luck) for _ in range(2)} == {"x", "y"}
    assert len(pile) == 1


def test_a_peek_fixes_only_the_cards_seen():
    pile = Pile("abcd")
    assert result_of(lambda: pile.peek(2), Rigged(cards="db")) == ["d", "b"]
    assert pile.layers == [["a", "c"], ["b"], ["d"]]
    assert result_of(lambda: pile.peek(9), Rigged()) == ["d", "b", "a", "c"]


def test_remove_takes_the_copy_nearest_the_top():
    pile = Pile("ab")
    pile.stack("a")
    pile.remove("a")
    assert pile == Pile("ab")


def test_every_card_of_a_layer_is_as_likely():
    luck = Luck(random.Random(0))
    drawn = Counter(result_of(Pile("aabc").draw, luck) for _ in range(2000))
    assert all(abs(drawn[card] - 500 * "aabc".count(card)) < 80 for card in "abc")
