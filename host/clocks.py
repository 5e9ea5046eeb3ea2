"""When the game's timers and the move clock run out. The time is always an argument."""

from collections.abc import Hashable, Mapping, Sequence
from datetime import UTC, datetime, time, timedelta
from itertools import count
from typing import Final
from zoneinfo import ZoneInfo

from rules.core.flow import Alarm, Countdown, Timer

# An alarm that rings later than this was slept through.
_SLEPT_THROUGH: Final = 60


class Clocks:
    def __init__(self, move_seconds: int, among_people: bool) -> None:
        self._move_seconds, self._among_people = move_seconds, among_people
        self._timers: dict[str, Timer] = {}
        self._began: dict[str, float] = {}
        self.due: dict[str, float] = {}
        # Each awaited seat's prompt, and when its move is due.
        self._moves: dict[int, tuple[Hashable, float]] = {}
        # Set while alarms that were all missed ring one after another.
        self._behind: float | None = None

    @property
    def alarms(self) -> dict[str, float]:
        return {name: self.due[name] for name, t in self._timers.items() if isinstance(t, Alarm)}

    def follow(self, timers: Sequence[Timer], awaited: Mapping[int, Hashable], now: float) -> None:
        """Starts what is new and forgets what is gone."""
        if timers or self._timers:
            self._timers = {timer.name: timer for timer in timers if self._runs(timer)}
            self._began = {name: self._began.get(name, now) for name in self._timers}
            self.due = {
                name: self.due[name] if name in self.due else self._first_due(timer, now)
                for name, timer in self._timers.items()
            }
        if self._move_seconds:
            fresh = {seat: (prompt, now + self._move_seconds) for seat, prompt in awaited.items()}
            standing = {seat: m for seat, m in self._moves.items() if awaited.get(seat) == m[0]}
            self._moves = fresh | standing

    def hold(self, seconds: float) -> None:
        """That much time counts against nobody. Alarms keep to the wall clock."""
        for name, timer in self._timers.items():
            if isinstance(timer, Countdown):
                self.due[name] += seconds
                self._began[name] += seconds
        self._moves = {seat: (prompt, due + seconds) for seat, (prompt, due) in self._moves.items()}

    def stretch(self, name: str) -> None:
        if isinstance(timer := self._timers.get(name), Countdown):
            self.due[name] = max(self.due[name], self._began[name] + timer.stretch)

    def take_expired(self, now: float) -> str | None:
        """The timer that ran out first, if any has."""
        while self.due and self.due[name := min(self.due, key=self.due.__getitem__)] <= now:
            timer, due = self._timers[name], self.due[name]
            missed = timer.missed if isinstance(timer, Alarm) and now - due > _SLEPT_THROUGH else ""
            if missed == "skip":
                self.due[name] = self._first_due(timer, now)
                continue
            self._behind = due if missed == "all" else None
            del self.due[name], self._timers[name]
            return name
        return None

    def late_seats(self, now: float) -> list[int]:
        return [seat for seat, (_, due) in self._moves.items() if due <= now]

    def move_due(self, seat: int | None) -> float | None:
        """A seat's own move clock, or else the first to run out."""
        if seat is not None and seat in self._moves:
            return self._moves[seat][1]
        return min((due for _, due in self._moves.values()), default=None)

    def next_due(self) -> float | None:
        return min((*self.due.values(), *(due for _, due in self._moves.values())), default=None)

    def _runs(self, timer: Timer) -> bool:
        return isinstance(timer, Alarm) or self._among_people or not timer.among_people

    def _first_due(self, timer: Timer, now: float) -> float:
        if isinstance(timer, Countdown):
            return now + timer.seconds
        since, self._behind = self._behind or now, None
        return next_ring(timer, since)


def next_ring(alarm: Alarm, since: float) -> float:
    """One ring to a local date: the first of a repeated hour, or the minute after a skipped one."""
    zone, hour = ZoneInfo(alarm.zone), time.fromisoformat(alarm.time)
    today = datetime.fromtimestamp(since, zone).date()
    rings = (_instant(datetime.combine(today + timedelta(days), hour, zone)) for days in count())
    return next(ring for ring in rings if ring > since and ring >= since + alarm.lead)


def _instant(local: datetime) -> float:
    while local.astimezone(UTC).astimezone(local.tzinfo).time() != local.time():
        local += timedelta(minutes=1)
    return local.timestamp()
