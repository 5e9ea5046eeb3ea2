"""The base of every game's state, and the events that it tells to those who may know."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Final, TypeAlias

# A seat's number, SPECTATOR, or REFEREE, who sees everything face up once the game is over.
Viewer: TypeAlias = int | None
SPECTATOR: Final = None
REFEREE: Final = -1

# Plain data with a "kind". The client words it.
Event: TypeAlias = Mapping[str, Any]
# The form that everyone gets (or None), and other forms (or None) for particular seats.
Happening: TypeAlias = tuple[Event | None, Mapping[int, Event | None] | None]


@dataclass(kw_only=True)
class State:
    """All that a game is between two steps, secrets included.

    Fields given to an event must be values that no rule changes later: tuples, not lists.
    """

    happenings: list[Happening] = field(default_factory=list, compare=False, repr=False)
    take_back_bar: str | None = field(default=None, compare=False, repr=False)

    def bar_take_back(self, reason: str = "take_back.shown") -> None:
        """Somebody has just learnt something, so no move so far can be taken back.

        `reason` is the key of a text. Everyone sees the bar, so call this on public facts alone.
        """
        self.take_back_bar = reason

    def tell(self, kind: str, /, **fields: Any) -> None:
        """Tell everyone."""
        self.happenings.append(({"kind": kind, **fields}, None))

    def confide(
        self, seats: Iterable[int], kind: str, secret: Mapping[str, Any], /, **fields: Any
    ) -> None:
        """Tell everyone `fields`, and `seats` the `secret` fields too."""
        public = {"kind": kind, **fields}
        self.happenings.append((public, {seat: {**public, **secret} for seat in seats}))

    def whisper(self, seats: Iterable[int], kind: str, /, **fields: Any) -> None:
        """Tell `seats`. Nobody else learns that anything happened."""
        self.happenings.append((None, {seat: {"kind": kind, **fields} for seat in seats}))


def events_for(happenings: Iterable[Happening], viewer: Viewer) -> list[Event]:
    events = []
    for event, private in happenings:
        if private and viewer == REFEREE:
            event = next(filter(None, private.values()), event)
        elif private and viewer is not None:
            event = private.get(viewer, event)
        if event is not None:
            events.append(event)
    return events
