"""A route through the home router, by UPnP. Importing this needs the `upnp` extra."""

import asyncio
import logging
from collections.abc import Mapping
from contextlib import AsyncExitStack, aclosing, suppress
from ipaddress import IPv4Address
from typing import Any, Final, NamedTuple
from urllib.parse import urlsplit

from async_upnp_client.aiohttp import AiohttpRequester
from async_upnp_client.client import UpnpService
from async_upnp_client.client_factory import UpnpFactory
from async_upnp_client.exceptions import UpnpActionError, UpnpError
from async_upnp_client.profiles.igd import IgdDevice
from async_upnp_client.search import SsdpSearchListener

from net.background import running
from net.problem import Problem
from net.reach.addresses import IP, address_changes, as_ip
from net.reach.invites import Address
from net.reach.route import Report, RouteStatus, outside_ports
from net.text import clean

# Short, so that the port of a host that was killed closes by itself.
LEASE: Final = 600
# Often, so that a router that restarted and forgot the port soon has it again.
RENEW_EVERY: Final = 60.0
RETRY_AFTER: Final = 15.0
SEARCHES: Final = 3
PORTS_TRIED: Final = 8

_PORT_TAKEN: Final = 718
_ONLY_PERMANENT_LEASES: Final = 725
# What the library raises when a device is gone, or answers nonsense.
_FAULTS: Final = (UpnpError, OSError, LookupError, ValueError, SyntaxError)

# Otherwise its warnings about odd devices would be printed across the screen.
logging.getLogger("async_upnp_client").addHandler(logging.NullHandler())


class Router(NamedTuple):
    service: UpnpService
    # This machine, as the router knows it.
    inside: IPv4Address

    async def call(self, action: str, **arguments: Any) -> Mapping[str, Any]:
        return await self.service.action(action).async_call(**arguments)

    async def about_port(self, action: str, port: int, **arguments: Any) -> Mapping[str, Any]:
        # `IgdDevice` has these calls, but can't say "from anywhere", which is the empty host.
        return await self.call(
            action, NewRemoteHost="", NewExternalPort=port, NewProtocol="TCP", **arguments
        )

    async def outside(self) -> IP | None:
        ip = as_ip((await self.call("GetExternalIPAddress")).get("NewExternalIPAddress"))
        return None if ip is None or ip.is_unspecified else ip


