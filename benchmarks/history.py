"""`paravent history` on 1,000 records, against an empty history: python -m benchmarks.history

Each run is a new process that finds no cache of Paravent's. Needs Linux.
"""

import os
import resource
import shutil
import subprocess
import sys
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from rules.core.library import game_ids

RECORDS = 1000
RUNS = 5


def cpu_seconds(home, *arguments):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(
        [sys.executable, "-m", "client", *map(str, arguments)],
        env=os.environ | {"PARAVENT_HOME": str(home)},
        input=b"past\nall your\n/quit\n",
        stdout=subprocess.DEVNULL,
        check=True,
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def fill(home, samples):
    """Copies of two games of each kind, between casual bots."""
    for game in game_ids():
        flags = ("--games", 2, "--seed", 1, "--bots", "casual", "--records", samples)
        cpu_seconds(home, "simulate", game, *flags)
    (folder := home / "records").mkdir(parents=True)
    for number, sample in enumerate(islice(cycle(sorted(samples.iterdir())), RECORDS)):
        shutil.copy(sample, folder / f"{number}.record")
    return sum(path.stat().st_size for path in folder.iterdir())


def report():
    with TemporaryDirectory() as scratch:
        full, empty, samples = (Path(scratch, name) for name in ("full", "empty", "samples"))
        yield f"{RECORDS} records, {fill(full, samples) / 1e6:.0f} MB"
        for arguments in (("history",), ("history", "--json"), ("--plain",)):
            pairs = [[cpu_seconds(home, *arguments) for home in (full, empty)] for _ in range(RUNS)]
            many, none = map(median, zip(*pairs, strict=True))
            yield f"{' '.join(arguments)}: {many:.2f} s of CPU, {many / none:.1f}x an empty history"


if __name__ == "__main__":
    print(*report(), sep="\n")
