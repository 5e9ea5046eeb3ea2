"""Follows a table's ledger, and checks all that can be checked without the rules or a secret.

One rule runs through it: what is done for a guest needs that guest's signature. Without one it is
a violation where no honest host would do it, and otherwise a dispute, which the guest may lift.
"""

from collections.abc import Callable, Collection, Mapping
from enum import Enum, auto
from typing import TypeAlias, TypeVar, assert_never

from net.codec import Malformed, tidy
from net.identity import Signed, table_id
from net.ledger.actions import (
    AcceptAbsence,
    Action,
    AutomaticWaiver,
    Commit,
    Leave,
    Motion,
    Open,
    Return,
    TakeHosting,
    Timeout,
    Vote,
    Withdraw,
    read_action,
)
from net.ledger.chain import Chain, Signer
from net.ledger.disclosure import Disclosure
from net.ledger.entries import (
    Committed,
    Declared,
    Drawn,
    Entry,
    Fact,
    HandedOver,
    Header,
    Played,
    Revealed,
    RoundRestarted,
    SeatTaken,
    SecretsDisclosed,
    Skipped,
    Started,
    TakenBack,
    TimerExpired,
    VotePassed,
    Withdrawn,
    entry_digest,
    read_header,
)
from net.ledger.errors import Altered, HostViolation, require
from net.ledger.motions import Motions
from net.ledger.roster import Dispute, Roster, SeatChange, SeatHolder
from net.ledger.rounds import Rounds, ShareChain
from net.ledger.seals import Commitment, Seals

B = TypeVar("B")
# Given a game's id and options: whether they let the host draw and end days alone.
IsSlowPlay: TypeAlias = Callable[[str, Mapping[str, str]], bool]


class Phase(Enum):
    LOBBY = auto()
    # Any input may come.
    PLAYING = auto()
    # A round of chance is open.
    CHANCE = auto()
    # Some seats of a sealed decision have committed.
    SEALING = auto()
    # They all have.
    OPENING = auto()
    # The game is over or abandoned, and its private actions are being opened.
    DISCLOSING = auto()
    CLOSED = auto()


_IN_PLAY = (Phase.PLAYING, Phase.CHANCE, Phase.SEALING, Phase.OPENING)


