"""What is tried on a real host's port while its table plays."""

import asyncio
import os
import signal
import socket
import ssl
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed, InvalidStatus

from client.guest.connection import Route, dial
from host.keys import Keys
from net import limits
from net.codec import decode, encode
from net.identity import Key
from net.ledger.actions import Action, Answer, Say
from net.problem import Problem
from net.protocol import tls
from net.protocol.channel import ChannelClosed
from net.protocol.frames import PROTOCOL, Act, Fetch, FromTable, Goodbye, Share, Sync
from net.protocol.handshake import check_hello
from net.protocol.handshake_frames import Hello
from net.reach.invite_parser import parse_invite
from net.reach.invites import Address
from tests.programs import RANDOM, assert_fair, reaches


async def visit(invite, code=None, key=None, name="visitor", watching=True):
    call = await dial(Route(invite.address))
    await call.enter(key or Key(os.urandom(32)), name, watching, code)
    return call


async def refusal(attempt):
    with pytest.raises(Problem) as raised:
        await attempt
    return raised.value.code


async def is_hung_up_on(receive):
    with suppress(ConnectionClosed, ChannelClosed):
        async with asyncio.timeout(20):
            while True:
                await receive()
    return True


def raw(address, **settings):
    url = f"wss://{address}/"
    return connect(url, ssl=tls.client_context(), proxy=None, max_size=None, **settings)


def action(body):
    body = encode(Action(0, 0, bytes(32), bytes(16), body))
    return encode(Act(Key(bytes(32)).sign("action", b"", body)))


def nested(depth):
    return (nested(depth - 1),) if depth else ()


BAD_FRAMES = {
    "oversized": bytes(limits.GUEST_FRAME + 1),
    "deep": b"\x91" * 5000 + b"\x00",
    "deep answer": action(Answer(1, nested(200))),
    "huge list": b"\xdd\xff\xff\xff\xff",
    "timestamp": b"\xd6\xff\x00\x00\x00\x00",
    "text": "hello",
    "empty": b"",
    "unknown": encode(("win",)),
    "ill-typed": encode(("fetch", -1)),
    "greets twice": encode(Sync(None, None)),
    "escapes": action(Say("\x1b]0;owned\x07")),
}


async def misbehave(invite):
    for frame in BAD_FRAMES.values():
        async with raw(invite.address) as stranger:
            await stranger.send(frame)
            assert await is_hung_up_on(stranger.recv)
        if isinstance(frame, bytes):
            channel = (await visit(invite, invite.secret)).channel
            channel.send(encode(Sync(None, None)))
            channel.send(frame)
            assert await is_hung_up_on(channel.receive)

    # Neither reads what the host answers.
    flooder, deaf = [await visit(invite, invite.secret) for _ in range(2)]
    for call in (flooder, deaf):
        call.channel.send(encode(Sync(None, None)))
    for _ in range(3000):
        deaf.channel.send(encode(Fetch(0)))
        flooder.channel.send(encode(Share(1, bytes(32))))
        flooder.channel.send(action(Answer(1, "out of turn")))
        await asyncio.sleep(0)

    idle = [socket.create_connection(invite.address) for _ in range(500)]
    try:
        (await visit(invite, invite.secret)).hang_up()
    finally:
        for each in idle:
            each.close()
    flooder.hang_up()
    deaf.hang_up()


@pytest.mark.skipif(sys.platform != "linux", reason="reads the host's memory in /proc")
def test_the_game_goes_on_through_bad_frames_floods_and_idle_links(users):
    host, invitation = users.host("arena", *RANDOM)
    guest = users.join(invitation, *RANDOM, "--pace", 0.1)
    reaches(guest, 10)
    guest.send(type="command", command="pause")
    host.next("notice", "paused")
    asyncio.run(misbehave(parse_invite(invitation["watch"])))
    status = Path(f"/proc/{host.process.pid}/status").read_text()
    peak = int(status.split("VmHWM:")[1].split()[0])
    print(f"The host's peak memory: {peak // 1024} MiB")
    assert peak * 1024 < 150e6
    host.send(type="command", command="unpause")
    guest.next("notice", "goes on")
    guest.send(type="command", command="stand_in:guest")
    assert_fair(users, host, guest)


