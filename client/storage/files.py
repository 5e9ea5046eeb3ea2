"""This user's keys, saves and records on disk."""

import os
import re
import secrets
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from client.storage import verdicts
from client.storage.preferences import data_folder
from client.storage.summary import StoredGame, summarise
from net.codec import Malformed, decode
from net.files.durable import write_whole
from net.files.journal import Damaged, Journal, open_journal, read_items
from net.files.record import LastAddress, RecordHeader, RecordItem
from net.files.sync import make_folder
from net.identity import Key, digest
from net.problem import Problem
from net.text import name_key
from rules.core.catalog import fold

_KEY_FILE = re.compile(r"paravent key 1\s+([0-9a-f]{64})")


def player_key(name: str) -> Key:
    """Made on first use. It belongs to the name, so that one user can be two players."""
    path = _key_path(name)
    if not path.exists():
        _make_key(path)
    if not (found := _KEY_FILE.search(path.read_text("utf-8", "replace"))):
        raise Problem("key_file", path=path)
    return Key(bytes.fromhex(found[1]))


def has_key(name: str) -> bool:
    return _key_path(name).exists()


def _key_path(name: str) -> Path:
    return data_folder() / "keys" / f"{_file_name(name)}.key"


def _make_key(path: Path) -> None:
    from filelock import FileLock

    make_folder(path.parent)
    # Two terminals that start together must end up with one key.
    with FileLock(path.with_name(".lock"), mode=0o600):
        if not path.exists():
            write_whole(path, f"paravent key 1\n{secrets.token_hex(32)}\n".encode())


def save_path(game: str, table: bytes) -> Path:
    return data_folder() / "saves" / f"{game}-{table[:4].hex()}.save"


def record_path(table: bytes, name: str, watching: bool) -> Path:
    role = "-watching" if watching else ""
    return data_folder() / "records" / f"{table[:6].hex()}-{_file_name(name)}{role}.record"


def rematch_path(path: Path, deal: int) -> Path:
    """A file that the player named keeps the first game. The next ones go beside it."""
    return path.with_stem(f"{path.stem}-{deal + 1}") if deal else path


def open_record(path: Path, table: bytes, key: Key) -> Journal:
    journal = open_journal(path, "record", RecordItem)
    first = journal[0] if len(journal) else None
    is_ours = isinstance(first, RecordHeader) and (first.table, first.key) == (table, key.public)
    if first and not is_ours:
        journal.close()
        raise Problem("record_other", path=path)
    return journal


def close_record(journal: Journal, verdict: verdicts.Verdict | None = None) -> None:
    """`verdict` is that of its latest audit. A visit that ended in the lobby leaves no file."""
    is_named = journal.path.parent != data_folder() / "records"
    journal.close(discard=not len(journal) and not is_named)
    if verdict:
        verdicts.remember({journal.path: (verdicts.stamp(journal.path), verdict)})
    if is_named and len(journal):
        with suppress(OSError, Problem):
            _link_record(journal.path.resolve(), journal[0])


def _link_record(path: Path, header: RecordHeader) -> None:
    """Notes where a player's record went, for the lists. A simulation's seats have no key here."""
    if has_key(header.name) and player_key(header.name).public == header.key:
        target = os.fsencode(path)
        link = data_folder() / "records" / f"{digest('link', b'', target)[:8].hex()}.link"
        if not link.exists():
            make_folder(link.parent)
            write_whole(link, target)


def rejoin_details(path: Path) -> tuple[RecordHeader, LastAddress]:
    """Whose record it is and of which table, and where that table was last found."""
    items = list(_record_items(path))
    addresses = [item for item in items if isinstance(item, LastAddress)]
    if not addresses or not isinstance(items[0], RecordHeader):
        raise Problem("no_way_back", path=path)
    return items[0], addresses[-1]


def saves() -> list[StoredGame]:
    """Unfinished ones, the latest first."""
    found = _summaries((data_folder() / "saves").glob("*.save"), "save")
    return [each for each in found if not each.finished]


def records() -> list[StoredGame]:
    """The latest first, with those that `--record` put elsewhere."""
    folder = (data_folder() / "records").resolve()
    paths = set(folder.glob("*.record"))
    for link in folder.glob("*.link"):
        with suppress(OSError, ValueError):
            if (target := Path(os.fsdecode(link.read_bytes()))).is_file():
                paths.add(target)
    return _summaries(paths, "record")


def _summaries(paths: Iterable[Path], kind: str) -> list[StoredGame]:
    found = filter(None, (summarise(path, kind) for path in paths))
    return sorted(found, key=lambda each: (each.changed, each.path.name), reverse=True)


def _record_items(path: Path) -> Iterator[RecordItem]:
    with path.open("rb") as stream, suppress(Damaged, Malformed):
        yield from (decode(item, RecordItem) for _, item in read_items(stream, "record", path))


def _file_name(name: str) -> str:
    """Safe on any system, and different for names that differ."""
    letters = re.sub("[^a-z0-9]+", "", fold(name))
    return f"{letters}-{digest('name', b'', name_key(name).encode())[:4].hex()}"
