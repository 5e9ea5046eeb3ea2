"""Opens a hosted table to the network."""

import socket
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from functools import partial
from ipaddress import IPv6Address, ip_address
from typing import Protocol

import msgspec

from client.hosting.reachability import Reachability, local_route, outside_routes, relay_reporters
from client.model import Phrase
from host.driver import TableDriver
from host.listener import accept_forever, listen
from host.network import Network
from host.server import Server
from net import limits
from net.background import running
from net.problem import Problem
from net.protocol.handshake_frames import RelayAccess
from net.protocol.succession import Directions, Succession
from net.reach.addresses import as_ip, dialable, own_addresses
from net.reach.invites import Address, valid_addresses
from net.reach.relay import default_relay
from net.reach.relay_listener import RelayListener
from net.reach.relay_tokens import public_token
from net.reach.tcp import Stream

__all__ = ["Network", "OnlineTable", "go_online", "reserve_port"]


class OnlineTable:
    """How guests can reach a table now."""

    def __init__(self, driver: TableDriver, network: Network, port: int) -> None:
        self.port = port
        self._driver, self._network = driver, network
        self._keys = driver.table.config.keys
        self._server = Server(driver, network)
        self._reachability = Reachability()
        self._relays: list[RelayListener] = []
        # The seated guests whose private tokens are waiting at the relays.
        self._awaited: frozenset[bytes] | None = None
        # The announcement and the relays, which are left to the next host at a handover.
        self._listings = AsyncExitStack()
        driver.watch(self._announce_move)
        self._announce_move()

    @property
    def invites(self) -> tuple[str, str]:
        """For players, and for spectators.

        Through a relay they carry no local address, so that a change of network leaves them true.
        """
        network, reachability = self._network, self._reachability
        relayed = bool(network.relays)
        address = reachability.outside_address if relayed else reachability.address
        locator = self._keys.locator if relayed else ()
        players, spectators = (
            str(replace(invite, address=address, locator=locator, relay=network.named_relay))
            for invite in self._keys.invites
        )
        return players, spectators

    @property
    def lines(self) -> list[Phrase]:
        """Who can reach the table and, where a route has failed, what to do next."""
        return self._reachability.lines

    def watch(self, on_change: Callable[[], None]) -> None:
        self._reachability.on_change = on_change

    def watch_versions(self, tell: Callable[[Phrase], None]) -> None:
        """Of a guest on another protocol. Anyone can pose as one, so each is told of only once."""
        # The codes are worded for a guest, to whom the other side is the host.
        untold = {"host_older": "turned_away.older", "host_newer": "turned_away.newer"}

        def on_refusal(problem: Problem) -> None:
            if key := untold.pop(problem.code, None):
                tell(Phrase(key))

        self._server.on_refusal = on_refusal

    async def settled(self) -> None:
        """Waits until each route has succeeded or failed once."""
        await self._reachability.settled()

    def check_successor(self, name: str, directions: Directions) -> None:
        """Raises a `Problem` if guests could not follow the table there."""
        if len(self._keys.lineage.succession) >= limits.HANDOVERS:
            raise Problem("handovers_spent", most=limits.HANDOVERS)
        if directions.relays:
            return
        ips = [as_ip(address.host) for address in valid_addresses(directions.addresses)]
        routes = self._server.routes_used
        is_public = any(ip and ip.version == 4 and ip.is_global for ip in ips)
        is_on_network = any(ip and not ip.is_loopback for ip in ips)
        if (routes - {"local", "lan"} and not is_public) or ("lan" in routes and not is_on_network):
            raise Problem("successor_unreachable", name=name)

    async def redirect(self, succession: Succession) -> None:
        """After a handover. The port stays open, only to show absent guests the way."""
        self._server.redirect(succession)
        await self._listings.aclose()

    @asynccontextmanager
    async def serving(self, listener: socket.socket, host_name: str) -> AsyncIterator[None]:
        network, reachability = self._network, self._reachability
        number, game = self._keys.number, self._driver.table.config.terms.game
        async with AsyncExitStack() as stack:
            # Entered first, so that a tunnel still carries the last frames to its guests.
            await stack.enter_async_context(
                outside_routes(reachability, network, self.port, number)
            )
            listings = await stack.enter_async_context(self._listings)
            await listings.enter_async_context(
                local_route(reachability, network, self.port, number, game, host_name)
            )
            stack.push_async_callback(self._server.close)
            await stack.enter_async_context(running(accept_forever(listener, self._serve_direct)))
            relays = await stack.enter_async_context(AsyncExitStack())
            await relays.enter_async_context(self._waiting_at_relays())
            listings.push_async_callback(relays.aclose)
            yield

    @asynccontextmanager
    async def _waiting_at_relays(self) -> AsyncIterator[None]:
        for address, report in relay_reporters(self._reachability, self._network).items():
            self._relays.append(
                RelayListener(address, partial(self._serve_relayed, address), report)
            )
        if self._relays:
            self._driver.watch(self._update_tokens)
            self._update_tokens()
        async with running(*(relay.keep_open() for relay in self._relays)):
            yield

    def _announce_move(self) -> None:
        table = self._driver.table
        if table.stuck == "moved" and table.running and (heir := table.running.handover.heir):
            self._server.announce_move(heir.directions)

    def _update_tokens(self) -> None:
        guests = frozenset(self._driver.table.guest_keys())
        if guests != self._awaited:
            self._awaited = guests
            public = public_token(self._keys.number, self._keys.locator)
            for relay in self._relays:
                relay.listen_on([public, *map(self._keys.private_token, guests)])

    def _serve_relayed(self, relay: Address, stream: Stream, token: bytes) -> None:
        self._server.serve(stream, (relay, token), "relay")

    def _serve_direct(self, stream: Stream, source: str) -> None:
        ip = ip_address(source)
        ip = (isinstance(ip, IPv6Address) and ip.ipv4_mapped) or ip
        if ip.is_loopback:
            route = "tunnel" if self._network.tunnel else "local"
        else:
            route = "direct" if ip.is_global else "lan"
        self._server.serve(stream, source, route)


