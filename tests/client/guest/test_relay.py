"""Through the real transit relay, on loopback."""

import asyncio
import signal
import sys
from contextlib import AsyncExitStack, asynccontextmanager

import pytest

from client.guest import connection, search
from client.options import PlayerOptions
from client.session import start
from host.keys import Keys
from net import limits
from net.codec import encode
from net.protocol import tls
from net.protocol.channel import Channel
from net.protocol.handshake import hello
from net.protocol.handshake_frames import Hello, ServerInfo
from net.reach import relay as relay_protocol
from net.reach import relay_listener, relay_tokens
from net.reach.invite_parser import parse_invite
from net.reach.invites import Address
from tests.client.guest.tables import (
    hosting,
    in_a_loop,
    is_in,
    joining,
    playing,
    reach,
    refusal,
    routes,
    until,
    verdicts,
)
from tests.programs import NO_RELAY
from tests.relay import Relay, wire

OPEN = "Friends anywhere can join, through the relay"


@pytest.fixture(scope="module")
def relay():
    started = Relay()
    started.start()
    yield started
    started.stop()


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(relay_listener, "RETRY_SECONDS", (0.05, 0.4))
    monkeypatch.setattr(search, "_RELAY_PAUSES", (0.05, 0.4, 1.4))


async def says(host, text):
    await until(lambda: text in reach(host.online.lines))


def public_token(host):
    invite = parse_invite(host.snapshot.invite)
    return relay_tokens.public_token(invite.number, invite.locator)


@in_a_loop
async def test_the_words_alone_are_enough_at_two_tables_at_once(relay, monkeypatch):
    monkeypatch.setenv("PARAVENT_RELAY", str(relay))
    async with AsyncExitStack() as stack:
        enter = stack.enter_async_context
        hosts = [
            await enter(hosting("robobellum", 2, name, "random", internet=True)) for name in "AB"
        ]
        invites = [host.snapshot.invite for host in hosts]
        assert [len(invite.split("-")) for invite in invites] == [7, 7]
        assert not set("@/:.") & set("".join(invites))
        guests = [
            await enter(joining(invite.replace("-", " "), name, "random"))
            for invite, name in zip(invites, "CD", strict=True)
        ]
        assert [routes(host) for host in hosts] == [{"C": "relay"}, {"D": "relay"}]
        assert f"{OPEN} {relay}." in reach(hosts[0].online.lines)
        assert f"through the relay {relay}." in reach(guests[0].snapshot.reach)
        assert await verdicts(*hosts, *guests) == {"fair"}


@in_a_loop
async def test_guests_who_come_at_the_same_moment_all_get_in(relay):
    async def attend(name):
        async with joining(host.snapshot.invite, name):
            await asyncio.Future()

    async with hosting("cosmic", 6, relay=str(relay)) as host, asyncio.TaskGroup() as group:
        guests = [group.create_task(attend(name)) for name in "ABCD"]
        await until(lambda: routes(host) == dict.fromkeys("ABCD", "relay"))
        for guest in guests:
            guest.cancel()


@in_a_loop
async def test_one_invite_outlives_restarts_of_the_relay_and_of_the_host(relay, tmp_path):
    save = tmp_path / "table.save"
    async with AsyncExitStack() as hosted:
        host = await hosted.enter_async_context(hosting(save=save, relay=str(relay)))
        invite = host.snapshot.invite
        assert invite.endswith(f"@{relay}")
        async with joining(invite) as guest:
            await playing(guest)
            relay.stop()
            await says(host, "can't be reached")
            await until(lambda: not is_in(guest))
            await asyncio.to_thread(relay.start)
            await until(lambda: is_in(guest))

            await hosted.aclose()
            await until(lambda: not is_in(guest))
            host = await hosted.enter_async_context(start.resume(save, PlayerOptions(), port=0))
            await until(lambda: is_in(guest))
            assert host.snapshot.invite == invite
            record = guest.party.record.path
        async with start.rejoin(record, PlayerOptions()):
            assert routes(host) == {"Guest": "relay"}


