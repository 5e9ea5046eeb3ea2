"""Real `paravent` processes on loopback, with a data folder that is thrown away."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import with_drill

PATIENCE = 120
ROOT = Path(__file__).parents[1]


@contextmanager
def data_folder():
    with TemporaryDirectory() as folder:
        os.environ.update(PARAVENT_HOME=folder, PARAVENT_NO_DISCOVERY="1")
        yield Path(folder)


@contextmanager
def python_module(module, *arguments, **settings):
    command = [sys.executable, "-m", module, *map(str, arguments)]
    with subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, **settings) as process:
        try:
            yield process
        finally:
            process.kill()


class Program:
    def __init__(self, process, log):
        self.process, self._log = process, log

    def first(self, kind):
        """Waits for its first JSON line of that type."""
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            has_ended = self.process.poll() is not None
            *lines, _ = self._log.read_bytes().split(b"\n")
            for line in map(json.loads, lines):
                if line["type"] == kind:
                    return line
            if has_ended:
                break
            time.sleep(0.01)
        raise RuntimeError(f"{self.process.args} wrote no {kind}")


@contextmanager
def paravent(folder, *arguments):
    log = folder / f"{time.monotonic_ns()}.log"
    with (
        log.open("wb") as output,
        python_module(with_drill.__name__, *arguments, "--json", stdout=output) as process,
    ):
        yield Program(process, log)


def host(folder, game, seats, *flags):
    loopback = ("--bind", "127.0.0.1", "--port", 0, "--no-announce")
    return paravent(folder, "host", game, "--seats", seats, "--dedicated", *loopback, *flags)
