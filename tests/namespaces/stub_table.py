"""The real routes, with their long waits shortened, to a server that only says its number.

`start_stub` runs this file on one of the lab's machines.
"""

import asyncio
import json
import signal
import sys

from client.hosting.reachability import Reachability, local_route, outside_routes
from client.i18n.messages import client_texts
from host.network import Network
from net.reach import addresses, tunnel
from net.reach.invites import DEFAULT_PORT, parse_address


def start_stub(machine, number=42, name="Zoé", patience=90, **network):
    settings = {"announce": False, "port": DEFAULT_PORT} | network
    return machine.python(__name__, json.dumps([number, name, patience, settings]))


def probe(machine, address):
    """The number of the table that answers there, if one does."""
    host, port = parse_address(address)
    said = machine.run("timeout", 5, "bash", "-c", f"cat < /dev/tcp/{host}/{port}", check=False)
    return int(said) if said else None


def shorten_waits(network, patience):
    addresses.LOOK_EVERY = 0.2
    tunnel.ALIVE_EVERY = 1
    tunnel.PORT_HELD_SECONDS = patience
    tunnel.AFTER_A_CUT = tunnel.AFTER_A_REFUSAL = (0.5, 1)
    tunnel.PROBE_SECONDS = 2
    tunnel.PROBE_EVERY = 0.5
    if network.upnp:
        from net.reach import upnp

        upnp.RENEW_EVERY = upnp.RETRY_AFTER = 1


async def main(number, name, patience, settings):
    network = Network(**settings)
    shorten_waits(network, patience)

    def greet(_, writer):
        writer.write(b"%d" % number)
        writer.close()

    def tell():
        said = " ".join(
            client_texts("en").text(key, **fields) for key, fields in reachability.lines
        )
        print(
            json.dumps({"type": "routes", "address": str(reachability.address), "said": said}),
            flush=True,
        )

    leaving = asyncio.Event()
    asyncio.get_running_loop().add_signal_handler(signal.SIGINT, leaving.set)
    await asyncio.start_server(greet, network.bind, network.port)
    reachability = Reachability()
    async with (
        outside_routes(reachability, network, network.port, number),
        local_route(reachability, network, network.port, number, "arena", name),
    ):
        reachability.on_change = tell
        tell()
        await leaving.wait()


if __name__ == "__main__":
    asyncio.run(main(*json.loads(sys.argv[1])))
