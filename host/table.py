"""The table. It takes frames and the time as arguments, and gives back the frames to send."""

from collections import deque
from typing import Final

from msgspec.structs import replace

from host.ledger_writer import LedgerWriter
from host.lobby import Lobby
from host.peers import Outbox, Peer, Peers
from host.play import Play
from host.save import Item, TableConfig
from host.votes import Votes
from net import limits
from net.codec import Malformed
from net.files.journal import Journal
from net.identity import Key, Signed, is_signed
from net.ledger.actions import Answer, Commit, Open, Say, Vote, Waive, read_action
from net.ledger.chance import SHARES, Shares
from net.ledger.entries import Header, Started, Waived
from net.ledger.ledger import HostViolation, read_header
from net.problem import Problem
from net.protocol.frames import (
    Act,
    ActionRefused,
    ChatLine,
    Fetch,
    FromSeat,
    HeaderSignature,
    Presence,
    Share,
    Status,
    Sync,
    Welcome,
)
from net.text import name_key
from rules.core.errors import Refused

# While a timer runs, the table asks to be woken this often, so that it can tell when it slept.
_HEARTBEAT: Final = 5.0
_OVERSLEPT: Final = 3.0
# After this long asleep, links that look open are dead.
_LINKS_LOST: Final = 30.0
_WAITING_CHAT: Final = 8
_WAITING_PER_PEER: Final = 32