def test_the_rest_of_a_flood_does_not_hold_up_the_hosts_exit(users):
    host, invitation = users.host("arena")
    invite = parse_invite(invitation["watch"])

    async def flood():
        channel = (await visit(invite, invite.secret)).channel
        for frame in (Sync(None, None), *[Fetch(0)] * 3000):
            channel.send(encode(frame))
        await channel.receive()
        channel.abort()

    asyncio.run(flood())
    assert host.stop() == 130


@pytest.mark.skipif(sys.platform != "linux", reason="stops the host with a signal")
def test_a_guest_that_hangs_up_on_its_answers_prints_nothing_on_the_host(users):
    host, invitation = users.host("arena", "--bots", 1)
    host.next("prompt")
    invite = parse_invite(invitation["watch"])

    async def ask_and_leave():
        channel = (await visit(invite, invite.secret)).channel
        # So that the link is gone before the host has answered anything.
        host.process.send_signal(signal.SIGSTOP)
        for frame in (Sync(None, None), *[Fetch(0)] * 15):
            channel.send(encode(frame))
        channel.abort()
        await is_hung_up_on(channel.receive)
        host.process.send_signal(signal.SIGCONT)
        (await visit(invite, invite.secret)).hang_up()

    asyncio.run(ask_and_leave())
    assert host.errors == ""


def test_guessing_is_limited_but_never_holds_up_a_known_key(users):
    _, invitation = users.host("arena")
    guest = users.join(invitation)
    guest.next("prompt")
    guest.stop()
    invite = parse_invite(invitation["invite"])

    async def guess():
        return [await refusal(visit(invite, b"%d" % n)) for n in range(limits.WRONG_CODES + 4)]

    codes = asyncio.run(guess())
    assert set(codes[: limits.WRONG_CODES]) == {"wrong_code"}
    assert "too_many_tries" in codes
    users.join(invitation).next("prompt")


def test_a_key_or_a_browser_that_the_table_does_not_know_stays_out(users):
    invite = parse_invite(users.host("arena")[1]["invite"])

    async def try_both():
        assert await refusal(visit(invite, watching=False)) == "unknown_key"
        with pytest.raises(InvalidStatus):
            await raw(invite.address, origin="https://example.org")

    asyncio.run(try_both())


def test_the_spectators_words_never_give_a_seat(users):
    invite = parse_invite(users.host("arena")[1]["watch"])

    async def enter():
        call = await dial(Route(invite.address))
        accepted = await call.enter(Key(bytes(32)), "visitor", False, invite.secret)
        call.hang_up()
        return accepted.watching

    assert asyncio.run(enter()) is True


def test_another_version_is_told_the_hosts_and_the_host_hears_of_it(users):
    host, invitation = users.host("arena")
    invite = parse_invite(invitation["invite"])

    async def greet():
        async with raw(invite.address) as link:
            await link.send(encode({"paravent": 99, "release": "9.0", "more": True}))
            return decode(await link.recv(), Hello), decode(await link.recv(), FromTable)

    hello, farewell = asyncio.run(greet())
    assert hello.paravent == PROTOCOL and isinstance(farewell, Goodbye)
    host.next("notice", "a newer Paravent")
    with pytest.raises(Problem) as raised:
        check_hello(encode(Hello(99, "9.0\x1b")))
    assert (raised.value.code, raised.value.fields["theirs"]) == ("host_newer", "9.0")


def test_a_man_in_the_middle_with_his_own_certificate_gets_nobody_in(users):
    invite = parse_invite(users.host("arena")[1]["invite"])

    async def relay(guest):
        async with raw(invite.address) as host:

            async def pass_on(source, target):
                with suppress(ConnectionClosed):
                    async for frame in source:
                        await target.send(frame)
                await target.close()

            await asyncio.gather(pass_on(guest, host), pass_on(host, guest))

    async def join_through_it():
        keys = Keys.fresh()
        context = tls.server_context(keys.tls, keys.certificate)
        async with serve(relay, "127.0.0.1", 0, ssl=context) as server:
            call = await dial(Route(Address(*server.sockets[0].getsockname())))
            return await refusal(call.enter(Key(bytes(32)), "guest", False, invite.secret))

    assert asyncio.run(join_through_it()) == "bad_frame"


def test_only_tls_1_3_is_spoken(users):
    address = parse_invite(users.host("arena")[1]["invite"]).address
    older = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    older.check_hostname, older.verify_mode = False, ssl.CERT_NONE
    older.maximum_version = ssl.TLSVersion.TLSv1_2
    with socket.create_connection(address) as link, pytest.raises(OSError):
        older.wrap_socket(link)
