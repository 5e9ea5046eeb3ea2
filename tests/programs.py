"""Real `paravent` processes, read through their JSON lines."""

import atexit
import json
import os
import signal
import socket
import subprocess
import sys
import time
from itertools import count

# Only a test that is failing waits this long.
PATIENCE = 90
LOOPBACK = ("--bind", "127.0.0.1", "--no-announce")

# The default relay of every test: a port that is ours and refuses all, never the public one.
_CLOSED_PORT = socket.socket()
_CLOSED_PORT.bind(("127.0.0.1", 0))
atexit.register(_CLOSED_PORT.close)
NO_RELAY = "{}:{}".format(*_CLOSED_PORT.getsockname())


def eventually(probe, failure=lambda: "it never happened"):
    """The first true value that `probe` gives."""
    deadline = time.monotonic() + PATIENCE
    while not (found := probe()):
        assert time.monotonic() < deadline, failure()
        time.sleep(0.03)
    return found


class Program:
    """A running program. What it writes is read as JSON lines."""

    def __init__(self, command, environment, log):
        self._log = log
        self._errors = log.with_suffix(".errors")
        self._read = 0
        self._lines = []
        self._passed = 0
        with log.open("w") as output, self._errors.open("w") as errors:
            self.process = subprocess.Popen(
                command,
                env=environment,
                cwd=log.parent,
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=errors,
            )

    @property
    def lines(self):
        with self._log.open("rb") as log:
            log.seek(self._read)
            fresh = log.read()
        whole = fresh[: fresh.rfind(b"\n") + 1]
        self._read += len(whole)
        self._lines += map(json.loads, whole.splitlines())
        return self._lines

    @property
    def errors(self):
        return self._errors.read_text()

    def next(self, kind, saying="", where=lambda line: True):
        """Waits for such a line, after the one that this last returned."""

        def look():
            ended = self.process.poll() is not None
            while self._passed < len(self.lines):
                line = self._lines[self._passed]
                self._passed += 1
                text = json.dumps(line, ensure_ascii=False)
                if line["type"] == kind and saying in text and where(line):
                    return line
            assert not ended, failure()
            return None

        def failure():
            return (
                f"no {kind} saying {saying!r} after {str(self.lines[-3:])[-2000:]}\n{self.errors}"
            )

        return eventually(look, failure)

    def send(self, **line):
        self.type(json.dumps(line).encode())

    def type(self, line):
        self.process.stdin.write(line + b"\n")
        self.process.stdin.flush()

    def wait(self):
        return self.process.wait(PATIENCE)

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        return self.wait()


class Users:
    """Starts `paravent` for users who each have a data folder of their own."""

    def __init__(self, folder):
        self.folder = folder
        self.default_relay = NO_RELAY
        self._programs = []
        self._numbers = count()

    def start(self, user, *arguments):
        log = self.folder / f"{user}{next(self._numbers)}.log"
        command = [sys.executable, "-m", "client", *map(str, arguments)]
        self._programs.append(Program(command, self._environment(user), log))
        return self._programs[-1]

    def host(self, game, *arguments, user="host"):
        host = self.start(
            user, "host", game, "--json", "--name", user, "--port", 0, *LOOPBACK, *arguments
        )
        return host, host.next("invite")

    def join(self, invitation, *arguments, user="guest"):
        return self.start(user, "join", invitation["invite"], "--json", "--name", user, *arguments)

    def run(self, user, *arguments):
        return subprocess.run(
            [sys.executable, "-m", "client", *map(str, arguments)],
            env=self._environment(user),
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )

    def close(self):
        for program in self._programs:
            program.process.kill()
            program.process.communicate()

    def _environment(self, user):
        own = {"PARAVENT_HOME": str(self.folder / user), "PARAVENT_NO_DISCOVERY": "1"}
        own["PARAVENT_RELAY"] = self.default_relay
        return os.environ | own | {"LC_ALL": "C.UTF-8"}
