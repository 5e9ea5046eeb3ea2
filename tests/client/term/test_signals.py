"""Stopping a real process, in each way and each front end."""

import os
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

from tests.programs import LOOPBACK, PATIENCE, eventually

pty = pytest.importorskip("pty")

# A session whose leaving takes time, writes to the terminal, and is signalled again meanwhile.
SLOW_TO_LEAVE = """
import asyncio, contextlib, fcntl, os, pathlib, signal, sys, termios
from client import cli
from client.session import start

real = start.play

@contextlib.asynccontextmanager
async def play(*arguments):
    async with real(*arguments) as session:
        try:
            yield session
        finally:
            print("leaving", flush=True)
            print("leaving", file=sys.stderr, flush=True)
            os.kill(os.getpid(), signal.SIGHUP)
            await asyncio.sleep(0.05)
            pathlib.Path("left").touch()

start.play = play
fcntl.ioctl(0, termios.TIOCSCTTY)
sys.exit(cli.main())
"""


class OnTerminal:
    def __init__(self, folder, *arguments):
        self.terminal, theirs = pty.openpty()
        pytest.importorskip("termios").tcsetwinsize(theirs, (24, 80))
        os.set_blocking(self.terminal, False)
        self.seen = b""
        self.process = subprocess.Popen(
            [sys.executable, "-c", SLOW_TO_LEAVE, *arguments],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            cwd=folder,
            env=os.environ | {"TERM": "xterm", "LC_ALL": "C.UTF-8"},
            start_new_session=True,
        )
        os.close(theirs)

    def shows(self, text):
        with suppress(OSError):
            self.seen += os.read(self.terminal, 65_536)
        return text.encode() in self.seen


@pytest.fixture
def on_terminal(tmp_path):
    started = []
    yield lambda *arguments: started.append(OnTerminal(tmp_path, *arguments)) or started[-1]
    for each in started:
        each.process.kill()
        each.process.wait()


FRONT_ENDS = {
    "full screen": (["play", "robobellum"], b"", "Your move"),
    "lines": (["play", "robobellum", "--plain"], b"", "Your attack"),
    "JSON": (["play", "robobellum", "--json"], b"", '"prompt"'),
    "home": ([], b"robo\rplay\r", "Your move"),
}


@pytest.mark.parametrize(("arguments", "keys", "ready"), FRONT_ENDS.values(), ids=FRONT_ENDS)
def test_a_closed_terminal_lets_the_session_leave(on_terminal, tmp_path, arguments, keys, ready):
    program = on_terminal(*arguments)
    if keys:
        eventually(lambda: program.shows("Robobellum"), lambda: program.seen)
        os.write(program.terminal, keys)
    eventually(lambda: program.shows(ready), lambda: program.seen)
    os.close(program.terminal)
    # JSON mode may see its input end before the signal comes, which is an error of its own.
    assert program.process.wait(PATIENCE) in ((130, 1) if "--json" in arguments else (130,))
    assert (tmp_path / "left").exists()


def test_kill_restores_the_terminal_and_says_how_to_go_on(on_terminal, tmp_path):
    program = on_terminal("play", "robobellum")
    eventually(lambda: program.shows("Your move"), lambda: program.seen)
    program.process.terminate()
    eventually(lambda: program.shows("paravent resume"), lambda: program.seen)
    assert program.process.wait(PATIENCE) == 130
    assert b"\x1b[?1049l" in program.seen and (tmp_path / "left").exists()
    os.close(program.terminal)


def test_a_host_started_by_a_script_stops_when_killed_but_not_at_a_hangup_under_nohup(users):
    ignored = (signal.SIGINT, signal.SIGHUP)
    before = [signal.signal(number, signal.SIG_IGN) for number in ignored]
    try:
        host = users.start("host", "host", "arena", "--json", "--port", 0, *LOOPBACK)
    finally:
        for number, handler in zip(ignored, before, strict=True):
            signal.signal(number, handler)
    invitation = host.next("invite")
    host.process.send_signal(signal.SIGHUP)
    host.send(type="chat", text="still here")
    host.next("chat", "still here")
    assert (host.stop(signal.SIGTERM), host.errors) == (130, "")
    # A table that never began is tidied away.
    assert not os.path.exists(invitation["save"])
