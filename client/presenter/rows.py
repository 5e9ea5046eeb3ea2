"""One line of a menu, on the full screen or in line mode."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from rules.core.catalog import fold


class Row(NamedTuple):
    # Tells the row from the others, and stays the same when the menu is built again.
    key: Any
    label: str
    # None for a row that is greyed out.
    act: Callable[[], object] | None = None
    # Shown while the row is selected: what it does, or why it is greyed out.
    note: str = ""
    # Before the label: a tick, or a count.
    mark: str = ""
    # It leads to another menu.
    opens: bool = False
    # The game's option, branch or field that the row stands for.
    option: Any = None
    style: str = ""


def matching(
    rows: Sequence[Row], typed: str, deeper: Callable[[], Sequence[Row]] = tuple
) -> list[Row]:
    """The rows that hold each typed word, whatever the case and accents, the likeliest first.

    The `deeper` rows are searched too if none of these can be taken.
    """
    wanted = _words(typed)
    if not wanted:
        return list(rows)

    def rank(row: Row) -> tuple[bool, bool, bool, bool, bool]:
        words = _words(row.label)
        return (
            row.act is None,
            words != wanted,
            not " ".join(words).startswith(" ".join(wanted)),
            not all(each in words for each in wanted),
            not all(any(word.startswith(each) for word in words) for each in wanted),
        )

    def holds_all(row: Row) -> bool:
        return all(each in "".join(_words(row.label)) for each in wanted)

    found = list(filter(holds_all, rows))
    if not any(row.act for row in found):
        found += filter(holds_all, deeper())
    return sorted(found, key=rank)


@lru_cache(maxsize=1024)
def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(text).replace("œ", "oe"))
