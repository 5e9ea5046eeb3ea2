"""What the command refuses, and with which exit status."""

import gzip
import socket

from net.ledger.entries import FORMAT
from tests.programs import LOOPBACK, assert_one_sentence, ends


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


def test_verify_exits_by_its_verdict(users, tmp_path):
    [end] = ends(users.start("solo", "play", "robobellum", "--json", "--bot"))
    whole = (tmp_path / end["record"]).read_bytes()
    middle = len(whole) // 2
    for content, status in [
        (whole, 0),
        (whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :], 1),
        (b"eggs", 2),
        (whole.replace(b"record %d" % FORMAT, b"record %d" % (FORMAT + 1), 1), 2),
        (whole + b"\n", 0),
        (gzip.compress(whole), 2),
        (whole[:middle], 3),
    ]:
        (tmp_path / "copy").write_bytes(content)
        done = users.run("solo", "verify", "copy")
        assert (done.returncode, done.stderr) == (status, "")
    assert users.run("solo", "verify", "missing").returncode == 2
