"""The table's fixed parts: its status line, and how the screen is shared out."""

import time
from collections.abc import Callable
from typing import NamedTuple

from client.blurbs import title
from client.boards import LEAST_HEIGHT
from client.canvas import Canvas, Rich, Span, joined, width_of
from client.desk import Desk
from client.status import URGENT_SECONDS, countdowns
from client.story import worded

# From this width, the log has a column of its own.
WIDE, LOG_COLUMN = 150, 44


class Shares(NamedTuple):
    board_width: int
    board_height: int
    # The least that is kept for the question, the menu and the log.
    panel_height: int


def share(width: int, height: int) -> Shares:
    """For the space between the status line and the footer."""
    panel = min(max(height * 3 // 10, 5), 12)
    board_width = width - LOG_COLUMN if width >= WIDE else width
    return Shares(board_width, max(height - panel, LEAST_HEIGHT), panel)


def draw_status(line: Canvas, desk: Desk, open_facts: Callable[[], None]) -> None:
    """A narrow line drops the game's title first, then the words on fairness."""
    picture = desk.picture
    state = desk.status()
    parts: list[Rich] = [
        [(f" {state} ", "good bold reverse")]
        if desk.is_awaited
        else [(state, "warn" if picture.held_up else "")]
    ]
    if picture.me is None:
        parts.append([(desk.texts.text("status.watching"), "dim")])
    for text, left in countdowns(picture, desk.words, time.time()):
        parts.append([(text, "warn" if left <= URGENT_SECONDS else "")])
    checks: list[Span] = []
    if picture.fairness:
        sign, style = ("!", "bad reverse") if picture.alarmed else ("·", "dim")
        checks = [(f"{sign * picture.alarmed} {worded(picture.fairness, desk.lang)} ", style)]
    name: Rich = [(title(picture.game.info.id, desk.lang), "title")]
    text_line = joined([name, *parts], "  ")
    if width_of(text_line) + width_of(checks) + 1 > line.width:
        text_line = joined(parts, "  ")
    end = line.text(1, 0, text_line, width=line.width - 1)
    if checks:
        room = max(line.width - end - 1, line.width // 2 * picture.alarmed)
        x = line.width - min(width_of(checks), room)
        line.text(x, 0, checks, width=room)
        line.spot(x, 0, line.width, option=open_facts)
