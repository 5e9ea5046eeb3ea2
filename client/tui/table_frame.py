"""The table's fixed parts: its status line, and how the screen is shared out."""

import time
from collections.abc import Callable
from typing import NamedTuple

from client.boards import LEAST_HEIGHT
from client.i18n.games import title
from client.presenter.log import worded
from client.presenter.pointing import marks
from client.presenter.status import bot_levels, countdowns
from client.presenter.table import TablePresenter
from client.term.canvas import Canvas, Rich, Span, joined, width_of
from client.tui.log_pane import speaker_style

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
    """A narrow line drops the bots' level first, then the game's title, then the fairness."""
    snapshot = presenter.snapshot
    checks: list[Span] = []
    if snapshot.fairness:
        words = worded(snapshot.fairness, presenter.lang)
        checks = [(f"! {words} ", "bad reverse") if snapshot.alarmed else (f" {words} ", "dim")]
    parts = _status_parts(presenter)
    name: Rich = [(title(snapshot.game.info.id, presenter.lang), "title")]
    levels = bot_levels(snapshot, presenter.lang)
    bots: list[Rich] = [[(levels, "dim")]] if levels else []
    for shown in ([name, *parts, *bots], [name, *parts], parts):
        text_line = joined(shown, "  ")
        if width_of(text_line) + width_of(checks) + 1 <= line.width:
            break
    end = line.text(1, 0, text_line, width=line.width - 1)
    if checks:
        room = max(line.width - end - 1, line.width // 2 * snapshot.alarmed)
        x = line.width - min(width_of(checks), room)
        line.text(x, 0, checks, width=room)
        line.spot(x, 0, line.width, option=open_facts)


def _status_parts(presenter: TablePresenter) -> list[Rich]:
    snapshot, text, state = presenter.snapshot, presenter.texts.text, presenter.status()
    if presenter.is_awaited or snapshot.me in snapshot.unready:
        parts: list[Span] = [(f" {state} ", "good bold reverse")]
    elif snapshot.held_up:
        parts = [(f" {state} ", "warn reverse")]
    else:
        parts = [(text("status.can_react"), "key") if presenter.reactions() else (state, "")]
    if presenter.commands.calls():
        parts.append((f" {text('status.pressing')} ", "warn reverse"))
    if snapshot.me is None and not snapshot.held_up:
        parts.append((text("status.watching"), "dim"))
    if presenter.has_stand_in:
        parts.append((text("status.stood_in"), "dim"))
    for countdown, is_urgent in countdowns(snapshot, presenter.words, time.time()):
        parts.append((countdown, "warn" if is_urgent else ""))
    for mark in marks(presenter)[-1:]:
        pointed = text("point.seen", name=mark.name, label=mark.label)
        parts.append((pointed, speaker_style(mark.name, snapshot.names)))
    return [[part] for part in parts]
