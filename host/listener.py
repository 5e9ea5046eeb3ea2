"""The listening socket."""

import asyncio
import errno
import socket
from collections.abc import Callable
from typing import Final

from net.problem import Problem
from net.reach.invites import DEFAULT_PORT, PORTS
from net.reach.tcp import Stream

_EXHAUSTED: Final = (errno.EMFILE, errno.ENFILE, errno.ENOBUFS, errno.ENOMEM)
_EXHAUSTED_SECONDS: Final = 0.2


def listen(bind: str | None, port: int | None) -> socket.socket:
    """On every address unless `bind` names one. With no `port`, the usual one if it is free."""
    if port and port not in PORTS:
        raise Problem("address_port", port=port)
    try:
        listener = _bound(bind, DEFAULT_PORT if port is None else port)
    except (OSError, UnicodeError) as error:
        code = getattr(error, "errno", None)
        # Windows reserves ranges of ports for itself, and answers "access denied" for those.
        if code in (errno.EADDRINUSE, errno.EACCES) and port is None:
            return listen(bind, 0)
        if code == errno.EADDRINUSE:
            raise Problem("port_busy", port=port) from None
        if code == errno.EACCES:
            raise Problem("port_forbidden", port=port) from None
        raise Problem("bind", bind=bind) from None
    listener.listen(socket.SOMAXCONN)
    listener.setblocking(False)
    return listener


async def accept_forever(listener: socket.socket, accept: Callable[[Stream, str], None]) -> None:
    """Gives `accept` each link and the address that it comes from, one at a time.

    asyncio's own server is not used: on Windows, it stops listening at the first failed accept.
    """
    loop = asyncio.get_running_loop()
    while True:
        try:
            link, (host, *_) = await loop.sock_accept(listener)
            stream = Stream(*await asyncio.open_connection(sock=link))
        except OSError as error:  # most often, the peer has already reset the link
            await asyncio.sleep(_EXHAUSTED_SECONDS if error.errno in _EXHAUSTED else 0)
        else:
            accept(stream, host)


def _bound(bind: str | None, port: int) -> socket.socket:
    if bind is None and socket.has_dualstack_ipv6():
        return socket.create_server(("::", port), family=socket.AF_INET6, dualstack_ipv6=True)
    host = "127.0.0.1" if bind == "localhost" else (bind or "0.0.0.0").strip("[]")
    family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
    return socket.create_server(address, family=family)
