"""What the people at a table decide together: pauses, take-backs, going on without someone."""

from typing import Final

from host.attendance import Attendance
from host.derived_keys import DerivedKeys
from host.ledger_writer import LedgerWriter
from host.peers import Peers
from host.play import Play
from net.identity import Signed
from net.ledger.actions import Action, Motion, Vote, read_action
from net.ledger.entries import Skipped, TakenBack, VotePassed
from net.protocol.frames import Ballot
from rules.core.errors import Refused

VOTE_SECONDS: Final = 120


class Votes:
    """Collects the votes on each motion, and carries out those that pass.

    A seat decides for itself, and anyone may pause. All the people present decide the rest.
    """

    def __init__(
        self,
        keys: DerivedKeys,
        play: Play,
        attendance: Attendance,
        writer: LedgerWriter,
        peers: Peers,
    ) -> None:
        self.wants_rematch = False
        self._keys, self._play, self._attendance, self._peers = keys, play, attendance, peers
        self._writer, self._ledger = writer, writer.ledger
        self._votes: dict[Motion, dict[int, Signed]] = {}
        self._raised: dict[Motion, float] = {}

    def ballots(self) -> tuple[Ballot, ...]:
        motions = dict.fromkeys((*self._new_keys(), *self._votes))
        cast = ((motion, self._votes.get(motion, {}).keys()) for motion in motions)
        return tuple(
            Ballot(motion, tuple(voters), tuple(sorted(self._electors(motion) - voters)))
            for motion, voters in cast
        )

    def next_due(self) -> float | None:
        return min(self._raised.values()) + VOTE_SECONDS if self._raised else None

    def skippable(self) -> tuple[int, ...]:
        play, holders = self._play, self._ledger.holders
        unattended = (
            seat
            for seat in play.match.prompted()
            if holders[seat].is_played_by_bot or self._attendance.is_away(seat)
        )
        return tuple([seat for seat in unattended if play.may_skip(seat)])

    def vote(self, signed: Signed, action: Action, vote: Vote) -> None:
        seat, motion = action.seat, vote.motion
        if motion.kind == "stand_in" and self._ledger.was_held_back(seat, action.seen):
            return
        if vote.passed == self._ledger.motions.passed and self._is_in_order(motion, action):
            self._votes.setdefault(motion, {})[seat] = signed
            self._raised.setdefault(motion, self._play.now)
        elif motion.kind == "undo":
            raise Refused("take_back_late")

    def settle(self) -> None:
        for motion, votes in list(self._votes.items()):
            if motion not in self._votes:
                continue
            lapsed = self._play.now >= self._raised[motion] + VOTE_SECONDS
            actions = map(read_action, votes.values())
            if lapsed or not all(self._is_in_order(motion, action) for action in actions):
                del self._votes[motion], self._raised[motion]
            elif self._has_enough(motion, votes):
                del self._votes[motion], self._raised[motion]
                self._carry_out(motion, votes)

    def _round(self) -> int | None:
        current = self._ledger.rounds.open
        return current.entry if current else None

    def _new_keys(self) -> list[Motion]:
        if self._play.is_over:
            return []
        return [
            Motion("rekey", peer.claim, peer.key, peer.shares, at=self._round())
            for peer in self._peers.players
            if peer.claim is not None and peer.synced and not self._ledger.holders[peer.claim].bot
        ]

    def _is_in_order(self, motion: Motion, vote: Action) -> bool:
        kind, seat, voter, ledger = motion.kind, motion.seat, vote.seat, self._ledger
        if kind == "go_on":
            return self._may_go_on(motion, voter) and not self._missed_warning(motion, vote.seen)
        if self._attendance.unheard:
            return False
        if self._play.is_over:
            return motion == Motion("rematch")
        if seat is None:
            toggle = Motion("unpause" if ledger.motions.paused else "pause")
            return motion in (Motion("abandon"), toggle)
        if kind == "rekey":
            return motion in self._new_keys() and self._attendance.is_away(seat)
        if motion == Motion("skip", seat):
            return seat in self.skippable()
        if seat >= len(ledger.holders):
            return False
        holder = ledger.holders[seat]
        if motion == Motion("undo", seat, at=ledger.last_input):
            return self._may_take_back(seat) and not holder.is_played_by_bot
        if motion == Motion("take_back", seat):
            return voter == seat and holder.stand_in is not None
        return motion == Motion("stand_in", seat) and voter == seat and not holder.stand_in

    def _may_take_back(self, seat: int) -> bool:
        is_allowed = self._ledger.header.terms.take_backs != "off" and self._play.takes_input
        return is_allowed and self._play.match.take_back_offer(seat).refusal is None

    def _may_go_on(self, motion: Motion, voter: int) -> bool:
        """It names every guest who is missing, and perhaps others whose seats want a bot."""
        attendance, holders = self._attendance, self._ledger.holders
        named, missing = set(motion.seats), set(attendance.missing())
        if motion != Motion("go_on", seats=tuple(sorted(named)), at=self._round()):
            return False
        if attendance.unheard:
            return named == missing and voter not in named
        unattended = {
            seat
            for seat in self._ledger.roster.guests
            if attendance.is_away(seat) and not holders[seat].stand_in
        }
        is_needed = bool(named) and not self._play.is_over
        return is_needed and voter not in named and missing <= named <= missing | unattended

    def _missed_warning(self, motion: Motion, seen: int) -> bool:
        """The last other guest left after the vote was cast, so the host would now draw alone."""
        ledger = self._ledger
        last_leave = max(ledger.left_at.values(), default=0)
        return seen < last_leave and ledger.would_draw_alone(motion.seats)

    def _electors(self, motion: Motion) -> set[int]:
        """The people who must all agree. With none, any one vote will do."""
        kind, seat, ledger = motion.kind, motion.seat, self._ledger
        if kind in ("pause", "unpause", "stand_in", "take_back"):
            return set()
        if seat is not None and kind == "undo":
            return self._play.referee.must_agree_to_take_back(seat)
        if seat is not None and kind == "skip" and ledger.holders[seat].is_played_by_bot:
            return set()
        electors, current = set(self._attendance.present()), ledger.rounds.open
        if current and kind in ("go_on", "rekey") and not ledger.is_slow:
            electors |= current.witnesses.keys() - set(motion.seats)
        return electors - {seat}

    def _has_enough(self, motion: Motion, votes: dict[int, Signed]) -> bool:
        holders = self._ledger.holders
        if not votes.keys() >= self._electors(motion):
            return False
        if motion.kind != "abandon":
            return True
        # In slow play, one guest who is alone at the table must not end everyone's game.
        has_host = any(not holders[voter].is_guest for voter in votes)
        return has_host or 2 * len(votes) >= sum(not holder.bot for holder in holders)

    def _carry_out(self, motion: Motion, votes: dict[int, Signed]) -> None:
        kind, seat, signatures = motion.kind, motion.seat, tuple(votes.values())
        if kind == "go_on":
            self._attendance.unheard = set()
        if kind == "rematch":
            self.wants_rematch = True
        elif kind == "skip" and seat is not None:
            self._play.apply(Skipped(seat))
        elif kind == "undo" and seat is not None:
            self._play.apply(TakenBack(seat, signatures))
        elif kind != "go_on" or motion.seats:
            bot = self._keys.stand_in(seat or 0).public if kind == "stand_in" else None
            bots = tuple(self._keys.stand_in(each).public for each in motion.seats)
            fact = VotePassed(motion, signatures, self._attendance.present(), bot, bots)
            self._writer.write(fact, self._play.now)
            self._votes, self._raised = {}, {}
