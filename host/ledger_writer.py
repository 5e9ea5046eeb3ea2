"""Writes the ledger. An entry is signed, then on disk, and only then sent."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Final

from host.alarms import Alarms
from host.peers import Peer, Peers
from host.save import Item, Saved
from net import limits
from net.codec import encode
from net.debug_log import debug
from net.files.journal import Journal
from net.identity import Key, Signed
from net.ledger.entries import Entry, Fact, update_digest
from net.ledger.ledger import Ledger
from net.protocol.frames import Events, Told

# Two seconds' worth on the slowest link that we support, so that a cut loses little.
BATCH_BYTES: Final = 32 * limits.KIB


class LedgerWriter:
    def __init__(self, key: Key, ledger: Ledger, journal: Journal, peers: Peers) -> None:
        self.ledger, self.journal = ledger, journal
        # They are saved with each entry.
        self.alarms = Alarms()
        # The disk refused the last write.
        self.failing = False
        self._key, self._peers = key, peers
        # Where each saved entry is in the journal.
        self._places: list[int] = []
        self._unsaved: list[Item] = []

    def __len__(self) -> int:
        """How many entries are on disk."""
        return len(self._places)

    def restore(self, place: int, saved: Saved) -> Entry:
        """Has the ledger take in the entry that is at `place` in the journal."""
        entry = self.ledger.read(saved.entry)
        self.ledger.extend(entry, saved.entry)
        self._places.append(place)
        return entry

    def last_with_updates(self) -> Signed | None:
        items = map(self.journal.__getitem__, reversed(range(len(self.journal))))
        told = (item.entry for item in items if isinstance(item, Saved) and item.updates)
        return next(told, None)

    def write(
        self,
        fact: Fact,
        now: float,
        witnesses: tuple[int, ...] | None = None,
        updates: tuple[bytes, ...] = (),
        actions: Sequence[Signed] = (),
    ) -> None:
        ledger = self.ledger
        digests = tuple([update_digest(ledger.table, update) for update in updates])
        entry = Entry(len(ledger), ledger.head, int(now), fact, witnesses, digests)
        signed = self._key.sign("entry", ledger.table, encode(entry))
        ledger.extend(entry, signed)
        debug("entry", number=entry.number, fact=fact)
        self._unsaved.append(Saved(signed, updates, tuple(actions), dict(self.alarms.due)))

    def save_item(self, item: Item) -> None:
        """It reaches the disk no later than the next entry."""
        self._unsaved.append(item)

    def flush(self) -> None:
        if not self._unsaved:
            return
        first = len(self.journal)
        try:
            self.journal.append(self._unsaved, sync=True)
        except OSError:
            self.failing = True
            return
        written, self._unsaved, self.failing = self._unsaved, [], False
        size = 0
        for place, item in enumerate(written, first):
            if isinstance(item, Saved):
                self._places.append(place)
                self._send(item, is_backlog=size > BATCH_BYTES)
                size += len(item.entry.body)

    def saved(self, number: int) -> Saved:
        item: Saved = self.journal[self._places[number]]
        return item

    def private_actions(self) -> Iterator[Signed]:
        for item in chain(map(self.saved, range(len(self))), self._unsaved):
            if isinstance(item, Saved):
                yield from item.actions

    def catch_up(self, peer: Peer, start: int) -> None:
        batch: list[Told] = []
        size = 0
        while start + len(batch) < len(self) and size < BATCH_BYTES:
            batch.append(told := _told(self.saved(start + len(batch)), peer.seat))
            size += len(told.entry.body) + len(told.update or b"")
        peer.live = start + len(batch) >= len(self)
        self._peers.send(peer, Events(tuple(batch), more=not peer.live))

    def _send(self, saved: Saved, is_backlog: bool) -> None:
        public = Events((_told(saved, None),))
        for peer in self._peers:
            if peer.live and is_backlog:
                # The end of a long game would overflow its queue, so it fetches at its own pace.
                peer.live = False
                self._peers.send(peer, Events((), more=True))
            elif peer.live:
                has_own = peer.seat is not None and saved.updates
                self._peers.send(peer, Events((_told(saved, peer.seat),)) if has_own else public)


def _told(saved: Saved, seat: int | None) -> Told:
    if not saved.updates:
        return Told(saved.entry, None)
    return Told(saved.entry, saved.updates[-1 if seat is None else seat])
