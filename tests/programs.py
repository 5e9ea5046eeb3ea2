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
from threading import Thread

# Only a test that is failing waits this long.
PATIENCE = 90
LOOPBACK = ("--bind", "127.0.0.1", "--no-announce")
RANDOM = ("--bot", "random")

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
        self._errors = log.with_suffix(".errors")
        self._lines = []
        self._passed = 0
        with self._errors.open("w") as errors:
            self.process = subprocess.Popen(
                command,
                env=environment,
                cwd=log.parent,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
            )
        # Through a pipe, so that a test can limit the size of the program's files.
        self._output, self.process.stdout = self.process.stdout, None
        self._written = []
        self._reader = Thread(target=self._read, args=[log], daemon=True)
        self._reader.start()

    def _read(self, log):
        with self._output, log.open("wb", buffering=0) as copy:
            for line in self._output:
                copy.write(line)
                if line.endswith(b"\n"):
                    self._written.append(line)

    @property
    def lines(self):
        if self.process.poll() is not None:
            self._reader.join(PATIENCE)
        self._lines += map(json.loads, self._written[len(self._lines) :])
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

    def command(self, command):
        """Waits until it is on offer, and runs it."""
        self.table(lambda table: command in table["commands"])
        self.send(type="command", command=command)

    def table(self, where=lambda table: True):
        """Waits until the latest `table` line is such a one."""

        def latest():
            return next((line for line in reversed(self.lines) if line["type"] == "table"), None)

        def look():
            ended = self.process.poll() is not None
            if (table := latest()) and where(table):
                return table
            assert not ended, f"{table}\n{self.errors}"
            return None

        return eventually(look, latest)

    def held_up(self, saying):
        return self.table(lambda table: saying in (table["held_up"] or ""))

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
