"""The flags that say how a table is reached, from the command line to the socket."""

import socket

from tests.processes.duel import Duel
from tests.programs import LOOPBACK, RANDOM, assert_fair
from tests.relay import Relay


def test_a_guest_who_is_handed_the_table_listens_as_its_own_flags_say(users):
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    duel = Duel(users, *LOOPBACK, "--port", port)
    duel.play(3)
    duel.host.command("hand_over:guest")
    duel.guest.command("accept_hosting")
    invitation = duel.guest.next("invite")
    assert invitation["invite"].startswith(f"127.0.0.1:{port}/")
    assert "Only this machine can join" in invitation["reach"][0]


def test_a_table_bound_to_loopback_invites_through_its_relay_alone(users):
    relay = Relay()
    relay.start()
    try:
        host, invitation = users.host("robobellum", "--seats", 2, "--relay", relay, *RANDOM)
        assert invitation["invite"].endswith(f"@{relay}") and "/" not in invitation["invite"]
        assert_fair(users, host, users.join(invitation, *RANDOM))
    finally:
        relay.stop()
