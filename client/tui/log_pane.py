"""The log and the chat on screen."""

from collections import deque
from collections.abc import Callable, Sequence

from client.presenter.log import LogLine, LogText
from client.presenter.table import TablePresenter
from client.term.canvas import Rich, Span, seat_style, wrap

_STYLES = {"event": "", "chat": "", "notice": "italic", "refusal": "bad"}
_SIGNS = {"event": "", "chat": "", "notice": "· ", "refusal": "! "}


def styled(told: LogLine, names: Sequence[str]) -> list[Span]:
    line: list[Span] = [(_SIGNS[told.kind] + told.text, _STYLES[told.kind])]
    if told.kind != "chat":
        return line
    colour = seat_style(names.index(told.speaker)) if told.speaker in names else ""
    return [(f"<{told.speaker}> ", f"{colour} bold".lstrip()), *line]


class LogLines:
    """The content of a `Scroll`. A bar marks what has happened since the player's last move."""

    def __init__(
        self,
        presenter: TablePresenter,
        keep: Callable[[LogLine], bool] = lambda _: True,
        latest: int = 0,
    ) -> None:
        """With `latest`, a change of width wraps only that many lines again."""
        self._presenter = presenter
        self._keep = keep
        self._latest = latest
        self._wrapped_for: tuple[LogText, int] | None = None
        self._rows: list[list[Span]] = []
        # The rows that have the bar, each with its place in the log.
        self._news: deque[tuple[int, list[Span]]] = deque()
        self._read = 0

    def __call__(self, width: int) -> Sequence[Rich]:
        story, names = self._presenter.story, self._presenter.snapshot.names
        if self._wrapped_for != (story, width):
            self._wrapped_for, self._rows, self._news = (story, width), [], deque()
            self._read = max(len(story.lines) - self._latest, 0) if self._latest else 0
        for told in filter(self._keep, story.lines[self._read :]):
            for line in wrap(styled(told, names), width, indent=2):
                self._rows.append([("▏", "key"), *line])
                self._news.append((told.place, self._rows[-1]))
        self._read = len(story.lines)
        while self._news and self._news[0][0] < self._presenter.news_from:
            self._news.popleft()[1][0] = (" ", "")
        return self._rows
