"""One link to a host, and a guest's side of the handshake on it."""

import asyncio
import socket
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Final, NamedTuple

from client.seat.pin import TablePin
from net import limits
from net.codec import Malformed, decode, encode
from net.identity import Key
from net.problem import Problem
from net.protocol.channel import Channel
from net.protocol.frames import Goodbye
from net.protocol.handshake import GuestSpake, Transcript, check_hello, hello
from net.protocol.handshake_frames import JoinAccepted, KeyConfirmation, PakeReply, ServerInfo
from net.protocol.succession import Endorsement, HostIdentity, hosts, latest_endorsement
from net.reach import relay
from net.reach.invites import Address
from net.reach.tcp import Stream, open_stream

# What a host may hang up with. Any other reason is its own text, and is not shown.
_GOODBYES: Final = frozenset(
    [
        "bad_frame",
        "closed",
        "displaced",
        "gallery_full",
        "name_taken",
        "paused",
        "removed",
        "slept",
        "table_full",
        "too_many_tries",
        "unknown_key",
        "wrong_code",
    ]
)
# A relay may pair us with a link that the host left behind on another network.
_PAIRED_SECONDS: Final = 6


def goodbye_problem(goodbye: Goodbye, name: str) -> Problem:
    return Problem(goodbye.code if goodbye.code in _GOODBYES else "hung_up", name=name)


class Route(NamedTuple):
    """An address to dial. With a `token`, it is a relay's."""

    address: Address
    token: bytes | None = None

    @property
    def is_relayed(self) -> bool:
        return self.token is not None


class OtherVersion(Problem):
    """The peer speaks another protocol. Only its certificate says whether it is our host."""

    def __init__(self, problem: Problem, certificate: bytes) -> None:
        super().__init__(problem.code, **problem.fields)
        self.certificate = certificate


@dataclass(eq=False)
class Connection:
    """A link on which a host has said who it is. Nothing secret has been sent on it."""

    channel: Channel
    route: Route
    transcript: Transcript
    endorsement: Endorsement

    @property
    def pin(self) -> TablePin:
        info = self.transcript.info
        return TablePin(info.dealer.key, info.dealer.certificate, info.deal)

    def is_at_table_of(self, pin: TablePin) -> bool:
        """It may have gone on to another host since, or to another game."""
        info = self.transcript.info
        return HostIdentity(pin.host, pin.certificate) in hosts(info.origin, info.succession)

    def rematch_pin(self, deal: int) -> TablePin:
        host = self.endorsement.host
        return TablePin(host.key, host.certificate, deal)

    @property
    def is_to_host(self) -> bool:
        """False if the peer is not the host that it names, and so can only give directions."""
        return self.endorsement.host.certificate == self.transcript.certificate

    def hang_up(self) -> None:
        self.channel.abort()

    async def enter(self, key: Key, name: str, watching: bool, code: bytes | None) -> JoinAccepted:
        """With a code, or else as a key that the table knows."""
        try:
            with _explained(self.route):
                async with asyncio.timeout(limits.HANDSHAKE_SECONDS):
                    return await self._enter(key, name, watching, code)
        except BaseException:
            self.hang_up()
            raise

    async def _enter(self, key: Key, name: str, watching: bool, code: bytes | None) -> JoinAccepted:
        transcript = self.transcript
        spake = await asyncio.to_thread(GuestSpake, code, transcript.table) if code else None
        request = transcript.request(key, name, watching, spake.message if spake else None)
        self.channel.send(encode(request))
        keys = []
        if spake:
            reply: PakeReply = await self._expect(PakeReply, name)
            keys = [await asyncio.to_thread(spake.finish, each) for each in reply.spakes]
            first, second = (transcript.proof("guest", shared, request) for shared in keys)
            self.channel.send(encode(KeyConfirmation((first, second))))
        accepted: JoinAccepted = await self._expect(JoinAccepted, name)
        if spake and not any(transcript.proves(accepted.proof, "host", k, request) for k in keys):
            raise Problem("impostor", address=str(self.route.address))
        return accepted

    async def _expect(self, shape: Any, name: str) -> Any:
        frame = decode(await self.channel.receive(), shape | Goodbye)
        if isinstance(frame, Goodbye):
            raise goodbye_problem(frame, name)
        return frame


async def dial(route: Route) -> Connection:
    """Raises a `Problem`. At a relay, it waits for as long as the host is away."""
    if route.token is None:
        with _explained(route):
            async with asyncio.timeout(limits.HANDSHAKE_SECONDS):
                return await _open(await open_stream(route.address), route)
    with _explained(route):
        stream = await relay.pair(route.address, route.token, "guest")
        async with asyncio.timeout(_PAIRED_SECONDS):
            return await _open(stream, route)


async def _open(stream: Stream, route: Route) -> Connection:
    channel = await Channel.connect(*stream, limits.SILENT_HOST_SECONDS)
    try:
        channel.send(hello())
        theirs = await channel.receive()
        try:
            check_hello(theirs)
        except Problem as problem:
            raise OtherVersion(problem, channel.certificate) from None
        info: ServerInfo = decode(await channel.receive(), ServerInfo)
        transcript = Transcript(channel.certificate, hello(), theirs, info)
        endorsement = latest_endorsement(info.origin, info.succession)
    except BaseException:
        channel.abort()
        raise
    return Connection(channel, route, transcript, endorsement)


@contextmanager
def _explained(route: Route) -> Iterator[None]:
    address = route.address
    try:
        yield
    except socket.gaierror:
        raise Problem("unknown_host", host=address.host) from None
    except (Malformed, ssl.SSLError):
        raise Problem("not_a_table", address=str(address)) from None
    except (OSError, relay.Dropped):
        if route.is_relayed:
            raise Problem("not_at_relay", relay=str(address)) from None
        raise Problem("no_answer", address=str(address)) from None
