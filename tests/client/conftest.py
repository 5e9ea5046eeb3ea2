import io
import sys
from functools import cache
from typing import NamedTuple

import pytest

from client.cli import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def in_english(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")


@pytest.fixture
def paravent(monkeypatch, capsys):
    """Runs the command in this process, with the `typed` lines on a pipe."""

    def run(*arguments, typed=()):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        capsys.readouterr()
        return Ran(main([str(each) for each in arguments]), *capsys.readouterr())

    return run


@pytest.fixture
def refusal(paravent):
    """The one line with which a command fails."""

    def run(*arguments):
        status, _, err = paravent(*arguments)
        assert (status, err.count("\n")) == (1, 1), err
        assert err.strip().isprintable()
        return err

    return run


@pytest.fixture(scope="session")
def record_of(tmp_path_factory):
    @cache
    def record(game, bots="random"):
        folder = tmp_path_factory.mktemp(game)
        flags = ["--games", "1", "--seed", "1", "--bots", bots, "--records", str(folder)]
        assert main(["simulate", game, *flags]) == 0
        return next(folder.glob("*.record"))

    return record
