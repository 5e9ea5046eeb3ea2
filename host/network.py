"""A table's network settings, as its save stores them."""

from msgspec import Struct

from net.reach.invites import parse_address
from net.reach.tunnel import parse_server


class Network(Struct, frozen=True):
    """How a table is hosted: the flags as they were typed. A save keeps it."""

    bind: str | None = None
    port: int | None = None
    announce: bool = True
    upnp: bool = False
    tunnel: str | None = None
    address: str | None = None

    def check(self) -> None:
        """Raises the Problem that opening the table would, before there is a table to lose."""
        if self.address is not None:
            parse_address(self.address)
        if self.tunnel is not None:
            parse_server(self.tunnel)
