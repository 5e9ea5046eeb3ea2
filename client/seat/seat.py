"""The seat. It takes frames and the time as arguments, and gives back the frames to send."""

from typing import Final, NamedTuple

from msgspec.structs import replace

from client.model import Chat, Notice, Phrase
from client.seat.replica import RecordStore, Replica
from net.codec import Malformed, encode, tidy
from net.files.record import Opened, RecordHeader, Sealed
from net.identity import Key, Signed, table_id
from net.ledger.actions import (
    Action,
    ActionBody,
    Answer,
    Commit,
    Motion,
    Open,
    Say,
    Vote,
    Waive,
    action_digest,
)
from net.ledger.chance import SHARES, Shares
from net.ledger.entries import Entry, Member, Played, Terms
from net.ledger.ledger import HostViolation, read_header
from net.problem import Problem
from net.protocol.frames import (
    Act,
    ActionRefused,
    ChatLine,
    Events,
    Fetch,
    FromSeat,
    FromTable,
    HeaderProposal,
    HeaderSignature,
    Presence,
    Share,
    Status,
    Sync,
    Told,
    Welcome,
)
from net.text import clean
from rules.core.errors import Refused
from rules.core.library import game_info
from rules.core.observation import SeatPrompt
from rules.core.questions import Value

NO_STATUS: Final = Status((), 0, {}, (), (), (), None)


class TablePin(NamedTuple):
    """The table that a seat has come to."""

    host: bytes
    certificate: bytes
    deal: int

    @property
    def table(self) -> bytes:
        return table_id(*self)


class PendingAnswer(NamedTuple):
    """An answer that the ledger does not hold yet."""

    posed: SeatPrompt
    answer: Value
    action: Signed


