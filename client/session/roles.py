"""Runs a session as the host or as a guest, and changes sides at a handover."""

import asyncio
import socket
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Final, NamedTuple

from client.bots.runner import run_bot
from client.hosting.local_host import Host
from client.hosting.online import Network, OnlineTable, go_online, reserve_port
from client.hosting.takeover import Takeover, host_taken_table
from client.model import Refusal
from client.options import PlayerOptions
from client.seat.link import Link
from client.session.commands import Offer, latecomer_offers, offer
from client.session.live import LiveSession
from net.background import running
from net.codec import Malformed
from net.problem import Problem
from net.protocol.frames import FromSeat, SaveStored

if TYPE_CHECKING:
    from client.guest.guest import Guest
    from client.storage.verdicts import Verdict
    from net.files.journal import Journal

# How long a guest who quits waits for the table to write down its leave.
_LEAVE_SECONDS: Final = 2


class AsHost(NamedTuple):
    host: Host
    # Already bound, if the table was taken over.
    listener: socket.socket | None = None


class AsGuests:
    """The people at one keyboard, each with a link of their own."""

    def __init__(self, guests: Sequence["Guest"]) -> None:
        self.guests = guests

    @property
    def links(self) -> Sequence[Link]:
        return [guest.link for guest in self.guests]

    @property
    def record(self) -> "Journal":
        return self.guests[0].record

    @property
    def verdict(self) -> "Verdict | None":
        return self.guests[0].verdict

    @verdict.setter
    def verdict(self, verdict: "Verdict | None") -> None:
        self.guests[0].verdict = verdict


