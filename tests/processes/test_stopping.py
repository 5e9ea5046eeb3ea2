"""What the others are told when someone stops on purpose."""

import signal

import pytest

from tests.processes.duel import Duel


@pytest.mark.parametrize("how", ["SIGINT", "SIGHUP"])
def test_guests_are_told_that_the_host_closed_its_lobby(users, how):
    host, invitation = users.host("robobellum", "--seats", 3)
    guest = users.join(invitation)
    guest.table()
    assert (host.stop(getattr(signal, how)), host.errors) == (130, "")
    assert guest.wait() == 1
    assert "The host has closed the table" in guest.errors


def test_guests_are_told_that_the_host_paused_and_are_back_when_it_resumes(users):
    duel = Duel(users)
    duel.play(3)
    assert (duel.host.stop(signal.SIGTERM), duel.host.errors) == (130, "")
    duel.guest.held_up("The host has paused the game")
    duel.resume()
    duel.assert_goes_on_soundly()


def test_a_guest_who_is_told_to_stop_signs_its_leave(users):
    duel = Duel(users)
    duel.play(3)
    assert (duel.guest.stop(signal.SIGHUP), duel.guest.errors) == (130, "")
    duel.host.next("notice", "guest has quit")
