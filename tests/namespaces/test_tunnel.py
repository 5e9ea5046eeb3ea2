import signal

from tests.namespaces.doorway import knock, open_door
from tests.programs import eventually

OPEN = "Friends anywhere can join, through the tunnel at"
OUTSIDE = "shell.example:7272"


def test_the_tunnel_comes_back_when_cut(server, tunnel, laptop, friend):
    server.start()
    door = open_door(laptop, tunnel=tunnel)
    assert door.next("ways", OPEN)["address"] == OUTSIDE
    assert knock(friend, OUTSIDE) == 42

    # The server hears nothing of the cut, and holds the port for a connection that is gone.
    laptop.cut()
    assert door.next("ways", "is cut; reconnecting")["address"] == OUTSIDE
    laptop.mend()
    assert door.next("ways", OPEN)["address"] == OUTSIDE
    assert knock(friend, OUTSIDE) == 42

    assert door.stop() == 0
    eventually(lambda: not server.machine.listens(7272))
    assert door.errors == ""


def test_a_host_that_is_killed_leaves_the_port_free(server, tunnel, laptop):
    server.start()
    door = open_door(laptop, tunnel=tunnel)
    door.next("ways", OPEN)
    door.stop(signal.SIGKILL)
    eventually(lambda: not server.machine.listens(7272))
    assert open_door(laptop, tunnel=tunnel).next("ways", OPEN)["address"] == OUTSIDE


def test_the_tunnel_moves_if_the_server_never_lets_go(server, tunnel, home, laptop, friend):
    server.start()
    door = open_door(laptop, tunnel=tunnel, patience=1)
    door.next("ways", OPEN)
    home.renumber(laptop)
    door.next("ways", "still holds port 7272")
    moved = door.next("ways", "had to move to shell.example:7273: give the new invite")
    assert knock(friend, moved["address"]) == 42


def test_each_obstacle_is_named_until_none_is_left(server, laptop, friend):
    door = open_door(laptop, tunnel="root@shell.example")
    door.next("ways", "ssh says “connect to host shell.example port 22: Connection refused”")

    server.start("AllowTcpForwarding no")
    door.next("ways", "ssh doesn't trust the key of shell.example. Run “ssh root@shell.example”")

    server.be_known_to(laptop)
    door.next("ways", "shell.example refused the login. It must work with no password")

    server.let_in(laptop)
    door.next("ways", "allow AllowTcpForwarding in its sshd_config")

    server.machine.firewall(
        "table inet f { chain c { type filter hook input priority 0; tcp dport 7272 drop; }; }"
    )
    server.start("GatewayPorts no")
    door.next("ways", "doesn't answer on port 7272. Open that TCP port in its firewall")

    server.machine.firewall("")
    told = door.next("ways", "Put “GatewayPorts clientspecified” in its sshd_config")
    assert told["address"] == f"{laptop.address}:7272"
    assert knock(friend, OUTSIDE) is None

    server.start()
    assert knock(friend, door.next("ways", OPEN)["address"]) == 42


def test_an_alias_from_the_users_own_ssh_settings(server, tunnel, laptop, friend):
    server.start(port=2222)
    laptop.write(
        ".ssh/config",
        "Host Attic\nHostName shell.example\nPort 2222\nLogLevel QUIET\n"
        "RemoteForward 2222 [::1]:9\n"
        "ExitOnForwardFailure yes\nControlMaster auto\nControlPath ~/shared\nControlPersist yes",
    )
    door = open_door(laptop, tunnel="Attic", bind="127.0.0.1")
    assert door.next("ways", OPEN)["address"] == OUTSIDE
    assert knock(friend, OUTSIDE) == 42
    door.stop()
    eventually(lambda: not server.machine.listens(7272))


def test_a_taken_port_is_passed_over_unless_it_was_asked_for(lab, server, tunnel, laptop, friend):
    server.start()
    open_door(server.machine, 1).next("ways")
    passed_over = open_door(laptop, 2, tunnel=tunnel).next("ways", OPEN)["address"]
    assert (passed_over, knock(friend, passed_over)) == ("shell.example:7273", 2)

    lab.name("games.example", server.machine.address)
    refused = open_door(laptop, 3, port=7003, tunnel=tunnel, address="games.example:7272")
    assert "games.example" not in refused.next("ways", "won't open port 7272.")["said"]
    named = open_door(laptop, 4, port=7004, tunnel=tunnel, address="games.example:8000")
    assert knock(friend, named.next("ways", f"{OPEN} games.example:8000")["address"]) == 4
