"""`--version`, the debug log, and what is said after a bug."""

import json
import re
from importlib.metadata import version
from itertools import pairwise

import pytest

from client.launch import show
from client.storage import files
from net.debug_log import Public, debug, debug_traceback, start_debug_log, stop_debug_log
from net.ledger.entries import FORMAT
from net.problem import Problem
from net.protocol.frames import PROTOCOL


def test_the_version_names_the_release_the_protocol_and_the_format(paravent):
    line = f"paravent {version('paravent')} (protocol {PROTOCOL}, file format {FORMAT})\n"
    assert paravent("--version") == (0, line, "")


def test_the_log_shows_numbers_and_types_but_no_text(tmp_path):
    start_debug_log(log := tmp_path / "log")
    secret = "".join(["hush", "hush"])
    debug("seen", n=3, text=secret, data=secret.encode(), hand=[7, 8], game=Public("arena"))
    try:
        try:
            raise KeyError(secret)
        except KeyError as cause:
            raise Problem("name_taken", name=secret) from cause
    except Problem as error:
        debug_traceback(error)
    stop_debug_log()
    written = log.read_text()
    assert "seen n=3 text=str data=bytes hand=list game=arena" in written
    assert "Problem(name_taken)" in written and "KeyError" in written and __name__ in written
    assert secret not in written


def words_in(value):
    return set(re.findall(r"[a-z_]{4,}", json.dumps(value)))


def test_the_log_of_a_whole_game_holds_no_secret(users, tmp_path):
    logged = ("--debug-log", log := tmp_path / "debug.log", "--bot", "random")
    host, invitation = users.host("arena", *logged)
    host.send(type="chat", text="meet me at zanzibar")
    host.next("chat")
    guest = users.join(invitation, *logged, user="gwendolyn")
    guest.send(type="chat", text="my cards are splendiferous")
    assert (host.wait(), guest.wait()) == (0, 0)
    written = log.read_text()
    assert written.count("exiting") == 2 and written.count("appended") > 100

    for private in ("zanzibar", "splendiferous", "gwendolyn", "127.0.0.1", str(tmp_path)):
        assert private not in written
    # One word of an invite may be one of the log's own, but not two in a row.
    code = invitation["invite"].rpartition("/")[2].split("-")[1:]
    assert not any(re.search(rf"{a}\W+{b}", written) for a, b in pairwise(code))
    # No bytes at all, as Python prints them or in hexadecimal or base 64: so no key or salt.
    assert not re.search(r"b['\"]|[0-9a-f]{12}|=(?=\w*\d)(?=\w*[A-Z])[\w+/]{20}", written)
    # No list, map or quoted text: so no hand, view or answer. Nor a card's name.
    assert not re.search(r"[{\[('\"]", re.sub(r" \[\d+\] |\(protocol.*\)|\w+\(\w+\)", "", written))
    prompts = [line for line in (*host.lines, *guest.lines) if line["type"] == "prompt"]
    assert any(prompt.get("sealed") for prompt in prompts)
    values = set(re.findall(r"=([a-z_]{4,})", written)) - {
        "arena",
        "host",
        "join",
        "save",
        "record",
    }
    assert not values & words_in([prompt["view"] for prompt in prompts])


def test_the_log_is_never_added_to_another_file(refusal, tmp_path):
    (save := tmp_path / "t.save").write_bytes(content := b"paravent save 1\n")
    assert "not a debug log" in refusal("resume", "--debug-log", save)
    assert save.read_bytes() == content


@pytest.mark.parametrize("arguments", [("play", "robobellum"), ("--plain",)], ids=["play", "home"])
def test_a_bug_says_where_the_game_is_saved(paravent, monkeypatch, tmp_path, arguments):
    async def broken(*arguments):
        await show(*arguments)
        raise KeyError("\x1b[2Jhushhush")

    monkeypatch.setattr("client.launch.show", broken)
    log = tmp_path / "debug.log"
    status, _, err = paravent(*arguments, "--debug-log", log, typed=["robo", "1"])
    [save] = files.saves()
    assert status == 70 and "\x1b" not in err
    assert re.search(rf"this is a bug: KeyError.*\n.*paravent resume {save.path}\n.*{log}", err)
    assert "broken" in log.read_text() and "hushhush" not in log.read_text()


def test_a_bug_away_from_a_table_is_an_error_line_in_json(paravent, monkeypatch):
    monkeypatch.setattr("client.commands.games.game_ids", lambda: 1 / 0)
    status, out, _ = paravent("games", "--json")
    line = json.loads(out)
    assert (status, line["type"]) == (70, "error")
    assert "ZeroDivisionError" in line["message"] and "--debug-log" in line["message"]