class Roles:
    """`network` is where this machine listens if it is handed the table."""

    def __init__(
        self,
        session: LiveSession,
        person: PlayerOptions,
        network: Network,
        fail: Callable[[Exception], None],
    ) -> None:
        self.has_begun = asyncio.Event()
        self._session, self._person, self._network, self._fail = session, person, network, fail
        # A former host's port, which shows absent guests the way to the new one.
        self._redirect = AsyncExitStack()
        self._has_accepted = False

    async def run(self, role: AsHost | AsGuests | None) -> None:
        """Until it is cancelled."""
        async with self._redirect:
            while role:
                role = await (self._host(role) if isinstance(role, AsHost) else self._visit(role))
            await asyncio.Future()

    async def _host(self, role: AsHost) -> AsGuests | None:
        host, session = role.host, self._session
        async with AsyncExitStack() as stack:
            stack.callback(host.close)
            session.online = None
            if network := host.settings.network:
                opening = go_online(
                    host.driver, network, host.settings.name, host.sit, role.listener
                )
                session.online = await stack.enter_async_context(opening)
                session.online.watch(session.refresh)
                host.check_successor = session.online.check_successor
            else:
                host.sit(None)
            host.on_change, session.more_offers, session.reach = session.refresh, _nothing, tuple
            session.attach(host, host)
            self.has_begun.set()
            await host.until(lambda: host.table.stuck == "moved")
            assert session.online
            next_role = await self._hand_over(host, session.online)
            await self._redirect.enter_async_context(stack.pop_all())
        return next_role

    async def _hand_over(self, host: Host, online: OnlineTable) -> AsGuests | None:
        from client.guest.guest import Guest
        from client.guest.search import new_host_answers

        table = host.table
        assert table.running
        handover, ledger = table.running.handover, table.ledger
        # The heir may have stored the save, and died before it could say so.
        is_stored = host.until(lambda: handover.heir and handover.heir.has_save)
        await _first(is_stored, new_host_answers(handover.exported_keys()))
        keys = handover.exported_keys()
        await online.redirect(keys.lineage.succession)
        guests = {holder.key for holder in ledger.holders if holder.is_guest}
        staying = [person for person in host.people() if person.key.public in guests]
        host.close(discard=True)
        self._session.online = None
        if not staying:
            self._session.left_to = ledger.names[ledger.hosts[-1].seat or 0]
            self._session.refresh()
            return None
        # Should the table come back, it listens as it did.
        self._network = host.settings.network or self._network
        deal, person = table.config.deal, self._person
        return AsGuests(
            [
                Guest.after_handover(keys, deal, replace(person, given_name=name), key, record)
                for name, key, record in staying
            ]
        )

    async def _visit(self, party: AsGuests) -> AsHost:
        session, person, first = self._session, self._person, party.guests[0]
        jobs: list[Callable[[], Awaitable[None]]] = [guest.stay for guest in party.guests]
        if level := person.bot:
            jobs += [partial(run_bot, link, level, person.pace, False) for link in party.links]
        try:
            session.more_offers = partial(self._guest_offers, party)
            session.reach = lambda: first.lines if first.link.transmit else ()
            session.attach(party)
            async with running(*(or_fail(job, self._fail) for job in jobs)):
                self.has_begun.set()
                try:
                    return await self._take_over(first)
                except BaseException:
                    await _leave(party.links)
                    raise
        finally:
            for guest in party.guests:
                guest.link.close()
                guest.leave()

    def _guest_offers(self, party: AsGuests) -> Iterator[Offer]:
        for guest in party.guests:
            if guest.link.seat.is_late:
                yield from latecomer_offers(guest.link, guest.watch)
                return
        link, *others = party.links
        is_offered = link.seat.holder is not None and link.seat.status.heir == link.seat.seat
        if is_offered and link.seat.live and not others:
            accept = partial(self._accept, link)
            yield offer("accept_hosting", accept, pressing=True, confirm="accept_hosting")

    def _accept(self, link: Link) -> None:
        self._has_accepted = True
        link.changed()

    async def _take_over(self, guest: "Guest") -> AsHost:
        """Returns once this machine has been handed the table, and has its save on disk."""
        link, reserved = guest.link, None
        try:
            while True:
                await link.until(
                    lambda: self._has_accepted or (link.seat.is_heir and link.seat.live)
                )
                self._has_accepted, seat = False, link.seat
                try:
                    await self._redirect.aclose()
                    reserved = reserved or reserve_port(self._network, guest)
                except Problem as problem:
                    if seat.is_heir:
                        raise
                    seat.log.append(Refusal(problem))
                    link.changed()
                    continue
                listener, network, directions = reserved
                takeover = Takeover(seat)
                if not seat.is_heir:
                    link.send(takeover.accept(directions))
                elif await _fetch_save(link, takeover, takeover.begin_fetch(directions)):
                    record = guest.record.path
                    host = host_taken_table(takeover, self._person, record, network, self._fail)
                    await _confirm(link, host)
                    return AsHost(host, listener)
        except BaseException as error:
            if reserved:
                reserved[0].close()
            if isinstance(error, Malformed):
                raise Problem("bad_host") from None
            raise


async def or_fail(job: Callable[[], Awaitable[None]], fail: Callable[[Exception], None]) -> None:
    try:
        await job()
    except Exception as error:
        fail(error)


def _nothing() -> Iterator[Offer]:
    return iter(())


async def _fetch_save(link: Link, takeover: Takeover, request: Sequence[FromSeat]) -> bool:
    """False if the link was cut first."""
    transmit = link.transmit
    link.send(request)
    while not takeover.is_complete and link.transmit is transmit:
        await link.until(lambda: link.seat.save_batches or link.transmit is not transmit)
        link.send(takeover.take_batches())
    return takeover.is_complete


async def _confirm(link: Link, host: Host) -> None:
    """The old host hangs up once it has heard."""
    link.send([SaveStored()])
    try:
        with suppress(TimeoutError):
            async with asyncio.timeout(_LEAVE_SECONDS):
                await link.until(lambda: not link.transmit)
    except BaseException:
        host.close()
        raise


async def _leave(links: Sequence[Link]) -> None:
    """Signs for each seat that rounds of chance may go on without it."""
    for link in links:
        link.send(link.seat.leave())
    with suppress(TimeoutError):
        async with asyncio.timeout(_LEAVE_SECONDS):
            for link in links:
                await link.until(partial(getattr, link.seat, "has_left"))


async def _first(*awaitables: Awaitable[object]) -> None:
    tasks = [asyncio.ensure_future(each) for each in awaitables]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
