"""Picks a front end, the full screen or line mode, for a table, a lesson or a replay."""

import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

from client.term.console import can_fill_screen
from net.problem import Problem
from rules.core.errors import RuleError

if TYPE_CHECKING:
    from client.model import Session
    from rules.core.game import Game


async def show(session: "Session", lang: str, plain: bool = False) -> None:
    """Sit at a table until the player leaves, in line mode if asked or if need be."""
    try:
        await _show(session, lang, plain)
    except (Problem, RuleError, OSError):
        raise
    except Exception as error:
        if not session.is_remote:
            raise
        raise Problem("table_nonsense", error=f"{error!r:.80}") from error


async def _show(session: "Session", lang: str, plain: bool) -> None:
    if plain or not can_fill_screen():
        from client.line.table import play_plain

        await play_plain(session, lang)
    else:
        from client.tui.table import show_table

        await show_table(session, lang)


async def teach(game: "Game[Any, Any]", name: str, lang: str, plain: bool) -> bool:
    """Until the learner leaves. Returns whether that was at the end."""
    from client.session.lesson import PACE, LessonSession

    with closing(LessonSession(game, name, lang, PACE if sys.stdin.isatty() else 0)) as session:
        await show(session, lang, plain)
    return session.snapshot.outcome is not None


async def show_replay(path: Path, lang: str, plain: bool, seat: str | None = None) -> None:
    from client.i18n.messages import client_texts
    from client.records.replay import Replay
    from client.records.transcript import transcript, viewer_named
    from client.term.stdio import say
    from net.text import clean

    fills_screen = not plain and can_fill_screen()
    say(client_texts(lang).text("replay.reading") if fills_screen else "")
    replay = Replay(path, lang)
    viewer = replay.viewers[0] if seat is None else viewer_named(replay, seat)
    if fills_screen:
        from client.tui.replay import watch

        await watch(replay, viewer)
    else:
        say(*map(clean, transcript(replay, viewer)))
