import signal

from tests.namespaces.networks import Network
from tests.namespaces.stub_table import probe, start_stub

LISTER = "tests.namespaces.table_lister"


def sees(lister, *numbers):
    def only_those(line):
        return [table["number"] for table in line["tables"]] == list(numbers)

    return lister.next("nearby", where=only_those)["tables"]


def test_tables_are_listed_as_they_open_and_close(lan):
    zoe, ali, guest = map(lan.machine, ("zoe", "ali", "guest"))
    first = start_stub(zoe, 42, "Zoé", announce=True)
    first.next("routes", "Friends on this network can join, with the code alone.")
    quiet = start_stub(ali, 99, port=7000, announce=False)
    quiet.next("routes", f"can join at {ali.address}. They need that address")
    lister = guest.python(LISTER)
    [table] = sees(lister, 42)
    assert (table["game"], table["host_name"]) == ("arena", "Zoé")

    start_stub(ali, 7, "Ali", announce=True)
    sees(lister, 7, 42)
    [found] = sees(guest.python(LISTER, 42), 42)
    assert found["addresses"][0] == f"{zoe.address}:7272"
    assert {probe(guest, address) for address in found["addresses"]} == {42}

    assert first.stop() == 0
    sees(lister, 7)
    assert first.errors == lister.errors == ""


def test_a_table_is_found_over_ipv6_and_from_its_own_machine(lab):
    lan = Network(lab, "fd00::")
    host, guest = lan.machine("host"), lan.machine("guest")
    assert start_stub(host, announce=True).next("routes")["address"] == "[fd00::10]:7272"
    for machine in (guest, host):
        [found] = sees(machine.python(LISTER, 42), 42)
        assert probe(machine, found["addresses"][0]) == 42


def test_a_table_is_followed_from_no_network_to_one_address_and_another(lab, lan):
    host, guest = lab.machine("host"), lan.machine("guest")
    lister = guest.python(LISTER)
    stub = start_stub(host, announce=True)
    stub.next("routes", "on no network")

    lan.plug(host)
    stub.next("routes", f"{host.address}:7272")
    lister.next("nearby", f"{host.address}:7272")

    before = host.address
    lan.renumber(host)
    stub.next("routes", f"{host.address}:7272")
    lister.next("nearby", f"{host.address}:7272", lambda line: before not in str(line))

    stub.stop(signal.SIGKILL)
    lan.renumber(host)
    start_stub(host, announce=True)
    moved = lister.next("nearby", f"{host.address}:7272")
    assert len(moved["tables"]) == 1


def test_a_table_bound_to_one_network_is_not_announced_on_another(lab, lan):
    office = Network(lab, "10.0.0.")
    host, neighbour, colleague = lan.machine("host"), lan.machine("near"), office.machine("far")
    at_home = host.address
    office.plug(host, "eth1")
    start_stub(host, announce=True, bind=at_home)
    [found] = sees(neighbour.python(LISTER, 42), 42)
    assert found["addresses"] == [f"{at_home}:7272"]
    assert colleague.python(LISTER, 42, 2).next("nearby")["tables"] == []
