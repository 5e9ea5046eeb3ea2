"""Real processes, over loopback."""

import json
import shutil
import signal
import socket
import stat
import time
from random import Random
from unittest.mock import ANY

import pytest

from rules.core.library import game_ids
from tests.programs import LOOPBACK

RANDOM = ("--bot", "random")


def ends(*programs):
    endings = [program.next("end") for program in programs]
    assert [(program.wait(), program.errors) for program in programs] == [(0, "")] * len(programs)
    return endings


def assert_fair(users, *programs):
    endings = ends(*programs)
    verified = users.run("auditor", "verify", "--json", *(end["record"] for end in endings))
    reports = [json.loads(line) for line in verified.stdout.splitlines()]
    assert verified.returncode == 0, verified.stdout
    assert [(r["verdict"], r["winners"]) for r in reports] == [
        ("fair", e["winners"]) for e in endings
    ]
    return reports


def assert_one_sentence(done, saying):
    assert done.returncode != 0
    assert saying in done.stderr
    assert len(done.stderr.splitlines()) == 1


def reaches(program, entry):
    return program.next("event", where=lambda line: line["entry"] >= entry)


@pytest.mark.parametrize("game", game_ids())
def test_a_networked_game_ends_and_verifies(users, game):
    host, invitation = users.host(game, "--seats", 2, *RANDOM)
    guest = users.join(invitation, *RANDOM)
    reports = assert_fair(users, host, guest)
    assert reports[0]["witnessed"] > 0


def test_a_dedicated_host_with_a_bot_a_guest_and_a_spectator(users):
    host, invitation = users.host("robobellum", "--seats", 2, "--bots", 1, "--dedicated")
    watcher = users.join({"invite": invitation["watch"]}, user="watcher")
    assert watcher.next("table")["seats"] == []
    assert_fair(users, host, watcher, users.join(invitation, "--bot"))
    assert not any(line["type"] == "prompt" for line in watcher.lines)


def test_a_program_plays_over_json_and_is_told_of_its_mistakes(users):
    host, invitation = users.host("arena", *RANDOM)
    guest = users.join(invitation)
    prompt = guest.next("prompt")
    for line, saying in [
        (b"\xff{", "not JSON"),
        (b"[" * 5000, "not JSON"),
        (b"[1]", "A line needs"),
        (b'{"type": "answer", "id": 99, "answer": 1}', "Prompt 99"),
        (b'{"type": "answer", "id": 1, "answer": "nobody"}', "legal moves"),
        (b'{"type": "command", "command": "win"}', "not on offer"),
    ]:
        guest.type(line)
        guest.next("error", saying)
    guest.send(type="chat", text="bonne \x1b[31mchance")
    assert host.next("chat") == {
        "type": "chat",
        "from": "guest",
        "text": "bonne [31mchance",
        "time": ANY,
    }
    guest.send(type="answer", id=prompt["id"], answer=prompt["question"]["options"][0])
    guest.next("event", '"entered"')
    guest.send(type="command", command="stand_in:guest")
    assert_fair(users, host, guest)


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


def test_a_local_game_opens_no_port_and_resumes(users):
    game = users.start("solo", "play", "robobellum", "--json")
    game.next("prompt")
    game.process.stdin.close()
    game.process.stdin = None
    assert game.wait() == 1
    assert "paravent resume" in game.errors
    resumed = users.start("solo", "resume", "--json", "--bot")
    assert_fair(users, resumed)
    assert all(line["type"] != "invite" for line in (*game.lines, *resumed.lines))


def test_two_terminals_of_one_user_need_no_names(users):
    host = users.start(
        "me", "host", "robobellum", "--seats", 2, "--json", "--port", 0, *LOOPBACK, *RANDOM
    )
    guest = users.start(
        "me", "join", *host.next("invite")["invite"].upper().split("-"), "--json", *RANDOM
    )
    [first, second] = [player["name"] for player in assert_fair(users, host, guest)[0]["players"]]
    assert second == f"{first} 2"


def test_a_lost_laptop_is_given_its_seat_back(users):
    host, invitation = users.host("robobellum", "--seats", 2, *RANDOM)
    guest = users.join(invitation)
    guest.next("prompt")
    guest.stop(signal.SIGKILL)
    host.next("notice", "guest is away")
    again = users.start("new", "join", invitation["invite"], "--json", "--name", "guest", *RANDOM)
    again.next("table", "your new key")
    host.next("table", "rekey:guest")
    host.send(type="command", command="rekey:guest")
    assert [each.next("end")["verdict"] for each in (host, again)] == ["disputed"] * 2


def test_each_refusal_is_one_sentence(users, tmp_path):
    _, invitation = users.host("arena")
    invite, port = invitation["invite"], invitation["port"]
    number = invite.split("/")[1].split("-")[0]
    with socket.create_server(("127.0.0.1", 0)) as unused:
        free = unused.getsockname()[1]
    (foreign := tmp_path / "notes.txt").write_text("eggs\n")
    for arguments, saying in [
        (("join", f"127.0.0.1:{port}/{number}-comet-lantern-otter"), "code is wrong"),
        (("join", invite, "--name", "HOST"), "is taken"),
        (("join", invite, "--name", "x" * 21), "A name needs"),
        (("join", f"127.0.0.1:{free}/1-comet-lantern-otter"), "No table answers"),
        (("join", "1-comet-lantern-otter"), "was not found on this network"),
        (("host", "arena", *LOOPBACK, "--port", port), "already in use"),
        (("host", "chess", *LOOPBACK), "chess"),
        (("host", "arena", *LOOPBACK, "--option", "speed=9"), "speed"),
        (("host", "arena", *LOOPBACK, "--bots", 2), "too few"),
        (("host", "arena", *LOOPBACK, "--save", foreign), "not a Paravent save"),
        (("play", "arena", "--record", foreign), "not a Paravent record"),
        (("resume", invitation["save"]), "already open"),
        (("resume", tmp_path / "missing.save"), "No such file"),
        (("resume", foreign), "not a Paravent save"),
        (("resume",), "no unfinished game"),
    ]:
        assert_one_sentence(users.run("other", *arguments), saying)
    assert foreign.read_text() == "eggs\n"
    users.join(invitation).next("prompt")
    assert_one_sentence(users.run("late", "join", invite), "table is full")


def test_verify_exits_by_its_verdict(users, tmp_path):
    [end] = ends(users.start("solo", "play", "robobellum", "--json", "--bot"))
    whole = (tmp_path / end["record"]).read_bytes()
    middle = len(whole) // 2
    for content, status in [
        (whole, 0),
        (whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :], 1),
        (b"eggs", 2),
        (whole.replace(b"record 1", b"record 2", 1), 2),
        (whole[:middle], 3),
    ]:
        (tmp_path / "copy").write_bytes(content)
        done = users.run("solo", "verify", "copy")
        assert (done.returncode, done.stderr) == (status, "")
    assert users.run("solo", "verify", "missing").returncode == 2


def test_saves_records_and_keys_are_their_owners_alone(users, tmp_path):
    host, invitation = users.host("arena")
    users.join(invitation).next("prompt")
    files = [path for user in ("host", "guest") for path in (tmp_path / user).rglob("*.*")]
    assert {".key", ".save", ".record"} <= {path.suffix for path in files}
    assert {stat.S_IMODE(path.stat().st_mode) for path in files} == {0o600}
    assert host.stop() == 130
    assert host.errors == ""
