import signal

from tests.namespaces.doorway import knock, open_door
from tests.namespaces.places import Network

LOOKOUT = "tests.namespaces.lookout"


def sees(lookout, *numbers):
    def only_those(line):
        return [table["number"] for table in line["tables"]] == list(numbers)

    return lookout.next("nearby", where=only_those)["tables"]


def test_tables_are_listed_as_they_open_and_close(lan):
    zoe, ali, guest = map(lan.machine, ("zoe", "ali", "guest"))
    first = open_door(zoe, 42, "Zoé", announce=True)
    first.next("ways", "Friends on this network can join, with the code alone.")
    quiet = open_door(ali, 99, port=7000, announce=False)
    quiet.next("ways", f"can join at {ali.address}. They need that address")
    lookout = guest.python(LOOKOUT)
    [table] = sees(lookout, 42)
    assert (table["game"], table["host_name"]) == ("arena", "Zoé")

    open_door(ali, 7, "Ali", announce=True)
    sees(lookout, 7, 42)
    [found] = sees(guest.python(LOOKOUT, 42), 42)
    assert found["addresses"][0] == f"{zoe.address}:7272"
    assert {knock(guest, address) for address in found["addresses"]} == {42}

    assert first.stop() == 0
    sees(lookout, 7)
    assert first.errors == lookout.errors == ""


def test_a_table_is_found_over_ipv6_and_from_its_own_machine(lab):
    lan = Network(lab, "fd00::")
    host, guest = lan.machine("host"), lan.machine("guest")
    assert open_door(host, announce=True).next("ways")["address"] == "[fd00::10]:7272"
    for machine in (guest, host):
        [found] = sees(machine.python(LOOKOUT, 42), 42)
        assert knock(machine, found["addresses"][0]) == 42


def test_a_table_is_followed_from_no_network_to_one_address_and_another(lab, lan):
    host, guest = lab.machine("host"), lan.machine("guest")
    lookout = guest.python(LOOKOUT)
    door = open_door(host, announce=True)
    door.next("ways", "on no network")

    lan.plug(host)
    door.next("ways", f"{host.address}:7272")
    lookout.next("nearby", f"{host.address}:7272")

    before = host.address
    lan.renumber(host)
    door.next("ways", f"{host.address}:7272")
    lookout.next("nearby", f"{host.address}:7272", lambda line: before not in str(line))

    door.stop(signal.SIGKILL)
    lan.renumber(host)
    open_door(host, announce=True)
    moved = lookout.next("nearby", f"{host.address}:7272")
    assert len(moved["tables"]) == 1


def test_a_table_bound_to_one_network_is_not_announced_on_another(lab, lan):
    office = Network(lab, "10.0.0.")
    host, neighbour, colleague = lan.machine("host"), lan.machine("near"), office.machine("far")
    at_home = host.address
    office.plug(host, "eth1")
    open_door(host, announce=True, bind=at_home)
    [found] = sees(neighbour.python(LOOKOUT, 42), 42)
    assert found["addresses"] == [f"{at_home}:7272"]
    assert colleague.python(LOOKOUT, 42, 2).next("nearby")["tables"] == []
