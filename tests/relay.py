"""The real transit relay on loopback, and a wire that misbehaves as real links do."""

import asyncio
import random
import socket
import subprocess
import sys
from contextlib import asynccontextmanager, suppress

from net.reach.invites import Address
from tests.programs import eventually


def twist(port, interface="127.0.0.1"):
    """The command that runs a relay."""
    endpoint = f"--port=tcp:{port}:interface={interface}"
    return [sys.executable, "-m", "twisted", "--log-level=error", "transitrelay", endpoint]


class Relay:
    def __init__(self):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.address = Address(*free.getsockname())
        self.process = None

    def __str__(self):
        return str(self.address)

    def start(self):
        self.process = subprocess.Popen(twist(self.address.port), stdout=subprocess.DEVNULL)
        eventually(self._listens)

    def stop(self):
        self.process.kill()
        self.process.wait()

    def _listens(self):
        assert self.process.poll() is None
        with socket.socket() as probe:
            return probe.connect_ex(self.address) == 0


class Wire:
    """Carries TCP to `target`. `delay` and `jitter` are one way; `rate` is bytes a second."""

    def __init__(self, target, delay=0.0, jitter=0.0, rate=None, lifetime=None):
        self.target, self.delay, self.jitter = target, delay, jitter
        self.rate, self.lifetime = rate, lifetime
        self.address = None
        # How many links were opened, what the open ones first said, and the bytes from `target`.
        self.links, self.requests, self.received = 0, {}, 0
        self.flowing = asyncio.Event()
        self.flowing.set()
        self._random = random.Random(1)
        self._tasks = set()
        self._lost = set()

    async def stall(self, seconds):
        self.flowing.clear()
        await asyncio.sleep(seconds)
        self.flowing.set()

    def hang_up(self):
        for task in self._tasks:
            task.cancel()

    def lose_links(self):
        """The open links go silent for good, and neither end is told."""
        self._lost |= self._tasks

    def _accept(self, reader, writer):
        self.links += 1
        task = asyncio.create_task(self._carry(reader, writer))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda _: writer.close())

    async def _carry(self, reader, writer):
        link = asyncio.current_task()
        with suppress(OSError):
            far_reader, far_writer = await asyncio.open_connection(*self.target)
            pumps = [
                asyncio.create_task(self._pump(link, reader, far_writer, inbound=False)),
                asyncio.create_task(self._pump(link, far_reader, writer, inbound=True)),
            ]
            try:
                await asyncio.wait(pumps, timeout=self.lifetime, return_when="FIRST_COMPLETED")
                if link in self._lost:
                    await asyncio.Future()
            finally:
                self.requests.pop(link, None)
                far_writer.close()
                for pump in pumps:
                    pump.cancel()

    async def _pump(self, link, reader, writer, inbound):
        loop, in_flight = asyncio.get_running_loop(), asyncio.Queue()

        async def read():
            with suppress(OSError):
                while data := await reader.read(1400 if self.rate else 65536):
                    self.requests.setdefault(link, data)
                    due = loop.time() + self.delay + self._random.uniform(0, self.jitter)
                    in_flight.put_nowait((due, data))
            in_flight.put_nowait(None)

        reading = asyncio.create_task(read())
        try:
            while packet := await in_flight.get():
                due, data = packet
                await asyncio.sleep(
                    max(due - loop.time(), len(data) / self.rate if self.rate else 0)
                )
                await self.flowing.wait()
                if link not in self._lost and not writer.is_closing():
                    self.received += len(data) * inbound
                    writer.write(data)
        finally:
            reading.cancel()


@asynccontextmanager
async def wire(target, **faults):
    made = Wire(target, **faults)
    server = await asyncio.start_server(made._accept, "127.0.0.1", 0)
    made.address = Address(*server.sockets[0].getsockname())
    try:
        yield made
    finally:
        server.close()
        made.hang_up()
