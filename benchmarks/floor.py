"""The least that a signed, saved move with shared chance can cost, with none of Paravent's code.

One signed action, one share from each of four seats, and one signed and synced reply, over TLS.
"""

import asyncio
import os
import subprocess
import sys
from statistics import median
from tempfile import TemporaryFile
from time import perf_counter

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from msgpack import packb, unpackb
from websockets.asyncio.client import connect
from websockets.asyncio.server import broadcast, serve

from net.protocol import tls

SEATS = 4
KEY = Ed25519PrivateKey.from_private_bytes(bytes(32))
PUBLIC = KEY.public_key()


async def host(log):
    links, heard = [], []

    async def listen(link):
        links.append(link)
        async for frame in link:
            heard.append(message := unpackb(frame))
            if len(heard) == 1:
                PUBLIC.verify(*message)
                broadcast(links, b"?")
            elif len(heard) > SEATS:
                body = packb(heard)
                heard.clear()
                log.write(reply := packb([KEY.sign(body), body]))
                os.fdatasync(log.fileno())
                broadcast(links, reply)

    context = tls.server_context(bytes(32), tls.certify(bytes(32)))
    async with serve(listen, "127.0.0.1", 0, ssl=context, compression=None) as server:
        print(server.sockets[0].getsockname()[1], flush=True)
        await asyncio.Future()


async def play(port, moves):
    url, settings = f"wss://127.0.0.1:{port}", {"compression": None, "proxy": None}
    links = [await connect(url, ssl=tls.client_context(), **settings) for _ in range(SEATS)]
    done, times = asyncio.Queue(), []

    async def listen(link):
        async for frame in link:
            if frame == b"?":
                await link.send(packb(os.urandom(32)))
            else:
                PUBLIC.verify(*unpackb(frame))
                done.put_nowait(None)

    listeners = [asyncio.create_task(listen(link)) for link in links]
    for move in range(moves):
        began, body = perf_counter(), packb({"move": move, "reroll": [0, 2, 4]})
        await links[move // 3 % SEATS].send(packb([KEY.sign(body), body]))
        for _ in links:
            await done.get()
        times.append((perf_counter() - began) * 1000)
    await asyncio.gather(*(link.close() for link in links), *listeners)
    return median(times)


def sync_ms():
    """To append a few hundred bytes to a file, and sync it."""
    times = []
    with TemporaryFile(buffering=0) as file:
        for _ in range(200):
            began = perf_counter()
            file.write(bytes(400))
            os.fdatasync(file.fileno())
            times.append((perf_counter() - began) * 1000)
    return median(times)


def move_ms(moves):
    with subprocess.Popen([sys.executable, "-m", __name__], stdout=subprocess.PIPE) as server:
        try:
            return asyncio.run(play(int(server.stdout.readline()), moves))
        finally:
            server.kill()


if __name__ == "__main__":
    with TemporaryFile(buffering=0) as file:
        asyncio.run(host(file))