class Seat(Replica):
    """A `local` seat runs in the host's process: it checks no signature and is no witness."""

    def __init__(
        self,
        pin: TablePin,
        key: Key,
        name: str,
        notebook: RecordStore,
        local: bool = False,
        watching: bool = False,
        shares: int = SHARES,
    ) -> None:
        self.pin, self.table, self.key, self.name = pin, pin.table, key, name
        self.local, self.watching = local, watching
        super().__init__(self.table, pin.host, notebook, trusting=local)
        self.terms: Terms | None = None
        self.seats = 0
        self.status = NO_STATUS
        self.deadlines: dict[str, float] = {}
        # It is linked, and has every entry.
        self.live = False
        # The host's ledger is shorter than the one that it signed before.
        self.host_behind = False
        # For the screen to word, and to empty.
        self.refusals: list[tuple[PendingAnswer | None, ActionRefused]] = []
        witness = not (local or watching)
        self._shares = (
            Shares(key.derive("shares", self.table), self.table, shares) if witness else None
        )
        self._sent: dict[int, PendingAnswer] = {}
        # Prompts that the ledger has the answer to, while chance keeps the next telling waiting.
        self._answered: set[int] = set()
        # What has been sent on this link.
        self._done: set[tuple[str, int]] = set()

    @property
    def is_over(self) -> bool:
        return self.ledger.is_closed

    @property
    def holds_seat(self) -> bool:
        """It may vote, even while a bot stands in."""
        holders = self.ledger.holders
        return self.seat is not None and bool(holders) and holders[self.seat].key == self.key.public

    @property
    def acts(self) -> bool:
        holders = self.ledger.holders
        if self.seat is None or not holders or self.alarm or self.ledger.secret:
            return False
        return holders[self.seat].acting == self.key.public

    @property
    def prompts(self) -> list[SeatPrompt]:
        """Those that it has yet to answer."""
        if not self.acts or self.seat in self.ledger.commitments:
            return []
        taken = self._sent.keys() | self._answered | self.seals.keys()
        sealing = bool(self.ledger.commitments)
        return [
            p for p in self.observation.prompts if p.id not in taken and (p.sealed or not sealing)
        ]

    @property
    def is_answering(self) -> bool:
        """An answer is on its way, and what follows from it has yet to be told."""
        return bool(self._answered) or any(not sent.posed.gathered for sent in self._sent.values())

    @property
    def awaited(self) -> list[int]:
        return [seat for seat in self.observation.awaited if seat not in self.ledger.commitments]

    def greet(self) -> list[FromSeat]:
        self.unlink()
        return [Sync(self._shares.commitment if self._shares else None, self.head)]

    def unlink(self) -> None:
        self.live, self.deadlines = False, {}
        self._done.clear()

    def receive(self, frame: FromTable, now: float) -> list[FromSeat]:
        """Raises `Malformed` at a frame that no table would send."""
        if isinstance(frame, Events) and self.terms:
            return self._take_events(frame)
        if isinstance(frame, Welcome):
            return self._take_welcome(frame)
        if isinstance(frame, HeaderProposal):
            return self._assent(frame.header)
        if isinstance(frame, Status):
            self._take_status(frame, now)
        elif isinstance(frame, ChatLine):
            name = f"({frame.name})" if frame.spectator else frame.name
            self.log.append(Chat(clean(name), clean(frame.text)))
        elif isinstance(frame, ActionRefused):
            sent = None if frame.prompt is None else self._sent.pop(frame.prompt, None)
            self._done.discard(("commit", frame.prompt or 0))
            if sent or frame.prompt is None:
                self.refusals.append((sent, frame))
        return []

    def answer(self, prompt_id: int, answer: Value) -> list[FromSeat]:
        posed = next((posed for posed in self.prompts if posed.id == prompt_id), None)
        if posed is None:
            raise Refused("refused.stale" if self.prompts else "refused.turn")
        answer = tidy(posed.prompt.question.check(answer))
        if posed.sealed:
            choice = encode(answer)
            salt = self.key.derive("seal", self.table, prompt_id, choice)
            self.note(Sealed(Open(prompt_id, salt, choice)))
        else:
            self._sent[prompt_id] = PendingAnswer(
                posed, answer, self._sign(Answer(prompt_id, answer))
            )
            self._done.discard(("answer", prompt_id))
        return self.duties()

    def say(self, text: str) -> list[FromSeat]:
        return [Act(self._sign(Say(text)))]

    def vote(self, motion: Motion) -> list[FromSeat]:
        return [Act(self._sign(Vote(motion, len(self.ledger.carried))))]

    def duties(self) -> list[FromSeat]:
        """All that the seat owes the table and has not sent on this link, once it is on disk."""
        owed = self._owed() if self.live and not self.alarm and not self.host_behind else {}
        owed = {mark: frame for mark, frame in owed.items() if mark not in self._done}
        for kind, entry in owed:
            if kind in ("share", "open") and not self.may_have_opened(entry):
                self.note(Opened(entry))
        # A share can be worked out again after a power cut. A sealed choice can't.
        sync = self.is_over or any(kind in ("commit", "open") for kind, _ in owed)
        if not (self.write(sync) or self.local):
            return []
        self._done.update(owed)
        return [
            frame if isinstance(frame, Act | Share) else Act(self._sign(frame))
            for frame in owed.values()
        ]

    def _owed(self) -> dict[tuple[str, int], Act | Share | ActionBody]:
        ledger, seat = self.ledger, self.seat
        if seat is None or not ledger.holders or ledger.secret:
            return {}
        owed: dict[tuple[str, int], Act | Share | ActionBody] = {}
        if self.holds_seat:
            chain = ledger.holders[seat].shares
            if self._shares and chain and seat in (ledger.witnesses or ()):
                share = self._shares.share(chain.asked)
                owed["share", ledger.asked_at] = Share(ledger.asked_at, share)
            for entry, omitted, asked in ledger.disputes:
                if omitted == seat and not self.may_have_opened(asked):
                    owed["waive", entry] = Waive(entry)
        if self.acts:
            for prompt, sent in self._sent.items():
                owed["answer", prompt] = Act(sent.action)
            if not ledger.paused or seat in ledger.commitments:
                owed |= self._owed_for_seal(seat)
        return owed

    def _owed_for_seal(self, seat: int) -> dict[tuple[str, int], ActionBody]:
        ledger = self.ledger
        posed = next((posed for posed in self.observation.prompts if posed.sealed), None)
        if posed is None or posed.id in self._answered or posed.id not in self.seals:
            return {}
        opening = self.seals[posed.id]
        commit = Commit(posed.id, opening.commitment(self.table, seat))
        if seat not in ledger.commitments:
            return {} if ledger.witnesses is not None else {("commit", posed.id): commit}
        all_bound = ledger.awaits_openings and ledger.commitments.keys() >= set(
            self.observation.awaited
        )
        if all_bound and ledger.commitments[seat] == commit:
            return {("open", ledger.asked_at): opening}
        return {}

    def _sign(self, deed: ActionBody) -> Signed:
        seen = max(len(self.ledger) - 1, 0)
        salt = self.key.derive("salt", self.table, self.ledger.head, encode(deed))[:16]
        action = Action(self.seat or 0, seen, self.ledger.head, salt, deed)
        return self.key.sign("action", self.table, encode(action))

    def _take_welcome(self, welcome: Welcome) -> list[FromSeat]:
        if len(self.ledger):
            self.terms, self.seats = self.ledger.header.terms, len(self.ledger.holders)
        else:
            self.seat, self.terms, self.seats = welcome.seat, welcome.terms, welcome.seats
            texts = self.terms.options, self.terms.components
            if (self.seat or 0) >= self.seats or tidy(texts) != texts:
                raise Malformed("welcome")
        if welcome.anchor:
            self.hear(Told(welcome.anchor, None))
        self.host_behind = welcome.length < len(self.ledger)
        if welcome.length and not len(self.ledger) and not self.covered:
            self._cover(welcome.length)
        self.live = not welcome.length
        return [Fetch(min(welcome.length, len(self.ledger)))] if welcome.length else self.duties()

    def _cover(self, kept_from: int = 0) -> None:
        self.note(RecordHeader(*self.pin, self.name, self.key.public, self.seat, kept_from))

    def _assent(self, proposed: bytes) -> list[FromSeat]:
        try:
            header = read_header(proposed)
        except HostViolation:
            raise Malformed("header") from None
        if len(self.ledger) or self.seat is None:
            return []
        own = header.members[self.seat : self.seat + 1]
        shares = self._shares.commitment if self._shares else None
        if (
            header.terms != self.terms
            or TablePin(header.host, header.certificate, header.deal) != self.pin
        ):
            raise Malformed("header")
        if not own or own[0] != Member(
            self.name, self.key.public, shares, self.local and own[0].bot
        ):
            raise Malformed("header")
        if not self.local:
            _check_playable(header.terms)
        return [HeaderSignature(self.key.sign("header", self.table, proposed).signature)]

    def _take_events(self, events: Events) -> list[FromSeat]:
        if not self.covered:
            self._cover()
        for told in events.told:
            if entry := self.hear(told):
                self._tick_off(entry)
        if events.more and not self.alarm:
            self.write()
            return [Fetch(len(self.ledger))]
        if not self.live and self.ledger.witnesses is not None:
            # Back from a crash, it can't tell which prompt the input in hand has answered.
            self._answered |= {posed.id for posed in self.observation.prompts}
        self.live = True
        return self.duties()

    def _tick_off(self, entry: Entry) -> None:
        self.host_behind = False
        if isinstance(entry.fact, Played):
            for prompt, sent in list(self._sent.items()):
                if action_digest(self.table, sent.action) in entry.fact.actions:
                    del self._sent[prompt]
                    self._answered.add(prompt)
                    self._done.discard(("answer", prompt))
        if entry.updates:
            self._answered.clear()
            self._done = {mark for mark in self._done if mark[0] != "share"}
        if not self.acts:
            self._sent.clear()

    def _take_status(self, status: Status, now: float) -> None:
        players = tuple(Presence(clean(p.name), p.key, p.bot, p.present) for p in status.players)
        if self.status.players and self.live and not self.ledger.secret:
            before = {player.name for player in self.status.players if player.present}
            after = {player.name for player in players if player.present}
            bots = {player.name for player in (*players, *self.status.players) if player.bot}
            for key, moved in (("arrived", after - before), ("left", before - after)):
                for name in sorted(moved - bots - {self.name}):
                    self.log.append(Notice(Phrase(f"news.{key}", {"name": name})))
        for motion, voters in [(ballot.motion, ballot.voters) for ballot in status.ballots]:
            if all(motion != ballot.motion for ballot in self.status.ballots):
                names = dict(enumerate(player.name for player in players))
                by = names.get(voters[0], "") if voters else ""
                fields = {"by": by, "name": names.get(motion.seat or 0, "")}
                self.log.append(Notice(Phrase(f"asks.{motion.kind}", fields)))
        self.status = replace(status, players=players)
        self.deadlines = {clean(name): now + left for name, left in status.timers.items()}


def _check_playable(terms: Terms) -> None:
    """Under an earlier revision of the views, the audit would not compare them."""
    info = game_info(terms.game)
    if terms.edition > info.edition or terms.view_revision != info.view_revision:
        raise Problem("other_rules")
