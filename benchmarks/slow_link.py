"""Distance on loopback: a TCP forwarder that holds every byte back, and a transit relay."""

import asyncio
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

from benchmarks.processes import python_module
from net.reach.invites import Address

LOOPBACK = "127.0.0.1"


@contextmanager
def slow_link(port, delay):
    """An address that leads to `port`, `delay` seconds away in each direction."""
    with python_module(__name__, port, delay, stdout=subprocess.PIPE) as process:
        yield Address(LOOPBACK, int(process.stdout.readline()))


@contextmanager
def transit_relay():
    """The port of magic-wormhole's relay, which the `test` extra installs."""
    with socket.create_server((LOOPBACK, 0)) as free:
        port = free.getsockname()[1]
    endpoint = f"--port=tcp:{port}:interface={LOOPBACK}"
    with python_module("twisted", "--log-level=error", "transitrelay", endpoint) as process:
        while process.poll() is None:
            with suppress(OSError), socket.create_connection((LOOPBACK, port)):
                break
            time.sleep(0.05)
        yield port


async def forward(port, delay):
    loop = asyncio.get_running_loop()

    async def pump(reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                loop.call_later(delay, writer.write, data)
        loop.call_later(delay, writer.close)

    async def connect(reader, writer):
        far_reader, far_writer = await asyncio.open_connection(LOOPBACK, port)
        await asyncio.gather(pump(reader, far_writer), pump(far_reader, writer))

    server = await asyncio.start_server(connect, LOOPBACK, 0)
    print(server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(forward(int(sys.argv[1]), float(sys.argv[2])))
