"""The table before play: who has come, in which order, and their signatures on the header."""

from collections.abc import Sequence

from msgspec.structs import replace

from host.derived_keys import DerivedKeys
from host.peers import Peer, Peers
from host.save import TableConfig
from net.codec import encode
from net.identity import Signed, is_signed
from net.ledger.entries import FORMAT, Header, Member, Started
from net.problem import Problem
from net.protocol.frames import HeaderProposal, Welcome
from net.text import look_alike
from rules.core.library import game_info


class Lobby:
    """The seats before the start.

    A guest who loses its link loses its place, and simply joins again.
    """

    def __init__(self, config: TableConfig, peers: Peers, keys: DerivedKeys) -> None:
        self.seats = config.seats
        # The host is arranging the seats, so a full table waits to be told to start.
        self.is_held = False
        self._config, self._table, self._peers, self._keys = config, config.table, peers, keys
        # A lobby that an earlier release saved sends this release's views.
        revision = game_info(config.terms.game).view_revision
        self._terms = replace(config.terms, view_revision=revision)
        self._order: list[str] = []
        self._removed: set[bytes] = set()
        self._header: bytes | None = None
        self._proposed_to: list[Peer] = []
        self._signatures: dict[Peer, bytes] = {}

    @property
    def players(self) -> list[Peer]:
        """In seat order: as arranged, then people as they came, then bots."""
        place = {name: number for number, name in enumerate(self._order)}
        return sorted(self._peers.players, key=lambda p: (place.get(p.name, len(place)), p.bot))

    def check_newcomer(self, peer: Peer) -> None:
        others = [other for other in self.players if other.key != peer.key]
        if peer.key in self._removed:
            raise Problem("removed")
        if any(look_alike(other.name, peer.name) for other in others):
            raise Problem("name_taken")
        if len(others) >= self.seats:
            raise Problem("table_full")

    def remove(self, peer: Peer) -> None:
        self._removed.add(peer.key)
        self._peers.dismiss(peer, "removed")

    def arrange(self, names: Sequence[str]) -> None:
        self._order = list(names)

    def start_now(self) -> None:
        """With those who have come."""
        self.seats, self.is_held = len(self.players), False

    def welcome(self, peer: Peer) -> None:
        peer.seat = None if peer.watching else self.players.index(peer)
        self._peers.send(peer, Welcome(peer.seat, self.seats, self._terms, 0, None))

    def take_signature(self, peer: Peer, signature: bytes) -> None:
        """One that comes for an earlier proposal is passed over."""
        header = self._header
        if header and is_signed(peer.key, "header", self._table, Signed(header, signature)):
            self._signatures[peer] = signature

    def unsigned(self) -> tuple[int, ...]:
        """The seats that have yet to sign the header that was proposed to the present players."""
        players = self.players
        proposed = enumerate(players) if players == self._proposed_to else ()
        return tuple([seat for seat, peer in proposed if peer not in self._signatures])

    def settle(self) -> Started | None:
        """The first fact, once the table is full and everyone has signed."""
        players = self.players
        for seat, peer in enumerate(players):
            if peer.synced and peer.seat != seat:
                self.welcome(peer)
        if self.is_held or len(players) < self.seats or not all(p.synced for p in players):
            return None
        if self._header is None or players != self._proposed_to:
            self._header, self._proposed_to = self._write_header(players), players
            self._signatures = {}
            for peer in players:
                self._peers.send(peer, HeaderProposal(self._header))
        if any(peer not in self._signatures for peer in players):
            return None
        return Started(self._header, tuple(self._signatures[peer] for peer in players))

    def _write_header(self, players: list[Peer]) -> bytes:
        config = self._config
        members = tuple(Member(peer.name, peer.key, peer.shares, peer.bot) for peer in players)
        pin = config.dealer.key, config.dealer.certificate, config.deal
        return encode(Header(FORMAT, *pin, self._terms, members, *self._keys.commitments))
