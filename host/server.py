"""Serves a table over `wss`: checks who knocks, then passes frames both ways."""

import asyncio
import secrets
import time
from asyncio import sslproto
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from socket import SOMAXCONN
from typing import Any, Final

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed
from websockets.protocol import State

from host.driver import Attachment, TableDriver
from host.listener import Listener
from host.peers import Peer
from net import limits
from net.codec import Malformed, decode, encode
from net.problem import Problem
from net.protocol import tls
from net.protocol.frames import Fetch, FromSeat, FromTable, Goodbye
from net.protocol.handshake import Transcript, check_hello, hello, host_spake
from net.protocol.handshake_frames import (
    JoinAccepted,
    JoinRequest,
    KeyConfirmation,
    PakeReply,
    ServerInfo,
)
from net.quiet import SILENT
from net.rate import TokenBucket
from net.text import tidy_name

# A fetch reads the save, so it counts as this many frames.
_FETCH_COST: Final = 50

# Each link gets a buffer of this size, which only the cycle collector frees. It is 256 KiB unless
# lowered, and a TLS record is at most 16.
sslproto.SSLProtocol.max_size = 32 * limits.KIB


@asynccontextmanager
async def serving(driver: TableDriver, listener: Listener) -> AsyncIterator[None]:
    keys = driver.table.config.keys
    server = await serve(
        _Server(driver, listener).handle,
        sock=listener,
        ssl=tls.server_context(keys.tls, keys.certificate),
        compression=None,
        origins=[None],
        server_header=None,
        open_timeout=limits.HANDSHAKE_SECONDS,
        ping_interval=5,
        ping_timeout=10,
        close_timeout=1,
        max_size=limits.GUEST_FRAME,
        # Above what a link may queue, so that a ping is never held up and can time out.
        write_limit=limits.QUEUED_BYTES + 2 * limits.HOST_FRAME,
        logger=SILENT,
        # asyncio accepts this many links before it lets go of any that were turned away.
        backlog=8,
    )
    listener.listen(SOMAXCONN)
    try:
        yield
    finally:
        driver.close()
        server.close()
        listener.turn_away_strangers()
        await server.wait_closed()


class _Server:
    def __init__(self, driver: TableDriver, listener: Listener) -> None:
        self._driver, self._listener = driver, listener
        # For the whole table, since a tunnel gives every guest the same address.
        self._guesses = TokenBucket(1 / limits.WRONG_CODE_SECONDS, limits.WRONG_CODES)
        self._encoded: tuple[FromTable | None, bytes] = None, b""
        self._closing: set[asyncio.Task[None]] = set()

    async def handle(self, link: ServerConnection) -> None:
        with suppress(ConnectionClosed, TimeoutError):
            try:
                async with asyncio.timeout(limits.HANDSHAKE_SECONDS):
                    peer, entered = await self._let_in(link)
                socket = Attachment(peer, lambda frame: self._send(link, frame))
                self._driver.plug(socket, lambda: broadcast([link], encode(entered)))
                try:
                    self._listener.recognise(link.remote_address)
                    await self._read(link, socket)
                finally:
                    self._driver.unplug(socket)
            except Problem as problem:
                await link.send(encode(Goodbye(problem.code)))
            except Malformed:
                await link.send(encode(Goodbye("bad_frame")))

    async def _let_in(self, link: ServerConnection) -> tuple[Peer, JoinAccepted]:
        theirs = await link.recv()
        await link.send(hello())
        check_hello(theirs)
        assert isinstance(theirs, bytes)
        table = self._driver.table
        keys = table.config.keys
        door = ServerInfo(table.key.public, table.config.deal, keys.number, secrets.token_bytes(32))
        await link.send(encode(door))
        transcript = Transcript(keys.certificate, theirs, hello(), door)
        knock: JoinRequest = decode(await link.recv(), JoinRequest)
        if not transcript.holds_its_key(knock) or tidy_name(knock.name) != knock.name:
            raise Malformed("knock")
        if knock.spake is not None:
            watching, proof = await self._check_code(link, transcript, knock, knock.spake)
        elif table.knows(knock.key):
            watching, proof = knock.watching, None
        else:
            raise Problem("unknown_key")
        if self._driver.table is not table:
            raise Problem("slept")
        return Peer(knock.key, knock.name, watching), JoinAccepted(proof, watching)

    async def _check_code(
        self, link: ServerConnection, transcript: Transcript, knock: JoinRequest, message: bytes
    ) -> tuple[bool, bytes]:
        """The guest proves it first, so that each wrong guess is seen and counted."""
        if not self._guesses.take(time.monotonic()):
            raise Problem("too_many_tries")
        rounds = [
            await asyncio.to_thread(host_spake, invite.secret, transcript.table, message)
            for invite in self._driver.table.config.keys.invites
        ]
        await link.send(encode(PakeReply((rounds[0][0], rounds[1][0]))))
        solution: KeyConfirmation = decode(await link.recv(), KeyConfirmation)
        for for_spectators, ((_, shared), proof) in enumerate(
            zip(rounds, solution.proofs, strict=True)
        ):
            if transcript.proves(proof, "guest", shared, knock):
                self._guesses.give_back()
                return knock.watching or bool(for_spectators), transcript.proof(
                    "host", shared, knock
                )
        raise Problem("wrong_code")

    async def _read(self, link: ServerConnection, socket: Attachment) -> None:
        allowance = TokenBucket(limits.FRAMES_A_SECOND, limits.FRAME_BURST)
        async for message in link:
            frame: Any = decode(message, FromSeat)
            cost = _FETCH_COST if isinstance(frame, Fetch) else 1
            while not allowance.take(time.monotonic(), cost):
                if link.state is not State.OPEN:
                    return  # reading the rest of a flood at this pace could take minutes
                await asyncio.sleep(cost / limits.FRAMES_A_SECOND)
            self._driver.receive(socket, frame)

    def _send(self, link: ServerConnection, frame: FromTable) -> None:
        if link.transport.get_write_buffer_size() > limits.QUEUED_BYTES:
            link.transport.abort()
            return
        if self._encoded[0] is not frame:
            self._encoded = frame, encode(frame)
        broadcast([link], self._encoded[1])
        if isinstance(frame, Goodbye):
            self._closing.add(task := asyncio.create_task(link.close()))
            task.add_done_callback(self._closing.discard)
