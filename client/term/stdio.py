"""Printing sentences and reading typed lines, for line mode."""

import asyncio
import os
import sys
from contextlib import suppress
from threading import Thread
from weakref import WeakKeyDictionary

from client.term.ascii import ascii_text, is_narrow

BLANK_LINES = 200
# A read can't be called off, so whoever asks next gets the line that is already awaited.
_pending: "WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Future[str]]" = WeakKeyDictionary()


def say(*lines: str) -> None:
    if text := "\n".join(lines):
        print(ascii_text(text) if is_narrow(sys.stdout.encoding) else text, flush=True)


def clear_screen() -> None:
    """With what has scrolled off it. A terminal that can't be wiped is scrolled blank."""
    if sys.stdout.isatty():
        is_dumb = os.environ.get("TERM", "dumb") == "dumb"
        print("\n" * BLANK_LINES if is_dumb else "\x1b[H\x1b[2J\x1b[3J", end="", flush=True)


def next_line() -> "asyncio.Future[str]":
    """The same future until `take_line`. Its result is "" at the end of the input."""
    loop = asyncio.get_running_loop()
    if loop not in _pending:
        _pending[loop] = loop.create_future()
        # A daemon, so that Ctrl-C need not wait for a line.
        Thread(target=_read, args=(_pending[loop],), daemon=True).start()
    return _pending[loop]


def take_line() -> str:
    """Once `next_line` is done."""
    return _pending.pop(asyncio.get_running_loop()).result()


def _read(line: "asyncio.Future[str]") -> None:
    try:
        text = sys.stdin.readline()
    except UnicodeDecodeError:
        text = "\ufffd"
    except OSError:
        text = ""
    with suppress(RuntimeError):  # the loop has closed
        line.get_loop().call_soon_threadsafe(line.set_result, text)
