"""Hosts, joins, finishes and verifies games on loopback: loopback.py PARAVENT GAME...

PARAVENT is an installed command. It runs away from the checkout, so only what was installed counts.
"""

import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

PATIENCE = 240
BOT = ["--json", "--bot", "casual"]
LOOPBACK = ["--bind", "127.0.0.1", "--port", "0", "--no-announce"]
TABLES = {"cosmic": ["--seats", "3", "--bots", "1", "--level", "casual"]}


def play(paravent: Path, game: str, folder: Path, stack: ExitStack) -> None:
    def start(user: str, *arguments: str) -> subprocess.Popen[bytes]:
        own = {"PARAVENT_HOME": user, "PARAVENT_NO_DISCOVERY": "1", "PYTHONPATH": ""}
        process = subprocess.Popen(
            [paravent, *arguments],
            cwd=folder,
            env=os.environ | own,
            stdin=subprocess.DEVNULL,
            stdout=stack.enter_context((folder / f"{user}.out").open("w")),
        )
        stack.enter_context(process)
        stack.callback(process.kill)
        return process

    def written(user: str) -> list[dict]:
        whole_lines = (folder / f"{user}.out").read_text("utf-8").split("\n")[:-1]
        return [json.loads(line) for line in whole_lines]

    def first(user: str, kind: str) -> dict | None:
        return next((line for line in written(user) if line["type"] == kind), None)

    table = TABLES.get(game, ["--seats", "2"])
    host = start("host", "host", game, "--name", "Host", *table, *BOT, *LOOPBACK)
    deadline = time.monotonic() + PATIENCE
    while not (invitation := first("host", "invite")):
        assert host.poll() is None and time.monotonic() < deadline, written("host")
        time.sleep(0.05)
    guest = start("guest", "join", invitation["invite"], "--name", "Guest", *BOT)
    assert guest.wait(PATIENCE) == 0, written("guest")[-3:]
    assert host.wait(PATIENCE) == 0, written("host")[-3:]
    records = [first(user, "end")["record"] for user in ("host", "guest")]
    status = start("auditor", "verify", "--json", *records).wait(PATIENCE)
    reports = written("auditor")
    assert (status, [report["verdict"] for report in reports]) == (0, ["fair", "fair"]), reports
    print(f"{game}: fair, {reports[0]['entries']} entries", flush=True)


if __name__ == "__main__":
    for game in sys.argv[2:]:
        with TemporaryDirectory() as folder, ExitStack() as stack:
            play(Path(sys.argv[1]).absolute(), game, Path(folder), stack)
