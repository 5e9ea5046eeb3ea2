"""Rows of cells as lines of aligned text."""

from collections.abc import Sequence
from itertools import zip_longest

from client.term.canvas import pad, width_of


def in_columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """A row's last cell is neither padded nor counted in its column's width."""
    columns = zip_longest(*(row[:-1] for row in rows), fillvalue="")
    widths = [max(map(width_of, set(column))) for column in columns]
    return ["  ".join([*map(pad, row[:-1], widths), row[-1]]) for row in rows]
