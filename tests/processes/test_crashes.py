"""Processes that are killed or frozen in mid-game."""

import shutil
import signal
import time
from random import Random

from tests.programs import RANDOM, assert_fair, assert_one_sentence, reaches


def test_a_guest_killed_between_commit_and_reveal_comes_back_with_the_same_join(users):
    host, invitation = users.host("arena")
    guest = users.join(invitation)
    asked, prompt = host.next("prompt"), guest.next("prompt")
    alien = prompt["question"]["options"][4]
    guest.send(type="answer", id=prompt["id"], answer=alien)
    guest.send(type="chat", text="sealed")
    host.next("chat")
    guest.stop(signal.SIGKILL)
    host.send(type="answer", id=asked["id"], answer=alien)
    host.next("table", "Waiting for guest")
    guest = users.join(invitation, *RANDOM)
    assert guest.next("event", '"entered", "seat": 1')["event"]["alien"] == alien
    host.send(type="command", command="stand_in:host")
    assert_fair(users, host, guest)


def test_a_host_killed_again_and_again_resumes_even_on_another_machine(users, tmp_path):
    slowly = (*RANDOM, "--pace", 0.005)
    host, invitation = users.host("arena", *slowly, "--save", tmp_path / "first.save")
    guest = users.join(invitation, *slowly)
    rng, save = Random(5), tmp_path / "first.save"
    for entry, user in ((10, "host"), (25, "host"), (40, "elsewhere")):
        reaches(guest, entry)
        time.sleep(rng.random() / 100)
        host.stop(signal.SIGKILL)
        guest.next("table", "link to the host is down")
        if user == "elsewhere":
            save = shutil.copy(save, tmp_path / "carried.save")
        host = users.start(user, "resume", save, "--json", "--pace", 0.005)
        assert host.next("invite")["invite"] == invitation["invite"]
    assert_fair(users, host, guest)
    assert_one_sentence(users.run("host", "resume", save), "is over")


def test_a_frozen_host_is_noticed_and_rejoined(users):
    host, invitation = users.host("robobellum", "--seats", 2, *RANDOM, "--pace", 0.05)
    guest = users.join(invitation, *RANDOM)
    reaches(guest, 3)
    host.process.send_signal(signal.SIGSTOP)
    guest.next("table", "link to the host is down")
    host.process.send_signal(signal.SIGCONT)
    assert_fair(users, host, guest)
