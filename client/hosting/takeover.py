"""A guest's side of a handover: its keys as the next host, and its copy of the save."""

from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from client.hosting.local_host import Host, open_save, usual_save_path
from client.options import PlayerOptions
from client.seat.seat import Seat
from client.storage import files
from host.derived_keys import DerivedKeys
from host.handover import ExportedTable
from host.keys import Keys
from host.network import Network
from host.save import Hosting, Item, Saved, SavedChat, TableConfig
from host.settings import Settings
from net.codec import Malformed, decode
from net.files.journal import Damaged, read_items
from net.identity import Key
from net.ledger.actions import TakeHosting
from net.ledger.chance import SHARES
from net.ledger.entries import entry_digest, secret_digest, update_digest
from net.problem import Problem
from net.protocol import tls
from net.protocol.frames import FetchSave, FromSeat, ListeningAt
from net.protocol.succession import Directions
from rules.core.bots import LEVELS


class Takeover:
    """Its keys follow from the seat's own, so a crash at any step leads to the same ones."""

    def __init__(self, seat: Seat, shares: int = SHARES) -> None:
        self.is_complete = False
        self.seat = seat
        self._hosts = len(seat.ledger.hosts) - seat.is_heir
        self._host_seed = seat.key.derive("host", seat.table, self._hosts)
        self._tls_seed = seat.key.derive("tls", seat.table, self._hosts)
        self._derived = DerivedKeys(Key(self._host_seed), seat.table, shares)
        self._exported: ExportedTable | None = None
        self._items: list[Saved | SavedChat] = []

    def accept(self, directions: Directions) -> list[FromSeat]:
        derived, seats = self._derived, range(len(self.seat.ledger.holders))
        bots = tuple(derived.stand_in(seat).public for seat in seats)
        identity = derived.key.public, tls.certify(self._tls_seed)
        terms = TakeHosting(*identity, *derived.commitments, bots, self._hosts)
        return [ListeningAt(directions), self.seat.act(terms)]

    def begin_fetch(self, directions: Directions) -> list[FromSeat]:
        """On each new link, once the seat `is_heir`."""
        self._exported, self._items = None, []
        self.seat.save_batches.clear()
        return [ListeningAt(directions), FetchSave(0)]

    def take_batches(self) -> list[FromSeat]:
        """Raises `Malformed` at what no host would send."""
        frames: list[FromSeat] = []
        while self.seat.save_batches and not self.is_complete:
            batch = self.seat.save_batches.pop(0)
            for item in batch.items:
                if self._exported is None:
                    self._exported = decode(item, ExportedTable)
                else:
                    self._items.append(decode(item, Saved | SavedChat))
            self.is_complete = batch.next is None
            frames += [] if batch.next is None else [FetchSave(batch.next)]
        return frames

    def save_items(self, settings: Callable[[dict[str, str]], Settings]) -> list[Item]:
        """The new save. `settings` is given the bots' levels. Raises `Malformed` if it is false."""
        exported, ledger = self._exported, self.seat.ledger
        if exported is None:
            raise Malformed("no keys")
        commitments = [secret_digest(ledger.table, secret) for secret in exported.secrets]
        entries = [item.entry for item in self._items if isinstance(item, Saved)]
        if commitments != ledger.disclosure.commitments[:-1]:
            raise Malformed("another secret")
        if [entry_digest(ledger.table, entry) for entry in entries] != ledger.digests:
            raise Malformed("another history")
        for item in self._items:
            if isinstance(item, Saved):
                entry = ledger.read(item.entry)
                if entry.updates != tuple(update_digest(ledger.table, u) for u in item.updates):
                    raise Malformed("other updates")
        keys = Keys.imported(exported.keys, self._host_seed, self._tls_seed)
        header = ledger.header
        config = TableConfig(keys, header.deal, header.terms, len(ledger.holders), exported.secrets)
        if config.dealt_after < 0 or config.table != ledger.table:
            raise Malformed("another table")
        # Last, since a save that lacks it can't be resumed: a torn copy is never taken for whole.
        return [config, *self._items, settings(exported.bots).as_item()]


def host_taken_table(
    takeover: Takeover,
    person: PlayerOptions,
    record: Path,
    network: Network,
    fail: Callable[[Exception], None],
) -> Host:
    """Writes the save, unless a whole one is there from before a crash: it may hold later moves."""
    seat = takeover.seat
    is_usual = record == files.record_path(seat.table, seat.name, False)
    named = None if is_usual else str(record.resolve())

    def settings(bots: dict[str, str]) -> Settings:
        levels = {name: level if level in LEVELS else "strong" for name, level in bots.items()}
        own = seat.name, seat.key.seed, 1
        return Settings(network, *own, levels, person.pace, person.bot, named)

    config, *_, hosting = items = takeover.save_items(settings)
    assert isinstance(config, TableConfig) and isinstance(hosting, Hosting)
    save = open_save(usual_save_path(config))
    if any(isinstance(item, Hosting) for item in save):
        return Host(save, Settings.read(hosting), fail)
    save.close(discard=True)
    save = open_save(save.path)
    try:
        save.append(items, sync=True)
    except BaseException:
        save.close(discard=True)
        raise
    host = Host(save, Settings.read(hosting), fail)
    assert host.table.running
    # Nobody else can sign a later entry, so no guest need vouch for this save.
    host.table.running.attendance.unheard.clear()
    return host


def inherited_save(is_wanted: Callable[[TableConfig], bool], person: PlayerOptions) -> Path | None:
    """The latest whole save of a table that this person was handed, unless it is being hosted."""
    for path in (each.path for each in files.saves()):
        with suppress(Problem, OSError, Malformed, Damaged):
            config = _read_config(path)
            if config and config.keys.inherited and is_wanted(config) and not _is_over(config):
                with closing(open_save(path)) as save:
                    hosting = next((item for item in save if isinstance(item, Hosting)), None)
                if hosting and (not person.is_named or Settings.read(hosting).name == person.name):
                    return path
    return None


def current_save(path: Path, person: PlayerOptions) -> Path:
    """`path`, unless its table was handed over and has since come back to this person."""
    with suppress(Problem, Malformed, Damaged):
        if known := _read_config(path):

            def is_later(config: TableConfig) -> bool:
                is_same_game = config.table == known.table
                return is_same_game and len(config.earlier_secrets) > len(known.earlier_secrets)

            return inherited_save(is_later, person) or path
    return path


def _is_over(config: TableConfig) -> bool:
    return any(each.table == config.table and each.finished for each in files.records())


def _read_config(path: Path) -> TableConfig | None:
    with path.open("rb") as stream:
        first = next((decode(item, Item) for _, item in read_items(stream, "save", path)), None)
    return first if isinstance(first, TableConfig) else None
