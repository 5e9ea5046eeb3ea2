"""Follows a table's ledger, and checks all that can be checked without the rules or a secret."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from net.codec import Malformed, decode, tidy
from net.identity import Signed, is_signed, table_id
from net.ledger.actions import Action, Commit, Motion, Open, Vote, Waive, action_digest, read_action
from net.ledger.chance import earlier_share, seed_of
from net.ledger.entries import (
    FORMAT,
    Committed,
    Drawn,
    Entry,
    Header,
    Played,
    Revealed,
    SecretsDisclosed,
    Started,
    VotePassed,
    Waived,
    entry_digest,
    secret_digest,
)

D = TypeVar("D")


class Altered(Exception):
    """Bytes that the host did not sign, or not for this place. They prove nothing about anyone."""

    def __init__(self, reason: str) -> None:
        self.reason = reason


class HostViolation(Exception):
    """The host signed something that an honest host would not."""

    def __init__(self, reason: str) -> None:
        self.reason = reason


@dataclass
class ShareChain:
    last: bytes
    # How many shares were asked for, and how many of the latest were never opened.
    asked: int = 0
    unopened: int = 0

    def leads_to(self, share: bytes, table: bytes) -> bool:
        return earlier_share(share, table, self.unopened) == self.last


@dataclass
class SeatHolder:
    """Who holds a seat now."""

    key: bytes
    shares: ShareChain | None
    stand_in: bytes | None = None

    @property
    def acting(self) -> bytes:
        return self.stand_in or self.key


class Omission(NamedTuple):
    """At `entry`, the table went on without what `seat` owed since the entry `asked`."""

    entry: int
    seat: int
    asked: int


class Ledger:
    """`trusting` skips the signatures, for a ledger that never left this process."""

    header: Header

    def __init__(self, table: bytes, host: bytes, trusting: bool = False) -> None:
        self.table, self.host, self.trusting = table, host, trusting
        self.digests: list[bytes] = []
        self.holders: list[SeatHolder] = []
        self.paused = False
        self.abandoned = False
        self.carried: list[tuple[int, VotePassed]] = []
        # A round of chance: who was named and where, then the seed that it gave.
        self.witnesses: tuple[int, ...] | None = None
        self.asked_at = 0
        self.seed = b""
        self.rounds = 0
        self.unwitnessed = 0
        self.witnessed_by: Counter[int] = Counter()
        # By seat and commitment. One that comes back with an old key goes on where it stopped.
        self._chains: dict[tuple[int, bytes], ShareChain] = {}
        # A sealed decision: the commitments so far, then the choices that matched them.
        self.commitments: dict[int, Commit] = {}
        self.uncommitted: tuple[int, ...] = ()
        self.choices: dict[int, bytes] = {}
        self.decisions = 0
        self.false_openings: list[tuple[int, int]] = []
        self.disputes: list[Omission] = []
        self.timeouts = 0
        self.private: list[bytes] = []
        self.unveiled = 0
        self.secret: bytes | None = None

    def __len__(self) -> int:
        return len(self.digests)

    @property
    def head(self) -> bytes:
        return self.digests[-1] if self.digests else self.table

    @property
    def is_closed(self) -> bool:
        return self.secret is not None and self.unveiled == len(self.private)

    @property
    def awaits_openings(self) -> bool:
        return bool(self.commitments) and not self.uncommitted

    def owes(self, seat: int) -> bool:
        """Whether the seat is bound to a share or to an opening that is yet to be published."""
        return seat in self.commitments or seat in (self.witnesses or ())

    def read(self, signed: Signed) -> Entry:
        """An entry that the host signed, wherever it belongs."""
        if not self._is_signed(self.host, "entry", signed):
            raise Altered("signature")
        try:
            entry: Entry = decode(signed.body, Entry)
        except Malformed:
            raise HostViolation("malformed") from None
        return entry

    def contradicts(self, entry: Entry, signed: Signed) -> bool:
        """Whether the host has signed two histories."""
        if entry.number < len(self):
            return self.digests[entry.number] != entry_digest(self.table, signed)
        return entry.number == len(self) and entry.previous != self.head

    def extend(self, entry: Entry, signed: Signed) -> None:
        if self.contradicts(entry, signed):
            raise HostViolation("two_histories")
        if entry.number != len(self):
            raise Altered("order")
        try:
            self._admit(entry)
        except Malformed:
            raise HostViolation("malformed") from None
        self.digests.append(entry_digest(self.table, signed))

    def action(self, signed: Signed, key: bytes | None = None) -> Action:
        """An action signed, over this very history, by `key` or by whoever acts for its seat."""
        action = read_action(signed)
        _require(action.seat < len(self.holders), "forged")
        _require(
            self._is_signed(key or self.holders[action.seat].acting, "action", signed), "forged"
        )
        _require(action.seen < len(self) and self.digests[action.seen] == action.head, "forged")
        return action

    def _admit(self, entry: Entry) -> None:
        fact = entry.fact
        _require(isinstance(fact, Started) == (entry.number == 0), "order")
        _require(not self.is_closed, "after_end")
        if isinstance(fact, SecretsDisclosed):
            self._unveil(fact)
        elif self.secret is not None or self.abandoned:
            raise HostViolation("after_end")
        elif isinstance(fact, VotePassed):
            self._carry(fact)
        elif isinstance(fact, Waived):
            self._waive(fact)
        elif isinstance(fact, Drawn):
            self._draw(fact)
        else:
            _require(self.witnesses is None, "chance_order")
            if isinstance(fact, Started):
                self._start(fact)
            elif isinstance(fact, Committed):
                self._commit(fact)
            elif isinstance(fact, Revealed):
                self._reveal(fact)
            else:
                _require(not self.commitments, "seal_order")
                self.private += fact.actions if isinstance(fact, Played) else ()
                self.timeouts += not isinstance(fact, Played) or fact.late
        _require(len(entry.updates) in (0, len(self.holders) + 1), "malformed")
        if entry.witnesses is not None:
            _require(entry.is_input and not isinstance(fact, Drawn), "chance_order")
            self._name_witnesses(entry.witnesses)

    def _start(self, fact: Started) -> None:
        header = read_header(fact.header)
        _require(header.host == self.host, "header")
        _require(table_id(header.host, header.certificate, header.deal) == self.table, "header")
        _require(len(fact.signatures) == len(header.members), "header")
        for member, signature in zip(header.members, fact.signatures, strict=True):
            _require(
                self._is_signed(member.key, "header", Signed(fact.header, signature)), "header"
            )
        self.header = header
        self._host_shares = ShareChain(header.shares, unopened=1)
        self.holders = [
            SeatHolder(member.key, self._chain(seat, member.shares) if member.shares else None)
            for seat, member in enumerate(header.members)
        ]

    def _chain(self, seat: int, commitment: bytes) -> ShareChain:
        return self._chains.setdefault((seat, commitment), ShareChain(commitment))

    def _name_witnesses(self, witnesses: tuple[int, ...]) -> None:
        _require(list(witnesses) == sorted(set(witnesses)), "malformed")
        for seat in witnesses:
            chain = self.holders[seat].shares if seat < len(self.holders) else None
            if chain is None:
                raise HostViolation("malformed")
            chain.asked += 1
            chain.unopened += 1
        self.witnesses, self.asked_at = witnesses, len(self)

    def _draw(self, fact: Drawn) -> None:
        if self.witnesses is None or len(fact.shares) != len(self.witnesses):
            raise HostViolation("chance_order")
        opened = []
        for seat, share in zip(self.witnesses, fact.shares, strict=True):
            chain = self.holders[seat].shares
            if chain is None or share is None:
                self.disputes.append(Omission(len(self), seat, self.asked_at))
                continue
            _require(chain.leads_to(share, self.table), "share")
            chain.last, chain.unopened = share, 0
            opened.append(share)
            self.witnessed_by[seat] += 1
        _require(self._host_shares.leads_to(fact.host_share, self.table), "share")
        self._host_shares.last = fact.host_share
        self.seed = seed_of(self.table, self.asked_at, (*opened, fact.host_share))
        self.witnesses = None
        self.rounds += 1
        self.unwitnessed += not opened

    def _commit(self, fact: Committed) -> None:
        action = self.action(fact.action)
        seat = action.seat
        _require(seat not in (*self.commitments, *fact.missing), "seal_order")
        _require(not self.commitments or {seat, *fact.missing} == {*self.uncommitted}, "seal_order")
        _require(all(other < len(self.holders) for other in fact.missing), "malformed")
        self.commitments[seat] = _deed(action, Commit)
        self.uncommitted, self.asked_at = fact.missing, len(self)

    def _reveal(self, fact: Revealed) -> None:
        _require(self.awaits_openings, "seal_order")
        self.choices = {}
        for signed in fact.openings:
            action = self.action(signed)
            opening, commit = _deed(action, Open), self.commitments.pop(action.seat, None)
            if commit is None or commit.prompt != opening.prompt:
                raise HostViolation("seal_order")
            if opening.commitment(self.table, action.seat) == commit.commitment:
                self.choices[action.seat] = opening.choice
            else:
                self.false_openings.append((len(self), action.seat))
        self.disputes += [Omission(len(self), seat, self.asked_at) for seat in self.commitments]
        self.commitments = {}
        self.decisions += 1

    def own_deed(self, signed: Signed, kind: type[D]) -> tuple[int, D]:
        """Only a seat's holder votes and waives, never its stand-in."""
        seat = read_action(signed).seat
        _require(seat < len(self.holders) and not self.header.members[seat].bot, "forged")
        return seat, _deed(self.action(signed, self.holders[seat].key), kind)

    def _carry(self, fact: VotePassed) -> None:
        motion = fact.motion
        votes = dict(self.own_deed(signed, Vote) for signed in fact.votes)
        _require(set(votes.values()) == {Vote(motion, len(self.carried))}, "consent")
        if motion in (Motion("pause"), Motion("unpause")):
            self.paused = motion.kind == "pause"
        elif motion == Motion("abandon"):
            _require(votes.keys() >= set(fact.present), "consent")
            self.abandoned = True
        else:
            others = set(fact.present) - {motion.seat}
            by_others = motion.kind != "take_back" and votes.keys() >= others
            _require(motion.seat in votes or by_others, "consent")
            self._reseat(motion, fact.bot)
        self.carried.append((len(self), fact))

    def _reseat(self, motion: Motion, bot: bytes | None) -> None:
        if motion.seat is None or motion.seat >= len(self.holders) or self.owes(motion.seat):
            raise HostViolation("consent")
        holder = self.holders[motion.seat]
        if motion.kind == "stand_in" and bot:
            holder.stand_in = bot
        elif motion.kind == "take_back":
            holder.stand_in = None
        elif motion.kind == "rekey" and motion.key and motion.shares:
            self.holders[motion.seat] = SeatHolder(
                motion.key, self._chain(motion.seat, motion.shares)
            )
        else:
            raise HostViolation("consent")

    def _waive(self, fact: Waived) -> None:
        seat, waiver = self.own_deed(fact.action, Waive)
        standing = [each for each in self.disputes if each[:2] != (waiver.entry, seat)]
        _require(len(standing) < len(self.disputes), "order")
        self.disputes = standing

    def _unveil(self, fact: SecretsDisclosed) -> None:
        _require(secret_digest(self.table, fact.secret) == self.header.secret, "secret")
        _require(fact.abandoned == self.abandoned, "consent")
        end = self.unveiled + len(fact.actions)
        digests = [action_digest(self.table, action) for action in fact.actions]
        _require(digests == self.private[self.unveiled : end], "secret")
        self.secret, self.unveiled = fact.secret, end

    def _is_signed(self, key: bytes, purpose: str, signed: Signed) -> bool:
        return self.trusting or is_signed(key, purpose, self.table, signed)


def read_header(data: bytes) -> Header:
    header: Header = decode(data, Header)
    terms, members = header.terms, header.members
    texts = (terms.game, terms.options, terms.components, tuple(each.name for each in members))
    _require(header.format == FORMAT and tidy(texts) == texts, "header")
    _require(len({each.key for each in members}) == len(members), "header")
    return header


def _deed(action: Action, kind: type[D]) -> D:
    if not isinstance(action.deed, kind):
        raise HostViolation("forged")
    return action.deed


def _require(condition: bool, reason: str) -> None:
    if not condition:
        raise HostViolation(reason)