class Table:
    """An empty journal opens a lobby. One with entries goes on from the last."""

    def __init__(
        self, config: TableConfig, journal: Journal, now: float, shares: int = SHARES
    ) -> None:
        self.config, self.id = config, config.table
        self.key = Key(config.keys.host)
        self.room = Peers()
        self.writer = LedgerWriter(self.key, self.id, journal, self.room)
        self.ledger = self.writer.ledger
        self._secret = self.key.derive("secret", self.id)
        self._shares = Shares(self.key.derive("shares", self.id), self.id, shares)
        self.lobby = Lobby(config, self.room, self._shares, self._secret)
        self.play: Play | None = None
        self.votes: Votes | None = None
        # When `tick` is next due, if at all.
        self.wake_at: float | None = None
        self._now = now
        # A guest has shown an entry that this host signed and this save lacks.
        self._outdated = False
        self._waiting: deque[tuple[Peer, Signed]] = deque()
        self._status: object = None
        self._recall()

    def knows(self, key: bytes) -> bool:
        """Whether this key may come in with no code."""
        return self._seat_of(key) is not None

    def guest_keys(self) -> set[bytes]:
        """Of the people who hold a seat from another machine."""
        if self.play is None:
            return {peer.key for peer in self.lobby.players if not peer.local}
        return {holder.key for holder in self.ledger.holders if holder.shares}

    def admit(self, peer: Peer, now: float) -> Outbox:
        """Raises a `Problem` if there is no place for it."""
        self._pass_time(now)
        role = peer.key, peer.watching
        same = next((p for p in self.room.peers if (p.key, p.watching) == role), None)
        if same and same.local:
            raise Problem("name_taken")
        if peer.watching:
            if not same and self.room.spectators() >= limits.SPECTATORS:
                raise Problem("gallery_full")
        elif self.play is None:
            self.lobby.check_newcomer(peer)
        else:
            self._find_seat(peer)
        if same:
            self.room.dismiss(same, "displaced")
        self.room.add(peer)
        return self._settle()

    def leave(self, peer: Peer, now: float) -> Outbox:
        self._pass_time(now)
        if peer in self.room.peers:
            self.room.remove(peer)
        return self._settle()

    def receive(self, peer: Peer, frame: FromSeat, now: float) -> Outbox:
        self._pass_time(now)
        if peer in self.room.peers:
            try:
                self._dispatch(peer, frame)
            except (Malformed, HostViolation):
                self.room.dismiss(peer, "bad_frame")
        return self._settle()

    def tick(self, now: float) -> Outbox:
        self._pass_time(now)
        return self._settle()

    def keep(self, item: Item) -> None:
        self.writer.keep(item)

    @property
    def stuck(self) -> str | None:
        return "outdated" if self._outdated else "disk" if self.writer.failing else None

    def _recall(self) -> None:
        alarms: dict[str, float] = {}
        last_told = self.writer.last_told()
        for entry, saved in self.writer.recall():
            play = self.play or self._begin(self.ledger.header)
            play.recall(entry, saved, saved.entry == last_told)
            alarms = saved.alarms
        if self.play:
            self.play.resume(alarms)
            # A crash may have torn off the second half of a round that had no witness.
            if self.ledger.witnesses == () and not self.play.is_over:
                self.play.go_on()

    def _begin(self, header: Header) -> Play:
        self.play = Play(header, self.key, self._secret, self._shares, self.writer, self.room)
        self.play.now = self._now
        self.votes = Votes(self.key, self.play, self.writer, self.room)
        return self.play

    def _seat_of(self, key: bytes) -> int | None:
        holders = enumerate(self.ledger.holders)
        return next((seat for seat, each in holders if key in (each.key, each.stand_in)), None)

    def _find_seat(self, peer: Peer) -> None:
        peer.seat = self._seat_of(peer.key)
        if peer.seat is not None:
            peer.name = self.ledger.header.members[peer.seat].name
            return
        names = [name_key(member.name) for member in self.ledger.header.members]
        if name_key(peer.name) not in names:
            raise Problem("table_full")
        peer.claim = names.index(name_key(peer.name))
        holder = self.ledger.holders[peer.claim]
        if holder.shares is None or self.room.player(holder.key) or self.ledger.is_closed:
            raise Problem("name_taken")
        for rival in [
            p for p in self.room.claimants() if p.claim == peer.claim and p.key != peer.key
        ]:
            self.room.dismiss(rival, "displaced")

    def _pass_time(self, now: float) -> None:
        before, self._now = self._now, now
        if (play := self.play) is None:
            return
        play.now = now
        overslept = now - self.wake_at if self.wake_at else 0
        if play.is_frozen or self.stuck or overslept > _OVERSLEPT or now < before:
            play.clocks.hold(now - before)
        if overslept > _LINKS_LOST:
            for peer in [peer for peer in self.room.peers if not peer.local]:
                self.room.dismiss(peer, "slept")
        if not self.stuck:
            play.run_clocks()

    def _dispatch(self, peer: Peer, frame: FromSeat) -> None:
        if isinstance(frame, Sync):
            self._greet(peer, frame)
        elif not peer.greeted or peer.claim is not None:
            return
        elif isinstance(frame, Act):
            self._act(peer, frame.action)
        elif isinstance(frame, HeaderSignature):
            self.lobby.assent(peer, frame.signature)
        elif isinstance(frame, Fetch):
            self.writer.catch_up(peer, frame.start)
        elif self.play is None or peer.seat is None or self._outdated:
            return
        elif isinstance(frame, Share):
            self.play.take_share(peer.seat, frame.entry, frame.share)
        else:
            self.play.clocks.stretch(frame.timer)

    def _greet(self, peer: Peer, greet: Sync) -> None:
        if peer.greeted or (greet.shares is None) != (peer.local or peer.watching):
            raise Malformed("greeting")
        peer.greeted, peer.shares = True, greet.shares
        self._status = None
        reached = 0
        if greet.head and is_signed(self.key.public, "entry", self.id, greet.head):
            head = self.ledger.read(greet.head)
            reached = head.number + 1
            self._outdated |= reached > len(self.ledger) or self.ledger.contradicts(
                head, greet.head
            )
        self._welcome(peer, reached)

    def _welcome(self, peer: Peer, reached: int = 0) -> None:
        if self.play is None:
            return self.lobby.welcome(peer)
        length = 0 if peer.claim is not None else len(self.writer)
        anchor = self.writer.saved(min(reached, length) - 1).entry if reached and length else None
        seats = len(self.ledger.holders)
        peer.live = not length and peer.claim is None
        return self.room.send(peer, Welcome(peer.seat, seats, self.config.terms, length, anchor))

    def _act(self, peer: Peer, signed: Signed) -> None:
        action = read_action(signed)
        deed = action.deed
        # Chat that was signed in the lobby may arrive after the start. The rules never read it.
        if isinstance(deed, Say) and (not self._relay(peer, deed.text) or action.head == self.id):
            return
        if self.play is None or peer.seat is None:
            return
        if action.seat != peer.seat:
            raise Malformed("another's seat")
        self._waiting = deque(each for each in self._waiting if each[0] in self.room.peers)
        waiting = sum(each is peer for each, _ in self._waiting)
        if isinstance(deed, Say) and waiting >= _WAITING_CHAT:
            return
        if waiting < _WAITING_PER_PEER or peer.local:
            self._waiting.append((peer, signed))
        else:
            # It comes back by itself, and sends again whatever matters.
            self.room.dismiss(peer, "slept")

    def _relay(self, peer: Peer, text: str) -> bool:
        if not (peer.local or peer.chat.take(self._now)):
            self.room.send(peer, ActionRefused(None, "chat_rate", {}))
            return False
        match = self.play.match if self.play and not self.play.is_over else None
        sideline, chatter = match and match.game.sideline, ChatLine(peer.name, text, peer.watching)
        for other in self.room.peers:
            deaf = False
            if match and sideline and other.seat is not None and other is not peer:
                deaf = sideline.is_deaf(match.state, other.seat)
            if other.greeted and other.claim is None and not deaf:
                self.room.send(other, chatter)
        return True

    def _take_waiting(self, play: Play, votes: Votes) -> None:
        """Moves wait while chance is being gathered, since no input may come in between."""
        for _ in range(len(self._waiting)):
            peer, signed = self._waiting.popleft()
            deed = read_action(signed).deed
            if peer not in self.room.peers:
                continue
            if isinstance(deed, Answer | Commit | Say) and play.match.needs_chance:
                self._waiting.append((peer, signed))
                continue
            try:
                self._take(play, votes, peer, signed)
            except Refused as refusal:
                prompt = deed.prompt if isinstance(deed, Answer | Commit) else None
                self.room.send(peer, ActionRefused(prompt, refusal.key, refusal.fields))
            except HostViolation:
                self.room.dismiss(peer, "bad_frame")

    def _take(self, play: Play, votes: Votes, peer: Peer, signed: Signed) -> None:
        action = self.ledger.action(signed, peer.key)
        seat, deed = action.seat, action.deed
        if not peer.local and not is_signed(peer.key, "action", self.id, signed):
            raise HostViolation("forged")
        if isinstance(deed, Vote | Waive) and peer.key != self.ledger.holders[seat].key:
            return
        if isinstance(deed, Vote):
            votes.vote(signed)
        elif isinstance(deed, Waive):
            disputed = any(each[:2] == (deed.entry, seat) for each in self.ledger.disputes)
            if disputed and not play.is_over:
                self.writer.write(Waived(signed), self._now, alarms=play.clocks.alarms)
        elif play.is_over or peer.key != self.ledger.holders[seat].acting:
            if isinstance(deed, Answer | Commit):
                raise Refused("refused.stale")
        elif isinstance(deed, Open):
            play.open(signed, seat, deed)
        elif isinstance(deed, Say):
            play.hear(signed, action)
        elif self.ledger.paused:
            raise Refused("paused")
        elif isinstance(deed, Commit):
            play.commit(signed, seat, deed)
        else:
            play.answer(signed, action)

    def _settle(self) -> Outbox:
        if self.stuck:
            self.writer.flush()
        if self.play is None and not self.stuck and (started := self.lobby.settle()):
            self._start(started)
        if self.play and self.votes and not self.stuck:
            self._take_waiting(self.play, self.votes)
            self.votes.settle()
            if self._waiting and not self.play.match.needs_chance:
                self._take_waiting(self.play, self.votes)
            if self.play.is_over:
                self.play.unveil()
        self.writer.flush()
        self._seat_claimants()
        self._send_status()
        self.wake_at = self._next_wake()
        return self.room.take_mail()

    def _start(self, started: Started) -> None:
        for peer in self.room.peers:
            peer.live = peer.greeted
        self._begin(read_header(started.header)).start(started)

    def _seat_claimants(self) -> None:
        for peer in self.room.claimants():
            if self.knows(peer.key) and not self.stuck:
                for old in [p for p in self.room.peers if p.seat == peer.claim and not p.local]:
                    self.room.dismiss(old, "unknown_key")
                peer.seat, peer.claim = peer.claim, None
                self._welcome(peer)

    def _send_status(self) -> None:
        play, votes, room = self.play, self.votes, self.room
        status = Status(self._presences(), room.spectators(), {}, (), (), (), self.stuck)
        dues: dict[str, float] = {}
        if play and votes:
            ballots, skippable, owing = votes.ballots(), votes.skippable(), votes.overdue()
            status = replace(status, ballots=ballots, skippable=skippable, owing=owing)
            if not (play.is_over or self.ledger.paused or self.stuck or owing):
                dues = play.clocks.due
                if (move := play.clocks.move_due(None)) is not None:
                    dues = dues | {"clock": move}
        told = status, {name: round(due) for name, due in dues.items()}
        # Each seat has a move clock of its own, so there is no telling that none has changed.
        if told == self._status and "clock" not in dues:
            return
        self._status = told
        for peer in room.peers:
            if peer.greeted:
                if play and "clock" in dues:
                    dues["clock"] = play.clocks.move_due(peer.seat) or self._now
                left = {name: max(due - self._now, 0.0) for name, due in dues.items()}
                room.send(peer, replace(status, timers=left))

    def _presences(self) -> tuple[Presence, ...]:
        if self.play is None:
            return tuple(Presence(p.name, p.key, p.bot, True) for p in self.lobby.players)
        return tuple(
            [
                Presence(
                    m.name,
                    holder.key,
                    m.bot or bool(holder.stand_in),
                    self.room.is_live(holder.key),
                )
                for m, holder in zip(self.ledger.header.members, self.ledger.holders, strict=True)
            ]
        )

    def _next_wake(self) -> float | None:
        dues = [self._now + _HEARTBEAT] if self.writer.failing else []
        if self.play and self.votes and not self.stuck:
            if not self.play.is_frozen and (due := self.play.clocks.next_due()) is not None:
                dues += (due, self._now + _HEARTBEAT)
            if (due := self.votes.next_due()) is not None:
                dues.append(due)
        return min(dues, default=None)