class Forwarding:
    """One of the router's ports, led to `port` on this machine. `label` names it in the router."""

    def __init__(self, port: int, label: str, bind: str | None, report: Report) -> None:
        self._port = port
        self._label = label
        self._bind = bind
        self._report = report
        self._ports = outside_ports(port, PORTS_TRIED)
        self._to_close: tuple[Router, int] | None = None

    async def keep_open(self) -> None:
        try:
            async with AsyncExitStack() as stack, aclosing(address_changes(self._bind)) as changes:
                known = None
                async for addresses in changes:
                    own = [ip for ip in addresses if ip.version == 4 and not ip.is_loopback]
                    if own != known:
                        known = own
                        await stack.aclose()
                        await stack.enter_async_context(running(self._keep_open_from(own)))
        finally:
            await self._close()

    async def _keep_open_from(self, own: list[IPv4Address]) -> None:
        while True:
            try:
                router = await find_router(own)
                while True:
                    self._report(await self._open(router))
                    await asyncio.sleep(RENEW_EVERY)
            except Problem as problem:
                self._report(RouteStatus(None, problem))
            except UpnpActionError as error:
                said = clean(f"{error.error_code} {error.error_desc or ''}")[:60].strip()
                self._report(RouteStatus(None, Problem("upnp_refused", said=said, port=self._port)))
            except _FAULTS:
                self._report(RouteStatus(None, Problem("upnp_lost")))
            await asyncio.sleep(RETRY_AFTER)

    async def _open(self, router: Router) -> RouteStatus:
        if (outside := await router.outside()) is None:
            raise Problem("upnp_no_outside")
        for port in self._ports:
            if await self._claim(router, port):
                break
        else:
            raise Problem("upnp_taken", first=min(self._ports), last=max(self._ports))
        # Guests now know this port: ask for it first from here on.
        self._ports.sort(key=lambda each: each != port)
        if not outside.is_global:
            # The port stays open, for those who can lead the outer router's to it.
            return RouteStatus(None, Problem("upnp_double_nat", outside=str(outside), port=port))
        return RouteStatus(Address(str(outside), port))

    async def _claim(self, router: Router, port: int) -> bool:
        # Ask first: a router lets one program overwrite the port of another on the same machine.
        try:
            entry = await router.about_port("GetSpecificPortMappingEntry", port)
        except UpnpActionError:
            entry = {}
        if entry:
            leads_to = entry.get("NewInternalClient"), entry.get("NewInternalPort")
            leads_here = leads_to == (str(router.inside), self._port)
            if entry.get("NewPortMappingDescription") != self._label:
                # Someone's own rule. It may serve us, but isn't ours to change or to close.
                return leads_here and bool(entry.get("NewEnabled"))
            if leads_to[1] != self._port:
                return False
            if not leads_here:  # ours, from an address that this machine had before
                with suppress(UpnpActionError):
                    await router.about_port("DeletePortMapping", port)
        # Noted first, since we may be told to leave while the router is at it.
        self._to_close = router, port
        try:
            await self._add(router, port, LEASE)
        except UpnpActionError as error:
            self._to_close = None
            if error.error_code == _PORT_TAKEN:
                return False
            if error.error_code != _ONLY_PERMANENT_LEASES:
                raise
            self._to_close = router, port
            await self._add(router, port, 0)
        return True

    async def _add(self, router: Router, port: int, lease: int) -> None:
        await router.about_port(
            "AddPortMapping",
            port,
            NewInternalPort=self._port,
            NewInternalClient=str(router.inside),
            NewEnabled=True,
            NewPortMappingDescription=self._label,
            NewLeaseDuration=lease,
        )

    async def _close(self) -> None:
        if self._to_close:
            router, port = self._to_close
            with suppress(*_FAULTS):
                await asyncio.wait_for(router.about_port("DeletePortMapping", port), 3)


async def find_router(own: list[IPv4Address]) -> Router:
    """The router that answers, and among its connections, one that has an outside address."""
    factory = UpnpFactory(AiohttpRequester(), non_strict=True)
    offline = None
    for location, inside in (await _search(own)).items():
        with suppress(*_FAULTS):
            for service in (await factory.async_create_device(location)).all_services:
                if service.has_action("AddPortMapping"):
                    offline = Router(service, inside)
                    with suppress(*_FAULTS):
                        if await offline.outside():
                            return offline
    if offline is None:
        raise Problem("upnp_no_router")
    return offline


async def _search(own: list[IPv4Address]) -> dict[str, IPv4Address]:
    """Where each router describes itself, and which of our addresses it answered."""
    found: dict[str, IPv4Address] = {}

    def listener(inside: IPv4Address, kind: str) -> SsdpSearchListener:
        def heard(headers: Mapping[str, Any]) -> None:
            location = headers.get("location", "")
            # A device speaks for itself only: it can't send us to fetch from elsewhere.
            with suppress(ValueError):
                if urlsplit(location).hostname == headers["_host"] and len(found) < 8:
                    found.setdefault(location, inside)

        return SsdpSearchListener(
            callback=heard, source=(str(inside), 0), timeout=1, search_target=kind
        )

    async with AsyncExitStack() as stack:
        started = []
        for each in (listener(ip, kind) for ip in own for kind in IgdDevice.DEVICE_TYPES):
            with suppress(*_FAULTS):  # an adapter that is down, or has no multicast
                await each.async_start()
                stack.callback(each.async_stop)
                started.append(each)
        for _ in range(SEARCHES if started else 0):
            for each in started:
                each.async_search()
            await asyncio.sleep(1.2)
            if found:
                break
    return found
