"""The seat. It takes frames and the time as arguments, and gives back the frames to send."""

from collections.abc import Hashable, Iterator
from typing import Final, TypeAlias

from msgspec.structs import replace

from client.model import Notice, Phrase
from client.seat.clock import MOVE, is_clocked
from client.seat.conversation import Conversation
from client.seat.pin import TablePin, check_playable
from client.seat.replica import RecordStore
from client.seat.state import PendingAnswer, SeatState
from client.seat.status_news import cleaned, status_news
from net.codec import Malformed, decode, encode, shaped, tidy
from net.debug_log import debug
from net.files.record import Opened, RecordHeader
from net.identity import Key
from net.ledger.actions import (
    AcceptAbsence,
    Action,
    ActionBody,
    Answer,
    Lapse,
    Leave,
    Motion,
    Return,
    Say,
    Timeout,
    Vote,
    Withdraw,
    action_digest,
)
from net.ledger.chance import SHARES, Shares
from net.ledger.entries import Entry, Member, Played, Terms, VotePassed
from net.ledger.errors import require
from net.ledger.ledger import Phase
from net.ledger.roster import SeatHolder
from net.ledger.seals import commit_to, opening_of
from net.protocol.frames import (
    Act,
    ActionRefused,
    DiskFull,
    Events,
    Fetch,
    FromSeat,
    FromTable,
    HeaderProposal,
    HeaderSignature,
    HeardFrame,
    Ready,
    SaveItems,
    Share,
    Status,
    Stretch,
    Sync,
    Told,
    Welcome,
)
from net.text import clean
from rules.core.errors import Refused
from rules.core.library import game_info, is_slow_play
from rules.core.observation import SeatPrompt
from rules.core.questions import Value
from rules.core.seat_update import SeatUpdate

_RETRY_DISK_SECONDS: Final = 2

# What the seat owes the table: a kind and an id, which it sends once on each link, and the thing.
_Duty: TypeAlias = tuple[tuple[str, Hashable], Act | Share | Ready | ActionBody]