@in_a_loop
async def test_a_table_that_goes_on_the_internet_later_keeps_its_short_invite(relay, tmp_path):
    save = tmp_path / "table.save"
    async with hosting(save=save) as host:
        short = parse_invite(host.snapshot.invite)
    assert short.locator == ()
    async with start.resume(save, PlayerOptions(), port=0, relay=str(relay)) as host:
        assert parse_invite(host.snapshot.invite).words == short.words
        async with joining(short.code, address=Address("127.0.0.1", host.online.port)):
            assert routes(host) == {"Guest": "local"}


@in_a_loop
async def test_a_direct_route_is_preferred_even_if_slower_and_the_relay_replaces_it(relay):
    async with (
        hosting(relay=str(relay)) as host,
        wire(("127.0.0.1", host.online.port), delay=0.08) as direct,
        joining(host.snapshot.invite, address=direct.address) as guest,
    ):
        await playing(guest)
        assert routes(host) == {"Guest": "local"}
        direct.flowing.clear()
        direct.hang_up()
        await until(lambda: routes(host) == {"Guest": "relay"})


@in_a_loop
async def test_a_game_holds_at_a_relay_that_hangs_up_on_every_link(relay):
    async with (
        wire(relay.address) as strict,
        hosting("robobellum", bot="random", pace=0.02, relay=str(strict.address)) as host,
        joining(host.snapshot.invite, bot="random", pace=0.02) as guest,
    ):
        for _ in range(3):
            length = len(guest.seat.ledger)
            await until(lambda n=length: is_in(guest) and len(guest.seat.ledger) > n)
            strict.hang_up()
            await until(lambda: not is_in(guest))
        assert await verdicts(host, guest) == {"fair"}


@in_a_loop
async def test_a_guest_gets_past_the_links_that_the_host_left_on_another_network(
    relay, monkeypatch
):
    own = [("old",)]
    monkeypatch.setattr("net.reach.addresses.own_addresses", lambda bind: own[0])
    monkeypatch.setattr("net.reach.addresses.LOOK_EVERY", 0.05)
    monkeypatch.setattr(connection, "_PAIRED_SECONDS", 1)
    async with wire(relay.address) as network, hosting(relay=str(network.address)) as host:
        token = public_token(host).hex().encode()
        await until(lambda: any(token in request for request in network.requests.values()))
        network.lose_links()
        own[0] = ("new",)
        async with joining(host.snapshot.invite, relay=relay.address) as guest:
            await playing(guest)


@in_a_loop
async def test_nothing_waits_at_the_relay_but_for_the_invite_and_each_seat(relay):
    async with wire(relay.address) as counted:
        async with hosting(relay=str(counted.address)) as host:
            async with joining(host.snapshot.invite) as guest:
                await playing(guest)
            await until(lambda: len(set(counted.requests.values())) == len(counted.requests) == 2)
        await until(lambda: not counted.requests)


@asynccontextmanager
async def false_host(relay, token, greeting):
    """Waits in the host's place with the locator alone, and hangs up on each request to join."""
    keys, requests = Keys.fresh(), []
    context = tls.server_context(keys.tls, keys.certificate)

    async def serve():
        while True:
            try:
                stream = await relay_protocol.pair(relay.address, token, "host")
                link = await Channel.accept(*stream, context, 60)
                await link.receive()
                link.send(greeting)
                link.send(encode(ServerInfo(keys.origin, (), 0, 0, 1, bytes(32))))
                requests.append(None)
                requests[-1] = await link.receive()
                link.abort()
            except (OSError, relay_protocol.Dropped):
                pass

    serving = asyncio.create_task(serve())
    yield requests
    serving.cancel()


