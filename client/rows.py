"""One line of a menu, on the full screen or in line mode."""

import re
from collections.abc import Callable, Sequence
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


def matching(rows: Sequence[Row], typed: str) -> list[Row]:
    """The rows that hold each typed word, whatever the case and accents, the likeliest first."""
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

    found = [row for row in rows if all(each in "".join(_words(row.label)) for each in wanted)]
    return sorted(found, key=rank)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(text).replace("œ", "oe"))
