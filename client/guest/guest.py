"""A guest at someone else's table: finds it, takes a seat, and comes back after every cut."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Sequence
from dataclasses import replace
from itertools import chain, repeat
from pathlib import Path
from typing import Final

from websockets.asyncio.server import broadcast
from websockets.exceptions import ConnectionClosed

from client.guest.connect import Connection, dial, farewell_problem
from client.options import PlayerOptions
from client.seat.link import Link
from client.seat.seat import Seat, TablePin
from client.storage import files
from net import limits
from net.codec import Malformed, decode, encode
from net.files.journal import Journal
from net.files.record import LastAddress
from net.problem import Problem
from net.protocol.frames import FromSeat, FromTable, Goodbye, Rematch
from net.reach import discovery
from net.reach.addresses import as_ip
from net.reach.invites import Address, Invite

_LOOK_SECONDS: Final = 5
# What may be over by the next try.
_PASSING: Final = ("no_answer", "not_a_table", "unknown_host", "slept", "too_many_tries", "hung_up")
_NAMES_TRIED: Final = 9


class Guest:
    """`code` lets it in while the table does not know its key. `pin` is a table met before."""

    link: Link
    record: Journal

    def __init__(
        self,
        person: PlayerOptions,
        number: int,
        address: Address | None,
        code: bytes | None,
        watching: bool,
        pin: TablePin | None = None,
    ) -> None:
        self._person, self._number, self._code = person, number, code
        self._address, self._watching, self._pin = address, watching, pin
        self._name = person.name
        self._first_deal = 0
        self._noted: Address | None = None
        self._call: Connection | None = None

    @classmethod
    def invited(cls, invite: Invite, person: PlayerOptions, watching: bool) -> "Guest":
        return cls(person, invite.number, invite.address, invite.secret, watching)

    @classmethod
    def returning(cls, record: Path, person: PlayerOptions) -> "Guest":
        """For the table of an unfinished record, with no invite."""
        header, last = files.way_back(record)
        person = replace(person, given_name=header.name, record=record)
        pin = TablePin(header.host, header.certificate, header.deal)
        return cls(person, last.number, files.address_of(last), None, False, pin)

    @property
    def links(self) -> Sequence[Link]:
        return (self.link,)

    async def arrive(self) -> None:
        problem = Problem("not_nearby", number=self._number)
        async for address in self._addresses():
            try:
                return await self._take_seat(await self._dial(address))
            except Problem as refusal:
                # Another table nearby may have the same number.
                if refusal.code not in (*_PASSING, "wrong_code", "other_table"):
                    raise
                problem = refusal if problem.code in ("not_nearby", "no_answer") else problem
        raise problem

    async def stay(self) -> None:
        """Until the game is over and the host has gone. Raises a `Problem` if it is turned out."""
        while self._call:
            try:
                await self._talk(self._call)
            finally:
                self._call.hang_up()
                self.link.cut()
            seat = self.link.seat
            self._call = None if seat.is_over or seat.alarm else await self._come_back()

    def leave(self) -> None:
        if self._call:
            self._call.hang_up()
        self.link.seat.write(sync=True)
        files.close_record(self.record)

    async def _addresses(self) -> AsyncIterator[Address]:
        if self._address:
            yield self._address
            ip = as_ip(self._address.host)
            if self._pin is None or self._address.host == "localhost" or (ip and ip.is_loopback):
                return
        for table in await discovery.find(self._number, _LOOK_SECONDS):
            for address in table.addresses:
                yield address

    async def _dial(self, address: Address) -> Connection:
        call = await dial(address)
        if self._pin and call.pin[:2] != self._pin[:2]:
            call.hang_up()
            raise Problem("other_table", address=str(address))
        return call

    async def _take_seat(self, call: Connection) -> None:
        """Two terminals of one user start with the same name, so the second takes a number."""
        self._first_deal = call.pin.deal
        if self._pin and self._pin != call.pin:
            call.hang_up()
            raise Problem("moved_on")
        names = self._names(call.pin)
        for self._name in names:
            try:
                self._seat_at(call.pin)
                try:
                    self._call = await self._enter(call)
                except BaseException:
                    files.close_record(self.record)
                    raise
            except Problem as problem:
                call.hang_up()
                if problem.code not in ("name_taken", "record_in_use") or self._name == names[-1]:
                    raise
                call = await self._dial(call.address)
            else:
                self._pin = call.pin
                return

    def _names(self, pin: TablePin) -> list[str]:
        name = self._person.name
        if self._person.is_named or self._person.record:
            return [name]
        names = [name, *(f"{name[: limits.NAME - 2]} {n}" for n in range(2, _NAMES_TRIED + 1))]
        return sorted(names, key=lambda n: not files.record_path(pin.table, n, False).exists())

    def _seat_at(self, pin: TablePin) -> None:
        key, named = files.player_key(self._name), self._person.record
        usual = files.record_path(pin.table, self._name, self._watching)
        path = files.rematch_path(named, pin.deal - self._first_deal) if named else usual
        self.record = files.open_record(path, pin.table, key)
        seat = Seat(pin, key, self._name, self.record, watching=self._watching)
        self._noted = None
        if self._call:
            self.link.seat = seat
        else:
            self.link = Link(seat)

    def _move_to(self, pin: TablePin) -> None:
        self.link.seat.write(sync=True)
        files.close_record(self.record)
        self._seat_at(pin)

    async def _enter(self, call: Connection) -> Connection:
        seat = self.link.seat
        # A key that signed the header may be known, even if the first entry never came.
        if not self._watching and (len(seat.ledger) or self._call or not self._code):
            try:
                await call.enter(seat.key, self._name, False, None)
            except Problem as problem:
                if problem.code != "unknown_key" or not self._code or len(seat.ledger):
                    raise
                call = await self._dial(call.address)
            else:
                self._address = call.address
                return call
        if await call.enter(seat.key, self._name, self._watching, self._code) > self._watching:
            self._watching = True
            self._move_to(call.pin)
        self._address = call.address
        return call

    async def _come_back(self) -> Connection:
        for pause in _pauses():
            await asyncio.sleep(pause)
            async for address in self._addresses():
                try:
                    call = await self._dial(address)
                    if call.pin != self.link.seat.pin:
                        if len(self.link.seat.ledger):
                            call.hang_up()
                            raise Problem("moved_on")
                        self._move_to(call.pin)
                    return await self._enter(call)
                except Problem as problem:
                    if problem.code not in (*_PASSING, "other_table"):
                        raise
        raise AssertionError("the pauses never end")

    async def _talk(self, call: Connection) -> None:
        def transmit(frame: FromSeat) -> None:
            # Unlike `send`, it writes at once. A host that does not read fails the next ping.
            broadcast([call.link], encode(frame))

        self.link.open(transmit)
        try:
            async for message in call.link:
                frame = decode(message, FromTable)
                if isinstance(frame, Goodbye):
                    if (problem := farewell_problem(frame, self._name)).code in _PASSING:
                        return
                    raise problem
                if isinstance(frame, Rematch) and self.link.seat.is_over:
                    self._move_to(call.pin._replace(deal=frame.deal))
                    self.link.open(transmit)
                else:
                    self.link.deliver(frame)
                self._note_whereabouts(call)
        except ConnectionClosed:
            return
        except Malformed:
            raise Problem("bad_host") from None

    def _note_whereabouts(self, call: Connection) -> None:
        seat = self.link.seat
        if self._noted != call.address and seat.covered and not (seat.is_over or self._watching):
            self._noted = call.address
            seat.note(LastAddress(call.transcript.door.number, *call.address))
            seat.write()


def _pauses() -> Iterator[float]:
    return chain((0.1, 0.3, 0.6), repeat(1.0, 60), repeat(5.0))
