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
from client.hosting.online import Network, OnlineTable, go_online
from client.model import Notice, Phrase
from client.options import PlayerOptions
from client.seat.link import Link
from client.session.commands import Offer, latecomer_offers
from client.session.heir import Heir
from client.session.live import LiveSession
from net.background import or_fail, running
from net.protocol.succession import ExportedKeys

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
    """Runs each role in turn. `network` is where a guest listens if it is handed the table."""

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
                    host.driver, network, host.settings.name, host.attach_local_seats, role.listener
                )
                session.online = await stack.enter_async_context(opening)
                session.online.watch(session.refresh)
                session.online.watch_versions(self._tell)
                host.check_successor = session.online.check_successor
            else:
                host.attach_local_seats(None)
            if role.listener:
                # The screen goes on saying that the table is being taken over.
                own = host.links[0]
                await own.until(lambda: own.seat.live or own.seat.alarm)
            host.on_change, session.more_offers, session.reach = session.refresh, _nothing, tuple
            session.attach(host, host)
            self.has_begun.set()
            await self._host_until_moved(host)
            assert session.online
            next_role = await self._hand_over(host, session.online)
            await self._redirect.enter_async_context(stack.pop_all())
        return next_role

    def _tell(self, phrase: Phrase) -> None:
        self._session.seat.log.append(Notice(phrase))
        self._session.refresh()

    async def _host_until_moved(self, host: Host) -> None:
        """Says so whenever a handover that was accepted has to wait."""

        def waiting_heir() -> int | None:
            return host.table.running.handover.accepted_by if host.table.running else None

        while True:
            await host.until(lambda: host.table.stuck == "moved" or waiting_heir() is not None)
            if (seat := waiting_heir()) is None:
                return
            name = host.table.ledger.names[seat]
            self._tell(Phrase("handover.accepted", {"name": name}))
            await host.until(lambda: waiting_heir() is None)

    async def _hand_over(self, host: Host, online: OnlineTable) -> AsGuests | None:
        from client.guest.guest import Guest

        ledger = host.table.ledger
        keys = await _heir_has_save(host)
        await online.redirect(keys.lineage.succession)
        guests = {holder.key for holder in ledger.holders if holder.is_guest}
        staying = [person for person in host.people() if person.key.public in guests]
        _note_new_host(host.links, keys)
        host.close(discard=True)
        self._session.online = None
        if not staying:
            self._session.left_to = ledger.names[ledger.hosts[-1].seat or 0]
            self._session.refresh()
            return None
        # Should the table come back, it listens as it did.
        self._network = host.settings.network or self._network
        pin, person = host.links[0].seat.pin, self._person
        return AsGuests(
            [
                Guest.after_handover(keys, pin, replace(person, given_name=name), key, record)
                for name, key, record in staying
            ]
        )

    async def _visit(self, party: AsGuests) -> AsHost:
        session, person, first = self._session, self._person, party.guests[0]
        heir = Heir(first, person, self._network, self._redirect.aclose, self._fail)
        jobs: list[Callable[[], Awaitable[None]]] = [guest.stay for guest in party.guests]
        if level := person.bot:
            jobs += [partial(run_bot, link, level, person.pace, False) for link in party.links]
        if len(party.guests) > 1:
            jobs.append(partial(_explain_shared_keyboard, party.links))
        try:
            session.more_offers = partial(_guest_offers, party, heir)
            session.reach = lambda: first.lines if first.link.transmit else ()
            session.attach(party)
            async with running(*(or_fail(job, self._fail) for job in jobs)):
                self.has_begun.set()
                try:
                    return AsHost(*await heir.take_over())
                except BaseException:
                    await _leave(party.links)
                    raise
        finally:
            for guest in party.guests:
                guest.link.close()
                guest.leave()


def _nothing() -> Iterator[Offer]:
    return iter(())


def _guest_offers(party: AsGuests, heir: Heir) -> Iterator[Offer]:
    if late := next((guest for guest in party.guests if guest.link.seat.is_late), None):
        yield from latecomer_offers(late.link, late.watch)
    elif len(party.guests) == 1:
        yield from heir.offers()


async def _explain_shared_keyboard(links: Sequence[Link]) -> None:
    """The ledger gives a new host one seat, so the others here would be left without a link."""
    first = links[0]

    def is_offered() -> bool:
        return first.seat.status.heir in {link.seat.seat for link in links if link.seat.holder}

    while True:
        await first.until(is_offered)
        for link in links:
            link.seat.log.append(Notice(Phrase("handover.shared_keyboard")))
        first.changed()
        await first.until(lambda: not is_offered())


async def _heir_has_save(host: Host) -> ExportedKeys:
    """The heir says so or, if it died before it could, is found serving the table."""
    from client.guest.search import new_host_answers

    assert host.table.running
    handover = host.table.running.handover
    while (heir := handover.heir) and not heir.has_save:
        news = host.until(lambda: handover.heir is not heir)
        await _first(news, new_host_answers(handover.exported_keys()))
        if handover.heir is heir:
            break
    return handover.exported_keys()


def _note_new_host(links: Sequence[Link], keys: ExportedKeys) -> None:
    """Before the save is deleted, so that after any crash one file or the other leads back."""
    from client.guest.location import TableLocation

    for seat in (link.seat for link in links if not link.seat.watching):
        seat.note(TableLocation.of_new_host(keys, seat.key.public).for_record())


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
