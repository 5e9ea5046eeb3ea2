"""The log and the chat on screen."""

from collections.abc import Sequence

from client.canvas import Rich, Span, seat_style, spans, wrap
from client.desk import Desk
from client.story import Story, Told

_STYLES = {"event": "", "chat": "", "notice": "italic", "refusal": "bad"}
_SIGNS = {"event": "", "chat": "", "notice": "· ", "refusal": "! "}


def styled(told: Told, names: Sequence[str]) -> list[Span]:
    line: list[Span] = [(_SIGNS[told.kind] + told.text, _STYLES[told.kind])]
    if told.kind != "chat":
        return line
    colour = seat_style(names.index(told.speaker)) if told.speaker in names else ""
    return [(f"<{told.speaker}> ", f"{colour} bold".lstrip()), *line]


class LogLines(Sequence[Rich]):
    """The content of a `Scroll`. Each line of the story is wrapped once for a width.

    A bar marks what has happened since the player's last move.
    """

    def __init__(self, desk: Desk, first: int = 0, chat_only: bool = False) -> None:
        self._desk = desk
        self._first = first
        self._chat_only = chat_only
        self._wrapped_for: tuple[Story, int] | None = None
        self._rows: list[tuple[int, list[Span]]] = []
        self._read = 0

    def __call__(self, width: int) -> "LogLines":
        story, names = self._desk.story, self._desk.picture.names
        if self._wrapped_for != (story, width):
            self._wrapped_for, self._rows, self._read = (story, width), [], 0
        for told in story.lines[self._read :]:
            if told.place >= self._first and (told.kind == "chat" or not self._chat_only):
                rows = wrap(styled(told, names), width, indent=2)
                self._rows += [(told.place, row) for row in rows]
        self._read = len(story.lines)
        return self

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, index):  # type: ignore[no-untyped-def]
        if isinstance(index, slice):
            return [self[each] for each in range(*index.indices(len(self)))]
        place, row = self._rows[index]
        return [("▏", "key"), *row] if place >= self._desk.news_from else [" ", *spans(row)]
