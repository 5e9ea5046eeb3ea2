"""The table before play: who has come, and their signatures on the header."""

from host.peers import Peer, Peers
from host.save import TableConfig
from net.codec import encode
from net.identity import Key, Signed, is_signed
from net.ledger.chance import Shares
from net.ledger.entries import FORMAT, Header, Member, Started, secret_digest
from net.problem import Problem
from net.protocol.frames import HeaderProposal, Welcome
from net.text import name_key


class Lobby:
    """A guest who loses its link loses its place, and simply joins again."""

    def __init__(self, config: TableConfig, room: Peers, shares: Shares, secret: bytes) -> None:
        self.seats = config.seats
        self._config, self._table, self._room = config, config.table, room
        self._commitments = shares.commitment, secret_digest(self._table, secret)
        self._removed: set[bytes] = set()
        self._header: bytes | None = None
        self._proposed_to: list[Peer] = []
        self._signatures: dict[Peer, bytes] = {}

    @property
    def players(self) -> list[Peer]:
        """In seat order: people as they came, then bots."""
        return sorted((p for p in self._room.peers if not p.watching), key=lambda peer: peer.bot)

    def check_newcomer(self, peer: Peer) -> None:
        others = [other for other in self.players if other.key != peer.key]
        if peer.key in self._removed:
            raise Problem("removed")
        if any(name_key(other.name) == name_key(peer.name) for other in others):
            raise Problem("name_taken")
        if len(others) >= self.seats:
            raise Problem("table_full")

    def remove(self, peer: Peer) -> None:
        self._removed.add(peer.key)
        self._room.dismiss(peer, "removed")

    def shrink(self) -> None:
        """Starts with those who have come."""
        self.seats = len(self.players)

    def welcome(self, peer: Peer) -> None:
        peer.seat = None if peer.watching else self.players.index(peer)
        self._room.send(peer, Welcome(peer.seat, self.seats, self._config.terms, 0, None))

    def assent(self, peer: Peer, signature: bytes) -> None:
        """One that comes for an earlier proposal is passed over."""
        header = self._header
        if header and is_signed(peer.key, "header", self._table, Signed(header, signature)):
            self._signatures[peer] = signature

    def settle(self) -> Started | None:
        """The first fact, once the table is full and everyone has signed."""
        players = self.players
        for seat, peer in enumerate(players):
            if peer.greeted and peer.seat != seat:
                self.welcome(peer)
        if len(players) < self.seats or not all(peer.greeted for peer in players):
            return None
        if self._header is None or players != self._proposed_to:
            self._header, self._proposed_to = self._draft(players), players
            self._signatures = {}
            for peer in players:
                self._room.send(peer, HeaderProposal(self._header))
        if any(peer not in self._signatures for peer in players):
            return None
        return Started(self._header, tuple(self._signatures[peer] for peer in players))

    def _draft(self, players: list[Peer]) -> bytes:
        config = self._config
        members = tuple(Member(peer.name, peer.key, peer.shares, peer.bot) for peer in players)
        pinned = Key(config.keys.host).public, config.keys.certificate, config.deal
        return encode(Header(FORMAT, *pinned, config.terms, members, *self._commitments))
