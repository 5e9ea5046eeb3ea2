"""Errors that a player can cause. Each names a text, so that it reads in any language."""

from typing import Any


class RuleError(Exception):
    """An error that a player may be shown.

    `key` is a text of the game's catalog or of the engine's, filled in with `fields`.
    """

    def __init__(self, key: str, /, **fields: Any) -> None:
        super().__init__(key, fields)
        self.key = key
        self.fields = fields


class Refused(RuleError):
    """An input is not legal now. The game is exactly as it was."""


class BadSetup(RuleError):
    """A game, a seat count, an option or a pack can't be played."""
