"""What every part of the board reads: the view, and the letter that stands for each seat."""

from collections.abc import Sequence
from functools import cached_property
from string import ascii_uppercase
from typing import cast

from client.boards import BoardState
from client.term.canvas import Span, joined, seat_style
from rules.core.catalog import fold
from rules.core.state import REFEREE
from rules.cosmic.model.state import Galaxy
from rules.cosmic.view import CosmicView
from rules.cosmic.words import CosmicWords

_LETTERS = tuple(ascii_uppercase)


def letters_for(names: Sequence[str]) -> list[str]:
    """A capital for each seat: its initial if no other seat has it, or else a free one."""
    initials = [fold(name).upper()[:1] for name in names]
    letters = [c if c in _LETTERS and initials.count(c) == 1 else "" for c in initials]
    free = (letter for letter in _LETTERS if letter not in letters)
    return [letter or next(free) for letter in letters]


class Context:
    def __init__(self, words: CosmicWords, board_state: BoardState) -> None:
        self.words, self.text, self.names = words, words.text, words.names
        self.view = cast(CosmicView, board_state.view)
        self.menu_state = board_state.menu_state
        self.me = None if board_state.viewer == REFEREE else board_state.viewer
        self.seats = range(words.setup.seats)
        self.letters = letters_for(words.names[: words.setup.seats])
        is_comparable = board_state.before["senses"] == self.view["senses"] and self.is_dealt
        self.before = cast(CosmicView, board_state.before) if is_comparable else self.view

    @property
    def is_dealt(self) -> bool:
        return self.view.get("phase") != "setup"

    @cached_property
    def galaxy(self) -> Galaxy:
        return self.words.imagine(self.view)

    def name(self, seat: int) -> Span:
        return self.names[seat], seat_style(seat)

    def pawns(self, counts: Sequence[int], width: int, but: int | None = None) -> list[Span]:
        """Such as "A2 C1". Short of room it drops the spaces, and then the numbers."""
        there = [(seat, count) for seat, count in enumerate(counts) if count and seat != but]
        for pattern, gap in (("{}{}", " "), ("{}{}", ""), ("{}", "")):
            tokens = [(pattern.format(self.letters[s], n), seat_style(s)) for s, n in there]
            if len(gap.join(token for token, _ in tokens)) <= width:
                break
        return joined(([token] for token in tokens), gap)


def changed(was: object, now: object) -> str:
    return "" if was == now else "changed"
