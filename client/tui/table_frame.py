"""The table's fixed parts: its status line, and how the screen is shared out."""

import time
from collections.abc import Callable
from typing import NamedTuple

from client.boards import LEAST_HEIGHT
from client.i18n.games import title
from client.presenter.log import worded
from client.presenter.status import URGENT_SECONDS, countdowns
from client.presenter.table import TablePresenter
from client.term.canvas import Canvas, Rich, Span, joined, width_of

# From this width, the log has a column of its own.
WIDE, LOG_COLUMN = 150, 44


class TableLayout(NamedTuple):
    board_width: int
    board_height: int
    # The least that is kept for the question, the menu and the log.
    panel_height: int


def table_layout(width: int, height: int) -> TableLayout:
    """For the space between the status line and the footer."""
    panel = min(max(height * 3 // 10, 5), 12)
    board_width = width - LOG_COLUMN if width >= WIDE else width
    return TableLayout(board_width, max(height - panel, LEAST_HEIGHT), panel)


def draw_status(line: Canvas, presenter: TablePresenter, open_facts: Callable[[], None]) -> None:
    """A narrow line drops the game's title first, then the words on fairness."""
    snapshot = presenter.snapshot
    state = presenter.status()
    parts: list[Rich] = [
        [(f" {state} ", "good bold reverse")]
        if presenter.is_awaited
        else [(state, "warn" if snapshot.held_up else "")]
    ]
    if snapshot.me is None:
        parts.append([(presenter.texts.text("status.watching"), "dim")])
    for text, left in countdowns(snapshot, presenter.words, time.time()):
        parts.append([(text, "warn" if left <= URGENT_SECONDS else "")])
    checks: list[Span] = []
    if snapshot.fairness:
        sign, style = ("!", "bad reverse") if snapshot.alarmed else ("·", "dim")
        checks = [
            (f"{sign * snapshot.alarmed} {worded(snapshot.fairness, presenter.lang)} ", style)
        ]
    name: Rich = [(title(snapshot.game.info.id, presenter.lang), "title")]
    text_line = joined([name, *parts], "  ")
    if width_of(text_line) + width_of(checks) + 1 > line.width:
        text_line = joined(parts, "  ")
    end = line.text(1, 0, text_line, width=line.width - 1)
    if checks:
        room = max(line.width - end - 1, line.width // 2 * snapshot.alarmed)
        x = line.width - min(width_of(checks), room)
        line.text(x, 0, checks, width=room)
        line.spot(x, 0, line.width, option=open_facts)
