"""A line being typed."""

from functools import partial

from client.term.canvas import Canvas, width_of
from client.tui.toolkit.window import Key


class LineEdit:
    def __init__(self, longest: int, text: str = "") -> None:
        self.longest = longest
        self.text = text
        self._caret = len(text)

    def type(self, text: str) -> None:
        text = text[: max(self.longest - len(self.text), 0)]
        self.text = self.text[: self._caret] + text + self.text[self._caret :]
        self._caret += len(text)

    def clear(self) -> None:
        self.replace("")

    def replace(self, text: str) -> None:
        self.text, self._caret = text, len(text)

    def keys(self) -> list[Key]:
        caret, end = self._caret, len(self.text)
        word = self.text[:caret].rstrip().rfind(" ") + 1
        moves = {"left": caret - 1, "right": caret + 1, "home": 0, "end": end, "c-a": 0, "c-e": end}
        cuts = {"backspace": caret - 1, "delete": caret + 1, "c-u": 0, "c-w": word}
        return [
            *(Key(name, partial(self._move, to)) for name, to in moves.items()),
            *(Key(name, partial(self._cut, to)) for name, to in cuts.items()),
        ]

    def draw(self, line: Canvas, caret: bool = True) -> None:
        before = width_of(self.text[: self._caret])
        x = min(line.width - 2 - before, 0)
        line.text(x, 0, self.text)
        if caret:
            line.restyle(x + before, 0, 1, 1, "selected")

    def _move(self, to: int) -> None:
        self._caret = min(max(to, 0), len(self.text))

    def _cut(self, to: int) -> None:
        start, end = sorted((max(to, 0), self._caret))
        self.text, self._caret = self.text[:start] + self.text[end:], start
