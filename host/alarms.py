"""When the alarms of slow play ring. Countdowns are not here: each seat times its own."""

from collections.abc import Sequence
from datetime import UTC, datetime, time, timedelta
from itertools import count
from typing import Final
from zoneinfo import ZoneInfo

from rules.core.flow import Alarm, Timer

# An alarm that rings later than this was slept through.
_SLEPT_THROUGH: Final = 60


class Alarms:
    def __init__(self) -> None:
        self.due: dict[str, float] = {}
        self._alarms: dict[str, Alarm] = {}
        # Set while alarms that were all missed ring one after another.
        self._behind: float | None = None

    def follow(self, timers: Sequence[Timer], now: float) -> None:
        """Sets the alarms that are new, and forgets those that are gone."""
        if timers or self._alarms:
            self._alarms = {timer.name: timer for timer in timers if isinstance(timer, Alarm)}
            self.due = {
                name: self.due[name] if name in self.due else self._first_due(alarm, now)
                for name, alarm in self._alarms.items()
            }

    def take_ringing(self, now: float) -> str | None:
        """The alarm that came due first, if any has."""
        while self.due and self.due[name := min(self.due, key=self.due.__getitem__)] <= now:
            alarm, due = self._alarms[name], self.due[name]
            missed = alarm.missed if now - due > _SLEPT_THROUGH else None
            if missed == "skip":
                self.due[name] = self._first_due(alarm, now)
                continue
            self._behind = due if missed == "all" else None
            del self.due[name], self._alarms[name]
            return name
        return None

    def _first_due(self, alarm: Alarm, now: float) -> float:
        since, self._behind = self._behind or now, None
        return next_ring(alarm, since)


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
