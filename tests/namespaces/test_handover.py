"""A host hands over and is gone. Nobody gives a flag, and a guest who was away finds the heir."""

from tests.namespaces.conftest import need
from tests.namespaces.networks import Home
from tests.namespaces.test_games import assert_played_fairly
from tests.processes.test_handover import hand_over
from tests.programs import RANDOM, eventually
from tests.relay import twist


def hand_over_and_go(machines, *flags):
    def start(name, *arguments):
        return machines[name].python("client", *arguments, "--json", "--name", name)

    ann = start("Ann", "host", "robobellum", "--seats", 4, *RANDOM, *flags)
    invite = ann.next("invite")["invite"]
    bob, cy = (start(name, "join", invite, *RANDOM) for name in ("Bob", "Cy"))
    di = start("Di", "join", invite)
    di.next("prompt")
    di.stop()
    hand_over(ann, bob, "Bob", "hand_over_and_go")
    assert ann.wait() == 0
    assert_played_fairly(bob, cy, start("Di", "join", invite, *RANDOM))


def test_on_one_network(lan):
    hand_over_and_go({name: lan.machine(name) for name in ("Ann", "Bob", "Cy", "Di")})


def test_between_homes_that_let_nothing_in(lab, internet):
    need("nft")
    server = internet.machine("relay")
    lab.name("relay.example", server.address)
    server.start(*twist(4001, server.address))
    eventually(lambda: server.listens(4001))
    machines = {name: Home(internet).machine(name) for name in ("Ann", "Bob", "Cy", "Di")}
    hand_over_and_go(machines, "--internet")
