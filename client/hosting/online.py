"""Opens a hosted table to the network."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import replace

import msgspec

from client.hosting.reachability import Ways, open_ways
from client.model import Phrase
from host.driver import TableDriver
from host.keys import Keys
from host.listener import listen
from host.network import Network

__all__ = ["Network", "OnlineTable", "go_online"]


class OnlineTable:
    """How guests can reach a table now."""

    def __init__(self, keys: Keys, port: int, ways: Ways) -> None:
        self.port = port
        self._keys, self._ways = keys, ways

    @property
    def invites(self) -> tuple[str, str]:
        """For players, and for spectators."""
        players, spectators = (
            str(replace(invite, address=self._ways.address)) for invite in self._keys.invites
        )
        return players, spectators

    @property
    def lines(self) -> list[Phrase]:
        """Who can reach the table and, where a route has failed, what to do next."""
        return self._ways.lines

    def watch(self, on_change: Callable[[], None]) -> None:
        self._ways.on_change = on_change

    async def settled(self) -> None:
        """Waits until each route has succeeded or failed once."""
        await self._ways.settled()


@asynccontextmanager
async def go_online(
    driver: TableDriver, network: Network, host_name: str, on_bound: Callable[[Network], None]
) -> AsyncIterator[OnlineTable]:
    """Serves the table by every route that `network` asks for, until the block ends.

    `on_bound` is called once the port is ours and before any guest is let in. It gets `network`
    with that port, for the save.
    """
    from host.server import serving

    config = driver.table.config
    with listen(network.bind, network.port) as listener:
        network = msgspec.structs.replace(network, port=listener.port)
        on_bound(network)
        about = config.keys.number, config.terms.game, host_name
        async with (
            serving(driver, listener),
            open_ways(network, listener.port, *about, lambda: None) as ways,
        ):
            yield OnlineTable(config.keys, listener.port, ways)
