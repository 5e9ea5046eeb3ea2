"""Picks a front end, the full screen, line mode or JSON, for a table, a lesson or a replay."""

import sys
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

from client.i18n.messages import client_texts
from client.term.console import can_fill_screen
from client.term.signals import left_undisturbed
from net.debug_log import Public, debug
from net.problem import Problem
from rules.core.errors import RuleError

if TYPE_CHECKING:
    from client.model import Phrase, Session
    from client.session.live import LiveSession
    from client.session.start import Opening
    from rules.core.game import Game

# How long a host stays after the end, for a guest who has yet to hear of it.
LINGER_SECONDS: Final = 2


async def run_table(
    opening: "Opening",
    lang: str,
    plain: bool = False,
    as_json: bool = False,
    on_seated: Callable[[], object] = lambda: None,
    on_farewell: Callable[["Phrase"], object] = lambda farewell: None,
) -> None:
    """Opens a session, and shows it until the player leaves or the process is told to stop.

    However it ends, `on_farewell` is told how to go on, and so is an unexpected error, in a note.
    """
    farewell = None
    try:
        async with left_undisturbed(opening) as session:
            try:
                _log_table(session)
                on_seated()
                await _attend(session, lang, plain, as_json)
            finally:
                farewell = session.farewell()
                debug("leaving the table", farewell=farewell and Public(farewell.key))
    except Exception as error:
        if farewell:
            error.add_note(client_texts(lang).text(farewell.key, **farewell.fields))
        raise
    finally:
        if farewell:
            on_farewell(farewell)


def _log_table(session: "LiveSession") -> None:
    info, seats = session.snapshot.game.info, session.snapshot.setup.seats
    debug("at a table", game=Public(info.id), seats=seats, remote=session.is_remote)


async def _attend(session: "LiveSession", lang: str, plain: bool, as_json: bool) -> None:
    if as_json:
        from client.json_mode import play_json

        await play_json(session, lang)
        return
    await show(session, lang, plain)
    if session.host and session.snapshot.phase == "over":
        await session.host.linger(LINGER_SECONDS)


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
    from client.records.replay import Replay
    from client.records.transcript import print_replay, viewer_named

    fills_screen = not plain and can_fill_screen()
    replay = Replay(path, lang, whole=not fills_screen)
    viewer = replay.viewers[0] if seat is None else viewer_named(replay, seat)
    if fills_screen:
        from client.tui.replay import watch

        await watch(replay, viewer)
    else:
        print_replay(replay, viewer)
