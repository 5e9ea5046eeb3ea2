from tests.namespaces.networks import Home
from tests.namespaces.stub_table import probe, start_stub

OPEN = "Friends anywhere can join: the router has opened"


def test_the_port_is_open_for_as_long_as_the_table_is(home, laptop, friend):
    stub = start_stub(laptop, upnp=True)
    failed = stub.next("routes", "No router answers UPnP. Turn it on in the router's settings")
    assert failed["address"] == f"{laptop.address}:7272"
    assert probe(friend, home.public) is None

    home.start_upnp()
    address = stub.next("routes", OPEN)["address"]
    assert address == f"{home.public}:7272"
    assert probe(friend, address) == 42

    assert stub.stop() == 0
    assert home.open_ports == []
    assert probe(friend, address) is None
    assert stub.errors == ""


def test_the_port_outlasts_a_restart_of_the_router_and_a_new_address(home, laptop, friend):
    home.start_upnp()
    stub = start_stub(laptop, upnp=True)
    address = stub.next("routes", OPEN)["address"]

    home.stop_upnp()
    stub.next("routes", "The router has stopped answering")
    home.start_upnp()
    assert stub.next("routes", OPEN)["address"] == address
    assert probe(friend, address) == 42

    # This router lets only the old address give the port up, so its lease has to run out.
    home.renumber(laptop)
    moved = stub.next("routes", f"{OPEN} {home.public}:7273")["address"]
    assert probe(friend, moved) == 42
    stub.stop()
    assert home.open_ports == [7272]


def test_two_tables_in_one_home_get_a_port_each(home, laptop, friend):
    home.start_upnp()
    first = start_stub(laptop, 1, upnp=True)
    first.next("routes", f"{OPEN} {home.public}:7272")
    second = start_stub(home.machine("desktop"), 2, upnp=True)
    second.next("routes", f"{OPEN} {home.public}:7273")
    assert [probe(friend, f"{home.public}:{port}") for port in (7272, 7273)] == [1, 2]
    second.stop()
    assert home.open_ports == [7272]


def test_a_double_nat_is_named(home):
    flat = Home(home, "192.168.2.")
    flat.start_upnp()
    laptop = flat.machine("laptop")
    told = start_stub(laptop, upnp=True).next("routes", "(double NAT). Use --internet")
    assert told["address"] == f"{laptop.address}:7272"


def test_a_router_that_refuses_this_machine(home, laptop):
    home.start_upnp("allow 1024-65535 192.168.1.200/32 1024-65535")
    start_stub(laptop, upnp=True).next("routes", "Allow this machine in its UPnP settings")
    assert home.open_ports == []


def test_a_port_forwarded_by_hand_under_a_name(lab, home, laptop, friend):
    lab.name("zoe.example", home.public)
    home.forward(7000, laptop, 7272)
    told = start_stub(laptop, address="Zoe.Example:7000").next("routes")
    assert "provided that it leads to TCP port 7272 of this machine" in told["said"]
    assert told["address"] == "zoe.example:7000"
    assert probe(friend, told["address"]) == 42
