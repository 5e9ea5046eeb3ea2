import signal

from tests.namespaces.stub_table import probe, start_stub
from tests.programs import eventually

OPEN = "Friends anywhere can join, through the tunnel at"
OUTSIDE = "shell.example:7272"


def test_the_tunnel_comes_back_when_cut(server, tunnel, laptop, friend):
    server.start()
    stub = start_stub(laptop, tunnel=tunnel)
    assert stub.next("routes", OPEN)["address"] == OUTSIDE
    assert probe(friend, OUTSIDE) == 42

    # The server hears nothing of the cut, and holds the port for a connection that is gone.
    laptop.cut()
    assert stub.next("routes", "is cut; reconnecting")["address"] == OUTSIDE
    laptop.mend()
    assert stub.next("routes", OPEN)["address"] == OUTSIDE
    assert probe(friend, OUTSIDE) == 42

    assert stub.stop() == 0
    eventually(lambda: not server.machine.listens(7272))
    assert stub.errors == ""


def test_a_host_that_is_killed_leaves_the_port_free(server, tunnel, laptop):
    server.start()
    stub = start_stub(laptop, tunnel=tunnel)
    stub.next("routes", OPEN)
    stub.stop(signal.SIGKILL)
    eventually(lambda: not server.machine.listens(7272))
    assert start_stub(laptop, tunnel=tunnel).next("routes", OPEN)["address"] == OUTSIDE


def test_the_tunnel_moves_if_the_server_never_lets_go(server, tunnel, home, laptop, friend):
    server.start()
    stub = start_stub(laptop, tunnel=tunnel, patience=1)
    stub.next("routes", OPEN)
    home.renumber(laptop)
    stub.next("routes", "still holds port 7272")
    moved = stub.next("routes", "had to move to shell.example:7273: give the new invite")
    assert probe(friend, moved["address"]) == 42


def test_each_obstacle_is_named_until_none_is_left(server, laptop, friend):
    stub = start_stub(laptop, tunnel="root@shell.example")
    stub.next("routes", "ssh says “connect to host shell.example port 22: Connection refused”")

    server.start("AllowTcpForwarding no")
    stub.next("routes", "ssh doesn't trust the key of shell.example. Run “ssh root@shell.example”")

    server.be_known_to(laptop)
    stub.next("routes", "shell.example refused the login. It must work with no password")

    server.let_in(laptop)
    stub.next("routes", "allow AllowTcpForwarding in its sshd_config")

    server.machine.firewall(
        "table inet f { chain c { type filter hook input priority 0; tcp dport 7272 drop; }; }"
    )
    server.start("GatewayPorts no")
    stub.next("routes", "doesn't answer on port 7272. Open that TCP port in its firewall")

    server.machine.firewall("")
    told = stub.next("routes", "Put “GatewayPorts clientspecified” in its sshd_config")
    assert told["address"] == f"{laptop.address}:7272"
    assert probe(friend, OUTSIDE) is None

    server.start()
    assert probe(friend, stub.next("routes", OPEN)["address"]) == 42


def test_an_alias_from_the_users_own_ssh_settings(server, tunnel, laptop, friend):
    server.start(port=2222)
    laptop.write(
        ".ssh/config",
        "Host Attic\nHostName shell.example\nPort 2222\nLogLevel QUIET\n"
        "RemoteForward 2222 [::1]:9\n"
        "ExitOnForwardFailure yes\nControlMaster auto\nControlPath ~/shared\nControlPersist yes",
    )
    stub = start_stub(laptop, tunnel="Attic", bind="127.0.0.1")
    assert stub.next("routes", OPEN)["address"] == OUTSIDE
    assert probe(friend, OUTSIDE) == 42
    stub.stop()
    eventually(lambda: not server.machine.listens(7272))


def test_a_taken_port_is_passed_over_unless_it_was_asked_for(lab, server, tunnel, laptop, friend):
    server.start()
    start_stub(server.machine, 1).next("routes")
    passed_over = start_stub(laptop, 2, tunnel=tunnel).next("routes", OPEN)["address"]
    assert (passed_over, probe(friend, passed_over)) == ("shell.example:7273", 2)

    lab.name("games.example", server.machine.address)
    refused = start_stub(laptop, 3, port=7003, tunnel=tunnel, address="games.example:7272")
    assert "games.example" not in refused.next("routes", "won't open port 7272.")["said"]
    named = start_stub(laptop, 4, port=7004, tunnel=tunnel, address="games.example:8000")
    assert probe(friend, named.next("routes", f"{OPEN} games.example:8000")["address"]) == 4
