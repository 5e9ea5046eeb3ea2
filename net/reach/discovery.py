"""Tables on the local network, by mDNS.

An announcement holds no secret, and anyone can forge one: it only says where to dial.
"""

import asyncio
import os
import socket
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, aclosing, asynccontextmanager, suppress
from hashlib import sha256
from typing import TYPE_CHECKING, Any, Final, NamedTuple

from net.background import running
from net.reach.addresses import IP, address_changes, as_ip
from net.reach.invites import NUMBERS, PORTS, Address
from net.text import clean

if TYPE_CHECKING:
    from zeroconf import ServiceInfo, Zeroconf

SERVICE: Final = "_paravent._tcp.local."
MOST_TABLES: Final = 64
MOST_ADDRESSES: Final = 8
LONGEST_TEXT: Final = 32
# A table that vanishes without a goodbye leaves the list once its records are this old.
RECORD_SECONDS: Final = 30
_ASK_AGAIN: Final = 5.0
_ANSWER_MS: Final = 3000
# After the first answer, time for the other IP version's, and for a table of the same number.
_LATE_ANSWERS: Final = 0.2


class Nearby(NamedTuple):
    """An announced table. Its texts are safe for a terminal, but `game` may be an unknown one."""

    number: int
    game: str
    host_name: str
    addresses: tuple[Address, ...]


def switched_off() -> bool:
    return os.environ.get("PARAVENT_NO_DISCOVERY", "") not in ("", "0")


class NearbyTables:
    """The tables heard of just now."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        # By service name, then by who heard it: there is a listener for each IP version.
        self._heard: dict[tuple[str, int], Nearby] = {}

    @property
    def tables(self) -> list[Nearby]:
        merged: dict[str, Nearby] = {}
        for (name, _), table in sorted(self._heard.items()):
            addresses = {*table.addresses, *merged.get(name, table).addresses}
            in_order = sorted(addresses, key=_likeliest_first)[:MOST_ADDRESSES]
            merged[name] = table._replace(addresses=tuple(in_order))
        return sorted(merged.values())

    def note(self, name: str, listener: int, table: Nearby | None) -> None:
        before = self.tables
        if table:
            self._heard[name, listener] = table
        else:
            self._heard.pop((name, listener), None)
        if self.tables != before:
            self._on_change()


@asynccontextmanager
async def watch(on_change: Callable[[], None] = lambda: None) -> AsyncIterator[NearbyTables]:
    """Keeps `.tables` up to date, on whatever networks this machine joins meanwhile."""
    listing = NearbyTables(on_change)

    async def listen(zeroconf: "Zeroconf", _: Sequence[IP]) -> None:
        await _listen(zeroconf, listing)

    async with running(_on_every_network(None, listen, lambda _: None)):
        yield listing


async def nearby(seconds: float) -> list[Nearby]:
    """All that were heard meanwhile, since a table drops out briefly when its addresses change."""
    if switched_off():
        return []
    heard: dict[tuple[int, str, str], Nearby] = {}

    def keep() -> None:
        heard.update({table[:3]: table for table in listing.tables})

    async with watch(keep) as listing:
        await asyncio.sleep(seconds)
    return sorted(heard.values())


async def find(number: int, seconds: float) -> list[Nearby]:
    """The tables of that number, as soon as one answers; none if `seconds` pass first."""
    if switched_off():
        return []
    changed = asyncio.Event()

    def found() -> list[Nearby]:
        return [table for table in listing.tables if table.number == number]

    async with watch(changed.set) as listing:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                # A table whose addresses change drops out briefly, perhaps during the pause.
                while not found():
                    await changed.wait()
                    changed.clear()
                    if found():
                        await asyncio.sleep(_LATE_ANSWERS)
        return found()


@asynccontextmanager
async def announce(
    number: int,
    game: str,
    host_name: str,
    port: int,
    bind: str | None = None,
    on_result: Callable[[bool], None] = lambda _: None,
) -> AsyncIterator[None]:
    """Announces a table. `on_result` hears whether that works, anew at each change of address."""
    # The same after a crash, so that a resumed table replaces its old records.
    tag = sha256(ascii((number, game, host_name, port, socket.gethostname())).encode())
    name = f"paravent-{number}-{tag.hexdigest()[:12]}"

    async def register(zeroconf: "Zeroconf", addresses: Sequence[IP]) -> None:
        from zeroconf import ServiceInfo

        shown = [ip for ip in addresses if not ip.is_loopback] or addresses
        info = ServiceInfo(
            SERVICE,
            f"{name}.{SERVICE}",
            port,
            properties={"number": str(number), "game": game, "host": _tidy(host_name)},
            server=f"{name}.local.",
            addresses=[ip.packed for ip in shown[:MOST_ADDRESSES]],
            host_ttl=RECORD_SECONDS,
        )
        await (await zeroconf.async_register_service(info, cooperating_responders=True))

    async with running(_on_every_network(bind, register, on_result)):
        yield


def read_announcement(info: "ServiceInfo") -> Nearby | None:
    """The table that `info` describes, unless it makes no sense."""
    fields = info.decoded_properties
    number = fields.get("number") or ""
    if not (number.isascii() and number.isdigit() and int(number) in NUMBERS):
        return None
    if info.port is None or info.port not in PORTS:
        return None
    hosts = filter(_dialable, info.parsed_scoped_addresses())
    if not (addresses := tuple(Address(host, info.port) for host in hosts)[:MOST_ADDRESSES]):
        return None
    return Nearby(int(number), _tidy(fields.get("game")), _tidy(fields.get("host")), addresses)


async def _on_every_network(
    bind: str | None,
    job: Callable[["Zeroconf", Sequence[IP]], Any],
    on_result: Callable[[bool], None],
) -> None:
    """Runs `job` on IPv4 and on IPv6, and starts over whenever this machine's addresses change."""
    if switched_off():
        on_result(False)
        return
    from zeroconf import InterfaceChoice, IPVersion
    from zeroconf.asyncio import AsyncZeroconf

    async with AsyncExitStack() as stack, aclosing(address_changes(bind)) as changes:
        async for addresses in changes:
            await stack.aclose()
            working = False
            # A socket for each version, since macOS can't join IPv4 groups on a socket for both.
            for number, version in ((4, IPVersion.V4Only), (6, IPVersion.V6Only)):
                if own := [str(ip) for ip in addresses if ip.version == number]:
                    with suppress(OSError, RuntimeError):
                        opened = AsyncZeroconf(own if bind else InterfaceChoice.All, False, version)
                        await stack.enter_async_context(opened)
                        await stack.enter_async_context(running(job(opened.zeroconf, addresses)))
                        working = True
            on_result(working)


