"""Finds the games: each is a folder of `rules`, with `INFO` in its `__init__` and `game.GAME`."""

from importlib import import_module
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


def game_info(game_id: str) -> GameInfo:
    if game_id not in game_ids():
        raise BadSetup("setup.game", game=game_id, known=tuple(game_ids()))
    info: GameInfo = import_module(f"rules.{game_id}").INFO
    return info


def load_game(game_id: str) -> "Game[Any, Any]":
    game: Game[Any, Any] = import_module(f"rules.{game_info(game_id).id}.game").GAME
    return game
