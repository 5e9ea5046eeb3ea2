"""The board of a game that has none of its own: its view, field by field."""

from collections.abc import Mapping
from typing import Any

from client.boards import Board, BoardState
from client.term.canvas import Canvas


class GenericBoard(Board[Any]):
    def draw(self, canvas: Canvas, board_state: BoardState) -> None:
        before = dict(self._fields(board_state.before))
        y = 0
        for label, value in self._fields(board_state.view):
            style = "" if before.get(label) == value else "changed"
            y = canvas.paragraph(1, y, [(f"{label}: ", "bold"), (value, style)], indent=2)

    def describe(self, board_state: BoardState) -> list[str]:
        return [f"{label}: {value}" for label, value in self._fields(board_state.view)]

    def _fields(self, view: Mapping[str, Any]) -> list[tuple[str, str]]:
        """A game may name a field with the text `view.<field>`."""
        words = self.words
        return [
            (words.text(f"view.{key}") if words.has(f"view.{key}") else key, _flat(value))
            for key, value in view.items()
        ]


def _flat(value: Any, nested: bool = False) -> str:
    if isinstance(value, Mapping):
        inside = ", ".join(f"{key} {_flat(item, True)}" for key, item in value.items())
    elif isinstance(value, list | tuple):
        inside = ", ".join(_flat(item, True) for item in value)
    else:
        return "-" if value is None else str(value)
    return f"({inside})" if nested else inside or "-"


BOARD = GenericBoard
