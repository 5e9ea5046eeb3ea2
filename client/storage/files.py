"""This user's keys, saves and records on disk."""

import re
import secrets
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from msgspec import Struct

from client.storage.preferences import data_folder
from net.codec import Malformed, decode
from net.files.durable import make_folder, write_whole
from net.files.journal import Damaged, Journal, open_journal, read_items
from net.files.record import LastAddress, RecordHeader, RecordItem
from net.identity import Key, Signed, digest
from net.ledger.entries import Entry, SecretsDisclosed, Started, Terms
from net.ledger.ledger import HostViolation, read_header
from net.problem import Problem
from net.protocol.frames import Told
from net.reach.invites import Address
from net.text import clean, name_key
from rules.core.catalog import fold

_KEY_FILE = re.compile(r"paravent key 1\s+([0-9a-f]{64})")


@dataclass(frozen=True)
class StoredGame:
    """A save or a record, as a list shows it. Nothing here has been verified."""

    path: Path
    game: str
    names: tuple[str, ...]
    changed: float
    finished: bool
    # A guest's record of a game that it can go back to.
    rejoinable: bool = False


class _ItemSummary(Struct):
    """The fields of a save's items and of a record's notes that a list needs."""

    type: str
    terms: Terms | None = None
    entry: Signed | int | None = None
    told: Told | None = None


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
    cover = journal[0] if len(journal) else None
    if cover and not (
        isinstance(cover, RecordHeader) and (cover.table, cover.key) == (table, key.public)
    ):
        journal.close()
        raise Problem("record_other", path=path)
    return journal


def close_record(journal: Journal) -> None:
    """A visit that ended in the lobby leaves no file on the shelf."""
    journal.close(discard=not len(journal) and journal.path.parent == data_folder() / "records")


def way_back(path: Path) -> tuple[RecordHeader, LastAddress]:
    notes = [note for note in _notes(path) if isinstance(note, RecordHeader | LastAddress)]
    if (
        len(notes) < 2
        or not isinstance(notes[0], RecordHeader)
        or not isinstance(notes[-1], LastAddress)
    ):
        raise Problem("no_way_back", path=path)
    return notes[0], notes[-1]


def address_of(whereabouts: LastAddress) -> Address:
    return Address(whereabouts.host, whereabouts.port)


def saves() -> list[StoredGame]:
    """Unfinished ones, the latest first."""
    return [each for each in _shelved("save") if not each.finished]


def records() -> list[StoredGame]:
    """The latest first."""
    return _shelved("record")


def _shelved(kind: str) -> list[StoredGame]:
    found = []
    for path in (data_folder() / f"{kind}s").glob(f"*.{kind}"):
        with suppress(Problem, OSError, Malformed, HostViolation):
            found.append(_glance(path, kind))
    return sorted(found, key=lambda each: each.changed, reverse=True)


def _glance(path: Path, kind: str) -> StoredGame:
    first = last = None
    game, rejoinable, delivered = "", False, False
    for item in _items(path, kind):
        seen: _ItemSummary = decode(item, _ItemSummary)
        entry = seen.told.entry if seen.type == "heard" and seen.told else seen.entry
        if isinstance(entry, Signed):
            first, last = first or entry, entry
        game = clean(seen.terms.game) if seen.terms else game
        rejoinable |= seen.type == "whereabouts"
        delivered |= seen.type == "delivered"
    began, ended = (signed and decode(signed.body, Entry).fact for signed in (first, last))
    header = read_header(began.header) if isinstance(began, Started) else None
    finished = delivered if kind == "save" else isinstance(ended, SecretsDisclosed)
    return StoredGame(
        path,
        header.terms.game if header else game,
        tuple(member.name for member in header.members) if header else (),
        path.stat().st_mtime,
        finished,
        rejoinable and not finished,
    )


def _notes(path: Path) -> Iterator[RecordItem]:
    with suppress(Malformed):
        yield from (decode(item, RecordItem) for item in _items(path, "record"))


def _items(path: Path, kind: str) -> Iterator[bytes]:
    with path.open("rb") as stream, suppress(Damaged):
        yield from (item for _, item in read_items(stream, kind, path))


def _file_name(name: str) -> str:
    """Safe on any system, and different for names that differ."""
    letters = re.sub("[^a-z0-9]+", "", fold(name))
    return f"{letters}-{digest('name', b'', name_key(name).encode())[:4].hex()}"
