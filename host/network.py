"""A table's network settings, as its save stores them."""

from msgspec import Struct

from net.reach.invites import Address, parse_address
from net.reach.relay import default_relay, parse_relay
from net.reach.tunnel import parse_server


class Network(Struct, frozen=True):
    """How a table is hosted: the flags as they were typed."""

    bind: str | None = None
    port: int | None = None
    announce: bool = True
    upnp: bool = False
    tunnel: str | None = None
    address: str | None = None
    # Through the default relay, unless `relay` names another.
    internet: bool = False
    relay: str | None = None
    # The relay of a guest who took the table over, where the invite leads to another.
    second_relay: str | None = None

    @property
    def named_relay(self) -> Address | None:
        """The relay that the invite must name."""
        return None if self.relay is None else parse_relay(self.relay)

    @property
    def relays(self) -> tuple[Address, ...]:
        """Where the table waits for guests. The invite leads to the first."""
        if self.relay is None and not self.internet:
            return ()
        first = self.named_relay or default_relay()
        second = parse_relay(self.second_relay) if self.second_relay else first
        return tuple(dict.fromkeys((first, second)))

    def check(self) -> None:
        """Raises the Problem that opening the table would, before there is a table to lose."""
        if self.address is not None:
            parse_address(self.address)
        if self.tunnel is not None:
            parse_server(self.tunnel)
        _ = self.relays
