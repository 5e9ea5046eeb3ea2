"""The full screens, and the choice between them and line mode."""

import os
import sys
from typing import TYPE_CHECKING

from net.problem import Problem
from rules.core.errors import RuleError

if TYPE_CHECKING:
    from client.sitting import Sitting


def can_fill_screen() -> bool:
    if not (sys.stdin.isatty() and sys.stdout.isatty()) or os.environ.get("TERM") == "dumb":
        return False
    if sys.platform == "win32":
        from prompt_toolkit.output import create_output
        from prompt_toolkit.output.win32 import NoConsoleScreenBufferError

        try:
            create_output()
        except NoConsoleScreenBufferError:
            return False
    return True


async def show(sitting: "Sitting", lang: str, plain: bool = False) -> None:
    """Sit at a table until the player leaves, in line mode if asked or if need be."""
    try:
        await _show(sitting, lang, plain)
    except (Problem, RuleError, OSError):
        raise
    except Exception as error:
        if not sitting.is_remote:
            raise
        raise Problem("table_nonsense", error=f"{error!r:.80}") from error


async def _show(sitting: "Sitting", lang: str, plain: bool) -> None:
    if plain or not can_fill_screen():
        from client.plain import play_plain

        await play_plain(sitting, lang)
    else:
        from client.screens.table import show_table

        await show_table(sitting, lang)
