"""The ways to a hosted table, and what the host is told of each."""

import asyncio
import sys
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from importlib import import_module
from typing import Final, NamedTuple

from client.model import Phrase
from host.network import Network
from net.background import running
from net.problem import Problem
from net.reach import discovery
from net.reach.addresses import IP, address_changes, as_ip, own_addresses
from net.reach.invites import Address, parse_address
from net.reach.route import Report, Status, outside_ports
from net.reach.tunnel import Tunnel, parse_server

# An invite carries the address of the first of these that has one.
_BY_MERIT: Final = ("address", "tunnel", "upnp", "local")
_TUNNEL_PORTS_TRIED: Final = 4


class _Way(NamedTuple):
    address: Address | None
    lines: Sequence[Phrase]
    settled: bool = True


class Ways:
    def __init__(self) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self._ways: dict[str, _Way] = {}
        self._changed = asyncio.Event()

    @property
    def address(self) -> Address:
        """The best one to put in an invite now."""
        return next(way.address for way in self._by_merit() if way.address)

    @property
    def lines(self) -> list[Phrase]:
        """Who can reach the table and, where a way has failed, what to do next."""
        return [line for way in self._by_merit() for line in way.lines]

    async def settled(self) -> None:
        """Waits until each way has succeeded or failed once."""
        while not all(way.settled for way in self._ways.values()):
            self._changed.clear()
            await self._changed.wait()

    def tell(self, name: str, way: _Way) -> None:
        before = self._ways.get(name)
        self._ways[name] = way
        self._changed.set()
        if before is None or (before.address, before.lines) != (way.address, way.lines):
            self.on_change()

    def _by_merit(self) -> list[_Way]:
        return [self._ways[name] for name in _BY_MERIT if name in self._ways]


class _Local:
    """The way from this machine's own network."""

    def __init__(self, ways: Ways, network: Network, port: int) -> None:
        self._ways = ways
        self._network = network
        self._port = port
        self._own = own_addresses(network.bind)
        # None until the first announcement has gone out, or failed to.
        self._announced = None if network.announce and not discovery.switched_off() else False
        self._tell()

    def announced(self, worked: bool) -> None:
        self._announced = worked
        self._tell()

    async def follow(self) -> None:
        async for own in address_changes(self._network.bind):
            self._own = own
            self._tell()

    def _tell(self) -> None:
        network = self._network
        # An IPv6 link-local address means nothing without a zone, which differs on each machine.
        dialable = (ip for ip in self._own if ip.version == 4 or not ip.is_link_local)
        best = next(dialable, None)
        host = str(best or network.bind or "127.0.0.1")
        elsewhere = network.upnp or network.tunnel or network.address
        if best is None or not best.is_loopback:
            keys = ["unannounced" if self._announced is False else "announced"]
            keys += [] if elsewhere else ["elsewhere"]
        elif _fixed(network.bind):
            keys = [] if network.tunnel or network.address else ["this_machine"]
        else:
            keys = ["no_network"]
        lines = [Phrase(f"reach.{key}", {"host": host}) for key in keys]
        settled = self._announced is not None
        self._ways.tell("local", _Way(Address(host, self._port), lines, settled))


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
    network.check()
    ways = Ways()
    local = _Local(ways, network, port)
    own = own_addresses(network.bind)
    jobs = [] if _fixed(network.bind) else [local.follow()]
    given = None if network.address is None else parse_address(network.address, port)
    if given and network.tunnel is None:
        direct = as_ip(given.host) in own and given.port == port
        key = "reach.address" if direct else "reach.forwarded"
        ways.tell("address", _Way(given, [Phrase(key, {"address": str(given), "port": port})]))
    if network.tunnel is not None:
        server = parse_server(network.tunnel)
        ports = [given.port] if given else outside_ports(port, _TUNNEL_PORTS_TRIED)
        report = _reporter(ways, "tunnel", given, server=server.host)
        jobs.append(Tunnel(server, Address(_nearest(own), port), ports, report).keep_open())
    if network.upnp:
        jobs.append(_open_router(network, port, number, _reporter(ways, "upnp")))
    async with AsyncExitStack() as stack:
        await stack.enter_async_context(running(*jobs))
        if network.announce:
            await stack.enter_async_context(
                discovery.announce(number, game_id, host_name, port, network.bind, local.announced)
            )
        ways.on_change = on_change
        yield ways


def _reporter(ways: Ways, name: str, known_as: Address | None = None, **fields: str) -> Report:
    """Shows the way as being tried, and returns what then hears how it fares."""
    ways.tell(name, _Way(None, [Phrase(f"reach.{name}_trying", fields)], settled=False))
    return partial(_report, ways, name, known_as)


def _report(ways: Ways, name: str, known_as: Address | None, status: Status) -> None:
    if status.address and known_as:
        status = status._replace(address=known_as)
    if status.problem:
        line = Phrase(f"problem.{status.problem.code}", status.problem.fields)
    else:
        line = Phrase(f"reach.{name}", {"address": str(status.address)})
    ways.tell(name, _Way(status.address, [line]))


async def _open_router(network: Network, port: int, number: int, report: Report) -> None:
    own = own_addresses(network.bind)
    if _fixed(network.bind) and (own[0].is_loopback or own[0].version == 6):
        report(Status(None, Problem("upnp_bind", bind=network.bind)))
        return
    try:
        # It brings aiohttp, which takes long enough to load that the screen would stutter.
        await asyncio.to_thread(import_module, "net.reach.upnp")
    except ImportError:
        report(Status(None, Problem("upnp_missing", python=sys.executable)))
        return
    from net.reach.upnp import Forwarding

    await Forwarding(port, f"Paravent {number}", network.bind, report).keep_open()


def _fixed(bind: str | None) -> bool:
    """The server listens on one address, whatever becomes of the others."""
    return bind == "localhost" or bool((ip := as_ip(bind)) and not ip.is_unspecified)


def _nearest(own: Sequence[IP]) -> str:
    """Where this machine reaches its own server: on loopback if it can, which no move changes."""
    return str(next((ip for ip in own if ip.is_loopback), own[0]))
