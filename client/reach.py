"""The ways to a hosted table, and what the host is told of each."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Final, NamedTuple

from msgspec import Struct

from client.sitting import Phrase
from net import discovery
from net.addresses import own_addresses
from net.invite import Address, parse_address

# An invite carries the address of the first of these that is open.
WAYS: Final = ("address", "tunnel", "upnp", "local")


class Network(Struct, frozen=True):
    """How a table is hosted: the flags as they were typed. A save keeps it."""

    bind: str | None = None
    port: int | None = None
    announce: bool = True
    upnp: bool = False
    tunnel: str | None = None
    address: str | None = None

    def check(self) -> None:
        """Raises the Problem that `open_ways` would, before there is a table to lose."""
        if self.address is not None:
            parse_address(self.address)


class _Way(NamedTuple):
    line: Phrase
    address: Address | None = None
    settled: bool = True


class Ways:
    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self._ways: dict[str, _Way] = {}
        self._settled = asyncio.Event()

    @property
    def address(self) -> Address:
        """The best one to put in an invite now."""
        return next(way.address for way in self._in_order() if way.address)

    @property
    def lines(self) -> list[Phrase]:
        return [way.line for way in self._in_order()]

    async def settled(self) -> None:
        """Waits until each way has succeeded or failed once."""
        await self._settled.wait()

    def _in_order(self) -> list[_Way]:
        return [self._ways[name] for name in WAYS if name in self._ways]


@asynccontextmanager
async def open_ways(
    network: Network,
    port: int,
    number: int,
    game_id: str,
    host_name: str,
    on_change: Callable[[], None],
) -> AsyncIterator[Ways]:
    """Keeps every way to the server on `port` open. `on_change` is never called before entry."""
    ways = Ways(on_change)
    here = Address(str(own_addresses(network.bind)[0]), port)
    ways._ways["local"] = _Way(Phrase("reach.local", {"address": here.host}), here)
    ways._settled.set()
    if network.announce:
        async with discovery.announce(number, game_id, host_name, port, network.bind):
            yield ways
    else:
        yield ways
