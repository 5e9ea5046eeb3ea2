"""Gives each peer its place: a seat, a spectator's, or a wait for one."""

from host.ledger_writer import LedgerWriter
from host.lobby import Lobby
from host.peers import Peer, Peers
from host.updates import UpdateBuilder
from net import limits
from net.ledger.entries import Member, SeatTaken
from net.problem import Problem
from net.protocol.frames import Welcome
from net.text import look_alike, name_key


class Seating:
    def __init__(self, lobby: Lobby, writer: LedgerWriter, peers: Peers) -> None:
        # Set by the table, once the game has begun.
        self.updates: UpdateBuilder | None = None
        self._lobby, self._writer, self._ledger, self._peers = lobby, writer, writer.ledger, peers

    def seat_of(self, key: bytes) -> int | None:
        """A bot that has made a commitment keeps a place until it has opened it."""
        for seat, holder in self._ledger.roster:
            if key in (holder.key, holder.stand_in):
                return seat
        committed = self._ledger.seals.commitments.items()
        bots = (seat for seat, each in committed if each.key == key)
        return next((seat for seat in bots if self.former_seat_of(key) is None), None)

    def former_seat_of(self, key: bytes) -> int | None:
        """The seat of a person whose key has been replaced, or who left it to a bot."""
        return self._ledger.roster.people.get(key)

    def admit(self, peer: Peer) -> None:
        """Raises a `Problem` if there is no place for it."""
        twin = self._peers.twin_of(peer)
        if twin and twin.local:
            raise Problem("name_taken")
        if peer.watching:
            if not twin and self._peers.spectators >= limits.SPECTATORS:
                raise Problem("gallery_full")
        elif not len(self._ledger):
            self._lobby.check_newcomer(peer)
        elif (seat := self.seat_of(peer.key)) is not None:
            peer.seat, peer.name = seat, self._ledger.holders[seat].name
        else:
            self._admit_late(peer)
        if twin:
            self._peers.dismiss(twin, "displaced")
        self._peers.add(peer)

    def claim_seat(self, peer: Peer, seat: int) -> None:
        """A bot's, or that of a guest who is away."""
        holders = self._ledger.holders
        if not (peer.late and self.former_seat_of(peer.key) in (None, seat)):
            return
        if seat < len(holders) and (holders[seat].bot or self.is_unattended(seat)):
            peer.claim = seat
            self._displace_rivals(peer)

    def seat_latecomers(self, now: float) -> list[int]:
        """Returns the bots' seats that were taken. A person's takes a vote."""
        taken = []
        for peer in self._peers.players:
            if peer.claim is None or not (peer.synced and self._ledger.is_in_play):
                continue
            if self._ledger.holders[peer.claim].bot:
                member = Member(peer.name, peer.key, peer.shares)
                self._writer.write(SeatTaken(peer.claim, member, peer.shares_signature), now)
                taken.append(peer.claim)
                for rival in self._rivals(peer):
                    rival.claim = None
        return taken

    def welcome_new_holders(self) -> None:
        """Once the entry that seats them is on disk."""
        for peer in self._peers.players:
            if peer.late and (seat := self.seat_of(peer.key)) is not None:
                for old in self._peers.players:
                    if old.seat == seat and not old.local:
                        self._peers.dismiss(old, "unknown_key")
                peer.seat, peer.claim, peer.late = seat, None, False
                peer.name = self._ledger.holders[seat].name
                self.welcome(peer)

    def welcome(self, peer: Peer, reached: int = 0) -> None:
        """`reached` is the length of the peer's own ledger."""
        if not len(self._ledger):
            return self._lobby.welcome(peer)
        length = 0 if peer.late else len(self._writer)
        anchor = self._writer.saved(min(reached, length) - 1).entry if reached and length else None
        peer.live = not (length or peer.late)
        seats, terms = len(self._ledger.holders), self._ledger.header.terms
        redrawn = self.updates.redrawn.get(peer.seat) if self.updates and length else None
        welcome = Welcome(peer.seat, seats, terms, length, anchor, peer.late, redrawn)
        return self._peers.send(peer, welcome)

    def _admit_late(self, peer: Peer) -> None:
        holders = self._ledger.holders
        late = [each for each in self._peers.players if each.late and each.key != peer.key]
        named = (s for s, h in enumerate(holders) if name_key(h.name) == name_key(peer.name))
        former = self.former_seat_of(peer.key)
        seat = next(named, None) if former is None else former
        others = [holder.name for number, holder in enumerate(holders) if number != seat]
        others += [each.name for each in late if seat is None or each.claim != seat]
        if any(look_alike(peer.name, name) for name in others):
            raise Problem("name_taken")
        if len(late) >= limits.SEATS:
            raise Problem("table_full")
        peer.late, peer.claim = True, seat
        if seat is None or (former is not None and holders[seat].bot):
            return
        if not self.is_unattended(seat):
            raise Problem("name_taken" if former is None else "unknown_key")
        self._displace_rivals(peer)

    def is_unattended(self, seat: int) -> bool:
        holder = self._ledger.holders[seat]
        return holder.is_guest and not (self._peers.player(holder.key) or self._ledger.is_closed)

    def _displace_rivals(self, peer: Peer) -> None:
        """The table votes on one new key at a time."""
        if peer.claim is not None and not self._ledger.holders[peer.claim].bot:
            for rival in self._rivals(peer):
                self._peers.dismiss(rival, "displaced")

    def _rivals(self, peer: Peer) -> list[Peer]:
        return [p for p in self._peers.players if p.claim == peer.claim and p.key != peer.key]
