"""The answers to the question `play` that are worth weighing."""

from collections.abc import Iterator
from itertools import combinations
from typing import Final

from rules.core.questions import Branch, Choice, Menu, Pick

# The Sorcerer's branch of that question, and in edition 1 its field of a form.
SWAP: Final = "power:sorcerer"
# Of a long hand, only its highest Attacks and its lowest are tried with an extension.
MOST_COMBINED: Final = 7


def ways_to_play(question: Menu) -> Iterator[Branch]:
    for name, then in question.branches.items():
        if name == SWAP:
            continue
        if isinstance(then, Pick):
            cards = [*then.options[: MOST_COMBINED - 1], *then.options[MOST_COMBINED - 1 :][-1:]]
            for count in range(then.least, then.most + 1):
                yield from ((name, each) for each in dict.fromkeys(combinations(cards, count)))
        elif isinstance(then, Choice):
            yield from ((name, trio) for trio in then.options)
        else:
            yield name, None
