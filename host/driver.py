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
    """A peer, and the way to it. `deliver` must not call back into the driver."""

    peer: Peer
    deliver: Callable[[FromTable], None]


class TableDriver:
    def __init__(self, table: Table, fail: Callable[[Exception], None]) -> None:
        self.table = table
        self._watchers: list[Callable[[], None]] = []
        self._fail = fail
        self._attachments: dict[Peer, Attachment] = {}
        self._wake: asyncio.TimerHandle | None = None
        self._wake_at: float | None = None
        self._closed = False

    def watch(self, on_change: Callable[[], None]) -> None:
        self._watchers.append(on_change)

    def attach(
        self, attachment: Attachment, on_admitted: Callable[[], None] = lambda: None
    ) -> None:
        """Raises a `Problem` if the table has no place for it."""
        outbox = self.table.admit(attachment.peer, time.time())
        on_admitted()
        self._attachments[attachment.peer] = attachment
        self._deliver(outbox)

    def detach(self, attachment: Attachment) -> None:
        if self._attachments.pop(attachment.peer, None):
            self._run(lambda now: self.table.leave(attachment.peer, now))

    def receive(self, attachment: Attachment, frame: FromSeat) -> None:
        self._run(lambda now: self.table.receive(attachment.peer, frame, now))

    def tick(self) -> None:
        self._run(self.table.tick)

    def _woken(self) -> None:
        self._wake_at = None
        self.tick()

    def change_table(self, table: Table, seat_locals: Callable[[], None]) -> None:
        """Moves every guest to the table of a rematch, with the seats in the same order."""
        guests = [each for peer, each in self._attachments.items() if not (peer.local or peer.late)]
        table.lobby.arrange(self.table.ledger.names)
        self.table, self._attachments = table, {}
        seat_locals()
        for guest in guests:
            old = guest.peer
            guest.peer = Peer(old.key, old.name, old.watching, route=old.route)
            guest.deliver(Rematch(table.config.deal))
            self.attach(guest)

    def close(self) -> None:
        """Says goodbye to the guests. Links that drop from now on must not move the game."""
        if not self._closed:
            self._closed = True
            self._send(self.table.close())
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

    def _send(self, outbox: Outbox) -> None:
        for peer, frame in outbox:
            if attachment := self._attachments.get(peer):
                attachment.deliver(frame)
                if isinstance(frame, Goodbye):
                    del self._attachments[peer]

    def _deliver(self, outbox: Outbox) -> None:
        self._send(outbox)
        if self.table.wake_at != self._wake_at:
            if self._wake:
                self._wake.cancel()
            self._wake_at = self.table.wake_at
            if self._wake_at is not None:
                delay = self._wake_at - time.time()
                self._wake = asyncio.get_running_loop().call_later(delay, self._woken)
        for on_change in self._watchers:
            on_change()
