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

from host.hub import Hub, Socket
from host.listener import Listener
from host.room import Peer
from net import limits, tls
from net.codec import Malformed, decode, encode
from net.frames import Door, Entered, Farewell, Fetch, FromSeat, FromTable, Knock, Riddle, Solution
from net.handshake import Doorstep, check_hello, hello, host_spake
from net.problem import Problem
from net.quiet import SILENT
from net.rate import Allowance
from net.text import tidy_name

# A fetch reads the save, so it counts as this many frames.
_FETCH_COST: Final = 50

# Each link gets a buffer of this size, which only the cycle collector frees. It is 256 KiB unless
# lowered, and a TLS record is at most 16.
sslproto.SSLProtocol.max_size = 32 * limits.KIB


@asynccontextmanager
async def serving(hub: Hub, listener: Listener) -> AsyncIterator[None]:
    keys = hub.table.charter.keys
    server = await serve(
        _Server(hub, listener).handle,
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
        hub.close()
        server.close()
        listener.turn_away_strangers()
        await server.wait_closed()


class _Server:
    def __init__(self, hub: Hub, listener: Listener) -> None:
        self._hub, self._listener = hub, listener
        # For the whole table, since a tunnel gives every guest the same address.
        self._guesses = Allowance(1 / limits.WRONG_CODE_SECONDS, limits.WRONG_CODES)
        self._encoded: tuple[FromTable | None, bytes] = None, b""
        self._closing: set[asyncio.Task[None]] = set()

    async def handle(self, link: ServerConnection) -> None:
        with suppress(ConnectionClosed, TimeoutError):
            try:
                async with asyncio.timeout(limits.HANDSHAKE_SECONDS):
                    peer, entered = await self._let_in(link)
                socket = Socket(peer, lambda frame: self._send(link, frame))
                self._hub.plug(socket, lambda: broadcast([link], encode(entered)))
                try:
                    self._listener.recognise(link.remote_address)
                    await self._read(link, socket)
                finally:
                    self._hub.unplug(socket)
            except Problem as problem:
                await link.send(encode(Farewell(problem.code)))
            except Malformed:
                await link.send(encode(Farewell("bad_frame")))

    async def _let_in(self, link: ServerConnection) -> tuple[Peer, Entered]:
        theirs = await link.recv()
        await link.send(hello())
        check_hello(theirs)
        assert isinstance(theirs, bytes)
        table = self._hub.table
        keys = table.charter.keys
        door = Door(table.key.public, table.charter.deal, keys.number, secrets.token_bytes(32))
        await link.send(encode(door))
        doorstep = Doorstep(keys.certificate, theirs, hello(), door)
        knock: Knock = decode(await link.recv(), Knock)
        if not doorstep.holds_its_key(knock) or tidy_name(knock.name) != knock.name:
            raise Malformed("knock")
        if knock.spake is not None:
            watching, proof = await self._check_code(link, doorstep, knock, knock.spake)
        elif table.knows(knock.key):
            watching, proof = knock.watching, None
        else:
            raise Problem("unknown_key")
        if self._hub.table is not table:
            raise Problem("slept")
        return Peer(knock.key, knock.name, watching), Entered(proof, watching)

    async def _check_code(
        self, link: ServerConnection, doorstep: Doorstep, knock: Knock, message: bytes
    ) -> tuple[bool, bytes]:
        """The guest proves it first, so that each wrong guess is seen and counted."""
        if not self._guesses.take(time.monotonic()):
            raise Problem("too_many_tries")
        rounds = [
            await asyncio.to_thread(host_spake, invite.secret, doorstep.table, message)
            for invite in self._hub.table.charter.keys.invites
        ]
        await link.send(encode(Riddle((rounds[0][0], rounds[1][0]))))
        solution: Solution = decode(await link.recv(), Solution)
        for for_spectators, ((_, shared), proof) in enumerate(
            zip(rounds, solution.proofs, strict=True)
        ):
            if doorstep.proves(proof, "guest", shared, knock):
                self._guesses.give_back()
                return knock.watching or bool(for_spectators), doorstep.proof("host", shared, knock)
        raise Problem("wrong_code")

    async def _read(self, link: ServerConnection, socket: Socket) -> None:
        allowance = Allowance(limits.FRAMES_A_SECOND, limits.FRAME_BURST)
        async for message in link:
            frame: Any = decode(message, FromSeat)
            cost = _FETCH_COST if isinstance(frame, Fetch) else 1
            while not allowance.take(time.monotonic(), cost):
                if link.state is not State.OPEN:
                    return  # reading the rest of a flood at this pace could take minutes
                await asyncio.sleep(cost / limits.FRAMES_A_SECOND)
            self._hub.receive(socket, frame)

    def _send(self, link: ServerConnection, frame: FromTable) -> None:
        if link.transport.get_write_buffer_size() > limits.QUEUED_BYTES:
            link.transport.abort()
            return
        if self._encoded[0] is not frame:
            self._encoded = frame, encode(frame)
        broadcast([link], self._encoded[1])
        if isinstance(frame, Farewell):
            self._closing.add(task := asyncio.create_task(link.close()))
            task.add_done_callback(self._closing.discard)