class Seat(SeatState):
    """One player's side of a game: it follows the ledger, and signs that player's actions.

    A `local` seat runs in the host's process: it checks no signature and gives no share.
    """

    def __init__(
        self,
        pin: TablePin,
        key: Key,
        name: str,
        store: RecordStore,
        local: bool = False,
        watching: bool = False,
        shares: int = SHARES,
    ) -> None:
        self.name, self.watching = name, watching
        self.terms: Terms | None = None
        self.seats = 0
        self.conversation = Conversation(self)
        # The game has begun without it, and it has no seat yet.
        self.is_late = False
        # How long the host's ledger was when this link began.
        self.host_length = 0
        # False for a bot, which answers every window itself.
        self.passes_on_beat = True
        # Where in `log` the lines begin that it missed while away.
        self.missed_from: int | None = None
        # For their readers to empty.
        self.refusals: list[tuple[PendingAnswer | None, ActionRefused]] = []
        self.save_batches: list[SaveItems] = []
        is_guest = not (local or watching)
        secret = key.derive("shares", pin.table)
        self._shares = Shares(secret, pin.table, shares) if is_guest else None
        self._sent: set[tuple[str, Hashable]] = set()
        self._has_agreed = False
        self._proposal: bytes | None = None
        self._entry_time = 0
        self._redrawn: bytes | None = None
        super().__init__(pin, key, store, local)
        self._logged, self._shown = len(self.log), 0

    @property
    def wake_at(self) -> float | None:
        """When `tick` is next due, if at all."""
        return self.clock.wake_at if self.is_written else self.clock.now + _RETRY_DISK_SECONDS

    @property
    def must_agree(self) -> bool:
        """Slow play gives up guarantees, so a person signs its header only when they say so."""
        terms = self.terms
        is_person = not (self.is_ready or self.local or self.watching)
        if not is_person or terms is None or self._has_agreed or len(self.ledger):
            return False
        return not self.is_late and is_slow_play(terms.game, terms.options)

    def agree(self) -> list[FromSeat]:
        self._has_agreed = True
        return self._sign_proposal()

    def connect(self) -> list[FromSeat]:
        self.disconnect()
        if self._shares is None:
            return [Sync(None, self.head)]
        commitment = self.key.sign("shares", self.table, self._shares.commitment)
        return [Sync(commitment.body, self.head, commitment.signature)]

    def disconnect(self) -> None:
        if self.live:
            self._logged = self._shown = len(self.log)
        self.live = self.clock.is_running = False
        self._sent.clear()

    def receive(self, frame: FromTable, now: float) -> list[FromSeat]:
        """Raises `Malformed` at a frame that no table would send."""
        debug("seat received", seat=self.seat, frame=frame)
        self.clock.advance(now)
        if isinstance(frame, Events) and self.terms:
            return self._take_events(frame)
        if isinstance(frame, Welcome):
            return self._take_welcome(frame)
        if isinstance(frame, HeaderProposal):
            return self._take_proposal(frame.header)
        if isinstance(frame, Status):
            self._take_status(frame, now)
        elif isinstance(frame, ActionRefused):
            self._take_refusal(frame)
        elif isinstance(frame, HeardFrame):
            self.conversation.receive(frame, now)
        elif isinstance(frame, SaveItems) and self.is_heir:
            self.save_batches.append(frame)
        return self.duties()

    def tick(self, now: float) -> list[FromSeat]:
        self.clock.advance(now)
        return self.duties()

    def answer(self, prompt_id: int, answer: Value) -> list[FromSeat]:
        prompt = next((each for each in self.prompts if each.id == prompt_id), None)
        if prompt is None:
            raise Refused("refused.stale" if self.prompts else "refused.turn")
        answer = tidy(prompt.prompt.question.check(answer))
        if prompt.sealed:
            self.openings[prompt_id] = opening_of(self.key, self.table, prompt_id, encode(answer))
        else:
            self._hold(prompt, answer, Answer(prompt_id, answer))
        return self.duties()

    def say(self, text: str) -> list[FromSeat]:
        return [self.act(Say(text))]

    def vote(self, motion: Motion) -> list[FromSeat]:
        return [self.act(Vote(motion, self.ledger.motions.passed))]

    def set_stand_in(self, is_wanted: bool) -> list[FromSeat]:
        """It signs again whenever its vote goes stale, until the ledger grants the wish."""
        self._wants_bot = is_wanted
        return self.duties()

    def take_back(self) -> list[FromSeat]:
        """Its sealed choice, or else its last move."""
        commitment = self.ledger.seals.commitments.get(self.seat or 0)
        if commitment:
            return [self.act(Withdraw(commitment.commit.prompt))]
        return self.vote(Motion("undo", self.seat, at=self.ledger.last_input))

    def stretch(self, timer: str) -> list[FromSeat]:
        self.clock.stretch(timer)
        return [Stretch(timer)]

    def accept_absence(self) -> list[FromSeat]:
        """Only ever at its person's word."""
        return [self.act(AcceptAbsence())]

    def leave(self) -> list[FromSeat]:
        """It goes on giving shares until `has_left`."""
        self._is_leaving = True
        return self.duties()

    def act(self, body: ActionBody) -> Act:
        seen = max(len(self.ledger) - 1, 0)
        salt = self.key.derive("salt", self.table, self.ledger.head, encode(body))[:16]
        action = Action(self.seat or 0, seen, self.ledger.head, salt, body)
        return Act(self.key.sign("action", self.table, encode(action)))

    def duties(self) -> list[FromSeat]:
        """All that the seat owes the table and has not sent on this link, once it is on disk."""
        self._run_clock()
        owed = {mark: duty for mark, duty in self._owed() if mark not in self._sent}
        for kind, entry in owed:
            if kind in ("share", "open") and type(entry) is int and not self.may_have_opened(entry):
                self.note(Opened(entry))
        # After a power cut, a host must not be able to ask for the same secret at another head.
        sync = self.is_over or any(kind in ("share", "open") for kind, _ in owed)
        is_written = self.write(sync) or self.local
        frames = self._report_disk(is_full=not is_written)
        if is_written:
            self._sent.update(owed)
            frames += [
                duty if isinstance(duty, Act | Share | Ready) else self.act(duty)
                for duty in owed.values()
            ]
        return frames

    def _report_disk(self, is_full: bool) -> list[FromSeat]:
        mark = "disk_full", None
        if not self.live or is_full == (mark in self._sent):
            return []
        self._sent ^= {mark}
        return [DiskFull(is_full)]

    def _owed(self) -> Iterator[_Duty]:
        ledger, seat = self.ledger, self.seat
        if seat is None or not (self.live and ledger.is_in_play) or self.alarm or self.host_behind:
            return
        if holder := self.holder:
            yield from self._owed_as_holder(seat, holder)
        for prompt_id, pending in self._pending.items():
            yield ("answer", prompt_id), Act(pending.action)
        if ledger.seals.commitments or self.openings:
            yield from self._owed_for_seal(seat)
        # An answer on its way was given in time, so the host may not drop it for a timer.
        if self.clock.countdowns and not self.is_answering:
            beats = {prompt.timer for prompt in self.observation.prompts}
            for name in self.clock.countdowns.keys() - beats:
                if self.clock.has_expired(name):
                    yield ("timeout", name), Timeout(name)

    def _owed_as_holder(self, seat: int, holder: SeatHolder) -> Iterator[_Duty]:
        current, passed = self.ledger.rounds.open, self.ledger.motions.passed
        if self._wants_bot == (holder.stand_in is not None):
            self._wants_bot = None
        if self._wants_bot is not None:
            motion = Motion("stand_in" if self._wants_bot else "take_back", seat)
            yield ("wish", (motion, passed, self.ledger.fresh_from(seat))), Vote(motion, passed)
        # While it wants its seat back it gives no share, or the host could leave the bot there.
        is_asked = current and not current.void and seat in current.witnesses
        if self._shares and current and is_asked and self._wants_bot is not False:
            share = self._shares.share(current.witnesses[seat].asked)
            yield ("share", current.entry), Share(current.entry, share)
        if self._must_return():
            yield ("return", holder.declarations), Return(holder.declarations)
        # A leave would void a wish for a bot, so it waits for that to be granted.
        may_leave = holder.is_guest and holder.attendance == "present" and not self._wants_bot
        if self._is_leaving and may_leave:
            yield ("leave", holder.declarations), Leave(holder.declarations)
        if self.is_ready and seat in self.status.unready:
            yield ("ready", None), Ready()

    def _owed_for_seal(self, seat: int) -> Iterator[_Duty]:
        ledger = self.ledger
        prompt = next((each for each in self.observation.prompts if each.sealed), None)
        opening = prompt and prompt.id not in self._answered and self._opening(prompt.id)
        if not opening:
            return
        commitments = ledger.seals.commitments
        if seat not in commitments:
            if self.acts and ledger.phase in (Phase.PLAYING, Phase.SEALING):
                yield ("commit", opening.prompt), commit_to(self.key, self.table, seat, opening)
        elif ledger.phase is Phase.OPENING and commitments.keys() >= {*self.observation.awaited}:
            yield ("open", ledger.seals.entry), opening

    def _hold(self, prompt: SeatPrompt, answer: Value, body: Answer | Lapse) -> None:
        self._pending[prompt.id] = PendingAnswer(prompt, answer, self.act(body).action)
        self._sent.discard(("answer", prompt.id))

    def _run_clock(self) -> None:
        """Signs the fallback of each prompt whose time is up."""
        clock = self.clock
        clock.is_running = not self.is_held_up and self.ledger.phase is Phase.PLAYING
        if not (clock.is_running and (clock.countdowns or self.ledger.header.terms.clock)):
            return
        for prompt in self.prompts:
            is_beat_over = self.passes_on_beat and clock.has_expired(prompt.timer)
            if is_beat_over or (is_clocked(prompt) and clock.has_expired(MOVE)):
                self._hold(prompt, prompt.prompt.fallback(), Lapse(prompt.id))
                if not (is_beat_over or prompt.gathered):
                    self.log.append(Notice(Phrase("news.lapsed")))

    def _check_entry(self, entry: Entry) -> None:
        """A vote may seat its key with a commitment to shares that are the host's."""
        holder = self.holder if isinstance(entry.fact, VotePassed) else None
        if holder and holder.shares and self._shares:
            require(holder.shares.commitment == self._shares.commitment, "share")

    def _after_entry(self, entry: Entry) -> None:
        self.host_behind = False
        if not (self.live or self.ledger.motions.paused):
            self.clock.skip(entry.time - self._entry_time)
        self._entry_time = entry.time
        if isinstance(entry.fact, Played):
            for prompt_id, pending in list(self._pending.items()):
                if action_digest(self.table, pending.action) in entry.fact.actions:
                    del self._pending[prompt_id]
                    self._answered.add(prompt_id)
        if entry.updates:
            self._forget_old_prompts()
            self._redrawn = self._redrawn if entry.number < self.host_length else None
        if not self.acts:
            # The table refuses what was on its way, and may ask for it again later.
            self._pending.clear()
            self._sent = {mark for mark in self._sent if mark[0] != "commit"}
        self.clock.follow(self.ledger, self.observation)
        timers = self.clock.countdowns
        self._sent = {m for m in self._sent if m[0] != "timeout" or m[1] in timers}

    def _forget_old_prompts(self) -> None:
        """An answer that was overtaken stays until the table has said why, unless in a window."""
        standing = {prompt.id for prompt in self.observation.prompts}
        flow = [prompt.id for prompt in self.observation.prompts if not prompt.is_aside]
        self._answered.clear()
        self.openings = {n: each for n, each in self.openings.items() if n >= min(flow, default=0)}
        self._pending = {
            n: each
            for n, each in self._pending.items()
            if n in standing or not each.prompt.gathered
        }
        self._sent = {
            (kind, which)
            for kind, which in self._sent
            if kind not in ("share", "open", "commit")
            and (kind != "answer" or which in self._pending)
        }

    def _take_welcome(self, welcome: Welcome) -> list[FromSeat]:
        self.is_late = welcome.late
        if len(self.ledger):
            self.terms, self.seats = self.ledger.header.terms, len(self.ledger.holders)
        else:
            self.seat, self.terms, self.seats = welcome.seat, welcome.terms, welcome.seats
            texts = self.terms.options, self.terms.components
            if (self.seat or 0) >= self.seats or tidy(texts) != texts:
                raise Malformed("welcome")
        if welcome.anchor:
            self.take(Told(welcome.anchor, None))
        self.host_behind = welcome.length < len(self.ledger) and not welcome.late
        self.host_length, self._redrawn = welcome.length, welcome.redrawn
        if not welcome.length:
            return self._go_live()
        if not (len(self.ledger) or self.has_record_header):
            self._begin_record(welcome.length)
        self.live = False
        return [Fetch(min(welcome.length, len(self.ledger)))]

    def _begin_record(self, kept_from: int = 0) -> None:
        self.note(RecordHeader(*self.pin, self.name, self.key.public, self.seat, kept_from))

    def _take_proposal(self, proposed: bytes) -> list[FromSeat]:
        if len(self.ledger) or self.seat is None:
            return []
        header = self.pin.read_proposal(proposed, self.terms)
        own = header.members[self.seat : self.seat + 1]
        shares = self._shares.commitment if self._shares else None
        is_bot = self.local and any(member.bot for member in own)
        if own != (Member(self.name, self.key.public, shares, is_bot),):
            raise Malformed("header")
        if not self.local:
            check_playable(header.terms)
        self._proposal = proposed
        return self._sign_proposal()

    def _sign_proposal(self) -> list[FromSeat]:
        proposed = self._proposal
        if proposed is None or self.must_agree:
            return []
        self._proposal, self._may_have_left = None, False
        return [HeaderSignature(self.key.sign("header", self.table, proposed).signature)]

    def _take_events(self, events: Events) -> list[FromSeat]:
        if not self.has_record_header:
            self._begin_record()
        for told in events.told:
            self.take(told)
        if events.more and not self.alarm:
            self.write()
            return [Fetch(len(self.ledger))]
        return self.duties() if self.live else self._go_live()

    def _go_live(self) -> list[FromSeat]:
        if self._redrawn:
            self._redraw(self._redrawn)
        if self.ledger.rounds.open:
            # Back from a crash, it can't tell which prompt the input in hand has answered.
            self._answered |= {prompt.id for prompt in self.observation.prompts}
        if self._may_have_left and (holder := self.holder):
            self._may_have_left, self._return_count = False, holder.declarations
        inserted = self.conversation.log_missed_chat(self._shown)
        seen = self._logged + sum(place < self._logged for place in inserted)
        if self._logged and seen < len(self.log):
            self.missed_from = seen
        self.live = True
        return self.duties()

    def _redraw(self, redrawn: bytes) -> None:
        """It is unsigned, so it serves only a game whose views the audit can't compare anyway."""
        terms = self.ledger.header.terms if len(self.ledger) else None
        if terms is None or terms.view_revision >= game_info(terms.game).view_revision:
            raise Malformed("welcome")
        update = shaped(tidy(decode(redrawn)), SeatUpdate)
        prompts, signed = update.prompts or (), self.observation.prompts
        if [*map(_how_answered, prompts)] != [*map(_how_answered, signed)]:
            raise Malformed("welcome")
        self.observation = replace(self.observation, view=update.view, prompts=prompts)

    def _take_refusal(self, refused: ActionRefused) -> None:
        if refused.prompt is None:
            self.refusals.append((None, refused))
            return
        pending = self._pending.get(refused.prompt)
        # A window's answer was checked here and can't be illegal. To drop it would let the host
        # turn a reaction into the pass that the beat brings.
        if pending and not pending.prompt.gathered:
            self.refusals.append((self._pending.pop(refused.prompt), refused))
            self.clock.restart_move()
            self.clock.follow(self.ledger, self.observation)

    def _take_status(self, status: Status, now: float) -> None:
        status = cleaned(status)
        # Fetching the end of a long game takes a seat off the live list for a moment.
        is_ending = self.ledger.phase in (Phase.DISCLOSING, Phase.CLOSED)
        if self.status.players and self.live and not is_ending:
            self.log += status_news(self.status, status, self.name)
        self.status = status
        self._alarms = {clean(name): now + left for name, left in status.alarms.items()}


def _how_answered(prompt: SeatPrompt) -> tuple[int, bool, bool]:
    return prompt.id, prompt.sealed, prompt.gathered
