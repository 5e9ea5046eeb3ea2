from pathlib import Path

import pytest

from net.files.journal import Journal, LockedFile
from net.problem import Problem
from tests.world import Disk


def journal_on(disk):
    return Journal(disk, "save", str, Path("table.save"))


def written(*items):
    disk = Disk()
    journal_on(disk).append(items, sync=True)
    return disk.getvalue()


@pytest.mark.parametrize("padding", [0, 5, 100])
def test_a_write_torn_at_any_byte_loses_only_itself(padding):
    before, after = written("one"), written("one", "two")
    for length in range(len(before), len(after)):
        disk = Disk(after[:length] + bytes(padding))
        journal_on(disk).append(["three"], sync=True)
        assert disk.getvalue() == written("one", "three")


def test_damage_before_the_end_is_refused_and_left_alone():
    whole = written("one", "two")
    for place in range(len(written()), len(written("one"))):
        disk = Disk(content := whole[:place] + bytes([whole[place] ^ 4]) + whole[place + 1 :])
        with pytest.raises(Problem, match="file_damaged"):
            journal_on(disk)
        assert disk.getvalue() == content


def test_a_failed_write_leaves_nothing_behind():
    journal = journal_on(disk := Disk(written("one")))
    disk.full = True
    with pytest.raises(OSError):
        journal.append(["two", "three"], sync=True)
    assert (list(journal), disk.getvalue()) == (["one"], written("one"))


def test_a_later_format_is_named_and_not_called_invalid():
    with pytest.raises(Problem, match="file_newer") as raised:
        journal_on(Disk(b"paravent save 7\nanything"))
    assert (raised.value.fields["theirs"], raised.value.fields["ours"]) == (7, 1)


def test_a_file_is_open_once_by_any_of_its_names(tmp_path):
    first = LockedFile(tmp_path / "table.save", "save")
    (tmp_path / "alias").hardlink_to(tmp_path / "table.save")
    with pytest.raises(Problem, match="save_in_use"):
        LockedFile(tmp_path / "alias", "save")
    first.close()
    LockedFile(tmp_path / "alias", "save").close()
