"""A journal on a real file, which other programs handle in mid-game."""

import shutil

import pytest

from net.files.journal import open_journal
from net.problem import Problem
from tests.net.files.limited import file_size_limit


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games" / "t.save"


def opened(path):
    return open_journal(path, "save", str)


def stored(path):
    journal = opened(path)
    journal.close()
    return list(journal)


def replace_with(path, content):
    (other := path.with_name("x")).write_bytes(content)
    other.replace(path)


MISHAPS = {
    "replaced by a copy": lambda path, older: replace_with(path, path.read_bytes()),
    "replaced by an older copy": replace_with,
    "overwritten with an older copy": lambda path, older: path.write_bytes(older),
    "emptied": lambda path, older: path.write_bytes(b""),
    "deleted": lambda path, older: path.unlink(),
    "moved": lambda path, older: path.rename(path.parent.with_name("moved.save")),
    "deleted with its folder": lambda path, older: shutil.rmtree(path.parent),
}


@pytest.mark.parametrize("later", [["three"], []], ids=["then a move", "then quitting"])
@pytest.mark.parametrize("mishap", MISHAPS.values(), ids=MISHAPS)
def test_nothing_is_lost_when_the_file_is(path, mishap, later):
    journal = opened(path)
    journal.append(["one"], sync=True)
    older = path.read_bytes()
    journal.append(["two"], sync=True)
    mishap(path, older)
    assert list(journal) == ["one", "two"]
    if later:
        journal.append(later, sync=True)
        # As after a crash, with no `close` to put things right.
        copy = shutil.copy(path, path.parent.with_name("copy"))
        assert stored(copy) == ["one", "two", "three"]
        with pytest.raises(Problem, match="save_in_use"):
            opened(path)
    journal.close()
    assert stored(path) == ["one", "two", *later]
    assert list(path.parent.iterdir()) == [path]
    assert path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("discard", [False, True])
@pytest.mark.parametrize("put", [replace_with, lambda path, content: path.write_bytes(content)])
def test_another_file_put_in_its_place_is_kept_beside_it(path, put, discard):
    journal = opened(path)
    journal.append(["one"], sync=True)
    put(path, b"paravent save 1\nanother game, and a longer one")
    journal.close(discard)
    assert path.with_name("t.save.displaced-1").read_bytes().endswith(b"a longer one")
    assert not path.exists() if discard else stored(path) == ["one"]


def test_a_copy_that_another_paravent_has_opened_is_left_to_it(path):
    first = opened(path)
    first.append(["one"], sync=True)
    replace_with(path, path.read_bytes())
    second = opened(path)
    with pytest.raises(OSError, match=r"t\.save"):
        first.append(["two"], sync=True)
    first.close(discard=True)
    second.append(["other"], sync=True)
    second.close()
    assert stored(path) == ["one", "other"]


def test_opening_and_closing_change_nothing(path):
    journal = opened(path)
    journal.append(["one", "two"], sync=True)
    journal.close()
    path.write_bytes(torn := path.read_bytes()[:-1])
    before = path.stat().st_mtime_ns
    assert stored(path) == ["one"]
    assert (path.read_bytes(), path.stat().st_mtime_ns) == (torn, before)


def test_a_full_disk_keeps_whole_items_and_takes_more_once_it_has_room(path):
    journal = opened(path)
    journal.append(["one"], sync=True)
    before = path.read_bytes()
    with file_size_limit(100), pytest.raises(OSError, match=r"t\.save"):
        journal.append(["two" * 100], sync=True)
    assert path.read_bytes() == before
    journal.append(["three"], sync=True)
    journal.close()
    assert (stored(path), list(path.parent.iterdir())) == (["one", "three"], [path])


def test_a_new_file_that_could_not_be_written_is_not_left(path):
    journal = opened(path)
    with file_size_limit(5), pytest.raises(OSError):
        journal.append(["one"], sync=True)
    journal.close()
    assert not path.exists()


def test_a_file_is_open_once_by_any_of_its_names(path):
    first = opened(path)
    first.append(["one"], sync=True)
    (alias := path.with_name("alias")).hardlink_to(path)
    with pytest.raises(Problem, match="save_in_use"):
        opened(alias)
    first.close()
    assert stored(alias) == ["one"]
