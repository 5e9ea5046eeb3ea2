"""An observation as it is sent: only what has changed since the one before."""

from typing import Any

from msgspec import Struct

from rules.core.flow import Outcome, Timer
from rules.core.observation import Observation, SeatPrompt
from rules.core.state import Event
from rules.core.take_back import TakeBackOffer


class SeatUpdate(Struct, omit_defaults=True):
    # Keeps the other seats from guessing an update by its digest.
    salt: bytes
    events: tuple[Event, ...] = ()
    view: dict[str, Any] = {}
    # None if they stand as they were.
    prompts: tuple[SeatPrompt, ...] | None = None
    awaited: tuple[int, ...] = ()
    timers: tuple[Timer, ...] = ()
    outcome: Outcome | None = None
    # None if it stands as it was.
    take_back: TakeBackOffer | None = None

    def after(self, last: Observation) -> Observation:
        view = last.view | self.view if self.view else last.view
        prompts = last.prompts if self.prompts is None else self.prompts
        take_back = last.take_back if self.take_back is None else self.take_back
        return Observation(
            self.events, view, prompts, self.awaited, self.timers, self.outcome, take_back
        )
