"""The table. It takes frames and the time as arguments, and gives back the frames to send."""

from typing import Final, Literal, NamedTuple

from msgspec.structs import replace

from host.action_queue import ActionQueue
from host.attendance import Attendance
from host.derived_keys import DerivedKeys
from host.handover import Handover
from host.ledger_writer import LedgerWriter
from host.lobby import Lobby
from host.peers import Outbox, Peer, Peers
from host.play import PATIENCE, Play
from host.save import Heir, Item, LocalSeal, Saved, SavedChat, TableConfig
from host.seating import Seating
from host.talk import Talk
from host.votes import Votes
from net.codec import Malformed
from net.debug_log import debug
from net.files.journal import Journal
from net.identity import Key, Signed, is_signed
from net.ledger.actions import Say, read_action
from net.ledger.chance import SHARES
from net.ledger.entries import Header, Started, read_header
from net.ledger.errors import Altered, HostViolation
from net.ledger.ledger import Ledger
from net.protocol.frames import (
    Act,
    ClaimSeat,
    DiskFull,
    Fetch,
    FetchSave,
    FromSeat,
    HeaderSignature,
    ListeningAt,
    Presence,
    Ready,
    SaveStored,
    Share,
    Status,
    Stretch,
    Sync,
    TalkFrame,
)
from rules.core.library import is_slow_play

# While an alarm is set, the table asks to be woken this often, so that it can tell when it slept.
_HEARTBEAT: Final = 5.0
# After this long asleep, links that look open are dead.
_LINKS_LOST: Final = 30.0


class GameInProgress(NamedTuple):
    """The parts of a table that exist once the game has begun."""

    play: Play
    attendance: Attendance
    votes: Votes
    handover: Handover
    actions: ActionQueue


