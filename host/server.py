"""Serves a table on the links that it is given: admits each guest, then passes frames both ways."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import Path
from tempfile import gettempdir
from typing import Final

from host.admission import Admission
from host.driver import Attachment, TableDriver
from host.network import Network
from net import limits
from net.codec import Malformed, decode, encode
from net.debug_log import Public, debug
from net.files.durable import naming
from net.problem import Problem
from net.protocol import tls
from net.protocol.channel import Channel
from net.protocol.frames import Fetch, FetchSave, FromSeat, FromTable, Goodbye
from net.protocol.handshake_frames import Moved, Moving
from net.protocol.succession import Directions, Succession
from net.rate import TokenBucket
from net.reach.tcp import Stream

# A fetch reads the save, so it counts as this many frames.
_FETCH_COST: Final = 50


class Server:
    def __init__(self, driver: TableDriver, network: Network) -> None:
        keys = driver.table.config.keys
        # Hears why each guest was turned away.
        self.on_refusal: Callable[[Problem], None] = lambda problem: None
        self._driver = driver
        self._admission = Admission(driver, network)
        with naming(Path(gettempdir())):
            self._tls = tls.server_context(keys.tls, keys.certificate)
        self._tasks: set[asyncio.Task[None]] = set()
        # The links that have yet to prove who they are, oldest first, with where each comes from.
        self._unproven: dict[Stream, Hashable] = {}
        self._admitted: set[Channel] = set()
        self._moving: Moving | None = None
        self._has_moved = False
        # How seated guests have come, since this server started.
        self.routes_used: set[str] = set()
        self._encoded: tuple[FromTable | None, bytes] = None, b""

    def serve(self, stream: Stream, source: Hashable, route: str) -> None:
        """Room is made for each new link, so that idle ones can't keep a guest out."""
        if len(self._unproven) >= limits.HANDSHAKES:
            [(busiest, _)] = Counter(self._unproven.values()).most_common(1)
            oldest = next(each for each, origin in self._unproven.items() if origin == busiest)
            del self._unproven[oldest]
            oldest.abort()
        self._unproven[stream] = source
        task = asyncio.create_task(self._handle(stream, route))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def announce_move(self, directions: Directions) -> None:
        """Tells every guest, now and later, where the next host will listen."""
        if self._moving != Moving(directions):
            self._moving = Moving(directions)
            for channel in self._admitted:
                channel.send(encode(self._moving))

    def redirect(self, succession: Succession) -> None:
        """From now on, only sends guests to the host that `succession` ends with."""
        self._has_moved = True
        self._admission.succession = succession
        for channel in self._admitted:
            channel.send(encode(Moved(succession)))
        self._hang_up()

    async def close(self) -> None:
        self._driver.close()
        self._hang_up()
        if self._tasks:
            await asyncio.wait(self._tasks)

    def _hang_up(self) -> None:
        for stream in self._unproven:
            stream.abort()
        for channel in self._admitted:
            channel.start_closing()

    async def _handle(self, stream: Stream, route: str) -> None:
        try:
            with suppress(OSError, Malformed):
                async with asyncio.timeout(limits.HANDSHAKE_SECONDS):
                    channel = await Channel.accept(*stream, self._tls, limits.SILENT_GUEST_SECONDS)
                await self._converse(stream, channel, route)
        finally:
            self._unproven.pop(stream, None)
            stream.abort()

    async def _converse(self, stream: Stream, channel: Channel, route: str) -> None:
        try:
            if attachment := await self._admit(stream, channel, route):
                await self._read(channel, attachment)
        except Problem as problem:
            debug("guest refused", error=problem)
            self.on_refusal(problem)
            channel.send(encode(Goodbye(problem.code)))
        except Malformed:
            channel.send(encode(Goodbye("bad_frame")))
        finally:
            await channel.close()
            self._admitted.discard(channel)

    async def _admit(self, stream: Stream, channel: Channel, route: str) -> Attachment | None:
        async with asyncio.timeout(limits.HANDSHAKE_SECONDS):
            transcript = await self._admission.introduce(channel)
            if self._has_moved:
                return None
            peer, accepted = await self._admission.identify(channel, transcript)
        if not channel.is_open:
            return None
        peer.route = route
        attachment = Attachment(peer, lambda frame: self._send(channel, frame))
        self._driver.attach(attachment, lambda: channel.send(encode(accepted)))
        del self._unproven[stream]
        self._admitted.add(channel)
        if self._moving:
            channel.send(encode(self._moving))
        if not peer.watching:
            self.routes_used.add(route)
        debug("guest admitted", route=Public(route), watching=peer.watching)
        return attachment

    async def _read(self, channel: Channel, attachment: Attachment) -> None:
        frames = TokenBucket(limits.FRAMES_A_SECOND, limits.FRAME_BURST)
        try:
            while True:
                frame: FromSeat = decode(await channel.receive(), FromSeat)
                cost = _FETCH_COST if isinstance(frame, Fetch | FetchSave) else 1
                while not frames.take(time.monotonic(), cost):
                    if not channel.is_open:
                        return  # reading the rest of a flood at this pace could take minutes
                    await asyncio.sleep(cost / limits.FRAMES_A_SECOND)
                self._driver.receive(attachment, frame)
        finally:
            debug("guest gone", seat=attachment.peer.seat)
            self._driver.detach(attachment)

    def _send(self, channel: Channel, frame: FromTable) -> None:
        if self._encoded[0] is not frame:
            self._encoded = frame, encode(frame)
        channel.send(self._encoded[1])
        if isinstance(frame, Goodbye):
            channel.start_closing()
