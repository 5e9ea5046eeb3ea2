"""Launch to the home screen, against importing its libraries: python -m benchmarks.launch

Each is a new process on a pseudo-terminal, timed until it has written its last word. They take
turns, so that a busy machine slows all alike. Needs a Unix.
"""

import json
import os
import pty
import resource
import subprocess
import sys
import termios
import time
from statistics import median
from tempfile import TemporaryDirectory

RUNS = 25
PARAVENT = (sys.executable, "-m", "client")
LIBRARIES = "import websockets, msgpack, prompt_toolkit, cryptography; print('imported'); input()"
# Each command, and the last thing that it writes.
LAUNCHES = {
    "libraries": ((sys.executable, "-c", LIBRARIES), b"imported"),
    "home": (PARAVENT, b"quit"),
    "help": ((*PARAVENT, "--help"), b"tells more"),
}


def launch(command, last_word, environment):
    """Milliseconds by the clock, and of CPU."""
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    began, spent, seen = time.perf_counter(), children_cpu(), b""
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, env=environment) as process:
        os.close(theirs)
        while last_word not in seen:
            seen += os.read(ours, 65536)
        seconds = time.perf_counter() - began
        process.kill()
    os.close(ours)
    return seconds * 1000, (children_cpu() - spent) * 1000


def children_cpu():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def figures():
    times = {name: [] for name in LAUNCHES}
    with TemporaryDirectory() as home:
        own = {"PARAVENT_HOME": home, "TERM": "xterm-256color", "LC_ALL": "C.UTF-8"}
        # An installed program has its bytecode, which a first launch of each writes here.
        own |= {"PYTHONPYCACHEPREFIX": home, "PYTHONDONTWRITEBYTECODE": ""}
        for each in LAUNCHES.values():
            launch(*each, os.environ | own)
        for _ in range(RUNS):
            for name, each in LAUNCHES.items():
                times[name].append(launch(*each, os.environ | own))
    found = {}
    for place, clock in enumerate(("wall", "cpu")):
        ms = {f"{name}_ms": round(median(t[place] for t in times[name]), 1) for name in times}
        found[clock] = ms | {"ratio": round(ms["home_ms"] / ms["libraries_ms"], 2)}
    return found


if __name__ == "__main__":
    print(json.dumps(figures()))