@asynccontextmanager
async def go_online(
    driver: TableDriver,
    network: Network,
    host_name: str,
    on_bound: Callable[[Network], None],
    listener: socket.socket | None = None,
) -> AsyncIterator[OnlineTable]:
    """Serves the table by every route that `network` asks for, until the block ends.

    `on_bound` is called once the port is ours and before any guest is let in. It gets `network`
    with that port, for the save. A `listener` that is already bound is used, then closed.
    """
    network.check()
    with listener or listen(network.bind, network.port) as bound:
        port = bound.getsockname()[1]
        network = msgspec.structs.replace(network, port=port)
        on_bound(network)
        online = OnlineTable(driver, network, port)
        async with online.serving(bound, host_name):
            yield online


class Successor(Protocol):
    """A guest who is about to take the table over."""

    @property
    def relay_access(self) -> RelayAccess: ...
    @property
    def is_on_hosts_machine(self) -> bool: ...


def reserve_port(flags: Network, guest: Successor) -> tuple[socket.socket, Network, Directions]:
    """A listener, the settings to serve the table with, and where to send the other guests."""
    network = _on_the_tables_relay(flags, guest.relay_access)
    if network.bind is None and guest.is_on_hosts_machine:
        network = msgspec.structs.replace(network, bind="127.0.0.1", announce=False)
    network.check()
    listener = listen(network.bind, network.port)
    port = listener.getsockname()[1]
    own = dialable(own_addresses(network.bind))
    shown = [ip for ip in own if not ip.is_loopback] or own
    addresses = tuple(str(Address(str(ip), port)) for ip in shown[: limits.DIRECTIONS])
    directions = Directions(addresses, tuple(map(str, network.relays)))
    return listener, msgspec.structs.replace(network, port=port), directions


def _on_the_tables_relay(flags: Network, access: RelayAccess) -> Network:
    """The invite must go on leading to the table, so a relay of our own only comes second."""
    if not access.relays:
        return flags
    is_default = not access.invite_names_relay and access.relays[0] == str(default_relay())
    relay = None if is_default else access.relays[0]
    return msgspec.structs.replace(flags, internet=True, relay=relay, second_relay=flags.relay)
