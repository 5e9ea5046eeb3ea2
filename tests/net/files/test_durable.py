import errno
import os
import sys

import pytest

from net.files import durable
from net.files.durable import write_whole
from net.files.sync import sync_file
from tests.net.files.limited import file_size_limit


def test_a_failed_write_names_the_file_and_leaves_it_as_it_was(tmp_path):
    write_whole(path := tmp_path / "kept", b"before")
    with file_size_limit(10), pytest.raises(OSError) as raised:
        write_whole(path, b"after" * 10)
    assert raised.value.filename == str(path)
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"before")


def test_a_link_is_written_through(tmp_path):
    (link := tmp_path / "link").symlink_to(target := tmp_path / "target")
    write_whole(link, b"content")
    assert link.is_symlink() and target.read_bytes() == b"content"


@pytest.mark.parametrize(("supported", "expected"), [(True, [51]), (False, [51, "fsync"])])
def test_macos_is_asked_to_reach_the_drive(monkeypatch, supported, expected):
    fcntl, calls = pytest.importorskip("fcntl"), []

    def control(descriptor, command):
        calls.append(command)
        if not supported:
            raise OSError(errno.ENOTSUP, "Operation not supported")

    with monkeypatch.context() as macos:
        macos.setattr(sys, "platform", "darwin")
        macos.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
        macos.setattr(fcntl, "fcntl", control)
        macos.setattr(os, "fsync", lambda descriptor: calls.append("fsync"))
        sync_file(0)
    assert calls == expected


def test_a_file_that_windows_holds_for_a_moment_is_still_replaced(tmp_path, monkeypatch):
    refusals, replace = [PermissionError()], os.replace

    def held(draft, target):
        if refusals:
            raise refusals.pop()
        replace(draft, target)

    monkeypatch.setattr(durable, "_REPLACE_RETRIES", 2)
    monkeypatch.setattr(os, "replace", held)
    write_whole(tmp_path / "file", b"content")
    assert (tmp_path / "file").read_bytes() == b"content"
