"""The listening socket. It bounds the links that have not yet proved who they are."""

import errno
import socket
from collections import Counter
from contextlib import suppress
from typing import Any

from net import limits
from net.problem import Problem
from net.reach.invites import DEFAULT_PORT, PORTS


class Listener(socket.socket):
    """Room is made for each newcomer, so that idle links can't keep a guest out.

    It happens here because asyncio gives every link large TLS buffers before any handler runs.
    """

    def __init__(self, bound: socket.socket) -> None:
        super().__init__(fileno=bound.detach())
        self._strangers: dict[tuple[str, int], socket.socket] = {}

    @property
    def port(self) -> int:
        port: int = self.getsockname()[1]
        return port

    def accept(self) -> tuple[socket.socket, Any]:
        link, address = super().accept()
        # asyncio sets this only on sockets that it made itself.
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        strangers = {known: each for known, each in self._strangers.items() if each.fileno() >= 0}
        if len(strangers) >= limits.HANDSHAKES:
            [(busiest, _)] = Counter(host for host, _ in strangers).most_common(1)
            oldest = next(known for known in strangers if known[0] == busiest)
            with suppress(OSError):
                strangers.pop(oldest).shutdown(socket.SHUT_RDWR)
        self._strangers = strangers | {address[:2]: link}
        return link, address

    def recognise(self, address: Any) -> None:
        self._strangers.pop(address[:2], None)

    def turn_away_strangers(self) -> None:
        for link in self._strangers.values():
            with suppress(OSError):
                link.shutdown(socket.SHUT_RDWR)


def listen(bind: str | None, port: int | None) -> Listener:
    """On every address unless `bind` names one. With no `port`, the usual one if it is free."""
    if port and port not in PORTS:
        raise Problem("address_port", port=port)
    try:
        return Listener(_bound(bind, DEFAULT_PORT if port is None else port))
    except (OSError, UnicodeError) as error:
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE and port is None:
            return listen(bind, 0)
        if code == errno.EADDRINUSE:
            raise Problem("port_busy", port=port) from None
        if code == errno.EACCES:
            raise Problem("port_forbidden", port=port) from None
        raise Problem("bind", bind=bind) from None


def _bound(bind: str | None, port: int) -> socket.socket:
    if bind is None and socket.has_dualstack_ipv6():
        return socket.create_server(("::", port), family=socket.AF_INET6, dualstack_ipv6=True)
    host = "127.0.0.1" if bind == "localhost" else (bind or "0.0.0.0").strip("[]")
    family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
    return socket.create_server(address, family=family)
