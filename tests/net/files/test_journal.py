import gzip
import zipfile
from io import BytesIO
from pathlib import Path

import pytest

from net.files import journal as journal_module
from net.files.journal import Damaged, Journal, read_items
from net.ledger.entries import FORMAT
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


@pytest.mark.parametrize("padding", [0, 5, 100])
def test_a_first_write_torn_at_any_byte_leaves_an_empty_journal(padding):
    whole = written("one")
    for length in range(len(whole)):
        disk = Disk(whole[:length] + bytes(padding))
        journal_on(disk).append(["two"], sync=True)
        assert disk.getvalue() == written("two")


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
    with pytest.raises(OSError, match=r"No space left on device: 'table\.save'"):
        journal.append(["two", "three"], sync=True)
    assert (list(journal), disk.getvalue()) == (["one"], written("one"))


def test_a_later_format_is_named_and_not_called_invalid():
    with pytest.raises(Problem, match="file_newer") as raised:
        journal_on(Disk(b"paravent save 7\nanything"))
    assert (raised.value.fields["theirs"], raised.value.fields["ours"]) == (7, FORMAT)


def test_an_earlier_format_gets_todays_number_on_disk_before_anything_is_appended(monkeypatch):
    old = written("one")
    monkeypatch.setattr(journal_module, "FORMAT", FORMAT + 1)
    disk, synced = Disk(old), []
    disk.sync = lambda: synced.append(disk.getvalue())
    journal = journal_on(disk)
    journal.append([], sync=True)
    assert (list(journal), disk.getvalue()) == (["one"], old)
    journal.append(["two"], sync=False)
    assert synced == [old, written("one")]
    assert old != written("one")
    assert disk.getvalue() == written("one", "two")


def test_the_format_fits_where_an_earlier_one_stood():
    assert len(str(FORMAT)) == 1


@pytest.mark.parametrize("added", [b"\n", b"\r\n", b" \n" * 20, b"\x1a"])
def test_blanks_added_at_the_end_are_no_damage(added):
    disk = Disk(written("one") + added)
    assert len(list(read_items(disk, "save", Path()))) == 1
    journal_on(disk).append(["two"], sync=True)
    assert disk.getvalue() == written("one", "two")


def test_blanks_hide_nothing_behind_them():
    with pytest.raises(Problem, match="file_damaged"):
        journal_on(Disk(written("one") + b"\n" * 40 + b"more"))


def test_the_zeros_that_a_power_cut_leaves_are_a_file_cut_short():
    with pytest.raises(Damaged) as raised:
        list(read_items(Disk(written("one") + bytes(512)), "save", Path()))
    assert raised.value.cut_short


def zipped(content):
    with zipfile.ZipFile(archive := BytesIO(), "w") as file:
        file.writestr("table.save", content)
    return archive.getvalue()


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        (zipped, "file_zipped"),
        (gzip.compress, "file_zipped"),
        (lambda content: content.replace(b"\n", b"\r\n"), "file_as_text"),
        (lambda content: b"\xef\xbb\xbf" + content, "file_as_text"),
        (lambda content: content.decode("latin-1").encode(), "file_as_text"),
        (lambda content: content.decode(errors="replace").encode(), "file_as_text"),
        (lambda content: content.replace(b"\0", b" "), "file_as_text"),
    ],
)
def test_a_file_changed_in_transit_is_called_that(change, problem):
    with pytest.raises(Problem, match=problem):
        list(read_items(Disk(change(written({"type": "cover"}))), "save", Path()))
