"""A guest at someone else's table: finds it, takes a seat, and comes back after every cut."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Final, Self

from client.guest.connection import Connection, Route, dial, goodbye_problem
from client.guest.location import TableLocation
from client.guest.search import SEARCH_SECONDS, TableSearch, most_telling
from client.guest.seat_choice import SeatChoice, seat_choices
from client.model import Phrase
from client.options import PlayerOptions
from client.seat.link import Link
from client.seat.seat import Seat, TablePin
from client.storage import files
from net import limits
from net.codec import Malformed, decode, encode
from net.debug_log import debug
from net.files.journal import Journal
from net.problem import Problem
from net.protocol.channel import ChannelClosed
from net.protocol.frames import FromSeat, FromTable, Goodbye, Rematch
from net.protocol.handshake_frames import JoinAccepted, Moved, RelayAccess
from net.protocol.succession import latest_endorsement
from net.reach.backoff import pauses
from net.reach.invites import Address, Invite

# The link failed, rather than the table refusing.
_LINK_FAILURES: Final = ("no_answer", "not_at_relay", "not_a_table", "hung_up", "slept")
# What may be over by the next try.
_PASSING: Final = (
    *_LINK_FAILURES,
    *("unknown_host", "relay_unknown", "relay_down", "relay_junk"),
    *("other_table", "too_many_tries", "paused"),
)
_TAKEN: Final = ("name_taken", "record_in_use")
# The screen says so after this many seconds without a byte, well before the link is given up.
_SILENCE_SHOWN: Final = 5
# Pauses between links that fail at once: the first, and the longest.
_RETURN_PAUSES: Final = (0.1, 5.0)
_STEADY_SECONDS: Final = 2.0


class Guest:
    """`code` lets it in while the table does not know its key. `pin` is a table met before."""

    link: Link
    record: Journal
    relay_access: RelayAccess
    _connection: Connection
    _choice: SeatChoice

    def __init__(
        self,
        person: PlayerOptions,
        location: TableLocation,
        code: bytes | None,
        watching: bool,
        pin: TablePin | None = None,
    ) -> None:
        self._person, self._location, self._code = person, location, code
        self._watching, self._pin = watching, pin
        self._first_deal = 0
        self._has_arrived = False
        # What the record last said of where the table is.
        self._noted: TableLocation | None = None

    @classmethod
    def invited(
        cls, invite: Invite, person: PlayerOptions, watching: bool, own_relay: Address | None = None
    ) -> Self:
        return cls(person, TableLocation.of_invite(invite, own_relay), invite.secret, watching)

    @classmethod
    def returning(cls, record: Path, person: PlayerOptions) -> Self:
        """For the table of an unfinished record, with no invite."""
        header, last = files.way_back(record)
        if files.player_key(header.name).public != header.key:
            raise Problem("key_lost", name=header.name)
        person = replace(person, given_name=header.name, record=record)
        pin = TablePin(header.host, header.certificate, header.deal)
        return cls(person, TableLocation.of_record(last), None, False, pin)

    @property
    def links(self) -> Sequence[Link]:
        return (self.link,)

    @property
    def route(self) -> Route:
        return self._connection.route

    @property
    def lines(self) -> list[Phrase]:
        """How this guest reaches the host."""
        key = "reach.via_relay" if self.route.is_relayed else "reach.via_address"
        return [Phrase(key, {"address": str(self.route.address)})]

    async def arrive(self) -> None:
        """Tries only a few hosts, since a false one gets a guess at the words from each try."""
        refused: set[bytes] = set()
        failures: list[Problem] = []

        def wants(connection: Connection) -> bool:
            return self._is_our_table(connection) and connection.pin.certificate not in refused

        for _ in range(limits.CODE_TRIES):
            try:
                connection = await TableSearch(self._location, wants, patient=False).run()
            except Problem as problem:
                raise most_telling(*failures, problem) from None
            try:
                return await self._take_seat(connection)
            except Problem as problem:
                failures.append(problem)
                if problem.code in ("wrong_code", "impostor") and self._may_be_another(connection):
                    refused.add(connection.pin.certificate)
                elif problem.code not in _LINK_FAILURES:
                    raise
            finally:
                if not self._has_arrived:
                    connection.hang_up()
        raise most_telling(*failures)

    async def stay(self) -> None:
        """Until the game is over and the host has gone. Raises a `Problem` if it is turned out."""
        loop, retries = asyncio.get_running_loop(), pauses(*_RETURN_PAUSES)
        while True:
            started = loop.time()
            try:
                await self._talk()
            finally:
                self._connection.hang_up()
                self.link.cut()
            if self.link.seat.is_over or self.link.seat.alarm:
                return
            if loop.time() - started > _STEADY_SECONDS:
                retries = pauses(*_RETURN_PAUSES)
            await asyncio.sleep(next(retries))
            while not await self._come_back():
                await asyncio.sleep(next(retries))

    def leave(self) -> None:
        self._connection.hang_up()
        self._close_record()

    def _is_our_table(self, connection: Connection) -> bool:
        return self._pin is None or connection.pin[:2] == self._pin[:2]

    def _may_be_another(self, connection: Connection) -> bool:
        """Tables nearby may share a number."""
        route = connection.route
        return not route.is_relayed and route.address not in self._location.addresses

    async def _take_seat(self, connection: Connection) -> None:
        pin = connection.pin
        if self._pin and self._pin != pin:
            raise Problem("moved_on")
        self._first_deal = pin.deal
        choices = seat_choices(self._person, pin.table, self._watching)
        for self._choice in choices:
            try:
                await self._try_seat(connection)
                break
            except Problem as problem:
                if problem.code not in _TAKEN or self._choice is choices[-1]:
                    raise
            if not connection.channel.is_open:
                connection = await self._dial_again(connection)

    async def _try_seat(self, connection: Connection) -> None:
        self.link = Link(self._open_seat(connection.pin))
        try:
            await self._enter(connection)
        except BaseException:
            files.close_record(self.record)
            raise
        self._pin, self._has_arrived = connection.pin, True

    def _open_seat(self, pin: TablePin) -> Seat:
        name, key = self._choice.name, files.player_key(self._choice.name)
        path = self._choice.record_path(pin.table, self._watching, pin.deal - self._first_deal)
        self.record = files.open_record(path, pin.table, key)
        self._noted = None
        return Seat(pin, key, name, self.record, watching=self._watching)

    def _close_record(self) -> None:
        self.link.seat.write(sync=True)
        files.close_record(self.record)

    def _move_to(self, pin: TablePin) -> None:
        self._close_record()
        self.link.seat = self._open_seat(pin)

    async def _enter(self, connection: Connection) -> None:
        """By its key if the table may know it, and otherwise by the code."""
        seat, name = self.link.seat, self._choice.name
        accepted = None
        # A key that signed the header may be known, even if the first entry never came.
        if not self._watching and (len(seat.ledger) or self._has_arrived or not self._code):
            try:
                accepted = await connection.enter(seat.key, name, False, None)
            except Problem as problem:
                if problem.code != "unknown_key" or not self._code:
                    raise
                connection = await self._dial_again(connection)
        accepted = accepted or await connection.enter(seat.key, name, self._watching, self._code)
        self._entered(connection, accepted)

    def _entered(self, connection: Connection, accepted: JoinAccepted) -> None:
        debug("link up", relayed=connection.route.is_relayed, watching=accepted.watching)
        self._connection, self.relay_access = connection, accepted.relay
        self._location = self._location.entered_by(connection, accepted.relay)
        if accepted.watching and not self._watching:
            self._watching = True
            self._move_to(connection.pin)

    async def _dial_again(self, earlier: Connection) -> Connection:
        """The same host, by the same route: it hangs up after each refusal."""
        try:
            async with asyncio.timeout(SEARCH_SECONDS):
                connection = await dial(earlier.route)
        except TimeoutError:
            raise Problem("hung_up") from None
        seen = connection.pin, connection.transcript.certificate
        if seen != (earlier.pin, earlier.transcript.certificate) or not connection.is_to_host:
            connection.hang_up()
            raise Problem("hung_up")
        return connection

    async def _come_back(self) -> bool:
        """Waits for the host, for however long. False if the link failed before we were in."""
        last = self._connection
        search = TableSearch(self._location, self._is_our_table, True, last.transcript.certificate)
        connection = await search.run(prefer_direct=not last.route.is_relayed)
        try:
            if connection.pin != self.link.seat.pin:
                if len(self.link.seat.ledger):
                    raise Problem("moved_on")
                self._move_to(connection.pin)
            await self._enter(connection)
        except Problem as problem:
            connection.hang_up()
            if problem.code not in _PASSING:
                raise
            return False
        return True

    async def _talk(self) -> None:
        channel = self._connection.channel

        def transmit(frame: FromSeat) -> None:
            channel.send(encode(frame))

        channel.on_silence = self._show_silence
        self.link.away = None
        self.link.open(transmit)
        try:
            while True:
                frame = decode(await channel.receive(), FromTable | Moved)
                if isinstance(frame, Goodbye):
                    return self._hear_goodbye(frame)
                if isinstance(frame, Moved):
                    return self._hear_moved(frame)
                if isinstance(frame, Rematch) and self.link.seat.is_over:
                    self._move_to(self._connection.pin._replace(deal=frame.deal))
                    self.link.open(transmit)
                else:
                    self.link.deliver(frame)
                self._note_location()
        except ChannelClosed:
            debug("link lost", silent=self.link.away is not None)
            self.link.away = None
        except Malformed:
            raise Problem("bad_host") from None

    def _hear_goodbye(self, goodbye: Goodbye) -> None:
        problem = goodbye_problem(goodbye, self._choice.name)
        debug("goodbye", error=problem)
        if problem.code not in _PASSING:
            raise problem
        self.link.away = "host_paused" if problem.code == "paused" else None

    def _hear_moved(self, moved: Moved) -> None:
        origin = self._connection.transcript.info.origin
        self._location = self._location.handed_over(latest_endorsement(origin, moved.succession))
        self.link.away = "moving"
        self._note_location()

    def _show_silence(self, seconds: int) -> None:
        away = "silent" if seconds >= _SILENCE_SHOWN else None
        if away != self.link.away:
            self.link.away = away
            self.link.changed()

    def _note_location(self) -> None:
        seat = self.link.seat
        if self._noted is not self._location and seat.covered:
            if not (seat.is_over or self._watching):
                seat.note(self._location.for_record())
                seat.write()
            self._noted = self._location
