"""Which name a guest asks for a seat under, and where it keeps its record."""

from pathlib import Path
from typing import Final, NamedTuple

from client.options import PlayerOptions
from client.storage import files
from net import limits
from net.files.journal import open_journal
from net.files.record import RecordHeader, RecordItem
from net.identity import Key
from net.problem import Problem
from net.text import name_key

_NUMBERED_NAMES: Final = 9


class SeatChoice(NamedTuple):
    """A name to ask for a seat under. By default, with its usual record and its own key."""

    name: str
    record: Path | None
    own_key: Key | None = None

    @property
    def key(self) -> Key:
        return self.own_key or files.player_key(self.name)

    def record_path(self, table: bytes, watching: bool, rematches: int) -> Path:
        """A record made with a key that is lost stays as it is, and the new one goes beside it."""
        if self.record:
            path = files.rematch_path(self.record, rematches)
        else:
            path = files.record_path(table, self.name, watching)
        header, key = read_header(path), self.key.public
        if header and header.table == table and header.key != key and self._is_named_in(header):
            return path.with_stem(f"{path.stem}-{key[:3].hex()}")
        return path

    def _is_named_in(self, header: RecordHeader) -> bool:
        return name_key(header.name) == name_key(self.name)


def seat_choices(person: PlayerOptions, table: bytes, watching: bool) -> list[SeatChoice]:
    """To be tried in order. A seat that this user already has at the table comes first."""
    if person.is_named:
        return [SeatChoice(person.name, person.record)]
    if person.record:
        header = read_header(person.record)
        name = header.name if header and header.table == table else person.name
        return [SeatChoice(name, person.record)]
    # Two terminals of one user start with the same name, so the second takes a number.
    stem = person.name[: limits.NAME - 2]
    usual = [person.name, *(f"{stem} {number}" for number in range(2, _NUMBERED_NAMES + 1))]
    seated = [] if watching else _names_with_a_free_seat(table)
    returning = [name for name in usual if name in seated] or seated
    if len(returning) > 1 and returning[0] not in usual:
        raise Problem("which_seat", names=tuple(returning))
    return [SeatChoice(name, None) for name in dict.fromkeys([*returning, *usual])]


def read_header(record: Path) -> RecordHeader | None:
    """Raises a `Problem` if the file is no record, or is open in another terminal."""
    if not record.exists():
        return None
    journal = open_journal(record, "record", RecordItem)
    try:
        first = journal[0] if len(journal) else None
    finally:
        journal.close()
    return first if isinstance(first, RecordHeader) else None


def _names_with_a_free_seat(table: bytes) -> list[str]:
    """From this user's records of the table that no other terminal has open."""
    sample = files.record_path(table, "any", watching=False)
    table_prefix = sample.name.partition("-")[0]
    names = []
    for path in sorted(sample.parent.glob(f"{table_prefix}-*.record")):
        try:
            header = read_header(path)
        except (Problem, OSError):
            continue
        if header and header.table == table and header.seat is not None:
            names.append(header.name)
    return list(dict.fromkeys(names))
