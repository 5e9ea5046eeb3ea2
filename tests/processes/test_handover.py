"""Handing over, between real processes. Cy answers nothing, which holds the game until told."""

import os
import signal
from contextlib import contextmanager

import pytest

from tests.programs import LOOPBACK, RANDOM, assert_fair
from tests.relay import Relay

LISTENING = (*LOOPBACK, "--port", 0)
KILLER = """
import os, pkgutil, signal
owner, method = {step!r}.rsplit(".", 1)
setattr(pkgutil.resolve_name(owner), method, lambda *_: os.kill(os.getpid(), signal.SIGKILL))
"""


@contextmanager
def killed_at(step, folder):
    """A program that starts in this block gets `kill -9` as it calls that method."""
    (folder / "sitecustomize.py").write_text(KILLER.format(step=step) if step else "")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
        yield


def command(program, name):
    program.next("table", where=lambda line: name in line["commands"])
    program.send(type="command", command=name)


def hand_over(host, heir, name, how="hand_over"):
    command(host, f"{how}:{name}")
    command(heir, "accept_hosting")


def seat_three(users, *flags, host_dies=None, heir_dies=None):
    with killed_at(host_dies, users.folder):
        ann, invitation = users.host("robobellum", "--seats", 3, *flags, user="Ann")
    with killed_at(heir_dies, users.folder):
        bob = users.join(invitation, *RANDOM, *LISTENING, user="Bob")
    cy = users.join(invitation, user="Cy")
    cy.next("prompt")
    return invitation, ann, bob, cy


def is_hosted_by(name):
    """Only the host's own seats are there by no route."""

    def says_so(table):
        own = [each["name"] for each in table["players"] if each["present"] and not each["route"]]
        return own == [name] and not table["held_up"]

    return says_so


def finish(cy, host="Bob"):
    cy.next("table", where=is_hosted_by(host))
    cy.send(type="command", command="stand_in:Cy")


def saves(users):
    return sorted(path.parts[-3] for path in users.folder.glob("*/saves/*.save"))


def test_the_table_is_handed_over_and_back_and_each_host_can_resume(users):
    invitation, ann, bob, cy = seat_three(users, *RANDOM, "--save", "ann.save")
    hand_over(ann, bob, "Bob")
    moved = bob.next("invite")
    assert moved["invite"].split("/")[1] == invitation["invite"].split("/")[1]
    assert moved["port"] != invitation["port"]
    cy.next("table", where=is_hosted_by("Bob"))
    watcher = users.join({"invite": invitation["watch"]}, user="Di")
    watcher.next("table", where=is_hosted_by("Bob"))

    bob.stop(signal.SIGKILL)
    ann.stop(signal.SIGKILL)
    ann = users.start("Ann", "resume", "ann.save", "--json")
    bob = users.start("Bob", "resume", "--json")
    ann.next("table", where=is_hosted_by("Bob"))
    hand_over(bob, ann, "Ann")
    assert ann.next("invite")["invite"] == invitation["invite"]
    cy.next("table", where=is_hosted_by("Ann"))

    ann.stop(signal.SIGKILL)
    cy.next("table", "host is down")
    ann = users.start("Ann", "resume", "ann.save", "--json")
    finish(cy, "Ann")
    assert_fair(users, ann, bob, cy, watcher)
    assert saves(users) == []


def test_through_a_relay_a_host_leaves_and_an_absent_guest_and_a_newcomer_follow(users):
    relay = Relay()
    relay.start()
    try:
        invitation, ann, bob, cy = seat_three(users, *RANDOM, "--relay", relay)
        cy.stop()
        hand_over(ann, bob, "Bob", "hand_over_and_go")
        assert (ann.wait(), ann.errors) == (0, "")
        assert bob.next("invite")["invite"] == invitation["invite"]
        assert saves(users) == ["Bob"]
        di = users.join(invitation, *RANDOM, user="Di")
        command(di, "take_seat:Ann")
        di.next("table", where=lambda line: line["seats"] == [0])
        assert_fair(users, bob, di, users.join(invitation, *RANDOM, user="Cy"))
    finally:
        relay.stop()


def test_a_dedicated_host_hands_over_its_bot_too_and_exits(users):
    _, ann, bob, cy = seat_three(users, "--dedicated", "--bots", 1)
    hand_over(ann, bob, "Bob")
    assert (ann.wait(), ann.errors) == (0, "")
    cy.next("table", "new host")
    command(cy, "stand_in:Cy")
    assert_fair(users, bob, cy)


@pytest.mark.parametrize(
    "step",
    [
        "client.hosting.takeover:Takeover.save_items",
        "client.session.heir:Heir._confirm",
        "client.hosting.local_host:Host.attach_local_seats",
    ],
)
def test_an_heir_who_is_killed_joins_again_and_hosts(users, step):
    invitation, ann, bob, cy = seat_three(users, *RANDOM, heir_dies=step)
    hand_over(ann, bob, "Bob")
    assert bob.wait() == -signal.SIGKILL
    bob = users.join(invitation, *RANDOM, *LISTENING, user="Bob")
    finish(cy)
    assert_fair(users, ann, bob, cy)


@pytest.mark.parametrize(
    "step",
    [
        "host.handover:Handover._keep",
        "host.handover:Handover.send_save",
        "host.handover:Handover.confirm",
    ],
)
def test_a_host_who_is_killed_resumes_and_the_handover_ends(users, step):
    _, ann, bob, cy = seat_three(users, *RANDOM, host_dies=step)
    hand_over(ann, bob, "Bob")
    assert ann.wait() == -signal.SIGKILL
    if step.endswith("confirm"):
        # The heir has the save, and the guests need no word from the old host.
        cy.next("table", where=is_hosted_by("Bob"))
    ann = users.start("Ann", "resume", "--json")
    if step.endswith("_keep"):
        bob.next("table", "host is down")
        hand_over(ann, bob, "Bob")
    finish(cy)
    assert_fair(users, ann, bob, cy)


def test_a_host_who_is_killed_after_deleting_the_save_comes_back_by_the_record(users):
    step = "client.guest.guest:Guest.after_handover"
    _, ann, bob, cy = seat_three(users, *RANDOM, "--record", "ann.record", host_dies=step)
    hand_over(ann, bob, "Bob")
    assert ann.wait() == -signal.SIGKILL
    assert saves(users) == ["Bob"]
    ann = users.start("Ann", "join", "--record", "ann.record", "--json", *RANDOM)
    finish(cy)
    assert_fair(users, ann, bob, cy)
