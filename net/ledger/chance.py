"""Shared chance: hash chains of shares, and the numbers that a round of shares gives."""

import struct
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from itertools import chain, count
from typing import Any, Final

from net.identity import digest, keyed
from net.problem import Problem

# Every input that needs chance uses one share. Real games use a few thousand at most.
SHARES: Final = 65_536
_STRIDE: Final = 128
WIDEST: Final = 2**32
_WORDS: Final = struct.Struct(">8I")


class Shares:
    """One party's shares. Each hashes to the one before, and the first to `commitment`."""

    def __init__(self, secret: bytes, table: bytes, length: int = SHARES) -> None:
        self._length = length
        self._table = table
        self._marks = [secret]
        for _ in range(-(-length // _STRIDE)):
            self._marks.append(earlier_share(self._marks[-1], table, _STRIDE))
        self._marks.reverse()
        self.commitment = self._marks[0]
        self._stride = 0, [b""]

    def share(self, number: int) -> bytes:
        """Counting from 1."""
        if number > self._length:
            raise Problem("shares_spent", most=self._length)
        mark = -(-number // _STRIDE)
        if self._stride[0] != mark:
            links = [self._marks[mark]]
            for _ in range(_STRIDE - 1):
                links.append(earlier_share(links[-1], self._table))
            self._stride = mark, links
        return self._stride[1][mark * _STRIDE - number]


def earlier_share(share: bytes, table: bytes, steps: int = 1) -> bytes:
    prefix = b"paravent/share" + table
    for _ in range(steps):
        share = sha256(prefix + share).digest()
    return share


def seed_of(table: bytes, entry: int, shares: Iterable[bytes]) -> bytes:
    return digest("seed", table, entry, *shares)


class Sampler:
    """Even odds from a seed. It reads HMAC blocks as 32-bit words, and skips those that bias."""

    def __init__(self, seed: bytes, purpose: str, table: bytes) -> None:
        blocks = (keyed(seed, purpose, table, number) for number in count())
        self._words: Iterator[int] = chain.from_iterable(map(_WORDS.unpack, blocks))

    def below(self, bound: int) -> int:
        if not 0 < bound <= WIDEST:
            raise ValueError(bound)
        even = WIDEST - WIDEST % bound
        while (word := next(self._words)) >= even:
            pass
        return word % bound


class Dice:
    """The dice of one round. Anyone who has its shares can roll them again."""

    def __init__(self, seed: bytes, table: bytes) -> None:
        self._dice = Sampler(seed, "dice", table)

    def die(self, sides: int) -> int:
        return self._dice.below(sides) + 1


class DiceAndDraws(Dice):
    """Draws mix in the host's secret, because checking one would betray what the pile lacks."""

    def __init__(self, seed: bytes, table: bytes, secret: bytes) -> None:
        super().__init__(seed, table)
        self._draws = Sampler(keyed(secret, "draws", table, seed), "draw", table)

    def pick(self, cards: Sequence[Any]) -> int:
        return self._draws.below(len(cards))
