"""A guest at someone else's table: finds it, takes a seat, and comes back after every cut."""

import asyncio
from dataclasses import replace
from pathlib import Path
from typing import Final, Self

from client.guest.connection import Connection, dial, goodbye_problem
from client.guest.location import TableLocation
from client.guest.search import SEARCH_SECONDS, TableSearch, most_informative
from client.guest.seat_choice import SeatChoice, seat_choices
from client.model import Phrase
from client.options import PlayerOptions
from client.seat.link import Link
from client.seat.pin import TablePin
from client.seat.seat import Seat
from client.storage import files
from client.storage.verdicts import Verdict
from net import limits
from net.codec import Malformed, decode, encode
from net.debug_log import debug
from net.files.journal import Journal
from net.identity import Key
from net.problem import Problem
from net.protocol.channel import ChannelClosed
from net.protocol.frames import Events, FromSeat, FromTable, Goodbye, Rematch
from net.protocol.handshake_frames import JoinAccepted, Moved, Moving, RelayAccess
from net.protocol.succession import ExportedKeys, HostIdentity, latest_endorsement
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
    """One seat or spectator at a remote table, with its link and its record.

    `code` lets it in while the table does not know its key. `pin` is a table met before.
    """

    link: Link
    record: Journal
    relay_access: RelayAccess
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
        self._has_arrived = self._wants_to_watch = False
        # The latest link, which may have been lost since.
        self._connection: Connection | None = None
        # What the audit found of the game in `record`.
        self.verdict: Verdict | None = None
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
        header, last = files.rejoin_details(record)
        if files.player_key(header.name).public != header.key:
            raise Problem("key_lost", name=header.name)
        person = replace(person, given_name=header.name, record=record)
        pin = TablePin(header.host, header.certificate, header.deal)
        return cls(person, TableLocation.of_record(last), None, False, pin)

    @classmethod
    def after_handover(
        cls,
        exported: ExportedKeys,
        pin: TablePin,
        person: PlayerOptions,
        key: Key,
        record: Path,
    ) -> Self:
        """A former host. It has its seat already, and so goes straight to `stay`."""
        code = Invite(exported.number, exported.words).secret
        guest = cls(person, TableLocation.of_new_host(exported, key.public), code, False, pin)
        guest._choice = SeatChoice(person.name, record, key)
        guest._first_deal, guest._has_arrived = pin.deal, True
        guest.link = Link(guest._open_seat(pin))
        guest.link.away = "moving"
        return guest

    @property
    def is_on_hosts_machine(self) -> bool:
        return not self._is_relayed and self._location.is_on_this_machine

    @property
    def lines(self) -> list[Phrase]:
        """How this guest reaches the host."""
        if self._connection is None:
            return []
        key = "reach.via_relay" if self._is_relayed else "reach.via_address"
        return [Phrase(key, {"address": str(self._connection.route.address)})]

    @property
    def _is_relayed(self) -> bool:
        return self._connection is not None and self._connection.route.is_relayed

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
                raise most_informative(*failures, problem) from None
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
        raise most_informative(*failures)

    async def stay(self) -> None:
        """Until the game is over and the host has gone. Raises a `Problem` if it is turned out."""
        loop, retries = asyncio.get_running_loop(), pauses(*_RETURN_PAUSES)
        connection = self._connection
        while True:
            while connection is None:
                await asyncio.sleep(next(retries))
                connection = await self._come_back()
            started = loop.time()
            try:
                await self._read_frames(connection)
            finally:
                connection.hang_up()
                self.link.cut()
            if self.link.seat.is_over or self.link.seat.alarm:
                return
            if loop.time() - started > _STEADY_SECONDS:
                retries = pauses(*_RETURN_PAUSES)
            connection = None

    def watch(self) -> None:
        """Comes back at once as a spectator."""
        self._wants_to_watch = True
        self._hang_up()

    def leave(self) -> None:
        self._hang_up()
        self._close_record()

    def _hang_up(self) -> None:
        if self._connection:
            self._connection.hang_up()

    def _become_spectator(self) -> None:
        if not self._watching:
            self._watching = True
            self._move_to(self.link.seat.pin)

    def _is_our_table(self, connection: Connection) -> bool:
        return self._pin is None or connection.is_at_table_of(self._pin)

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
        name, key = self._choice.name, self._choice.key
        path = self._choice.record_path(pin.table, self._watching, pin.deal - self._first_deal)
        self.record = files.open_record(path, pin.table, key)
        self._noted = None
        return Seat(pin, key, name, self.record, watching=self._watching)

    def _close_record(self) -> None:
        self.link.seat.write(sync=True)
        files.close_record(self.record, self.verdict)
        self.verdict = None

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
        if accepted.watching:
            self._become_spectator()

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

    async def _come_back(self) -> Connection | None:
        """Waits for the host, for however long. None if the link failed before we were in."""
        certificate = self._connection.transcript.certificate if self._connection else None
        search = TableSearch(self._location, self._is_our_table, True, certificate)
        connection = await search.run(prefer_direct=not self._is_relayed)
        if self._wants_to_watch:
            self._become_spectator()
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
            return None
        return self._connection

    async def _read_frames(self, connection: Connection) -> None:
        channel = connection.channel

        def transmit(frame: FromSeat) -> None:
            channel.send(encode(frame))

        channel.on_silence = self._show_silence
        if self.link.away != "moving":
            self.link.away = None
        self.link.open(transmit)
        try:
            while True:
                frame = decode(await channel.receive(), FromTable | Moving | Moved)
                if isinstance(frame, Goodbye):
                    return self._on_goodbye(frame)
                if isinstance(frame, Moved):
                    return self._on_moved(frame, connection.transcript.info.origin)
                if isinstance(frame, Moving):
                    self._location = self._location.moving_to(frame.directions)
                elif isinstance(frame, Rematch) and self.link.seat.is_over:
                    self._move_to(connection.rematch_pin(frame.deal))
                    self.link.open(transmit)
                else:
                    self._deliver(frame)
                self._note_location()
        except ChannelClosed:
            debug("link lost", silent=self.link.away is not None)
            self.link.away = None
        except Malformed:
            raise Problem("bad_host") from None

    def _deliver(self, frame: FromTable) -> None:
        """After a move, it is shown as on its way until the new host begins to send entries."""
        if isinstance(frame, Events) or self.link.seat.live:
            self.link.away = None
        self.link.deliver(frame)

    def _on_goodbye(self, goodbye: Goodbye) -> None:
        problem = goodbye_problem(goodbye, self._choice.name)
        debug("goodbye", error=problem)
        if problem.code not in _PASSING:
            raise problem
        self.link.away = "host_paused" if problem.code == "paused" else None

    def _on_moved(self, moved: Moved, origin: HostIdentity) -> None:
        self._location = self._location.handed_over(latest_endorsement(origin, moved.succession))
        self.link.away = "taking_over" if self.link.seat.is_heir else "moving"
        self._note_location()

    def _show_silence(self, seconds: int) -> None:
        away = "silent" if seconds >= _SILENCE_SHOWN else None
        if away != self.link.away:
            self.link.away = away
            self.link.changed()

    def _note_location(self) -> None:
        seat = self.link.seat
        if self._noted is not self._location and seat.has_record_header:
            if not (seat.is_over or self._watching):
                seat.note(self._location.for_record())
                seat.write()
            self._noted = self._location
