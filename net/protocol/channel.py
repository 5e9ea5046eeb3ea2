"""A websocket inside TLS, on any open stream, with a heartbeat.

asyncio's own TLS is not used. It hides when bytes arrive, which is the only sign of life on a slow
link, and gives each link a 256 KiB buffer that only the cycle collector frees.
"""

import asyncio
import socket
import ssl
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Final, Self

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import Protocol, State
from websockets.server import ServerProtocol
from websockets.uri import parse_uri

from net import limits
from net.codec import Malformed
from net.protocol import tls
from net.quiet import SILENT

HEARTBEAT_SECONDS: Final = 1.0
_CLOSE_SECONDS: Final = 2.0
# The most that a TLS record holds.
_CHUNK: Final = 16 * limits.KIB


class ChannelClosed(ConnectionError):
    pass


class Channel:
    """One end of a link. Sending never waits. A peer silent for `patience` beats is dropped."""

    def __init__(
        self,
        reader: asyncio.StreamReader,
        writer: asyncio.StreamWriter,
        websocket: Protocol,
        context: ssl.SSLContext,
        patience: int,
    ) -> None:
        # Hears how many heartbeats have passed in silence: at each of them, and 0 when it ends.
        self.on_silence: Callable[[int], None] = lambda beats: None
        self._reader, self._writer, self._websocket = reader, writer, websocket
        self._incoming, self._outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        is_server = isinstance(websocket, ServerProtocol)
        self._tls = context.wrap_bio(self._incoming, self._outgoing, server_side=is_server)
        self._messages: deque[bytes] = deque()
        self._patience = patience
        # Beats rather than seconds, so that time in which this process stood still does not count.
        self._silent_beats = 0
        self._is_reading = False
        self._timer: asyncio.TimerHandle | None = None

    @classmethod
    async def connect(
        cls, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, patience: int
    ) -> Self:
        uri = parse_uri("wss://paravent/")
        websocket = ClientProtocol(uri, max_size=limits.HOST_FRAME, logger=SILENT)
        channel = cls(reader, writer, websocket, tls.client_context(), patience)
        await channel._open()
        return channel

    @classmethod
    async def accept(
        cls,
        reader: asyncio.StreamReader,
        writer: asyncio.StreamWriter,
        context: ssl.SSLContext,
        patience: int,
    ) -> Self:
        # A browser always sends an origin, and so is refused.
        websocket = ServerProtocol(origins=[None], max_size=limits.GUEST_FRAME, logger=SILENT)
        channel = cls(reader, writer, websocket, context, patience)
        await channel._open()
        return channel

    @property
    def certificate(self) -> bytes:
        """The server's, as the client saw it."""
        return self._tls.getpeercert(binary_form=True) or b""

    @property
    def is_open(self) -> bool:
        return self._websocket.state is State.OPEN and not self._writer.is_closing()

    def send(self, message: bytes) -> None:
        """Does nothing once the channel is closing."""
        if self.is_open:
            self._websocket.send_binary(message)
            self._flush()

    async def receive(self) -> bytes:
        """Raises `ChannelClosed` after the last message, whatever ended the link."""
        try:
            while not self._messages:
                if self._websocket.close_rcvd or self._websocket.parser_exc:
                    raise ChannelClosed
                await self._read_frames()
        except OSError:
            self.abort()
            raise ChannelClosed from None
        return self._messages.popleft()

    def start_closing(self) -> None:
        """Says that nothing more will be sent, and hangs up shortly whatever the peer does."""
        if self.is_open:
            self._websocket.send_close()
            self._flush()
        self._set_timer(_CLOSE_SECONDS, self.abort)

    async def close(self) -> None:
        """Waits for the peer's answer: hanging up on unread bytes can lose the last ones sent."""
        self.start_closing()
        try:
            with suppress(ChannelClosed, Malformed):
                while True:
                    await self.receive()
        finally:
            self.abort()

    def abort(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        self._writer.transport.abort()

    async def _open(self) -> None:
        """Raises `OSError`, of which `SSLError` is one, or `Malformed`."""
        try:
            # asyncio sets this only on sockets that it made itself.
            link = self._writer.get_extra_info("socket")
            link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            await self._open_tls()
            await self._open_websocket()
        except BaseException:
            self.abort()
            raise
        self._set_timer(HEARTBEAT_SECONDS, self._beat)

    async def _open_tls(self) -> None:
        while True:
            try:
                return self._tls.do_handshake()
            except ssl.SSLWantReadError:
                self._flush()
            await self._read_bytes()

    async def _open_websocket(self) -> None:
        websocket = self._websocket
        if isinstance(websocket, ClientProtocol):
            websocket.send_request(websocket.connect())
        self._flush()
        received = 0
        while websocket.state is State.CONNECTING:
            received += await self._read_frames()
            if websocket.handshake_exc or websocket.parser_exc or received > _CHUNK:
                raise Malformed("not a websocket")

    async def _read_bytes(self) -> None:
        self._is_reading = True
        try:
            data = await self._reader.read(_CHUNK)
        finally:
            self._is_reading = False
        if not data:
            raise ChannelClosed
        self._incoming.write(data)
        if self._silent_beats:
            self._silent_beats = 0
            self.on_silence(0)

    async def _read_frames(self) -> int:
        """Takes in one TLS record, and returns its length."""
        while (data := self._decrypt()) is None:
            await self._read_bytes()
        if not data:
            raise ChannelClosed
        self._websocket.receive_data(data)
        for event in self._websocket.events_received():
            if isinstance(event, Frame):
                self._take(event)
            elif isinstance(event, Request) and isinstance(self._websocket, ServerProtocol):
                self._websocket.send_response(self._websocket.accept(event))
        self._flush()
        return len(data)

    def _decrypt(self) -> bytes | None:
        try:
            return self._tls.read(_CHUNK)
        except ssl.SSLWantReadError:
            return None

    def _take(self, frame: Frame) -> None:
        if frame.opcode is Opcode.TEXT or not frame.fin:
            raise Malformed("a message is one binary frame")
        if frame.opcode is Opcode.BINARY:
            self._messages.append(bytes(frame.data))

    def _flush(self) -> None:
        if self._writer.is_closing():
            return
        if self._writer.transport.get_write_buffer_size() > limits.QUEUED_BYTES:
            self.abort()
            return
        if plain := b"".join(self._websocket.data_to_send()):
            self._tls.write(plain)
        self._writer.write(self._outgoing.read())

    def _beat(self) -> None:
        if not self.is_open or self._silent_beats >= self._patience:
            self.abort()
            return
        self._set_timer(HEARTBEAT_SECONDS, self._beat)
        # A pong that answers no ping is the websocket's one-way heartbeat.
        self._websocket.send_pong(b"")
        self._flush()
        if self._is_reading:
            self._silent_beats += 1
            self.on_silence(self._silent_beats)

    def _set_timer(self, seconds: float, action: Callable[[], None]) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, action)
