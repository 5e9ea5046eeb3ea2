"""Heartbeats are shortened. Both ends count them on one loop, so a busy machine slows both."""

import asyncio
import socket
from contextlib import asynccontextmanager

import pytest

from host.keys import Keys
from net import limits
from net.protocol import channel, tls
from net.protocol.channel import Channel, ChannelClosed
from net.reach.invites import Address
from net.reach.tcp import open_stream
from tests.client.guest.tables import in_a_loop, until
from tests.relay import wire

BEAT, PATIENCE = 0.05, 9


@pytest.fixture(autouse=True)
def quick_heartbeat(monkeypatch):
    monkeypatch.setattr(channel, "HEARTBEAT_SECONDS", BEAT)


@asynccontextmanager
async def linked(**faults):
    keys, accepted = Keys.fresh(), asyncio.Future()
    context = tls.server_context(keys.tls, keys.certificate)

    async def accept(reader, writer):
        accepted.set_result(await Channel.accept(reader, writer, context, PATIENCE))

    server = await asyncio.start_server(accept, "127.0.0.1", 0)
    async with wire(server.sockets[0].getsockname(), **faults) as line:
        guest = await Channel.connect(*await open_stream(line.address), PATIENCE)
        assert guest.certificate == keys.certificate
        host = await accepted
        yield host, guest, line
        host.abort()
        guest.abort()
    server.close()


@in_a_loop
async def test_a_message_may_take_far_longer_than_the_patience_at_both_ends():
    async with linked(rate=16_000) as (host, guest, _):
        reply = asyncio.create_task(host.receive())
        # Even one TLS record of it takes twice the patience.
        host.send(message := bytes(range(256)) * 80)
        assert await guest.receive() == message
        guest.send(b"thanks")
        assert await reply == b"thanks"


@in_a_loop
async def test_a_stall_shows_and_passes_but_a_cut_ends_the_link():
    async with linked() as (host, guest, line):
        silences = []
        guest.on_silence = silences.append
        ends = [asyncio.create_task(each.receive()) for each in (host, guest)]
        line.flowing.clear()
        await until(lambda: 4 in silences)
        line.flowing.set()
        await until(lambda: silences[-1] == 0)
        assert host.is_open and guest.is_open

        line.lose_links()
        for end in ends:
            with pytest.raises(ChannelClosed):
                await end
        assert max(silences) == PATIENCE


@in_a_loop
async def test_the_last_message_arrives_before_the_close():
    async with linked(delay=0.02) as (host, guest, _):
        guest.send(b"never read")
        host.send(b"goodbye")
        closing = asyncio.create_task(host.close())
        assert await guest.receive() == b"goodbye"
        with pytest.raises(ChannelClosed):
            await guest.receive()
        await closing


@in_a_loop
async def test_a_peer_that_does_not_read_is_dropped_before_its_queue_grows():
    async with linked() as (host, _, _):
        sent = 0
        while host.is_open:
            host.send(bytes(64 * limits.KIB))
            sent += 64 * limits.KIB
        # The system's own buffers take a few more.
        assert limits.QUEUED_BYTES < sent < 16 * limits.MIB


@in_a_loop
async def test_a_name_whose_first_address_never_answers(monkeypatch):
    loop = asyncio.get_running_loop()
    with socket.create_server(("127.0.0.1", 0)) as alive:
        dead = ("127.0.0.2", alive.getsockname()[1])
        connect = loop.sock_connect

        async def resolve(*_, **__):
            kind = socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP, ""
            return [(*kind, dead), (*kind, alive.getsockname())]

        async def connect_unless_dead(link, address):
            await (asyncio.Future() if address == dead else connect(link, address))

        monkeypatch.setattr(loop, "getaddrinfo", resolve)
        monkeypatch.setattr(loop, "sock_connect", connect_unless_dead)
        stream = await open_stream(Address("table.example", dead[1]))
        assert stream.writer.get_extra_info("peername") == alive.getsockname()
        stream.abort()
