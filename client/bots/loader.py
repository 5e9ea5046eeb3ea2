"""A bot by its name: one of the game's levels, or a programmer's class."""

import runpy
import sys
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from textwrap import shorten
from traceback import extract_tb
from typing import Any, TypeAlias

from net.problem import Problem
from rules.core.bots import LEVELS, WAIT, Bot
from rules.core.chance import Rng
from rules.core.errors import Refused
from rules.core.game import Game, Setup
from rules.core.questions import Prompt, Value, freeze

BotFactory: TypeAlias = Callable[[int, Setup[Any], Rng], Bot[Any]]


def bot_factory(game: Game[Any, Any], level: str) -> BotFactory:
    """`level` is `random`, `casual`, `strong`, `module:Class` or `file.py:Class`.

    The last two run code, so a level must come from this machine's user: never from a guest, a
    pack or a record.
    """
    level = level.strip()
    if level.lower() in LEVELS:
        return partial(game.bot, level.lower())
    source, _, name = level.rpartition(":")
    if not source or not name.isidentifier():
        raise Problem("bot_level", level=level, known=LEVELS)
    found = _names_in(source).get(name)
    if not (isinstance(found, type) and issubclass(found, Bot)):
        raise Problem("bot_class", source=source, name=name)
    return partial(_supervised, found)


def _supervised(bot_type: type[Bot[Any]], seat: int, setup: Setup[Any], rng: Rng) -> Bot[Any]:
    """A programmer's bot, which may answer with lists, and is told which answer was illegal."""
    bot = bot_type(seat, setup, rng)
    unchecked = bot.answer

    def answer(view: Any, prompt: Prompt) -> Value:
        given = unchecked(view, prompt)
        try:
            return given if given is WAIT else prompt.question.check(freeze(given))
        except Refused:
            question = shorten(repr(prompt.question), 300)
            fields = {"name": bot_type.__name__, "answer": repr(given), "question": question}
            raise Problem("bot_answer", **fields) from None

    bot.answer = answer  # type: ignore[method-assign]
    return bot


@cache
def _names_in(source: str) -> dict[str, Any]:
    try:
        if source.endswith(".py"):
            return runpy.run_path(str(Path(source).expanduser()))
        # An installed command, unlike `python`, does not look in the current folder.
        sys.path.append(str(Path.cwd()))
        return vars(import_module(source))
    except OSError:
        raise
    except Exception as error:  # whatever the programmer's own code raises
        raise Problem("bot_import", source=source, cause=_cause(error)) from error


def _cause(error: Exception) -> str:
    lines = [frame for frame in extract_tb(error.__traceback__) if frame.name == "<module>"]
    place = f" ({Path(lines[0].filename).name}:{lines[0].lineno})" if lines else ""
    return f"{type(error).__name__}: {error}{place}"
