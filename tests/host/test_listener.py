import asyncio

from host.listener import accept_forever, listen
from net.background import running
from net.reach.invites import Address
from net.reach.tcp import open_stream
from tests.client.guest.tables import in_a_loop, until


@in_a_loop
async def test_a_reset_during_an_accept_does_not_close_the_listener(monkeypatch):
    loop, accepted = asyncio.get_running_loop(), []
    accept = loop.sock_accept

    async def fail_once(listener):
        monkeypatch.setattr(loop, "sock_accept", accept)
        raise OSError(22, "The specified network name is no longer available")

    monkeypatch.setattr(loop, "sock_accept", fail_once)
    with listen("127.0.0.1", 0) as listener:
        async with running(accept_forever(listener, lambda *link: accepted.append(link))):
            guest = await open_stream(Address(*listener.getsockname()))
            await until(lambda: accepted)
    [(stream, source)] = accepted
    assert source == "127.0.0.1"
    stream.abort()
    guest.abort()
