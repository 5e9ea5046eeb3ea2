"""Where a seat stands: what it is asked, what it may do, and whether play is held up."""

from typing import Final, NamedTuple

from client.model import SealedChoice
from client.seat.clock import SeatClock
from client.seat.pin import TablePin
from client.seat.replica import RecordStore, Replica
from net.codec import decode
from net.identity import Key, Signed
from net.ledger.actions import Open
from net.ledger.roster import Dispute, SeatHolder
from net.ledger.seals import recover_opening
from net.protocol.frames import Status
from rules.core.flow import Countdown
from rules.core.observation import SeatPrompt
from rules.core.questions import Value

NO_STATUS: Final = Status()


class PendingAnswer(NamedTuple):
    """An answer that the ledger does not hold yet."""

    prompt: SeatPrompt
    answer: Value
    action: Signed


class SeatState(Replica):
    """A seat's state, and what follows from it. `Seat` takes the frames that change it."""

    def __init__(self, pin: TablePin, key: Key, store: RecordStore, local: bool) -> None:
        self.pin, self.table, self.key, self.local = pin, pin.table, key, local
        self.status = NO_STATUS
        self.clock = SeatClock()
        # It is linked, and has every entry.
        self.live = False
        # The host's ledger is shorter than the one that it signed before.
        self.host_behind = False
        # False until its person has seen their role. A program has no need to.
        self.is_ready = True
        self._pending: dict[int, PendingAnswer] = {}
        # Prompts that the ledger has the answer to, while chance keeps the next update waiting.
        self._answered: set[int] = set()
        self._is_leaving = False
        # Its person has asked for a stand-in, or for the seat back, and has yet to get it.
        self._wants_bot: bool | None = None
        # Unless this process signed the header, an earlier one may have signed a leave.
        self._may_have_left = True
        self._return_count: int | None = None
        self._alarms: dict[str, float] = {}
        super().__init__(self.table, pin.host, store, trusting=local)

    @property
    def is_over(self) -> bool:
        return self.ledger.is_closed

    @property
    def holder(self) -> SeatHolder | None:
        """Its place in the roster, even while a bot stands in."""
        holders = self.ledger.holders
        if self.seat is None or not holders or holders[self.seat].key != self.key.public:
            return None
        return holders[self.seat]

    @property
    def acts(self) -> bool:
        ledger = self.ledger
        if self.seat is None or self.alarm or not ledger.is_in_play or self._must_return():
            return False
        return ledger.holders[self.seat].acting == self.key.public

    @property
    def prompts(self) -> list[SeatPrompt]:
        """Those that it has yet to answer."""
        commitments = self.ledger.seals.commitments
        if not self.observation.prompts or not self.acts or self.seat in commitments:
            return []
        taken = self._pending.keys() | self._answered | self.openings.keys()
        prompts = self.observation.prompts
        return [p for p in prompts if p.id not in taken and (p.sealed or not commitments)]

    @property
    def sealed(self) -> SealedChoice | None:
        for prompt in self.observation.prompts:
            if prompt.sealed and (opening := self._opening(prompt.id)):
                return SealedChoice(prompt, decode(opening.choice))
        return None

    @property
    def is_answering(self) -> bool:
        """An answer is on its way, and what follows from it has yet to be told."""
        pending = self._pending.values()
        return bool(self._answered) or any(not each.prompt.gathered for each in pending)

    @property
    def awaited(self) -> list[int]:
        committed = self.ledger.seals.commitments
        return [seat for seat in self.observation.awaited if seat not in committed]

    @property
    def is_held_up(self) -> bool:
        """Nothing counts down, and bots wait."""
        status = self.status
        if not self.live or self.alarm or self.host_behind or not self.ledger.is_in_play:
            return True
        is_waiting = status.owed in ("share", "head", "guest")
        return self.ledger.motions.paused or is_waiting or bool(status.stuck or status.unready)

    @property
    def deadlines(self) -> dict[str, float]:
        if self.is_held_up:
            return {}
        stretched = self.status.stretched
        is_deciding = any(prompt.timer == stretched for prompt in self.prompts)
        return self._alarms | self.clock.deadlines(None if is_deciding else stretched)

    @property
    def stretchable(self) -> list[Countdown]:
        """The countdowns that this seat can still give itself more time on."""
        clock, asked = self.clock, self.prompts
        beats = {prompt.timer for prompt in self.observation.prompts if prompt not in asked}
        names = (name for name in clock.countdowns if name not in beats and clock.can_stretch(name))
        return [clock.countdowns[name] for name in names if any(not p.is_aside for p in asked)]

    @property
    def must_get_ready(self) -> bool:
        return not self.is_ready and self.seat in self.status.unready and bool(len(self.ledger))

    @property
    def absences(self) -> list[Dispute]:
        """What the table did without this seat, which it could accept now."""
        holder = self.holder
        if not (holder and self.live) or self.alarm or self._must_return():
            return []
        return self.ledger.roster.acceptable(holder.key, len(self.ledger))

    @property
    def has_left(self) -> bool:
        """It may hang up: no round of chance waits for it, or nothing more can be done."""
        holder = self.holder
        if not (holder and holder.is_guest and self.live and self.ledger.is_in_play):
            return True
        is_blocked = bool(self.alarm or self.status.stuck) or self.status.owed == "head"
        current = self.ledger.rounds.open
        is_witness = current is not None and self.seat in current.witnesses
        return is_blocked or not (holder.attendance == "present" or is_witness or self._wants_bot)

    @property
    def is_heir(self) -> bool:
        """The table has been handed to this seat, which has yet to host it."""
        return not self.local and self.seat is not None and self.ledger.hosts[-1].seat == self.seat

    def _opening(self, prompt_id: int) -> Open | None:
        """The one that the ledger holds a commitment to, or else the one that is on its way."""
        opening, seat = self.openings.get(prompt_id), self.seat or 0
        commitment = self.ledger.seals.commitments.get(seat)
        if commitment is None:
            return opening
        commit = commitment.commit
        if (commitment.key, commit.prompt) != (self.key.public, prompt_id):
            return None
        if opening and opening.commitment(self.table, seat) == commit.commitment:
            return opening
        return recover_opening(self.key, self.table, commit)

    def _must_return(self) -> bool:
        """It makes no move until the ledger says that it is back."""
        holder = self.holder
        if not (holder and holder.is_guest and self.ledger.is_in_play) or self._is_leaving:
            return False
        is_unsure = self._may_have_left or holder.declarations == self._return_count
        return is_unsure or holder.attendance != "present"
