from tests.namespaces.doorway import knock, open_door
from tests.namespaces.places import Home

OPEN = "Friends anywhere can join: the router has opened"


def test_the_port_is_open_for_as_long_as_the_table_is(home, laptop, friend):
    door = open_door(laptop, upnp=True)
    failed = door.next("ways", "No router answers UPnP. Turn it on in the router's settings")
    assert failed["address"] == f"{laptop.address}:7272"
    assert knock(friend, home.public) is None

    home.start_upnp()
    address = door.next("ways", OPEN)["address"]
    assert address == f"{home.public}:7272"
    assert knock(friend, address) == 42

    assert door.stop() == 0
    assert home.open_ports == []
    assert knock(friend, address) is None
    assert door.errors == ""


def test_the_port_outlasts_a_restart_of_the_router_and_a_new_address(home, laptop, friend):
    home.start_upnp()
    door = open_door(laptop, upnp=True)
    address = door.next("ways", OPEN)["address"]

    home.stop_upnp()
    door.next("ways", "The router has stopped answering")
    home.start_upnp()
    assert door.next("ways", OPEN)["address"] == address
    assert knock(friend, address) == 42

    # This router lets only the old address give the port up, so its lease has to run out.
    home.renumber(laptop)
    moved = door.next("ways", f"{OPEN} {home.public}:7273")["address"]
    assert knock(friend, moved) == 42
    door.stop()
    assert home.open_ports == [7272]


def test_two_tables_in_one_home_get_a_port_each(home, laptop, friend):
    home.start_upnp()
    first = open_door(laptop, 1, upnp=True)
    first.next("ways", f"{OPEN} {home.public}:7272")
    second = open_door(home.machine("desktop"), 2, upnp=True)
    second.next("ways", f"{OPEN} {home.public}:7273")
    assert [knock(friend, f"{home.public}:{port}") for port in (7272, 7273)] == [1, 2]
    second.stop()
    assert home.open_ports == [7272]


def test_a_double_nat_is_named(home):
    flat = Home(home, "192.168.2.")
    flat.start_upnp()
    laptop = flat.machine("laptop")
    told = open_door(laptop, upnp=True).next("ways", "(double NAT). Use --tunnel")
    assert told["address"] == f"{laptop.address}:7272"


def test_a_router_that_refuses_this_machine(home, laptop):
    home.start_upnp("allow 1024-65535 192.168.1.200/32 1024-65535")
    open_door(laptop, upnp=True).next("ways", "Allow this machine in its UPnP settings")
    assert home.open_ports == []


def test_a_port_forwarded_by_hand_under_a_name(lab, home, laptop, friend):
    lab.name("zoe.example", home.public)
    home.forward(7000, laptop, 7272)
    told = open_door(laptop, address="Zoe.Example:7000").next("ways")
    assert "provided that it leads to TCP port 7272 of this machine" in told["said"]
    assert told["address"] == "zoe.example:7000"
    assert knock(friend, told["address"]) == 42
