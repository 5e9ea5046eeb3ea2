"""Gives a table the real time, wakes it when it asks, and delivers its frames."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass

from host.peers import Outbox, Peer
from host.table import Table
from net.protocol.frames import FromSeat, FromTable, Goodbye, Rematch


@dataclass(eq=False)
class Attachment:
    """Where a link is plugged in. `deliver` must not call back into the hub."""

    peer: Peer
    deliver: Callable[[FromTable], None]


class TableDriver:
    def __init__(self, table: Table, fail: Callable[[Exception], None]) -> None:
        self.table = table
        self._watchers: list[Callable[[], None]] = []
        self._fail = fail
        self._sockets: dict[Peer, Attachment] = {}
        self._wake: asyncio.TimerHandle | None = None
        self._wake_at: float | None = None
        self._closed = False

    def watch(self, on_change: Callable[[], None]) -> None:
        self._watchers.append(on_change)

    def plug(self, socket: Attachment, on_admitted: Callable[[], None] = lambda: None) -> None:
        """Raises a `Problem` if the table has no place for it."""
        mail = self.table.admit(socket.peer, time.time())
        on_admitted()
        self._sockets[socket.peer] = socket
        self._deliver(mail)

    def unplug(self, socket: Attachment) -> None:
        if self._sockets.pop(socket.peer, None):
            self._run(lambda now: self.table.leave(socket.peer, now))

    def receive(self, socket: Attachment, frame: FromSeat) -> None:
        self._run(lambda now: self.table.receive(socket.peer, frame, now))

    def tick(self) -> None:
        self._run(self.table.tick)

    def _woken(self) -> None:
        self._wake_at = None
        self.tick()

    def redeal(self, table: Table, seat_locals: Callable[[], None]) -> None:
        """Moves every guest to the table of a rematch, in the same order."""
        guests = [socket for peer, socket in self._sockets.items() if not peer.local]
        guests.sort(key=lambda socket: socket.peer.seat or 0)
        self.table, self._sockets = table, {}
        seat_locals()
        for socket in guests:
            if socket.peer.claim is None:
                socket.peer = Peer(socket.peer.key, socket.peer.name, socket.peer.watching)
                socket.deliver(Rematch(table.config.deal))
                self.plug(socket)

    def close(self) -> None:
        """Links that drop from now on must not move the game."""
        self._closed = True
        if self._wake:
            self._wake.cancel()

    def _run(self, step: Callable[[float], Outbox]) -> None:
        if self._closed:
            return
        try:
            self._deliver(step(time.time()))
        except Exception as error:  # a fault in the rules: stop before it can reach the save
            self.close()
            self._fail(error)

    def _deliver(self, mail: Outbox) -> None:
        for peer, frame in mail:
            if socket := self._sockets.get(peer):
                socket.deliver(frame)
                if isinstance(frame, Goodbye):
                    del self._sockets[peer]
        if self.table.wake_at != self._wake_at:
            if self._wake:
                self._wake.cancel()
            self._wake_at = self.table.wake_at
            if self._wake_at is not None:
                delay = self._wake_at - time.time()
                self._wake = asyncio.get_running_loop().call_later(delay, self._woken)
        for on_change in self._watchers:
            on_change()
