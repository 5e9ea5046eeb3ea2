"""Finds the games: each is a folder of `rules`, with `INFO` in its `__init__` and `game.GAME`."""

from collections.abc import Mapping
from copy import copy
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules
from typing import TYPE_CHECKING, Any

import rules
from rules.core.errors import BadSetup
from rules.core.info import GameInfo

if TYPE_CHECKING:
    from rules.core.game import Game


def game_ids() -> list[str]:
    found = iter_modules(rules.__path__)
    return sorted(module.name for module in found if module.ispkg and module.name != "core")


@cache
def game_info(game_id: str) -> GameInfo:
    if game_id not in game_ids():
        raise BadSetup("setup.game", game=game_id, known=tuple(game_ids()))
    info: GameInfo = import_module(f"rules.{game_id}").INFO
    return info


def is_slow_play(game_id: str, options: Mapping[str, str]) -> bool:
    """Whether these settled options let the host draw and end days alone. Loads no rules."""
    slow_play = game_info(game_id).slow_play
    return slow_play is not None and slow_play in options.items()


@cache
def load_game(game_id: str, edition: int | None = None) -> "Game[Any, Any]":
    """Today's rules, or an earlier `edition`: its overrides are in the game's `editions.py`."""
    info = game_info(game_id)
    game: Game[Any, Any] = import_module(f"rules.{game_id}.game").GAME
    if edition is None or edition == info.edition:
        return game
    info.check_edition(edition)
    if find_spec(f"rules.{game_id}.editions"):
        game = import_module(f"rules.{game_id}.editions").EDITIONS[edition]
    earlier = copy(game)
    earlier.edition = edition
    return earlier
