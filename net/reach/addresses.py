"""This machine's own addresses, read from its adapters without sending anything."""

import asyncio
import re
import socket
import sys
from collections.abc import AsyncGenerator, Sequence
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Final, TypeAlias

import ifaddr

IP: TypeAlias = IPv4Address | IPv6Address

# No portable call tells of a new address, so the adapters are read this often.
LOOK_EVERY: Final = 2.0

_VPN = re.compile(r"tun|tap|wg|zt|tailscale|wireguard|zerotier|vpn", re.IGNORECASE)
_VIRTUAL = re.compile(
    r"docker|podman|^br-|^bridge|^veth|virbr|lx[cd]br|vmnet|vmware|vbox|virtual", re.IGNORECASE
)


def as_ip(host: str | None) -> IP | None:
    try:
        return ip_address(host or "")
    except ValueError:
        return None


def own_addresses(bind: str | None = None) -> tuple[IP, ...]:
    """Where a server that listens on `bind` answers, the likeliest to suit a neighbour first."""
    bound = as_ip("127.0.0.1" if bind == "localhost" else bind)
    if bound and not bound.is_unspecified:
        return (bound,)
    ranked = sorted(
        (_rank(ip, adapter.nice_name), order, ip)
        for order, (adapter, ip) in enumerate(_adapters())
        if bound is None or ip.version == bound.version
    )
    return tuple(dict.fromkeys(ip for *_, ip in ranked))


def dialable(own: Sequence[IP]) -> list[IP]:
    """An IPv6 link-local address means nothing without a zone, which differs on each machine."""
    return [ip for ip in own if ip.version == 4 or not ip.is_link_local]


async def address_changes(bind: str | None = None) -> AsyncGenerator[tuple[IP, ...], None]:
    """`own_addresses` now, and again whenever they change."""
    known = None
    while True:
        if (now := own_addresses(bind)) != known:
            yield (known := now)
        await asyncio.sleep(LOOK_EVERY)


def _adapters() -> list[tuple[ifaddr.Adapter, IP]]:
    disconnected = _disconnected_adapters()
    return [
        (adapter, ip_address(each.ip if isinstance(each.ip, str) else each.ip[0]))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if each.nice_name not in disconnected and (isinstance(each.ip, str) or _ready(*each.ip))
    ]


def _disconnected_adapters() -> set[str]:
    """Only Windows goes on listing an adapter's address once it is unplugged or out of range."""
    if sys.platform == "win32":
        import psutil

        return {name for name, stats in psutil.net_if_stats().items() if not stats.isup}
    return set()


def _ready(ipv6: str, flow: int, zone: int) -> bool:
    """A new IPv6 address is listed for a second or two before it can be used."""
    try:
        with socket.socket(socket.AF_INET6, socket.SOCK_DGRAM) as trial:
            trial.bind((ipv6, 0, flow, zone))
    except OSError:
        return False
    return True


def _rank(ip: IP, adapter: str) -> tuple[int, ...]:
    virtual, vpn = bool(_VIRTUAL.search(adapter)), bool(_VPN.search(adapter))
    return ip.is_loopback, ip.is_link_local, virtual, vpn, ip.version
