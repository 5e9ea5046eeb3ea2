"""The routes to a hosted table, and what the host is told of each."""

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
from net.debug_log import Public, debug
from net.problem import Problem
from net.reach import discovery
from net.reach.addresses import IP, address_changes, as_ip, dialable, own_addresses
from net.reach.invites import Address, parse_address
from net.reach.route import Report, RouteStatus, outside_ports
from net.reach.tunnel import Tunnel, parse_server

# Routes from other networks. An invite carries the address of the first that has one.
_OUTSIDE: Final = ("address", "tunnel", "upnp")
_RELAYS: Final = ("relay", "second_relay")
_TUNNEL_PORTS_TRIED: Final = 4


class _RouteState(NamedTuple):
    address: Address | None
    lines: Sequence[Phrase]
    settled: bool = True


class Reachability:
    """The state of each route, by name."""

    def __init__(self) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self._routes: dict[str, _RouteState] = {}
        self._changed = asyncio.Event()

    @property
    def outside_address(self) -> Address | None:
        return next(filter(None, (route.address for route in self._states(*_OUTSIDE))), None)

    @property
    def address(self) -> Address | None:
        """The best one now, for guests who don't come through a relay."""
        return self.outside_address or self._routes["local"].address

    @property
    def lines(self) -> list[Phrase]:
        """Who can reach the table and, where a route has failed, what to do next."""
        return [
            line for route in self._states(*_RELAYS, *_OUTSIDE, "local") for line in route.lines
        ]

    async def settled(self) -> None:
        """Waits until each route has succeeded or failed once."""
        while not all(route.settled for route in self._routes.values()):
            self._changed.clear()
            await self._changed.wait()

    def update(self, name: str, route: _RouteState) -> None:
        before = self._routes.get(name)
        self._routes[name] = route
        self._changed.set()
        if before is None or (before.address, before.lines) != (route.address, route.lines):
            self.on_change()

    def reporter(self, name: str, known_as: Address | None = None, **fields: str) -> Report:
        """Shows the route as being tried, and returns what then hears how it fares."""
        trying = Phrase(f"reach.{name}_trying", fields)
        self.update(name, _RouteState(None, [trying], settled=False))
        return partial(self._report, name, known_as)

    def _report(self, name: str, known_as: Address | None, status: RouteStatus) -> None:
        debug("route", name=Public(name), open=bool(status.address), error=status.problem)
        address = status.address and (known_as or status.address)
        if problem := status.problem:
            lines = [Phrase(f"problem.{problem.code}", problem.fields)]
            lines += [Phrase("reach.relay_retrying")] if name in _RELAYS else []
        else:
            lines = [Phrase(f"reach.{name}", {"address": str(address)})]
        self.update(name, _RouteState(address, lines))

    def _states(self, *names: str) -> list[_RouteState]:
        return [self._routes[name] for name in names if name in self._routes]


class _LocalRoute:
    """From this machine's own network."""

    def __init__(self, reachability: Reachability, network: Network, port: int) -> None:
        self._reachability = reachability
        self._network = network
        self._port = port
        self._own = own_addresses(network.bind)
        # None until the first announcement has gone out, or failed to.
        self._announced = None if network.announce and not discovery.switched_off() else False
        self._update()

    def announced(self, worked: bool) -> None:
        self._announced = worked
        self._update()

    async def follow_addresses(self) -> None:
        async for own in address_changes(self._network.bind):
            self._own = own
            self._update()

    def _update(self) -> None:
        best = next(iter(dialable(self._own)), None)
        address = Address(str(best or self._network.bind or "127.0.0.1"), self._port)
        fields = {"host": address.host, "address": str(address)}
        lines = [Phrase(f"reach.{key}", fields) for key in self._line_keys(best)]
        self._reachability.update("local", _RouteState(address, lines, self._announced is not None))

    def _line_keys(self, best: IP | None) -> list[str]:
        network = self._network
        if best is not None and best.is_loopback:
            if not _is_fixed(network.bind):
                return ["no_network"]
            return [] if network.tunnel or network.address or network.relays else ["this_machine"]
        if network.relays:
            return ["beside_relay_unannounced" if self._announced is False else "beside_relay"]
        keys = ["unannounced" if self._announced is False else "announced"]
        return keys if network.upnp or network.tunnel or network.address else [*keys, "elsewhere"]


@asynccontextmanager
async def outside_routes(
    reachability: Reachability, network: Network, port: int, number: int
) -> AsyncIterator[None]:
    """Keeps open the given address, the tunnel and the router's port that lead to `port`."""
    own = own_addresses(network.bind)
    jobs = []
    given = None if network.address is None else parse_address(network.address, port)
    if given and network.tunnel is None:
        direct = as_ip(given.host) in own and given.port == port
        key = "reach.address" if direct else "reach.forwarded"
        line = Phrase(key, {"address": str(given), "port": port})
        reachability.update("address", _RouteState(given, [line]))
    if network.tunnel is not None:
        server = parse_server(network.tunnel)
        ports = [given.port] if given else outside_ports(port, _TUNNEL_PORTS_TRIED)
        report = reachability.reporter("tunnel", given, server=server.host)
        jobs.append(Tunnel(server, Address(_nearest(own), port), ports, report).keep_open())
    if network.upnp:
        jobs.append(_open_router(network, port, number, reachability.reporter("upnp")))
    async with running(*jobs):
        yield


@asynccontextmanager
async def local_route(
    reachability: Reachability, network: Network, port: int, number: int, game: str, host_name: str
) -> AsyncIterator[None]:
    """Follows this machine's address, and announces the table if `network` asks for it."""
    local = _LocalRoute(reachability, network, port)
    async with AsyncExitStack() as stack:
        if not _is_fixed(network.bind):
            await stack.enter_async_context(running(local.follow_addresses()))
        if network.announce:
            await stack.enter_async_context(
                discovery.announce(number, game, host_name, port, network.bind, local.announced)
            )
        yield


def relay_reporters(reachability: Reachability, network: Network) -> dict[Address, Report]:
    named = zip(_RELAYS, network.relays, strict=False)
    return {relay: reachability.reporter(name, relay=str(relay)) for name, relay in named}


async def _open_router(network: Network, port: int, number: int, report: Report) -> None:
    own = own_addresses(network.bind)
    if _is_fixed(network.bind) and (own[0].is_loopback or own[0].version == 6):
        report(RouteStatus(None, Problem("upnp_bind", bind=network.bind)))
        return
    try:
        # It brings aiohttp, which takes long enough to load that the screen would stutter.
        await asyncio.to_thread(import_module, "net.reach.upnp")
    except ImportError:
        report(RouteStatus(None, Problem("upnp_missing", python=sys.executable)))
        return
    from net.reach.upnp import Forwarding

    await Forwarding(port, f"Paravent {number}", network.bind, report).keep_open()


def _is_fixed(bind: str | None) -> bool:
    """The server listens on one address, whatever becomes of the others."""
    return bind == "localhost" or bool((ip := as_ip(bind)) and not ip.is_unspecified)


def _nearest(own: Sequence[IP]) -> str:
    """Where this machine reaches its own server: on loopback if it can, which no move changes."""
    return str(next((ip for ip in own if ip.is_loopback), own[0]))
