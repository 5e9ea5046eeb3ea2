"""What the others are told when someone stops on purpose."""

import os
import signal
import subprocess
import sys

import pytest

from tests.processes.duel import Duel
from tests.programs import PATIENCE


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
    duel.play_until_due(duel.guest)
    assert (duel.host.stop(signal.SIGTERM), duel.host.errors) == (130, "")
    duel.guest.held_up("The host has paused the game")
    # A move that is made meanwhile is held until the host is back.
    duel.answer()
    duel.resume()
    duel.assert_goes_on_soundly()


def test_a_guest_who_is_told_to_stop_signs_its_leave(users):
    duel = Duel(users)
    duel.play(3)
    assert (duel.guest.stop(signal.SIGHUP), duel.guest.errors) == (130, "")
    duel.host.next("notice", "guest has quit")


def test_a_program_that_hangs_up_on_its_game_leaves_one_sentence():
    process = subprocess.Popen(
        [sys.executable, "-m", "client", "play", "robobellum", "--json", "--lang", "en"],
        env=os.environ | {"PYTHONUNBUFFERED": ""},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )
    assert any('"prompt"' in line for line in process.stdout)
    process.stdout.close()
    _, errors = process.communicate(timeout=PATIENCE)
    assert process.returncode == 1
    assert "paravent resume" in errors and len(errors.splitlines()) == 1
