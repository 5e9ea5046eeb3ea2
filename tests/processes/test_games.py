"""Whole games between real processes, over loopback."""

import stat
from unittest.mock import ANY

import pytest

from rules.core.library import game_ids
from tests.programs import LOOPBACK, RANDOM, assert_fair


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


def test_saves_records_and_keys_are_their_owners_alone(users, tmp_path):
    host, invitation = users.host("arena")
    users.join(invitation).next("prompt")
    files = [path for user in ("host", "guest") for path in (tmp_path / user).rglob("*.*")]
    assert {".key", ".save", ".record"} <= {path.suffix for path in files}
    assert {stat.S_IMODE(path.stat().st_mode) for path in files} == {0o600}
    assert host.stop() == 130
    assert host.errors == ""