class Ledger(Chain):
    """The public state of a table: its roster, rounds of chance, sealed choices and votes."""

    header: Header
    # The current host's.
    host_shares: ShareChain

    def __init__(
        self, table: bytes, first_host: bytes, is_slow_play: IsSlowPlay, trusting: bool = False
    ) -> None:
        super().__init__(table, first_host, trusting)
        self.roster = Roster()
        self.rounds = Rounds(table)
        self.seals = Seals(table)
        self.motions = Motions(self.roster, self.rounds, self.seals)
        self.disclosure = Disclosure(table, self.roster)
        self.is_slow = False
        self.last_input = 0
        # The entry at which each timer last ran out.
        self.expired_at: dict[str, int] = {}
        # The entry of each seat's last leave.
        self.left_at: dict[int, int] = {}
        self._is_slow_play = is_slow_play

    @property
    def holders(self) -> list[SeatHolder]:
        return self.roster.holders

    @property
    def names(self) -> list[str]:
        return [holder.name for holder in self.holders]

    @property
    def phase(self) -> Phase:
        if not self.digests:
            return Phase.LOBBY
        if self.disclosure.has_begun or self.motions.abandoned:
            return Phase.CLOSED if self.disclosure.is_complete else Phase.DISCLOSING
        if self.rounds.open:
            return Phase.CHANCE
        if self.seals.commitments:
            return Phase.SEALING if self.seals.uncommitted else Phase.OPENING
        return Phase.PLAYING

    @property
    def is_closed(self) -> bool:
        return self.disclosure.is_complete

    @property
    def is_in_play(self) -> bool:
        return self.phase in _IN_PLAY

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

    def action(self, signed: Signed) -> Action:
        """An action that was signed by whoever acts for its seat."""
        action = read_action(signed)
        self.check_action(signed, action, self._holder(action.seat).acting)
        return action

    def would_draw_alone(self, without: Collection[int]) -> bool:
        """Whether going on without these seats would leave no guest to give a share."""
        return not (self.is_slow or set(self.roster.contributors) - set(without))

    def fresh_from(self, seat: int) -> int:
        """The entry of the seat's last share or leave. Slow play needs no share: alarms count."""
        alarms = self.expired_at.values() if self.is_slow else ()
        return max(self.rounds.last_given.get(seat, 0), self.left_at.get(seat, 0), *alarms)

    def was_held_back(self, seat: int, seen: int) -> bool:
        """Whether an action that saw entry `seen` has been overtaken by a later one of its seat."""
        return seen < self.fresh_from(seat)

    def _admit(self, entry: Entry) -> None:
        fact = entry.fact
        self._apply(fact)
        require(len(entry.updates) in (0, len(self.holders) + 1), "malformed")
        may_need_chance = entry.is_input and not isinstance(fact, Drawn | TakenBack | Withdrawn)
        if isinstance(fact, RoundRestarted) or entry.witnesses is not None:
            require(may_need_chance or isinstance(fact, RoundRestarted), "chance_order")
            self._open_round(entry.witnesses)
        if entry.is_input:
            self.last_input = entry.number

    def _apply(self, fact: Fact) -> None:
        match fact:
            case Played():
                self._expect(Phase.PLAYING)
                require(not fact.late or self.header.format == 1, "unsigned")
                self.disclosure.hold(len(self), fact)
            case Drawn():
                self._expect(Phase.CHANCE)
                self._draw(fact)
            case Started():
                self._expect(Phase.LOBBY)
                self._start(fact)
            case TimerExpired():
                self._expect(Phase.PLAYING)
                self._expire(fact)
            case Skipped():
                self._expect(Phase.PLAYING)
                holder = self._holder(fact.seat)
                if holder.is_guest and not holder.stand_in:
                    self.roster.dispute(len(self), fact.seat, "skipped")
            case TakenBack():
                self._expect(Phase.PLAYING)
                motion = Motion("undo", fact.seat, at=self.last_input)
                require(fact.seat in self._voters(motion, fact.votes), "consent")
            case Committed():
                self._expect(Phase.PLAYING, Phase.SEALING)
                self._commit(fact)
            case Withdrawn():
                self._expect(Phase.SEALING)
                seat, withdrawal = self._by_committer(fact.action, Withdraw)
                self.seals.withdraw(seat, withdrawal.prompt)
            case Revealed():
                self._expect(Phase.OPENING)
                self._reveal(fact)
            case RoundRestarted():
                self._expect(Phase.CHANCE)
                self._check_restart()
            case VotePassed():
                self._expect(*_IN_PLAY)
                voters = self._voters(fact.motion, fact.votes)
                self.motions.carry_out(len(self), fact, voters, self.is_slow)
            case Declared():
                self._expect(*_IN_PLAY, Phase.CLOSED)
                self._declare(fact)
            case SeatTaken():
                self._expect(*_IN_PLAY)
                self._seat_latecomer(fact)
            case HandedOver():
                self._expect(Phase.PLAYING, Phase.SEALING)
                self._hand_over(fact)
            case SecretsDisclosed():
                self._expect(*_IN_PLAY, Phase.DISCLOSING)
                require(fact.abandoned == self.motions.abandoned, "consent")
                self.disclosure.open(fact)
            case _:
                assert_never(fact)

    def _expect(self, *phases: Phase) -> None:
        phase = self.phase
        if phase in phases:
            return
        if phase in (Phase.DISCLOSING, Phase.CLOSED):
            raise HostViolation("after_end")
        if Phase.LOBBY in (phase, *phases):
            raise HostViolation("order")
        raise HostViolation("chance_order" if Phase.CHANCE in (phase, *phases) else "seal_order")

    def _start(self, fact: Started) -> None:
        header = read_header(fact.header)
        require(table_id(header.host, header.certificate, header.deal) == self.table, "header")
        require(len(fact.signatures) == len(header.members), "header")
        for member, signature in zip(header.members, fact.signatures, strict=True):
            require(self.is_signed(member.key, "header", Signed(fact.header, signature)), "header")
        self.header = header
        self.is_slow = self._is_slow_play(header.terms.game, header.terms.options)
        self.host_shares = ShareChain(header.shares)
        self.disclosure.commitments.append(header.secret)
        self.roster.seat_members(header.members)

    def _open_round(self, witnesses: tuple[int, ...] | None) -> None:
        if witnesses is None or list(witnesses) != sorted(set(witnesses)):
            raise HostViolation("malformed")
        chains = {seat: chain for seat in witnesses if (chain := self._holder(seat).shares)}
        require(len(chains) == len(witnesses), "malformed")
        for seat in () if self.is_slow else self.roster.contributors:
            if seat not in chains:
                # In format 1, an honest host named whoever was linked.
                require(self.header.format == 1, "left_out")
                self.roster.dispute(len(self), seat, "left_out")
        self.rounds.begin(len(self), chains)

    def _check_restart(self) -> None:
        """A host that has seen every share knows the outcome, so it can't restart at will."""
        current = self.rounds.open
        assert current
        require(current.void or not current.witnesses or self.is_slow, "chance_order")

    def _draw(self, fact: Drawn) -> None:
        current, disputes = self.rounds.open, self.roster.disputes
        assert current
        self.rounds.draw(fact, self.host_shares)
        require(None not in fact.shares or self.header.format == 1, "left_out")
        if self.is_slow:
            return
        for seat, share in zip(current.witnesses, fact.shares, strict=True):
            if share is None:
                disputes.append(Dispute(len(self), seat, "reused_shares", None))
        if not any(fact.shares) and self.roster.guests:
            disputes.append(Dispute(len(self), None, "no_share", None))

    def _expire(self, fact: TimerExpired) -> None:
        signers = set()
        for signed in fact.timeouts:
            action, timeout = self._by_holder(signed, Timeout)
            is_fresh = action.seen >= self.expired_at.get(fact.timer, 0)
            require(timeout.timer == fact.timer and is_fresh, "unsigned")
            signers.add(action.seat)
        self.expired_at[fact.timer] = len(self)
        for seat in () if self.is_slow else self.roster.contributors:
            if seat not in signers:
                require(self.header.format == 1, "unsigned")
                self.roster.dispute(len(self), seat, "timer")

    def _commit(self, fact: Committed) -> None:
        action = self.action(fact.action)
        require(all(seat < len(self.holders) for seat in fact.missing), "malformed")
        commitment = Commitment(self.holders[action.seat].acting, _body(action, Commit))
        self.seals.commit(len(self), action.seat, commitment, fact.missing)

    def _reveal(self, fact: Revealed) -> None:
        openings = dict(self._by_committer(signed, Open) for signed in fact.openings)
        require(len(openings) == len(fact.openings), "seal_order")
        for seat, commitment in self.seals.reveal(len(self), openings).items():
            # A stand-in's opening is the host's to give, but the forfeit falls on the person.
            holder = self.holders[seat]
            was_own = (seat, commitment.key) in self.roster.keys
            key = commitment.key if was_own else holder.key
            self.roster.disputes.append(Dispute(len(self), seat, "opening", key, self.seals.entry))

    def _declare(self, fact: Declared) -> None:
        action, body = self._by_holder(fact.action, object)
        if isinstance(body, AcceptAbsence):
            is_back = self.holders[action.seat].attendance != "dropped"
            require(is_back or self.is_closed, "order")
            require(not self.was_held_back(action.seat, action.seen), "order")
            self.roster.accept(action.seat, action.seen)
        elif isinstance(body, Leave | Return):
            self._expect(*_IN_PLAY)
            self.roster.declare(action.seat, body)
            if isinstance(body, Leave):
                self.left_at[action.seat] = len(self)
        else:
            require(isinstance(body, AutomaticWaiver) and self.header.format == 1, "forged")

    def _seat_latecomer(self, fact: SeatTaken) -> None:
        holder, member = self._holder(fact.seat), fact.member
        require(holder.bot and not holder.is_guest, "consent")
        is_person = member.shares is not None and not member.bot
        require(is_person and tidy(member.name) == member.name, "malformed")
        shares = Signed(member.shares or b"", fact.signature)
        require(self.is_signed(member.key, "shares", shares), "forged")
        self.roster.reseat(fact.seat, member)
        self.roster.changes.append(SeatChange(len(self), "seat_taken", member.name, (holder.name,)))

    def _hand_over(self, fact: HandedOver) -> None:
        action, terms = self._by_holder(fact.acceptance, TakeHosting)
        heir = self.holders[action.seat]
        require(heir.is_guest and terms.hosts == len(self.hosts), "consent")
        self.roster.change_host(action.seat, terms, dict(fact.staying))
        self.roster.changes.append(SeatChange(len(self), "handed_over", heir.name))
        self.hosts.append(Signer(terms.host, len(self) + 1, action.seat))
        self.host_shares = ShareChain(terms.shares)
        self.disclosure.commitments.append(terms.secret)

    def _voters(self, motion: Motion, votes: tuple[Signed, ...]) -> set[int]:
        cast = [self._by_holder(signed, Vote) for signed in votes]
        require(all(vote == Vote(motion, self.motions.passed) for _, vote in cast), "consent")
        if motion.kind == "stand_in" and self.header.format > 1:
            held = (self.was_held_back(action.seat, action.seen) for action, _ in cast)
            require(not any(held), "order")
        return {action.seat for action, _ in cast}

    def _holder(self, seat: int) -> SeatHolder:
        require(seat < len(self.holders), "forged")
        return self.holders[seat]

    def _by_holder(self, signed: Signed, kind: type[B]) -> tuple[Action, B]:
        """An action that only the seat's person may sign, never a bot."""
        action = read_action(signed)
        holder = self._holder(action.seat)
        require(not holder.bot, "forged")
        self.check_action(signed, action, holder.key)
        return action, _body(action, kind)

    def _by_committer(self, signed: Signed, kind: type[B]) -> tuple[int, B]:
        action = read_action(signed)
        require(action.seat in self.seals.commitments, "seal_order")
        self.check_action(signed, action, self.seals.commitments[action.seat].key)
        return action.seat, _body(action, kind)


def _body(action: Action, kind: type[B]) -> B:
    if not isinstance(action.body, kind):
        raise HostViolation("forged")
    return action.body
