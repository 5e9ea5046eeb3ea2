"""Pointing at the board, and the marks of those who point."""

import time
from functools import partial
from typing import NamedTuple

from client.presenter.context import TableContext
from client.presenter.rows import Row


class ShownMark(NamedTuple):
    name: str
    spot: str
    label: str
    until: float


def pointable(table: TableContext) -> dict[str, str]:
    return table.board.pointable(table.board_state()) if table.snapshot.view else {}


def can_point(table: TableContext) -> bool:
    snapshot = table.snapshot
    has_audience = not table.is_alone or snapshot.spectators > 0
    return has_audience and snapshot.me is not None and bool(snapshot.view)


def point(table: TableContext, spot: str) -> None:
    label = pointable(table).get(spot)
    if label is None:
        table.refuse(table.texts.text("play.gone"))
    elif table.attempt(table.session.point, spot):
        table.front_end.notify(table.texts.text("point.done", label=label))


def point_rows(table: TableContext) -> list[Row]:
    labels = pointable(table)
    return [Row(spot, label, partial(point, table, spot)) for spot, label in labels.items()]


def marks(table: TableContext) -> list[ShownMark]:
    """Those that still stand. A spot comes from another machine, so it is only ever looked up."""
    standing = [mark for mark in table.snapshot.marks if mark.until > time.time()]
    labels = pointable(table) if standing else {}
    return [
        ShownMark(mark.name, mark.spot, labels[mark.spot], mark.until)
        for mark in standing
        if isinstance(mark.spot, str) and mark.spot in labels
    ]
