from collections import Counter

import pytest

from net.ledger.chance import WIDEST, Dice, DiceAndDraws, Sampler, Shares, earlier_share
from net.problem import Problem

TABLE = bytes(32)


def test_each_share_hashes_to_the_one_before():
    shares = Shares(b"s" * 32, TABLE, 300)
    chain = [shares.commitment, *map(shares.share, range(1, 301))]
    assert [earlier_share(share, TABLE) for share in chain[1:]] == chain[:-1]
    assert shares.share(5) == chain[5]
    with pytest.raises(Problem):
        shares.share(301)


def test_dice_are_even():
    dice = Dice(b"seed", TABLE)
    counts = Counter(dice.die(6) for _ in range(60_000))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert sum((count - 10_000) ** 2 / 10_000 for count in counts.values()) < 20.5  # p = 0.001


def test_a_bound_that_does_not_divide_the_words_is_even_too():
    sampler, bound = Sampler(b"seed", "dice", TABLE), WIDEST // 3 * 2
    low = sum(sampler.below(bound) < bound // 2 for _ in range(4000))
    assert 1880 < low < 2120


def test_draws_need_the_secret_and_leave_the_dice_alone():
    def play(secret):
        chance = DiceAndDraws(b"seed", TABLE, secret)
        return zip(*[(chance.pick(range(52)), chance.die(6)) for _ in range(10)], strict=True)

    (cards, dice), (other_cards, other_dice) = play(b"one"), play(b"two")
    witness = Dice(b"seed", TABLE)
    assert dice == other_dice == tuple(witness.die(6) for _ in range(10))
    assert cards != other_cards
