"""Checks the actions that seats send, and holds each one until the game can take it."""

from collections import deque
from typing import Final, NamedTuple, assert_never

from host.attendance import Attendance
from host.handover import Handover
from host.peers import Peer, Peers
from host.play import Play
from host.votes import Votes
from net.debug_log import debug
from net.identity import Signed, is_signed
from net.ledger.actions import (
    AcceptAbsence,
    Action,
    Answer,
    AutomaticWaiver,
    Commit,
    Lapse,
    Leave,
    Open,
    Return,
    Say,
    TakeHosting,
    Timeout,
    Vote,
    Withdraw,
)
from net.ledger.errors import HostViolation
from net.ledger.ledger import Ledger
from net.protocol.frames import ActionRefused
from rules.core.errors import Refused

_MOST_CHAT: Final = 8
_MOST_ACTIONS: Final = 32


class _Waiting(NamedTuple):
    peer: Peer
    signed: Signed
    action: Action


class ActionQueue:
    def __init__(
        self,
        ledger: Ledger,
        peers: Peers,
        play: Play,
        attendance: Attendance,
        votes: Votes,
        handover: Handover,
    ) -> None:
        self._ledger, self._peers, self._play = ledger, peers, play
        self._attendance, self._votes, self._handover = attendance, votes, handover
        self._waiting: deque[_Waiting] = deque()

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def add(self, peer: Peer, signed: Signed, action: Action) -> None:
        """Raises `HostViolation` at an action that no ledger could hold."""
        self._ledger.check_action(signed, action, peer.key)
        if action.seat != peer.seat:
            raise HostViolation("forged")
        if not peer.local and not is_signed(peer.key, "action", self._ledger.table, signed):
            raise HostViolation("forged")
        self._waiting = deque(each for each in self._waiting if each.peer in self._peers)
        waiting = sum(each.peer is peer for each in self._waiting)
        if isinstance(action.body, Say) and waiting >= _MOST_CHAT:
            return
        if waiting < _MOST_ACTIONS or peer.local:
            self._waiting.append(_Waiting(peer, signed, action))
        else:
            # It comes back by itself, and sends again whatever matters.
            self._peers.dismiss(peer, "slept")

    def take_due(self) -> None:
        for _ in range(len(self._waiting)):
            peer, signed, action = waiting = self._waiting.popleft()
            if peer not in self._peers:
                continue
            if self._must_wait(action):
                self._waiting.append(waiting)
                continue
            try:
                self._take(peer, signed, action)
            except Refused as refusal:
                body = action.body
                debug("refused", seat=action.seat, action=body)
                prompt = body.prompt if isinstance(body, Answer | Lapse | Commit) else None
                self._peers.send(peer, ActionRefused(prompt, refusal.key, refusal.fields))

    def _must_wait(self, action: Action) -> bool:
        """No input may come between a move and its chance, or during a pause."""
        body = action.body
        if self._attendance.unheard:
            return not (isinstance(body, Vote) and body.motion.kind == "go_on")
        if self._play.is_over:
            return False
        if isinstance(body, Answer | Lapse | Commit | Withdraw):
            return self._play.match.needs_chance or self._ledger.motions.paused
        return isinstance(body, Say) and self._play.match.needs_chance

    def _take(self, peer: Peer, signed: Signed, action: Action) -> None:
        play, seat, body = self._play, action.seat, action.body
        holder = self._ledger.holders[seat]
        is_person = peer.key == holder.key and not holder.bot
        acts = peer.key == holder.acting and not play.is_over
        match body:
            case Answer() | Lapse() | Commit() if not acts:
                raise Refused("refused.stale")
            case Answer() | Lapse():
                self._attendance.mark_ready(seat)
                play.answer(signed, action)
            case Commit():
                self._attendance.mark_ready(seat)
                play.commit(signed, seat, body)
            case Withdraw():
                play.withdraw(signed, seat, peer.key, body)
            case Open():
                play.open(signed, seat, peer.key, body)
            case Timeout():
                play.take_timeout(signed, action, peer.key)
            case Say():
                if acts:
                    play.hear(signed, action)
            case Vote():
                if is_person:
                    self._votes.vote(signed, action, body)
            case Leave() | Return() | AcceptAbsence():
                if is_person:
                    self._attendance.declare(signed, action)
            case TakeHosting():
                if is_person:
                    self._handover.accept(signed, seat, body)
            case AutomaticWaiver():
                self._peers.dismiss(peer, "bad_frame")
            case _:
                assert_never(body)
