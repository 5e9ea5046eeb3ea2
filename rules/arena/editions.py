"""Where earlier editions differ from today's rules."""

from rules.arena import turn
from rules.arena.game import Arena
from rules.arena.state import ArenaState


class FirstEdition(Arena):
    async def set_up(self, state: ArenaState) -> None:
        """The second player had no opening."""
        await turn.set_up(state)


EDITIONS = {1: FirstEdition()}
