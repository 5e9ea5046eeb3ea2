"""The client's side of magic-wormhole's transit relay, which joins two links that share a token."""

import asyncio
import os
import secrets
import socket
import sys
from contextlib import suppress
from typing import Final, Literal, TypeAlias

from net.problem import Problem
from net.reach.invites import RELAY_PORT, Address, parse_address
from net.reach.tcp import Stream, open_stream
from net.text import clean

PUBLIC_RELAY: Final = Address("transit.magic-wormhole.io", RELAY_PORT)
ANSWER_SECONDS: Final = 8.0

Side: TypeAlias = Literal["host", "guest"]

# The relay pairs different sides. All guests share one, so that two are never paired together.
_SIDES: Final = {"host": "0" * 16, "guest": "1" * 16}
_PAIRED: Final = b"ok\n"


class Dropped(Exception):
    """The relay hung up on a waiting link: it paired another, or has waited long enough."""


def parse_relay(text: str) -> Address:
    try:
        return parse_address(text, RELAY_PORT)
    except Problem:
        raise Problem("relay_form", relay=clean(text)[:80]) from None


def default_relay() -> Address:
    chosen = os.environ.get("PARAVENT_RELAY", "").strip()
    return parse_relay(chosen) if chosen else PUBLIC_RELAY


async def pair(relay: Address, token: bytes, side: Side) -> Stream:
    """Waits at the relay, for however long, until the other side comes with the same token.

    Raises `Dropped`, or a `Problem` if the relay is out of order.
    """
    stream = await _request(relay, token, side)
    try:
        await _wait_for_partner(relay, stream)
    except BaseException:
        stream.abort()
        raise
    return stream


async def check(relay: Address) -> None:
    """Raises a `Problem` unless the relay pairs two links of ours: a waiting link hears nothing."""
    token = secrets.token_bytes(32)
    streams = []
    try:
        for side in ("host", "guest"):
            streams.append(await _request(relay, token, side))
        async with asyncio.timeout(ANSWER_SECONDS):
            for stream in streams:
                await _wait_for_partner(relay, stream)
    except TimeoutError:
        raise Problem("relay_silent", relay=str(relay)) from None
    except Dropped:
        raise Problem("relay_down", relay=str(relay)) from None
    finally:
        for stream in streams:
            stream.abort()


async def _request(relay: Address, token: bytes, side: Side) -> Stream:
    try:
        async with asyncio.timeout(ANSWER_SECONDS):
            stream = await open_stream(relay)
    except socket.gaierror:
        raise Problem("relay_unknown", relay=relay.host) from None
    except OSError:
        raise Problem("relay_down", relay=str(relay)) from None
    stream.writer.write(f"please relay {token.hex()} for side {_SIDES[side]}\n".encode())
    return stream


async def _wait_for_partner(relay: Address, stream: Stream) -> None:
    try:
        _keep_alive(stream.writer.get_extra_info("socket"))
        answer = await stream.reader.readexactly(len(_PAIRED))
    except (OSError, EOFError):
        raise Dropped from None
    if answer != _PAIRED:
        raise Problem("relay_junk", relay=str(relay))


def _keep_alive(link: socket.socket) -> None:
    """Nothing may be sent while waiting, so only TCP can keep a router's memory of the link."""
    link.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    # Windows has these settings only since 2017.
    with suppress(AttributeError, OSError):
        if sys.platform == "darwin":
            link.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPALIVE, 10)
        else:
            link.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPIDLE, 10)
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPINTVL, 2)
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPCNT, 4)
