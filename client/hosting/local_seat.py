"""The seats on the host's own machine, and where their notes go."""

from collections.abc import Iterator, Sequence

from client.seat.seat import Seat, TablePin
from host.save import LocalSeal
from host.table import Table
from net.files.journal import Journal
from net.files.record import RecordItem, Sealed
from net.identity import Key


class LocalRecordStore:
    """Sealed choices go in the save, which may move to another machine. A bot has no record."""

    def __init__(self, table: Table, key: Key, record: Journal | None) -> None:
        self._table, self._key, self._record = table, key.public, record

    def __iter__(self) -> Iterator[RecordItem]:
        yield from self._record or ()
        yield from (
            Sealed(seal.opening) for seal in self._table.writer.seals if seal.key == self._key
        )

    def append(self, items: Sequence[RecordItem], sync: bool) -> None:
        for note in items:
            if isinstance(note, Sealed):
                self._table.keep(LocalSeal(self._key, note.opening))
        if self._record is not None:
            # The save has it all, so the record can always be written again.
            self._record.append([note for note in items if not isinstance(note, Sealed)], False)


def local_seat(
    table: Table, key: Key, name: str, record: Journal | None = None, watching: bool = False
) -> Seat:
    pin = TablePin(table.key.public, table.config.keys.certificate, table.config.deal)
    return Seat(pin, key, name, LocalRecordStore(table, key, record), True, watching)
