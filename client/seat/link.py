"""A seat, and the way to its table: a websocket, or a call within the host's own process."""

import time
from collections.abc import Callable, Iterable

from client.seat.seat import Seat
from net.protocol.frames import FromSeat, FromTable


class Link:
    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        # None while the way is cut. What is sent then is sent again on return.
        self.transmit: Callable[[FromSeat], None] | None = None
        # Why the host is not being heard from, which names the text `held.<away>`.
        self.away: str | None = None
        self._watchers: list[Callable[[], None]] = []

    def open(self, transmit: Callable[[FromSeat], None]) -> None:
        self.transmit = transmit
        self.send(self.seat.greet())

    def cut(self) -> None:
        self.transmit = None
        self.seat.unlink()
        self.changed()

    def deliver(self, frame: FromTable) -> None:
        self.send(self.seat.receive(frame, time.time()))

    def send(self, frames: Iterable[FromSeat]) -> None:
        for frame in frames:
            if self.transmit:
                self.transmit(frame)
        self.changed()

    def watch(self, on_change: Callable[[], None]) -> None:
        self._watchers.append(on_change)

    def changed(self) -> None:
        for on_change in self._watchers:
            on_change()
