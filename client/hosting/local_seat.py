"""A seat on the host's own machine."""

from collections.abc import Iterator, Sequence

from client.seat.pin import TablePin
from client.seat.seat import Seat
from host.table import Table
from net.files.journal import Journal
from net.files.record import RecordItem, Sealed
from net.identity import Key


class LocalRecordStore:
    """A bot has no record. A person's is never synced: the save can always fill it in again."""

    def __init__(self, table: Table, key: Key, record: Journal | None) -> None:
        self._table, self._key, self._record = table, key.public, record

    def __iter__(self) -> Iterator[RecordItem]:
        yield from self._record or ()
        yield from (Sealed(s.opening) for s in self._table.local_seals if s.key == self._key)

    def append(self, items: Sequence[RecordItem], sync: bool) -> None:
        if self._record is not None:
            self._record.append(items, sync=False)


def pin_of(table: Table) -> TablePin:
    dealer = table.config.dealer
    return TablePin(dealer.key, dealer.certificate, table.config.deal)


def local_seat(
    table: Table, key: Key, name: str, record: Journal | None = None, watching: bool = False
) -> Seat:
    return Seat(pin_of(table), key, name, LocalRecordStore(table, key, record), True, watching)