class Table:
    """The host's side of one game.

    An empty journal opens a lobby. One with entries goes on from the last.
    """

    def __init__(
        self, config: TableConfig, journal: Journal, now: float, shares: int = SHARES
    ) -> None:
        self.config, self.id = config, config.table
        self.key = Key(config.keys.host)
        self.derived = DerivedKeys(self.key, self.id, shares)
        self.peers = Peers()
        self.ledger = Ledger(self.id, config.dealer.key, is_slow_play, trusting=True)
        self.writer = LedgerWriter(self.key, self.ledger, journal, self.peers)
        self.lobby = Lobby(config, self.peers, self.derived)
        self.running: GameInProgress | None = None
        # The choices that the host's own seats had sealed, in a save of format 1.
        self.local_seals: list[LocalSeal] = []
        # When `tick` is next due, if at all.
        self.wake_at: float | None = None
        self._seating = Seating(self.lobby, self.writer, self.peers)
        self._talk = Talk(config.terms, self.writer, self.peers)
        self._now = now
        # A guest has shown an entry that this host signed and this save lacks.
        self._outdated = False
        self._stretched: str | None = None
        self._status: object = None
        self._restore(journal)

    @property
    def stuck(self) -> Literal["outdated", "disk", "moved"] | None:
        """Why it can append nothing."""
        if self.writer.failing:
            return "disk"
        if self.running and self.running.handover.is_done:
            return "moved"
        return "outdated" if self._outdated else None

    def knows(self, key: bytes) -> bool:
        """Whether this key may come in with no code."""
        return self._seating.seat_of(key) is not None or key in self.ledger.roster.people

    def guest_keys(self) -> set[bytes]:
        """Of the people who hold a seat from another machine."""
        if self.running is None:
            return {peer.key for peer in self.lobby.players if not peer.local}
        heir = self.ledger.hosts[-1].seat if self.stuck == "moved" else None
        return {h.key for seat, h in self.ledger.roster if h.is_guest or seat == heir}

    def bots(self) -> dict[bytes, tuple[Key, str]]:
        """The bots that must be seated for play to go on: each one's key and name."""
        found = {}
        for seat, holder in self.ledger.roster:
            # A bot whose seat a latecomer has taken may still have a choice to open.
            first_name = self.ledger.header.members[seat].name
            for key, name in (
                (self.derived.bot(first_name), first_name),
                (self.derived.stand_in(seat), holder.name),
            ):
                if self._seating.seat_of(key.public) == seat:
                    found[key.public] = key, name
        return found

    def rematch(self) -> TableConfig | None:
        """The next game's, once everyone present has asked for one."""
        if self.running is None or not self.running.votes.wants_rematch or self.stuck:
            return None
        referee, terms = self.running.play.referee, self.config.terms
        if outcome := referee.match.outcome:
            options = referee.game.rematch_options(referee.setup, outcome)
            terms = replace(terms, options=dict(options))
        return TableConfig(self.config.keys, self.config.deal + 1, terms, len(self.ledger.holders))

    def admit(self, peer: Peer, now: float) -> Outbox:
        """Raises a `Problem` if there is no place for it."""
        self._pass_time(now)
        self._seating.admit(peer)
        debug("admitted", seat=peer.seat, watching=peer.watching, late=peer.late)
        return self._settle()

    def leave(self, peer: Peer, now: float) -> Outbox:
        self._pass_time(now)
        if peer in self.peers:
            debug("unlinked", seat=peer.seat)
            self.peers.remove(peer)
        return self._settle()

    def receive(self, peer: Peer, frame: FromSeat, now: float) -> Outbox:
        self._pass_time(now)
        if peer in self.peers:
            debug("table received", seat=peer.seat, frame=frame)
            try:
                self._dispatch(peer, frame)
            except (Malformed, HostViolation):
                self.peers.dismiss(peer, "bad_frame")
        return self._settle()

    def tick(self, now: float) -> Outbox:
        self._pass_time(now)
        return self._settle()

    def close(self) -> Outbox:
        """The host is quitting on purpose, and tells its guests whether to wait."""
        if not (self.ledger.is_closed or self.stuck == "moved"):
            for peer in self.peers:
                if not peer.local:
                    self.peers.dismiss(peer, "paused" if len(self.writer) else "closed")
        return self.peers.take_outbox()

    def save_item(self, item: Item) -> None:
        self.writer.save_item(item)

    def _restore(self, journal: Journal) -> None:
        alarms: dict[str, float] = {}
        last_with_updates = self.writer.last_with_updates()
        for place, item in enumerate(journal):
            if isinstance(item, Saved):
                entry = self.writer.restore(place, item)
                running = self.running or self._begin(self.ledger.header)
                running.play.restore(entry, item, item.entry == last_with_updates)
                alarms = item.alarms
            elif isinstance(item, SavedChat):
                self._talk.restore(item)
            elif isinstance(item, LocalSeal):
                self.local_seals.append(item)
            elif isinstance(item, Heir) and self.running:
                self.running.handover.heir = item
        if self.running:
            self.running.play.resume(alarms)
            self.running.attendance.resume()

    def _begin(self, header: Header) -> GameInProgress:
        writer, peers = self.writer, self.peers
        secrets = (*self.config.earlier_secrets, self.derived.secret)
        play = self._talk.play = Play(header, self.derived, secrets, writer, peers)
        play.now, self._seating.updates = self._now, play.updates
        attendance = Attendance(play, writer, peers)
        votes = Votes(self.derived, play, attendance, writer, peers)
        handover = Handover(self.config, secrets, play, writer, peers)
        actions = ActionQueue(self.ledger, peers, play, attendance, votes, handover)
        self.running = GameInProgress(play, attendance, votes, handover, actions)
        return self.running

    def _start(self, started: Started) -> None:
        for peer in self.peers:
            peer.live = peer.synced
        running = self._begin(read_header(started.header))
        running.play.start(started)
        running.attendance.begin()

    def _pass_time(self, now: float) -> None:
        self._now = now
        if self.running is None:
            return
        self.running.play.now = now
        if self.wake_at and now - self.wake_at > _LINKS_LOST:
            for peer in self.peers:
                if not peer.local:
                    self.peers.dismiss(peer, "slept")

    def _dispatch(self, peer: Peer, frame: FromSeat) -> None:
        if isinstance(frame, Sync):
            self._sync(peer, frame)
        elif isinstance(frame, ClaimSeat):
            self._seating.claim_seat(peer, frame.seat)
        elif not peer.synced or peer.late:
            return
        elif isinstance(frame, Act):
            self._act(peer, frame.action)
        elif isinstance(frame, Fetch):
            self.writer.catch_up(peer, frame.start)
        elif isinstance(frame, HeaderSignature):
            self.lobby.take_signature(peer, frame.signature)
        elif isinstance(frame, DiskFull):
            peer.disk_full = frame.is_full
        elif isinstance(frame, TalkFrame):
            self._talk.receive(peer, frame, self._now)
        elif self.running and peer.seat is not None:
            self._dispatch_in_play(self.running, peer, peer.seat, frame)

    def _dispatch_in_play(
        self,
        running: GameInProgress,
        peer: Peer,
        seat: int,
        frame: Share | Stretch | Ready | ListeningAt | FetchSave | SaveStored,
    ) -> None:
        if isinstance(frame, Share):
            running.play.take_share(seat, frame.entry, frame.share)
        elif isinstance(frame, Stretch):
            if any(timer.name == frame.timer for timer in running.play.match.timers()):
                self._stretched = frame.timer
        elif isinstance(frame, Ready):
            running.attendance.mark_ready(seat)
        elif isinstance(frame, ListeningAt):
            running.handover.take_directions(peer, frame.directions)
        elif isinstance(frame, FetchSave):
            running.handover.send_save(peer, frame.start)
        else:
            running.handover.confirm(peer)

    def _sync(self, peer: Peer, sync: Sync) -> None:
        if peer.synced or (sync.shares is None) != (peer.local or peer.watching):
            raise Malformed("sync")
        if sync.shares:
            signed = Signed(sync.shares, sync.signature or b"")
            if not is_signed(peer.key, "shares", self.id, signed):
                raise Malformed("sync")
            peer.shares, peer.shares_signature = signed.body, signed.signature
        peer.synced = True
        self._status = None
        reached = self._check_head(sync.head) if sync.head else 0
        if self.running and peer.seat is not None and not peer.local:
            self.running.attendance.hear_from(peer.seat)
        if not peer.late:
            self._talk.send_history(peer)
        self._seating.welcome(peer, reached)

    def _check_head(self, signed: Signed) -> int:
        """The length of the peer's ledger, or 0 if no host of this table signed its last entry."""
        try:
            head = self.ledger.read(signed, check_signature=True)
        except (Altered, HostViolation):
            return 0
        self._outdated |= head.number >= len(self.ledger) or self.ledger.contradicts(head, signed)
        return head.number + 1

    def _act(self, peer: Peer, signed: Signed) -> None:
        action = read_action(signed)
        if isinstance(action.body, Say):
            is_delivered = self._talk.chat(peer, action.body.text, self._now)
            # Chat that was signed in the lobby may arrive after the start. No rule reads it.
            if not is_delivered or action.head == self.id:
                return
        # An outdated host lacks the entries that the action names.
        if self.running and peer.seat is not None and self.stuck in (None, "disk"):
            self.running.actions.add(peer, signed, action)

    def _settle(self) -> Outbox:
        if self.writer.failing:
            self.writer.flush()
        if self.running is None and not self.stuck and (started := self.lobby.settle()):
            self._start(started)
        if self.running:
            self._advance(self.running)
        self.writer.flush()
        if not self.stuck:
            self._seating.welcome_new_holders()
            self._talk.update_followers()
        self._send_status()
        self.wake_at = self._next_wake()
        return self.peers.take_outbox()

    def _advance(self, running: GameInProgress) -> None:
        """Until nothing more can be written."""
        while not self.stuck:
            length = len(self.ledger)
            running.actions.take_due()
            running.votes.settle()
            if not running.attendance.unheard:
                running.attendance.await_ready(self._seating.seat_latecomers(self._now))
                running.play.advance()
                running.handover.settle()
            if not running.actions or len(self.ledger) == length:
                return

    def _send_status(self) -> None:
        status, due = self._current_status(), self.writer.alarms.due
        if self._status == (status, due):
            return
        self._status = status, dict(due)
        if not self.ledger.motions.paused:
            left = {name: max(when - self._now, 0.0) for name, when in due.items()}
            status = replace(status, alarms=left)
        debug("status", stuck=bool(status.stuck), owing=len(status.owing))
        for peer in self.peers:
            if peer.synced:
                self.peers.send(peer, status)

    def _current_status(self) -> Status:
        peers = self.peers
        if self.running is None:
            players = tuple(_presence(p.name, p.key, p.bot, p, p) for p in self.lobby.players)
            terms = self.config.terms
            unready = self.lobby.unsigned() if is_slow_play(terms.game, terms.options) else ()
            return Status(players, peers.spectators, stuck=self.stuck, unready=unready)
        play, attendance, votes, handover, _ = self.running
        players = tuple(
            [
                _presence(
                    h.name, h.key, h.is_played_by_bot, peers.live(h.key), peers.live(h.acting)
                )
                for h in self.ledger.holders
            ]
        )
        if self._stretched and all(t.name != self._stretched for t in play.match.timers()):
            self._stretched = None
        owing, owed = attendance.waiting_for()
        return Status(
            players,
            peers.spectators,
            latecomers=tuple([p.name for p in peers.players if p.late and p.claim is None]),
            open_seats=() if play.is_over else tuple([s for s, h in self.ledger.roster if h.bot]),
            away_seats=tuple(filter(self._seating.is_unattended, self.ledger.roster.guests)),
            stuck=self.stuck,
            ballots=votes.ballots(),
            skippable=votes.skippable(),
            owing=owing,
            owed=owed,
            missing=attendance.missing(),
            unready=attendance.unready(),
            no_whispers=self._talk.no_whispers(),
            stretched=self._stretched,
            heir=handover.offered_to,
        )

    def _next_wake(self) -> float | None:
        dues = [self._now + _HEARTBEAT] if self.writer.failing else []
        if self.running and not self.stuck:
            play, attendance, votes, *_ = self.running
            if self.writer.alarms.due and play.takes_input and not attendance.unheard:
                dues += (*self.writer.alarms.due.values(), self._now + _HEARTBEAT)
            if self._now < play.owed_since + PATIENCE and play.owing():
                dues.append(play.owed_since + PATIENCE)
            if (due := votes.next_due()) is not None:
                dues.append(due)
        return min(dues, default=None)


def _presence(name: str, key: bytes, bot: bool, own: Peer | None, acting: Peer | None) -> Presence:
    level = acting.level if acting else ""
    if own is None:
        return Presence(name, key, bot, False, level=level)
    return Presence(name, key, bot, True, own.route, level, own.disk_full)