@in_a_loop
async def test_a_false_host_gets_only_a_few_guesses(relay):
    token = relay_tokens.public_token(42, ("jade", "opera", "tuba"))
    async with false_host(relay, token, hello()) as requests:
        assert await refusal(joining(f"42-jade-opera-tuba-comet-lantern-otter@{relay}"))
        assert len(list(filter(None, requests))) == limits.CODE_TRIES


@pytest.mark.parametrize("greeting", [hello(), encode(Hello(99, "9.0"))], ids=["same", "newer"])
@in_a_loop
async def test_a_seated_guest_is_not_held_up_by_a_false_host(
    relay, tmp_path, monkeypatch, greeting
):
    monkeypatch.setattr(search, "_PRIVATE_LEAD", 0)
    save = tmp_path / "table.save"
    async with AsyncExitStack() as hosted:
        host = await hosted.enter_async_context(hosting(save=save, relay=str(relay)))
        async with joining(host.snapshot.invite) as guest:
            await playing(guest)
            token = public_token(host)
            await hosted.aclose()
            async with false_host(relay, token, greeting) as requests:
                await until(lambda: len(requests) > 1)
                # The host no longer waits on the public token, so only the private one can serve.
                monkeypatch.setattr("client.hosting.online.public_token", lambda *_: bytes(32))
                await hosted.enter_async_context(start.resume(save, PlayerOptions(), port=0))
                await until(lambda: is_in(guest))
                assert not any(requests)


@in_a_loop
async def test_a_relay_that_is_down_is_named_and_the_table_still_opens():
    async with hosting(internet=True) as host:
        await says(host, f"The relay {NO_RELAY} can't be reached")
        assert f"The relay {NO_RELAY} can't be reached" in await refusal(
            joining(host.snapshot.invite)
        )
        async with joining(host.snapshot.invite, address=Address("127.0.0.1", host.online.port)):
            assert routes(host) == {"Guest": "local"}


@pytest.mark.skipif(sys.platform == "win32", reason="stops the relay with a signal")
@in_a_loop
async def test_a_silent_relay_is_named_until_it_answers(relay, monkeypatch):
    monkeypatch.setattr(relay_protocol, "ANSWER_SECONDS", 0.3)
    monkeypatch.setattr(search, "_PRIVATE_LEAD", 0)
    monkeypatch.setattr(search, "SEARCH_SECONDS", 2)
    relay.process.send_signal(signal.SIGSTOP)
    async with hosting(relay=str(relay)) as host:
        try:
            await says(host, "takes connections but doesn't answer")
            assert "doesn't answer" in await refusal(joining(host.snapshot.invite))
        finally:
            relay.process.send_signal(signal.SIGCONT)
        await says(host, OPEN)


@in_a_loop
async def test_junk_from_a_relay_is_named_and_the_host_backs_off(monkeypatch):
    monkeypatch.setattr(relay_listener, "RETRY_SECONDS", (0.02, 60))
    loop, calls = asyncio.get_running_loop(), []

    def answer(reader, writer):
        calls.append(loop.time())
        writer.write(b"HTTP/1.1 400 \x1b[2J\r\n\r\n")
        loop.call_later(1, writer.close)

    server = await asyncio.start_server(answer, "127.0.0.1", 0)
    async with hosting(relay=str(Address(*server.sockets[0].getsockname()))) as host:
        await says(host, "it is not a relay")
        # Each check opens two links.
        await until(lambda: len(calls) > 2 * 6)
        assert calls[-1] - calls[0] > 0.01 * (2**6 - 1)
        assert "it is not a relay" in await refusal(joining(host.snapshot.invite))
    server.close()


@in_a_loop
async def test_wrong_words_are_named(relay, monkeypatch):
    async with hosting(relay=str(relay)) as host:
        invite, other = host.snapshot.invite, ("zoom", "zoom", "zoom")
        assert "That code is wrong" in await refusal(joining(invite, words=other))
        monkeypatch.setattr(search, "SEARCH_SECONDS", 0.5)
        assert "No table answers this invite" in await refusal(joining(invite, locator=other))
