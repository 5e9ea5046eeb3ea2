"""A log to attach to a bug report. It shows no text or bytes, and so no key, word, card or chat."""

import logging
import os
from contextlib import suppress
from pathlib import Path
from traceback import walk_tb
from typing import Final, LiteralString

from net.problem import Problem

_log: Final = logging.Logger("paravent.debug")


class Public(str):
    """Text that the log may show: ours, such as a game's id, and never a player's or a peer's."""


def debug(event: LiteralString, /, **facts: object) -> None:
    """Logs `event`, if a log was asked for.

    Numbers, booleans and `Public` text are shown, so pass no number that is a secret. An error
    shows as its type and code, and anything else as the name of its type.
    """
    if _log.handlers:
        _log.debug(" ".join([event, *(f"{name}={_shown(fact)}" for name, fact in facts.items())]))


def debug_traceback(error: BaseException) -> None:
    """Where `error` and its causes were raised. Their messages may quote anything, so stay out."""
    chain = [error]
    for each in chain:
        debug("raised", error=each)
        for frame, line in walk_tb(each.__traceback__):
            place = f"{frame.f_globals.get('__name__')}:{line} {frame.f_code.co_qualname}"
            debug("   ", at=Public(place))
        causes = [each.__cause__ or each.__context__, *getattr(each, "exceptions", ())]
        chain.extend(cause for cause in causes if cause and cause not in chain)


def start_debug_log(path: Path) -> None:
    """Appends, so that several runs, or a host and a guest, can share a file."""
    handler = _QuietFileHandler(path, encoding="utf-8")
    handler.setFormatter(logging.Formatter(f"%(asctime)s [{os.getpid()}] %(message)s"))
    _log.addHandler(handler)


def stop_debug_log() -> None:
    for handler in _log.handlers[:]:
        _log.removeHandler(handler)
        with suppress(OSError):
            handler.close()


class _QuietFileHandler(logging.FileHandler):
    def handleError(self, record: logging.LogRecord) -> None:
        """A full disk loses the line, and does not print over the game."""


def _shown(fact: object) -> str:
    kind = type(fact).__name__
    if fact is None or isinstance(fact, int | Public):
        return str(fact)
    if isinstance(fact, float):
        return f"{fact:.3f}"
    if isinstance(fact, Problem):
        # A peer can choose a code, in saying goodbye.
        return f"{kind}({fact.code if fact.code.isidentifier() else '?':.40})"
    if isinstance(fact, OSError):
        return f"{kind}({fact.errno})"
    return kind
