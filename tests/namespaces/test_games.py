"""Whole games between real `paravent` processes, each on a machine of its own."""

import signal
import sys
import time

import pytest

from tests.namespaces.networks import Network

GAME = ("robobellum", "--seats", 2, "--json", "--bot", "--name", "Host")


def host_on(machine, *flags):
    return machine.python("client", "host", *GAME, *flags)


def join_from(machine, invite, *flags):
    return machine.python("client", "join", invite, "--json", "--name", "Guest", *flags)


def assert_played_fairly(*programs):
    assert [program.next("end")["verdict"] for program in programs] == ["fair"] * len(programs)
    assert [(program.wait(), program.errors) for program in programs] == [(0, "")] * len(programs)


def code_of(invitation):
    return invitation["invite"].rpartition("/")[2]


@pytest.mark.parametrize("prefix", ["192.168.1.", "fd00::"])
def test_the_code_alone_finds_a_table_on_the_network(lab, prefix):
    lan = Network(lab, prefix)
    host, guest = host_on(lan.machine("host")), lan.machine("guest")
    code = code_of(host.next("invite"))
    listed = guest.run("sh", "-c", f"{sys.executable} -m client join </dev/null", check=False)
    assert f"table {code.split('-')[0]}, Robobellum Commando, hosted by Host" in listed
    assert_played_fairly(host, join_from(guest, code, "--bot"))


def test_a_guest_outside_gets_in_through_the_router(home, laptop, friend):
    home.start_upnp()
    host = host_on(laptop, "--upnp")
    invitation = host.next("invite", f"{home.public}/")
    assert_played_fairly(host, join_from(friend, invitation["invite"], "--bot"))
    assert home.open_ports == []


def test_a_guest_outside_gets_in_through_sshd(server, tunnel, laptop, friend):
    server.start()
    host = host_on(laptop, "--tunnel", tunnel)
    invitation = host.next("invite", f"{server.NAME}/")
    assert_played_fairly(host, join_from(friend, invitation["invite"], "--bot"))


def test_a_guest_comes_back_after_a_cut_and_finds_a_host_that_has_moved(lan):
    laptop, tablet = lan.machine("host"), lan.machine("guest")
    host = host_on(laptop)
    guest = join_from(tablet, code_of(host.next("invite")))
    guest.next("prompt")

    tablet.cut()
    cut_at = time.monotonic()
    guest.next("table", "link to the host is down")
    print(f"The outage showed after {time.monotonic() - cut_at:.1f} s")
    lan.renumber(tablet)
    tablet.mend()
    guest.next("table", '"held_up": null')

    host.stop(signal.SIGKILL)
    guest.next("table", "link to the host is down")
    lan.renumber(laptop)
    host = laptop.python("client", "resume", "--json")
    guest.next("table", '"held_up": null')
    guest.send(type="command", command="stand_in:Guest")
    assert_played_fairly(host, guest)
