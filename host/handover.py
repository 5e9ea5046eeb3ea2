"""Hands the table to a guest. The `HandedOver` entry is the one point at which the host changes.

Before it is on disk, this host is the host. After, it appends nothing, and only serves its save to
the heir, after a crash too, until the heir has all of it.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from host.ledger_writer import BATCH_BYTES, LedgerWriter
from host.peers import Peer, Peers
from host.play import Play
from host.save import Heir, Hosting, Saved, SavedChat, TableConfig
from net.codec import encode
from net.identity import Digest, Signed
from net.ledger.actions import TakeHosting, read_action
from net.ledger.entries import HandedOver, Name
from net.ledger.ledger import Phase
from net.problem import Problem
from net.protocol.frames import ActionRefused, SaveItems
from net.protocol.succession import Directions, ExportedKeys, HostIdentity


class ExportedTable(Struct, frozen=True):
    """The first item that the heir is sent. It holds no private key."""

    keys: ExportedKeys
    # Of every host so far, without which the draws could not be made again.
    secrets: tuple[Digest, ...]
    # Each bot's level, by name.
    bots: dict[Name, str]


class HandoverOffer(NamedTuple):
    seat: int
    # A commitment to shares for each of the host's people who will play on as a guest.
    staying: Mapping[int, bytes]
    # Given the heir's name: raises a `Problem` if the guests could not follow the table there.
    check: Callable[[str, Directions], None] = lambda name, directions: None


class Handover:
    def __init__(
        self,
        config: TableConfig,
        secrets: tuple[bytes, ...],
        play: Play,
        writer: LedgerWriter,
        peers: Peers,
    ) -> None:
        self.heir: Heir | None = None
        self._config, self._secrets, self._play = config, secrets, play
        self._writer, self._ledger, self._peers = writer, writer.ledger, peers
        self._offer: HandoverOffer | None = None
        self._directions: Directions | None = None
        self._acceptance: Signed | None = None

    @property
    def is_done(self) -> bool:
        """The ledger has a later host than this one."""
        return len(self._ledger.hosts) > len(self._secrets)

    @property
    def offered_to(self) -> int | None:
        return self._offer.seat if self._offer else None

    @property
    def accepted_by(self) -> int | None:
        """The seat that has accepted the table, for as long as the handover has to wait."""
        return self.offered_to if self._acceptance else None

    def offer(self, offer: HandoverOffer | None) -> None:
        self._offer, self._directions, self._acceptance = offer, None, None

    def take_directions(self, peer: Peer, directions: Directions) -> None:
        if self.heir and self._is_heir(peer):
            self._keep(replace(self.heir, directions=directions))
        elif self._offer and peer.seat == self._offer.seat:
            try:
                self._offer.check(peer.name, directions)
                self._directions = directions
            except Problem as problem:
                self.offer(None)
                refusal = ActionRefused(None, problem.code, problem.fields)
                for each in self._peers:
                    if each is peer or (each.local and not each.bot):
                        self._peers.send(each, refusal)

    def accept(self, signed: Signed, seat: int, terms: TakeHosting) -> None:
        ledger = self._ledger
        fits = terms.hosts == len(ledger.hosts) and len(terms.bots) == len(ledger.holders)
        is_new = len({*terms.bots} - {key for _, key in ledger.roster.keys}) == len(terms.bots)
        if seat == self.offered_to and fits and is_new:
            self._acceptance = signed

    def settle(self) -> None:
        offer, ledger = self._offer, self._ledger
        if offer is None:
            return
        holder = ledger.holders[offer.seat]
        if self._play.is_over or not (holder.is_guest and self._peers.is_live(holder.key)):
            self.offer(None)
        elif self._acceptance and self._directions and self._loses_nothing(offer):
            self._keep(Heir(self._acceptance, self._directions))
            fact = HandedOver(self._acceptance, tuple(offer.staying.items()))
            self._writer.write(fact, self._play.now)
            self.offer(None)

    def exported_keys(self) -> ExportedKeys:
        assert self.heir and self.is_done
        terms = read_action(self.heir.acceptance).body
        assert isinstance(terms, TakeHosting)
        identity = HostIdentity(terms.host, terms.certificate)
        return self._config.keys.export_for(identity, self.heir.directions)

    def send_save(self, peer: Peer, start: int) -> None:
        """`start` is a place in this host's journal, whose first item is sent in another form."""
        if not self._is_heir(peer):
            return
        journal, items, size = self._writer.journal, [], 0
        while start < len(journal) and size < BATCH_BYTES:
            item = journal[start] if start else self._export()
            if isinstance(item, ExportedTable | Saved | SavedChat):
                items.append(encode(item))
                size += len(items[-1])
            start += 1
        self._peers.send(peer, SaveItems(tuple(items), start if start < len(journal) else None))

    def confirm(self, peer: Peer) -> None:
        if self.heir and self._is_heir(peer) and not self.heir.has_save:
            self._keep(replace(self.heir, has_save=True))

    def _loses_nothing(self, offer: HandoverOffer) -> bool:
        """This host holds no share or opening, and each sealed choice can still be opened."""
        ledger = self._ledger
        lasting = {h.key for seat, h in ledger.roster if h.is_guest or seat in offer.staying}
        can_open = all(each.key in lasting for each in ledger.seals.commitments.values())
        return can_open and ledger.phase in (Phase.PLAYING, Phase.SEALING)

    def _export(self) -> ExportedTable:
        hostings = [item for item in self._writer.journal if isinstance(item, Hosting)]
        bots = hostings[-1].settings.get("bots", {}) if hostings else {}
        return ExportedTable(self.exported_keys(), self._secrets, bots)

    def _is_heir(self, peer: Peer) -> bool:
        """Nothing is handed to it until the entry is on disk."""
        is_saved = self.is_done and len(self._writer) == len(self._ledger)
        seat = self._ledger.hosts[-1].seat
        return is_saved and seat is not None and peer.key == self._ledger.holders[seat].key

    def _keep(self, heir: Heir) -> None:
        self.heir = heir
        self._writer.save_item(heir)
