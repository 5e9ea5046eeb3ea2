"""The fixed geometry: nine tiles, numbered as on the d10, and a saucer of three slots a side.

  N1 N2 N3
W1  1  2  3 E1
W2  4  5  6 E2
W3  7  8  9 E3
  S1 S2 S3
"""

from collections.abc import Mapping
from typing import Final, TypeAlias

TILES: Final = tuple(range(1, 10))
CENTRE: Final = 5

# Each slot's line of three tiles, nearest first. The slots run clockwise from N1.
LINES: Final = {
    "N1": (1, 4, 7),
    "N2": (2, 5, 8),
    "N3": (3, 6, 9),
    "E1": (3, 2, 1),
    "E2": (6, 5, 4),
    "E3": (9, 8, 7),
    "S3": (9, 6, 3),
    "S2": (8, 5, 2),
    "S1": (7, 4, 1),
    "W3": (7, 8, 9),
    "W2": (4, 5, 6),
    "W1": (1, 2, 3),
}
SLOTS: Final = tuple(LINES)
SAUCERS: Final = {side: tuple(slot for slot in SLOTS if slot[0] == side) for side in "NESW"}

# The slots whose line starts on a tile, and all the slots of their saucers.
FACED: Final = {tile: tuple(slot for slot in SLOTS if LINES[slot][0] == tile) for tile in TILES}
TOUCHED: Final = {
    tile: tuple(slot for faced in FACED[tile] for slot in SAUCERS[faced[0]]) for tile in TILES
}

# A pawn starts at 0, on its card, and destroys a tile when it advances from the edge.
EDGE: Final = 2


def distance(tile: int, other: int) -> int:
    """In steps, diagonals included."""
    (row, column), (other_row, other_column) = divmod(tile - 1, 3), divmod(other - 1, 3)
    return max(abs(row - other_row), abs(column - other_column))


# Where a Time Lord may go by one step, or by TARDIS. Staying put comes first, so that a cursor
# starts where the Time Lord stands.
Reach: TypeAlias = Mapping[int, tuple[int, ...]]
STEPS: Final = {tile: (tile, *(to for to in TILES if distance(tile, to) == 1)) for tile in TILES}
TRIPS: Final = {tile: (tile, *(to for to in TILES if to != tile)) for tile in TILES}
