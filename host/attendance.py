"""Who is at the table during play, whom it is waiting for, and why."""

from collections.abc import Iterable

from host.ledger_writer import LedgerWriter
from host.peers import Peers
from host.play import Play
from net.identity import Signed
from net.ledger.actions import AcceptAbsence, Action, Leave, Return
from net.ledger.entries import Declared
from net.protocol.frames import Owed


class Attendance:
    def __init__(self, play: Play, writer: LedgerWriter, peers: Peers) -> None:
        self._play, self._writer, self._ledger, self._peers = play, writer, writer.ledger, peers
        # After a resume: the guests who have yet to show their last entry.
        self.unheard: set[int] = set()
        self._unready: set[int] = set()

    def begin(self) -> None:
        """Only a table with guests or a clock asks its people whether they are ready."""
        roster = self._ledger.roster
        if roster.guests or self._ledger.header.terms.clock:
            self._unready = {seat for seat, holder in roster if not holder.bot}

    def resume(self) -> None:
        """The save may be an old copy, and one entry added to it would fork the history."""
        if not self._ledger.is_closed:
            self.unheard = set(self._must_hear() or self._ledger.roster.guests)

    def hear_from(self, seat: int) -> None:
        """Where no guest in particular is needed, any one will do."""
        if seat in self.unheard:
            self.unheard = (self.unheard - {seat}) & set(self._must_hear())

    def await_ready(self, seats: Iterable[int]) -> None:
        self._unready.update(seats)

    def mark_ready(self, seat: int) -> None:
        self._unready.discard(seat)

    def unready(self) -> tuple[int, ...]:
        return tuple(seat for seat in sorted(self._unready) if not self.is_away(seat))

    def is_away(self, seat: int) -> bool:
        return not self._peers.is_live(self._ledger.holders[seat].key)

    def present(self) -> tuple[int, ...]:
        """The people who can be expected to vote."""
        missing = self.missing()
        people = (seat for seat, holder in self._ledger.roster if not holder.bot)
        return tuple(seat for seat in people if not (self.is_away(seat) or seat in missing))

    def waiting_for(self) -> tuple[tuple[int, ...], Owed | None]:
        """The seats that are overdue, and with what."""
        play, ledger = self._play, self._ledger
        if self.unheard:
            return tuple(sorted(self.unheard)), "head"
        if play.is_over:
            return (), None
        current = ledger.rounds.open
        if current and not (current.witnesses or play.may_draw_alone):
            return ledger.roster.guests, "guest"
        if owing := [s for s in play.owing() if ledger.holders[s].is_guest and play.is_overdue(s)]:
            return tuple(owing), "share" if current else "opening"
        late = tuple(filter(self.is_away, play.owing_timeouts()))
        return late, "timeout" if late else None

    def missing(self) -> tuple[int, ...]:
        """The guests that the table must go on without, if it goes on without anyone."""
        current = self._ledger.rounds.open
        needed = {*self._must_hear(), *(current.witnesses if current else ())}
        overdue, owed = self.waiting_for()
        if owed == "head":
            return tuple(sorted(self.unheard & set(self._must_hear())))
        return tuple(sorted({*overdue, *filter(self.is_away, needed)}))

    def declare(self, signed: Signed, action: Action) -> None:
        """One that no longer applies is passed over, and its seat signs another if need be."""
        ledger, body = self._ledger, action.body
        holder = ledger.holders[action.seat]
        if isinstance(body, Leave | Return):
            applies = ledger.is_in_play and holder.is_guest and body.count == holder.declarations
        else:
            assert isinstance(body, AcceptAbsence)
            is_back = ledger.is_closed or (ledger.is_in_play and holder.attendance != "dropped")
            is_fresh = not ledger.was_held_back(action.seat, action.seen)
            lifts = ledger.roster.acceptable(holder.key, action.seen)
            applies = is_back and is_fresh and bool(lifts)
        if applies:
            self._writer.write(Declared(signed), self._play.now)

    def _must_hear(self) -> tuple[int, ...]:
        return () if self._ledger.is_slow else self._ledger.roster.contributors