async def _listen(zeroconf: "Zeroconf", listing: NearbyTables) -> None:
    from zeroconf import BadTypeInNameException, DNSQuestionType, ServiceStateChange
    from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo

    followed: dict[str, asyncio.Task[None]] = {}
    listener = id(zeroconf)

    async def follow(name: str) -> None:
        with suppress(BadTypeInNameException):
            while True:
                info = AsyncServiceInfo(SERVICE, name)
                answered = await info.async_request(zeroconf, _ANSWER_MS, DNSQuestionType.QM)
                listing.note(name, listener, read_announcement(info) if answered else None)
                await asyncio.sleep(_ASK_AGAIN)

    def heard(name: str, state_change: ServiceStateChange, **_: Any) -> None:
        if name in followed:
            followed.pop(name).cancel()
        if state_change is ServiceStateChange.Removed:
            listing.note(name, listener, None)
        elif len(followed) < MOST_TABLES:
            followed[name] = asyncio.create_task(follow(name))

    try:
        # Multicast answers only: a unicast one reaches just one of the programs on this machine.
        async with AsyncServiceBrowser(
            zeroconf, SERVICE, [heard], question_type=DNSQuestionType.QM
        ):
            await asyncio.Future()
    finally:
        for name, task in followed.items():
            task.cancel()
            listing.note(name, listener, None)


def _dialable(host: str) -> bool:
    ip = as_ip(host)
    if ip is None or ip.is_multicast or ip.is_unspecified:
        return False
    return ip.version == 4 or not ip.is_link_local or "%" in host


def _likeliest_first(address: Address) -> tuple[bool, bool, str]:
    return "%" in address.host, ":" in address.host, address.host


def _tidy(text: str | None) -> str:
    return clean(text or "")[:LONGEST_TEXT].strip()
