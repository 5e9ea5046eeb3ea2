"""What players say and show to each other. None of it is in the ledger."""

from collections import deque
from typing import Final, NamedTuple

from msgspec.structs import replace

from host.ledger_writer import LedgerWriter
from host.peers import Peer, Peers
from host.play import Play
from host.save import SavedChat
from net.codec import Malformed, encode, tidy
from net.ledger.entries import Terms
from net.protocol.frames import (
    ActionRefused,
    ChatHistory,
    ChatLine,
    Follow,
    PlanAnnounced,
    Point,
    Pointed,
    Suggest,
    Suggested,
    TalkFrame,
    TeammatePrompt,
    Whisper,
)
from rules.core.errors import Refused
from rules.core.observation import SeatPrompt

# How many lines a player who comes back is sent.
HISTORY: Final = 200


class _Said(NamedTuple):
    saved: SavedChat
    # A whisper's words, and the keys of its two ends. They stay in memory, and off the disk.
    words: str = ""
    readers: tuple[bytes, ...] = ()


class Talk:
    """Passes on chat, whispers, pointing, suggestions and plans.

    `play` is set by the table, once the game has begun.
    """

    def __init__(self, terms: Terms, writer: LedgerWriter, peers: Peers) -> None:
        self.play: Play | None = None
        self._terms, self._writer, self._ledger, self._peers = terms, writer, writer.ledger, peers
        self._history: deque[_Said] = deque(maxlen=HISTORY)
        # Whom each peer follows, and what it was last told of that teammate.
        self._following: dict[Peer, tuple[int, TeammatePrompt | None]] = {}

    def restore(self, saved: SavedChat) -> None:
        self._history.append(_Said(saved))

    def send_history(self, peer: Peer) -> None:
        if lines := tuple(filter(None, (self._as_heard(each, peer) for each in self._history))):
            self._peers.send(peer, ChatHistory(lines))

    def chat(self, peer: Peer, text: str, now: float) -> bool:
        """False if it came too fast, and went no further."""
        if allowed := self._is_allowed(peer, now):
            deaf = tuple(seat for seat in self._deaf() if seat != peer.seat)
            self._publish(_Said(SavedChat(self._line(peer, text, now), deaf)))
        return allowed

    def receive(self, peer: Peer, frame: TalkFrame, now: float) -> None:
        if peer.watching:
            self._peers.send(peer, ActionRefused(None, "spectators_only_chat"))
        elif isinstance(frame, Follow):
            self._following.pop(peer, None)
            if frame.seat is not None:
                self._following[peer] = frame.seat, None
        elif not self._is_allowed(peer, now):
            return
        elif isinstance(frame, Whisper):
            self._whisper(peer, frame, now)
        elif isinstance(frame, Point):
            self._broadcast(Pointed(peer.name, tidy(frame.spot) or "?"))
        elif isinstance(frame, Suggest):
            self._suggest(peer, frame)
        elif peer.local:
            # Only our own bots: every client will fill a template with these fields.
            self._broadcast(PlanAnnounced(peer.name, frame.key, frame.fields))

    def no_whispers(self) -> tuple[int, ...]:
        """The seats whose talk the rules are listening to, or which can't hear."""
        play = self.play
        if play is None or play.is_over or not (sideline := play.match.game.sideline):
            return ()
        state, seats = play.match.state, range(len(self._ledger.holders))
        return tuple([s for s in seats if sideline.listens(state, s) or sideline.is_deaf(state, s)])

    def update_followers(self) -> None:
        for peer, (seat, last) in list(self._following.items()):
            if peer not in self._peers:
                del self._following[peer]
            elif not (self.play and self.play.match.needs_chance):
                prompt = self._shared_prompt(seat)
                frame = TeammatePrompt(seat, encode(prompt) if prompt else None)
                if frame != last:
                    self._following[peer] = seat, frame
                    self._peers.send(peer, frame)

    def _whisper(self, peer: Peer, whisper: Whisper, now: float) -> None:
        if tidy(whisper.text) != whisper.text:
            raise Malformed("control characters")
        people = (each for each in self._peers.players if not (each.bot or each.late))
        reader = next((each for each in people if each.name == whisper.to), None)
        fields = {"name": whisper.to, "text": whisper.text}
        if not self._terms.whispers:
            self._peers.send(peer, ActionRefused(None, "whispers_off", fields))
        elif reader is None or reader is peer or {peer.seat, reader.seat} & {*self.no_whispers()}:
            self._peers.send(peer, ActionRefused(None, "whisper_unsent", fields))
        else:
            line = replace(self._line(peer, "", now), to=reader.name)
            self._publish(
                _Said(SavedChat(line, self._deaf()), whisper.text, (peer.key, reader.key))
            )

    def _suggest(self, peer: Peer, frame: Suggest) -> None:
        prompt = self._shared_prompt(frame.seat)
        try:
            if not self.play or not prompt or prompt.id != frame.prompt or frame.seat == peer.seat:
                raise Refused("refused.stale")
            answer = self.play.match.check(frame.seat, tidy(frame.answer))
        except Refused:
            return self._peers.send(peer, ActionRefused(None, "suggestion_late"))
        if teammate := self._peers.player(self._ledger.holders[frame.seat].acting):
            self._peers.send(teammate, Suggested(peer.name, frame.prompt, answer))
        return None

    def _shared_prompt(self, seat: int) -> SeatPrompt | None:
        if self.play is None or not self.play.takes_input or seat >= len(self._ledger.holders):
            return None
        match, setup = self.play.match, self.play.referee.setup
        prompt = match.prompt(seat)
        if prompt and match.game.is_cooperative(setup) and match.game.shares_prompt(prompt):
            return SeatPrompt(match.prompt_id(seat), prompt)
        return None

    def _deaf(self) -> tuple[int, ...]:
        play = self.play
        if play is None or play.is_over or not (sideline := play.match.game.sideline):
            return ()
        seats = range(len(self._ledger.holders))
        return tuple([seat for seat in seats if sideline.is_deaf(play.match.state, seat)])

    def _is_allowed(self, peer: Peer, now: float) -> bool:
        if not (allowed := peer.local or peer.talk.take(now)):
            self._peers.send(peer, ActionRefused(None, "chat_rate"))
        return allowed

    def _line(self, peer: Peer, text: str, now: float) -> ChatLine:
        number = self._history[-1].saved.line.number + 1 if self._history else 0
        return ChatLine(number, len(self._ledger), float(now), peer.name, text, peer.watching)

    def _publish(self, said: _Said) -> None:
        self._history.append(said)
        self._writer.save_item(said.saved)
        for peer in self._peers:
            if peer.synced and not peer.late and (line := self._as_heard(said, peer)):
                self._peers.send(peer, line)

    def _as_heard(self, said: _Said, peer: Peer) -> ChatLine | None:
        if peer.seat in said.saved.deaf:
            return None
        is_reader = peer.key in said.readers and not peer.watching
        return replace(said.saved.line, text=said.words) if is_reader else said.saved.line

    def _broadcast(self, frame: Pointed | PlanAnnounced) -> None:
        deaf = self._deaf()
        for peer in self._peers:
            if peer.live and not peer.bot and peer.seat not in deaf:
                self._peers.send(peer, frame)
