"""Real processes in homes whose routers let nothing in, and the real relay between them."""

from tests.namespaces.conftest import need
from tests.namespaces.networks import Home
from tests.namespaces.test_games import assert_played_fairly
from tests.programs import eventually
from tests.relay import twist

BOT = ("--json", "--bot", "random")


def test_three_homes_play_from_the_words_alone_while_the_host_changes_network(lab, internet):
    need("nft")
    server = internet.machine("relay")
    lab.name("relay.example", server.address)
    server.start(*twist(4001, server.address))
    eventually(lambda: server.listens(4001))
    homes = [Home(internet) for _ in range(3)]
    laptop = homes[0].machine("host")
    flags = ("--seats", 4, "--internet", "--name", "Host")
    host = laptop.python("client", "host", "robobellum", *BOT, *flags)
    invite = host.next("invite", "through the relay relay.example:4001")["invite"]

    def join(home, name):
        machine = home.machine(name)
        return machine.python("client", "join", *invite.split("-"), *BOT, "--name", name)

    ali = join(homes[1], "ali")
    ali.next("table")
    # Its links are left behind at the relay, and nobody is told.
    homes[0].renumber(laptop)
    bea, housemate = join(homes[2], "bea"), join(homes[0], "housemate")
    assert_played_fairly(host, ali, bea, housemate)
    assert {line["invite"] for line in host.lines if line["type"] == "invite"} == {invite}
