"""A seat's own clock. Nobody else's says when its time is up."""

from collections.abc import Hashable
from typing import Final

from net.ledger.ledger import Ledger
from rules.core.flow import Countdown
from rules.core.observation import Observation, SeatPrompt

# The name of the move clock, beside the game's countdowns.
MOVE: Final = "clock"
# While it runs, it asks to be woken this often. A longer gap was sleep, and does not count.
_HEARTBEAT: Final = 5.0
_ASLEEP: Final = 8.0
# Of a gap between two entries that the seat missed, this much counts at most. And however much
# the host's timestamps say has passed, this much of a countdown is left to it.
_LONGEST_GAP: Final = 60
_LEAST_LEFT: Final = 30
_EXPIRED: Final = 0.001


class SeatClock:
    def __init__(self) -> None:
        self.countdowns: dict[str, Countdown] = {}
        self.now = 0.0
        self.is_running = False
        self._left: dict[str, float] = {}
        self._stretched: set[str] = set()
        self._move: Hashable = None

    @property
    def wake_at(self) -> float | None:
        waits = [left for left in self._left.values() if left > _EXPIRED]
        return self.now + min(_HEARTBEAT, *waits) if self.is_running and waits else None

    def deadlines(self, held_open: str | None) -> dict[str, float]:
        """For display. `held_open` is a window that this seat has answered and another holds."""
        deadlines = {name: self.now + left for name, left in self._left.items()}
        if held_open and self.can_stretch(held_open):
            countdown = self.countdowns[held_open]
            deadlines[held_open] += countdown.stretch - countdown.seconds
        return deadlines

    def advance(self, now: float) -> None:
        elapsed, self.now = now - self.now, now
        if self.is_running and 0 < elapsed <= _ASLEEP:
            self._left = {name: left - elapsed for name, left in self._left.items()}

    def skip(self, seconds: float) -> None:
        """Time that passed while the seat was away, on the host's word."""
        for name, countdown in self.countdowns.items():
            left, least = self._left[name], min(countdown.seconds, _LEAST_LEFT)
            self._left[name] = max(left - min(max(seconds, 0), _LONGEST_GAP), min(left, least))

    def follow(self, ledger: Ledger, observation: Observation) -> None:
        """Starts what is new and forgets what is gone."""
        move_seconds = ledger.header.terms.clock
        if not (observation.timers or self.countdowns or move_seconds):
            return
        countdowns, move = _countdowns(ledger, observation), _move(ledger, observation)
        self.countdowns = {countdown.name: countdown for countdown in countdowns}
        left = {name: self._left.get(name, each.seconds) for name, each in self.countdowns.items()}
        if move_seconds and move is not None:
            left[MOVE] = self._left.get(MOVE, move_seconds) if move == self._move else move_seconds
        self._left, self._move = left, move
        self._stretched &= self.countdowns.keys()

    def restart_move(self) -> None:
        self._move = None

    def has_expired(self, name: str) -> bool:
        return self._left.get(name, 1) <= _EXPIRED

    def can_stretch(self, name: str) -> bool:
        countdown = self.countdowns.get(name)
        is_longer = countdown is not None and countdown.stretch > countdown.seconds
        return is_longer and name not in self._stretched

    def stretch(self, name: str) -> None:
        if self.can_stretch(name):
            self._stretched.add(name)
            self._left[name] += self.countdowns[name].stretch - self.countdowns[name].seconds


def is_clocked(prompt: SeatPrompt) -> bool:
    """Whether the move clock applies to it."""
    return not (prompt.sealed or prompt.prompt.optional or prompt.is_aside)


def _countdowns(ledger: Ledger, observation: Observation) -> list[Countdown]:
    people = [holder for holder in ledger.holders if not holder.is_played_by_bot]
    keyboards = len({holder.key if holder.is_guest else None for holder in people})
    return [
        timer
        for timer in observation.timers
        if isinstance(timer, Countdown) and (keyboards > 1 or not timer.among_people)
    ]


def _move(ledger: Ledger, observation: Observation) -> Hashable:
    """Identifies the move that is awaited. The move clock restarts whenever it changes."""
    prompts = observation.prompts
    own = next((prompt.id for prompt in prompts if is_clocked(prompt)), None)
    if own is None and observation.awaited and not any(prompt.sealed for prompt in prompts):
        return "another seat's", ledger.last_input
    return own
