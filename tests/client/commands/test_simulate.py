"""`paravent simulate` on several cores."""

import json

import pytest

from client.session import workers

NOSY = """
import os
from pathlib import Path
from rules.core.bots import Bot

class Nosy(Bot):
    def answer(self, view, prompt):
        Path(__file__).with_name(f"{os.getpid()}.pid").touch()
        return "flee" if self.rng.random() < %r else prompt.question.sample(self.rng)
"""


@pytest.fixture(autouse=True)
def eager_workers(monkeypatch):
    monkeypatch.setattr(workers, "SECONDS_ALONE", 0)
    monkeypatch.setattr(workers, "BATCH_SECONDS", 0)


def bot(folder, blunders=0):
    (folder / "nosy.py").write_text(NOSY % blunders)
    return f"{folder / 'nosy.py'}:Nosy"


def test_any_number_of_cores_gives_the_same_games_and_records(paravent, tmp_path):
    def run(jobs):
        folder = tmp_path / str(jobs)
        flags = ("--games", 5, "--seed", 1, "--bots", bot(tmp_path), "--records", folder, "--json")
        tally = json.loads(paravent("simulate", "robobellum", *flags, "--jobs", jobs).out)
        assert tally.pop("seconds") > 0
        return tally, {path.name: path.read_bytes() for path in folder.iterdir()}

    alone = run(1)
    assert len(alone[1]) == 5 and len(list(tmp_path.glob("*.pid"))) == 1
    assert run(2) == alone
    assert len(list(tmp_path.glob("*.pid"))) == 3


def test_a_workers_error_reads_as_on_one_core(refusal, tmp_path):
    flags = ("robobellum", "--games", 300, "--seed", 1, "--bots", bot(tmp_path, 0.002))
    said = refusal("simulate", *flags, "--jobs", 2)
    assert len(list(tmp_path.glob("*.pid"))) > 1
    assert "Nosy answered 'flee'" in said and said == refusal("simulate", *flags, "--jobs", 1)


def test_no_jobs_at_all_is_refused(refusal):
    assert "from 1 to" in refusal("simulate", "arena", "--jobs", 0)
