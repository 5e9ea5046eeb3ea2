"""Writes the ledger. An entry is signed, then on disk, and only then sent."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Final

from host.peers import Peer, Peers
from host.save import Item, LocalSeal, Saved
from net import limits
from net.codec import encode
from net.files.journal import Journal
from net.identity import Key, Signed
from net.ledger.entries import Entry, Fact, update_digest
from net.ledger.ledger import Ledger
from net.protocol.frames import Events, Told

_BATCH_BYTES: Final = 256 * limits.KIB


class LedgerWriter:
    def __init__(self, key: Key, table: bytes, journal: Journal, room: Peers) -> None:
        self.ledger = Ledger(table, key.public, trusting=True)
        # The disk refused the last write.
        self.failing = False
        self._key, self._journal, self._room = key, journal, room
        # Where each saved entry is in the journal.
        self._places: list[int] = []
        self._unsaved: list[Item] = []
        # What a resumed table's own seats had sealed.
        self.seals: list[LocalSeal] = []

    def __len__(self) -> int:
        """How many entries are on disk."""
        return len(self._places)

    def recall(self) -> Iterator[tuple[Entry, Saved]]:
        """Each saved entry, once the ledger has taken it in."""
        for place, item in enumerate(self._journal):
            if isinstance(item, Saved):
                entry = self.ledger.read(item.entry)
                self.ledger.extend(entry, item.entry)
                self._places.append(place)
                yield entry, item
            elif isinstance(item, LocalSeal):
                self.seals.append(item)

    def last_told(self) -> Signed | None:
        items = map(self._journal.__getitem__, reversed(range(len(self._journal))))
        return next(
            (item.entry for item in items if isinstance(item, Saved) and item.updates), None
        )

    def write(
        self,
        fact: Fact,
        now: float,
        witnesses: tuple[int, ...] | None = None,
        updates: tuple[bytes, ...] = (),
        actions: Sequence[Signed] = (),
        alarms: dict[str, float] | None = None,
    ) -> None:
        ledger = self.ledger
        digests = tuple([update_digest(ledger.table, update) for update in updates])
        entry = Entry(len(ledger), ledger.head, int(now), fact, witnesses, digests)
        signed = self._key.sign("entry", ledger.table, encode(entry))
        ledger.extend(entry, signed)
        self._unsaved.append(Saved(signed, updates, tuple(actions), alarms or {}))

    def keep(self, item: Item) -> None:
        """It reaches the disk no later than the next entry."""
        self._unsaved.append(item)

    def flush(self) -> None:
        if not self._unsaved:
            return
        first = len(self._journal)
        try:
            self._journal.append(self._unsaved, sync=True)
        except OSError:
            self.failing = True
            return
        written, self._unsaved, self.failing = self._unsaved, [], False
        size = 0
        for place, item in enumerate(written, first):
            if isinstance(item, Saved):
                self._places.append(place)
                size += len(item.entry.body)
                self._send(item, crowded=size > _BATCH_BYTES)

    def saved(self, number: int) -> Saved:
        item: Saved = self._journal[self._places[number]]
        return item

    def private_actions(self) -> Iterator[Signed]:
        for item in chain(map(self.saved, range(len(self))), self._unsaved):
            if isinstance(item, Saved):
                yield from item.actions

    def catch_up(self, peer: Peer, start: int) -> None:
        batch: list[Told] = []
        size = 0
        while start + len(batch) < len(self) and size < _BATCH_BYTES:
            batch.append(told := _told(self.saved(start + len(batch)), peer.seat))
            size += len(told.entry.body) + len(told.update or b"")
        peer.live = start + len(batch) >= len(self)
        self._room.send(peer, Events(tuple(batch), more=not peer.live))

    def _send(self, saved: Saved, crowded: bool) -> None:
        watched = Events((_told(saved, None),))
        # Seats come first: play waits on them, and not on spectators.
        for peer in sorted(self._room.peers, key=lambda peer: peer.watching):
            if peer.live and crowded:
                # The end of a long game would overflow its queue, so it fetches at its own pace.
                peer.live = False
                self._room.send(peer, Events((), more=True))
            elif peer.live:
                own = peer.seat is not None and saved.updates
                self._room.send(peer, Events((_told(saved, peer.seat),)) if own else watched)


def _told(saved: Saved, seat: int | None) -> Told:
    if not saved.updates:
        return Told(saved.entry, None)
    return Told(saved.entry, saved.updates[-1 if seat is None else seat])
