"""A menu in numbered lines, and the row that a typed number or name chooses from it."""

from collections.abc import Callable, Sequence
from typing import Any

from client.presenter.rows import Row, matching
from rules.core.catalog import Catalog, fold

# Fewer letters than this don't settle a doubt between rows, even if only one begins with them.
SHORTEST_PREFIX = 3


class NumberedMenu:
    """Numbers a menu's rows. Each keeps its number until `reset`, whatever comes and goes."""

    def __init__(self, texts: Catalog, write: Callable[[str], None]) -> None:
        self._text = texts.text
        self._write = write
        self._keys: list[Any] = []

    def reset(self) -> None:
        self._keys = []

    def add(self, rows: Sequence[Row]) -> list[Row]:
        """Number the rows that have no number yet, and return those."""
        new = [row for row in rows if row.key not in self._keys]
        self._keys += [row.key for row in new]
        return new

    def lines(self, rows: Sequence[Row]) -> list[str]:
        """A line for each of these rows, which must have been added, in the order of numbers."""
        labels = {self._keys.index(row.key) + 1: f"{row.mark} {row.label}".strip() for row in rows}
        return [f"{number:>3}. {label}" for number, label in sorted(labels.items())]

    def find(
        self, rows: Sequence[Row], typed: str, deeper: Callable[[], Sequence[Row]] = tuple
    ) -> Row | None:
        """The row with this number or name. If there is none, it writes why."""
        if typed.isdecimal():
            return self._by_number(rows, int(typed[:9]))
        return self.find_by_name(rows, typed, deeper)

    def find_by_name(
        self, rows: Sequence[Row], typed: str, deeper: Callable[[], Sequence[Row]] = tuple
    ) -> Row | None:
        found = matching(rows, typed, deeper) if any(map(str.isalnum, typed)) else []
        exact = [row for row in found if fold(row.label) == fold(typed)]
        begun = [row for row in found if fold(row.label).startswith(fold(typed))]
        found = exact[:1] or (begun if begun and len(typed) >= SHORTEST_PREFIX else found)
        if len(found) == 1:
            return found[0]
        labels = "; ".join(row.label for row in found)
        self._write(self._text("plain.ambiguous" if found else "plain.unknown", labels=labels))
        return None

    def _by_number(self, rows: Sequence[Row], number: int) -> Row | None:
        if not 1 <= number <= len(self._keys):
            self._write(self._text("plain.no_number", most=len(self._keys)))
            return None
        row = next((row for row in rows if row.key == self._keys[number - 1]), None)
        if row is None:
            self._write(self._text("plain.gone"))
        return row
