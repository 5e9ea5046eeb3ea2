"""A seat, with the real time and the way to its table: a websocket, or a call in this process."""

import asyncio
import time
from collections.abc import Callable, Iterable

from client.model import Observable
from client.seat.seat import Seat
from net.protocol.frames import FromSeat, FromTable


class Waitable(Observable):
    """An observable whose changes a coroutine can wait for."""

    async def until(self, condition: Callable[[], object]) -> None:
        changed = asyncio.Event()
        self.watch(changed.set)
        try:
            while not condition():
                changed.clear()
                await changed.wait()
        finally:
            self.unwatch(changed.set)


class Link(Waitable):
    def __init__(self, seat: Seat) -> None:
        super().__init__()
        self.seat = seat
        # None while the way is cut. What is sent then is sent again on return.
        self.transmit: Callable[[FromSeat], None] | None = None
        # Why the host is not being heard from, which names the text `held.<away>`.
        self.away: str | None = None
        self._wake: asyncio.TimerHandle | None = None
        self._closed = False

    def open(self, transmit: Callable[[FromSeat], None]) -> None:
        self.transmit = transmit
        self.send(self.seat.connect())

    def cut(self) -> None:
        self.transmit = None
        self.seat.disconnect()
        self.changed()

    def close(self) -> None:
        """For good: the seat's record is about to be closed."""
        self.transmit, self._closed = None, True
        self._set_wake()

    def deliver(self, frame: FromTable) -> None:
        self.send(self.seat.receive(frame, time.time()))

    def send(self, frames: Iterable[FromSeat]) -> None:
        for frame in frames:
            if self.transmit:
                self.transmit(frame)
        self._set_wake()
        self.changed()

    def _set_wake(self) -> None:
        if self._wake:
            self._wake.cancel()
        self._wake = None
        if not self._closed and (wake_at := self.seat.wake_at) is not None:
            self._wake = asyncio.get_running_loop().call_later(wake_at - time.time(), self._tick)

    def _tick(self) -> None:
        self.send(self.seat.tick(time.time()))
