"""A guest's side of the handshake."""

import asyncio
import socket
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Final

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from client.seat.seat import TablePin
from net import limits
from net.codec import Malformed, decode, encode
from net.identity import Key
from net.problem import Problem
from net.protocol import tls
from net.protocol.frames import Goodbye
from net.protocol.handshake import GuestSpake, Transcript, check_hello, hello
from net.protocol.handshake_frames import JoinAccepted, KeyConfirmation, PakeReply, ServerInfo
from net.quiet import SILENT
from net.reach.invites import Address

# What a host may hang up with. Any other reason is its own text, and is not shown.
FAREWELLS: Final = frozenset(
    [
        "bad_frame",
        "displaced",
        "gallery_full",
        "name_taken",
        "removed",
        "slept",
        "table_full",
        "too_many_tries",
        "unknown_key",
        "wrong_code",
    ]
)
_DIAL_SECONDS: Final = 5


def farewell_problem(farewell: Goodbye, name: str) -> Problem:
    return Problem(farewell.code if farewell.code in FAREWELLS else "hung_up", name=name)


@dataclass
class Connection:
    """A link on which the host has shown its door. Nothing secret has been sent on it."""

    link: ClientConnection
    address: Address
    transcript: Transcript

    @property
    def pin(self) -> TablePin:
        door = self.transcript.door
        return TablePin(door.host, self.transcript.certificate, door.deal)

    def hang_up(self) -> None:
        self.link.transport.abort()

    async def enter(self, key: Key, name: str, watching: bool, code: bytes | None) -> bool:
        """With a code, or else as a key that the table knows. Says if it entered as a spectator."""
        try:
            with _explained(self.address):
                async with asyncio.timeout(limits.HANDSHAKE_SECONDS):
                    return await self._enter(key, name, watching, code)
        except BaseException:
            self.hang_up()
            raise

    async def _enter(self, key: Key, name: str, watching: bool, code: bytes | None) -> bool:
        transcript = self.transcript
        spake = await asyncio.to_thread(GuestSpake, code, transcript.table) if code else None
        knock = transcript.knock(key, name, watching, spake.message if spake else None)
        await self.link.send(encode(knock))
        secrets = []
        if spake:
            riddle: PakeReply = await self._expect(PakeReply, name)
            secrets = [await asyncio.to_thread(spake.finish, each) for each in riddle.spakes]
            first, second = (transcript.proof("guest", shared, knock) for shared in secrets)
            await self.link.send(encode(KeyConfirmation((first, second))))
        entered: JoinAccepted = await self._expect(JoinAccepted, name)
        if spake and not any(transcript.proves(entered.proof, "host", s, knock) for s in secrets):
            raise Problem("impostor", address=str(self.address))
        return entered.watching

    async def _expect(self, shape: Any, name: str) -> Any:
        frame = decode(await self.link.recv(), shape | Goodbye)
        if isinstance(frame, Goodbye):
            raise farewell_problem(frame, name)
        return frame


async def dial(address: Address) -> Connection:
    with _explained(address):
        async with asyncio.timeout(_DIAL_SECONDS):
            # With `host` given apart from the URL, a redirect to another machine is refused.
            link = await connect(
                "wss://paravent/",
                host=address.host,
                port=address.port,
                ssl=tls.client_context(),
                proxy=None,
                compression=None,
                user_agent_header=None,
                # Together, these show an outage within five seconds.
                ping_interval=1.5,
                ping_timeout=3,
                close_timeout=0.3,
                max_size=limits.HOST_FRAME,
                logger=SILENT,
            )
            try:
                return Connection(link, address, await _read_door(link))
            except BaseException:
                link.transport.abort()
                raise


async def _read_door(link: ClientConnection) -> Transcript:
    certificate = link.transport.get_extra_info("ssl_object").getpeercert(binary_form=True)
    await link.send(hello())
    theirs = await link.recv()
    check_hello(theirs)
    assert isinstance(theirs, bytes)
    return Transcript(certificate, hello(), theirs, decode(await link.recv(), ServerInfo))


@contextmanager
def _explained(address: Address) -> Iterator[None]:
    try:
        yield
    except socket.gaierror:
        raise Problem("unknown_host", host=address.host) from None
    except (ConnectionClosed, ConnectionError, TimeoutError):
        raise Problem("no_answer", address=str(address)) from None
    except (Malformed, WebSocketException, ValueError, ssl.SSLError):
        raise Problem("not_a_table", address=str(address)) from None
    except OSError:
        raise Problem("no_answer", address=str(address)) from None
