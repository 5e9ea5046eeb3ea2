"""Saves and records that are mishandled while a game goes on."""

import os
import shutil
import signal

import pytest

from tests.processes.duel import Duel
from tests.programs import RANDOM, assert_fair


def test_files_that_a_sync_program_replaces_lose_nothing_at_a_crash(users, tmp_path):
    record, own_record = tmp_path / "guest.record", tmp_path / "host.record"
    duel = Duel(users, "--record", record, host_flags=("--record", own_record))
    duel.play(3)
    for path in (duel.save, record, own_record):
        os.replace(shutil.copy(path, tmp_path / "copy"), path)
    duel.play(3)
    duel.crash()
    duel.resume()
    duel.rejoin("--record", record)
    duel.assert_goes_on_soundly()


def test_an_older_copy_of_the_save_adds_nothing_and_the_latest_ends_fair(users, tmp_path):
    duel = Duel(users)
    duel.play_until_due(duel.host)
    older = shutil.copy(duel.save, tmp_path / "older.save")
    duel.play(3)
    duel.host.stop(signal.SIGKILL)
    duel.resume(*RANDOM, save=older)
    duel.host.held_up("must resume from its latest save")
    duel.guest.held_up("lacks moves that you have seen")
    duel.host.stop()
    duel.guest.stop()
    duel.resume(*RANDOM)
    duel.rejoin(*RANDOM)
    assert_fair(users, duel.host, duel.guest)


def test_a_resumed_table_with_a_clock_and_a_bot_waits_for_its_guest(users):
    duel = Duel(users, host_flags=("--clock", 600))
    duel.play_until_due(duel.host)
    duel.crash()
    duel.resume(*RANDOM)
    assert "go_on:guest" in duel.host.held_up("Waiting for guest to come back")["commands"]
    entries = {line["entry"] for line in duel.host.lines if line["type"] == "event"}
    duel.host.send(type="chat", text="anyone?")
    duel.host.next("chat")
    assert {line["entry"] for line in duel.host.lines if line["type"] == "event"} == entries
    duel.rejoin()
    duel.host.next("event", where=lambda line: line["entry"] > max(entries))


@pytest.mark.parametrize(
    ("whose", "own_line", "other_line"),
    [("guest", "Your disk is full", "The disk of guest is full"), ("host", *["host's disk"] * 2)],
)
def test_everyone_is_told_of_a_full_disk_and_play_goes_on_once_it_has_room(
    users, tmp_path, whose, own_line, other_line
):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("only Linux can limit a running process")
    duel = Duel(users)
    full, other = (duel.guest, duel.host) if whose == "guest" else (duel.host, duel.guest)
    duel.play_until_due(other)
    limit = resource.prlimit(full.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(full.process.pid, resource.RLIMIT_FSIZE, (1, limit[1]))
    duel.answer()
    full.held_up(own_line)
    other.held_up(other_line)
    resource.prlimit(full.process.pid, resource.RLIMIT_FSIZE, limit)
    duel.assert_goes_on_soundly()
