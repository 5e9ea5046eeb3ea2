"""What a vote that has passed does to the ledger, and whose signatures it needs."""

from collections.abc import Collection

from net.ledger.actions import Motion
from net.ledger.entries import Member, VotePassed
from net.ledger.errors import HostViolation, require
from net.ledger.roster import ChangeKind, Roster, SeatChange
from net.ledger.rounds import Rounds
from net.ledger.seals import Seals


class Motions:
    def __init__(self, roster: Roster, rounds: Rounds, seals: Seals) -> None:
        self._roster, self._rounds, self._seals = roster, rounds, seals
        self.passed = 0
        self.paused = False
        self.abandoned = False

    def carry_out(self, entry: int, fact: VotePassed, voters: set[int], is_slow: bool) -> None:
        """`voters` have signed this very motion."""
        motion = fact.motion
        if motion in (Motion("pause"), Motion("unpause")):
            self.paused = motion.kind == "pause"
        elif motion == Motion("abandon"):
            require(voters >= set(fact.present), "consent")
            self.abandoned = True
        elif motion.kind == "go_on":
            self._go_on(entry, fact, voters, is_slow)
        else:
            self._change_seat(entry, fact, voters, is_slow)
        self.passed += 1

    def _go_on(self, entry: int, fact: VotePassed, voters: set[int], is_slow: bool) -> None:
        roster, seats = self._roster, fact.motion.seats
        require(0 < len(set(seats)) == len(seats) == len(fact.bots), "malformed")
        require(set(seats) <= set(roster.guests), "consent")
        asked = [self._asked(seat) for seat in seats]
        self._void_round(fact.motion, seats, voters, is_slow)
        for seat, bot, asked_at in zip(seats, fact.bots, asked, strict=True):
            roster.drop(entry, seat, bot, asked_at)
            self._note(entry, "stand_in", seat, voters)
        roster.draws_alone = not roster.contributors

    def _change_seat(self, entry: int, fact: VotePassed, voters: set[int], is_slow: bool) -> None:
        roster, motion, seat = self._roster, fact.motion, fact.motion.seat
        if seat is None or seat >= len(roster.holders) or roster.holders[seat].bot:
            raise HostViolation("consent")
        holder, is_own_wish = roster.holders[seat], seat in voters
        if motion.kind == "take_back" and is_own_wish:
            holder.stand_in = None
        elif motion.kind == "stand_in" and fact.bot:
            holder.stand_in = fact.bot
            if not is_own_wish:
                roster.dispute(entry, seat, "stand_in")
        elif motion.kind == "rekey" and motion.key and motion.shares and holder.is_guest:
            # Only the old key can lift this: the host could have made the new one.
            if not is_own_wish:
                roster.dispute(entry, seat, "rekey", self._asked(seat))
            self._void_round(motion, (seat,), voters, is_slow)
            roster.reseat(seat, Member(holder.name, motion.key, motion.shares))
        else:
            raise HostViolation("consent")
        self._note(entry, motion.kind, seat, voters)

    def _void_round(
        self, motion: Motion, absent: Collection[int], voters: set[int], is_slow: bool
    ) -> None:
        """The host may have seen the others' shares, so each of them must have agreed."""
        current = self._rounds.open
        if current and current.witnesses.keys() & set(absent):
            others = current.witnesses.keys() - set(absent)
            require(is_slow or (motion.at == current.entry and others <= voters), "consent")
            current.void = True

    def _asked(self, seat: int) -> int | None:
        current, seals = self._rounds.open, self._seals
        if current and seat in current.witnesses:
            return current.entry
        return seals.entry if seat in seals.commitments else None

    def _note(self, entry: int, kind: ChangeKind, seat: int, voters: set[int]) -> None:
        names = [holder.name for holder in self._roster.holders]
        signers = tuple(names[voter] for voter in sorted(voters))
        self._roster.changes.append(SeatChange(entry, kind, names[seat], signers))
