"""Finds a replay's key decisions behind the screen, once for each set of seats."""

import asyncio
from collections.abc import Callable

from client.records import decisions
from client.records.decisions import Decision
from client.records.replay import Replay


class Review:
    def __init__(self, replay: Replay, seats: tuple[int, ...]) -> None:
        self.seats = seats
        self.progress = 0.0
        # None until every move has been weighed.
        self.found: list[Decision] | None = None
        self._replay = replay

    async def run(self, on_progress: Callable[[], None]) -> None:
        replay, weighed = self._replay, []
        moves = decisions.moves_of(replay, self.seats)
        for move in moves:
            weighed.append(await asyncio.to_thread(decisions.weigh, replay, move))
            self.progress = len(weighed) / len(moves)
            on_progress()
        self.found = decisions.most_important(weighed)

    def after(self, decision: Decision | None) -> Decision:
        """The next one, going round at the end."""
        found = self.found or []
        return found[(found.index(decision) + 1) % len(found) if decision in found else 0]
