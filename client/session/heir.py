"""A guest's side of a handover: it accepts the table, fetches the save, and stores it."""

import asyncio
import socket
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING, Final

from client.hosting.local_host import Host
from client.hosting.online import Network, reserve_port
from client.hosting.takeover import Takeover, host_taken_table
from client.model import Line, Notice, Phrase, Refusal
from client.options import PlayerOptions
from client.session.commands import Offer, offer
from net.codec import Malformed
from net.problem import Problem
from net.protocol.frames import SaveStored
from net.protocol.succession import Directions

if TYPE_CHECKING:
    from client.guest.guest import Guest

# How long it waits for the old host to hear that the save is stored.
_CONFIRM_SECONDS: Final = 2


class Heir:
    """A guest who may be handed the table. It would listen on `network`, after `free_port`."""

    def __init__(
        self,
        guest: "Guest",
        person: PlayerOptions,
        network: Network,
        free_port: Callable[[], Awaitable[None]],
        fail: Callable[[Exception], None],
    ) -> None:
        self._guest, self._link, self._person = guest, guest.link, person
        self._network, self._free_port, self._fail = network, free_port, fail
        self._has_accepted = False
        self._link.watch(self._forget_withdrawn_offer)

    def offers(self) -> Iterator[Offer]:
        seat = self._link.seat
        is_offered = seat.holder is not None and seat.status.heir == seat.seat
        if is_offered and seat.live and not self._has_accepted:
            yield offer("accept_hosting", self._accept, pressing=True, confirm="accept_hosting")

    async def take_over(self) -> tuple[Host, socket.socket]:
        """Returns once this machine has been handed the table, and has its save on disk."""
        link = self._link
        while True:
            await link.until(lambda: self._has_accepted or self._can_fetch())
            await self._free_port()
            try:
                listener, network, directions = reserve_port(self._network, self._guest)
            except Problem as problem:
                if link.seat.is_heir:
                    raise
                self._has_accepted = False
                self._log(Refusal(problem))
                continue
            with ExitStack() as unless_hosting:
                unless_hosting.enter_context(listener)
                if link.seat.is_heir or await self._is_handed_over(directions):
                    host = await self._store_save(network, directions)
                    unless_hosting.pop_all()
                    return host, listener

    def _accept(self) -> None:
        self._has_accepted = True
        self._link.changed()

    def _forget_withdrawn_offer(self) -> None:
        seat = self._link.seat
        if seat.live and seat.status.heir != seat.seat and seat.status.stuck != "moved":
            self._has_accepted = False

    def _can_fetch(self) -> bool:
        return self._link.seat.is_heir and self._link.seat.live

    def _log(self, line: Line) -> None:
        self._link.seat.log.append(line)
        self._link.changed()

    async def _is_handed_over(self, directions: Directions) -> bool:
        """Signs the acceptance. False if the offer is withdrawn before the ledger holds it."""
        link = self._link
        self._log(Notice(Phrase("handover.you_accepted")))
        link.send(Takeover(link.seat).accept(directions))
        await link.until(lambda: link.seat.is_heir or not self._has_accepted)
        return link.seat.is_heir

    async def _store_save(self, network: Network, directions: Directions) -> Host:
        takeover, record = Takeover(self._link.seat), self._guest.record.path
        try:
            while not takeover.is_complete:
                await self._link.until(self._can_fetch)
                await self._fetch(takeover, directions)
            host = host_taken_table(takeover, self._person, record, network, self._fail)
        except Malformed:
            raise Problem("bad_host") from None
        try:
            await self._confirm()
        except BaseException:
            host.close()
            raise
        return host

    async def _fetch(self, takeover: Takeover, directions: Directions) -> None:
        """Until it has the whole save, or the link is cut."""
        link, transmit = self._link, self._link.transmit
        link.send(takeover.begin_fetch(directions))
        while not takeover.is_complete and link.transmit is transmit:
            await link.until(lambda: link.seat.save_batches or link.transmit is not transmit)
            link.send(takeover.take_batches())

    async def _confirm(self) -> None:
        """The old host hangs up once it has heard. If it never hears, it finds the table served."""
        self._link.send([SaveStored()])
        with suppress(TimeoutError):
            async with asyncio.timeout(_CONFIRM_SECONDS):
                await self._link.until(lambda: not self._link.transmit)
