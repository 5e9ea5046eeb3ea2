"""What the people at a table decide together: pauses, stand-ins, new keys, giving up."""

from typing import Final

from host.ledger_writer import LedgerWriter
from host.peers import Peer, Peers
from host.play import Play
from net.identity import Key, Signed
from net.ledger.actions import Motion, Vote
from net.ledger.entries import VotePassed
from net.protocol.frames import Ballot
from rules.core.flow import Gather

VOTE_SECONDS: Final = 120
# How long a seat that is linked may owe a share or an opening before the table can go on.
PATIENCE: Final = 5


def stand_in_key(host: Key, table: bytes, seat: int) -> Key:
    return Key(host.derive("stand-in", table, seat))


class Votes:
    """A seat decides for itself, and anyone may pause. All the people present decide the rest."""

    def __init__(self, key: Key, play: Play, writer: LedgerWriter, room: Peers) -> None:
        self.rematch = False
        self._key, self._play, self._room = key, play, room
        self._writer, self._ledger = writer, writer.ledger
        self._votes: dict[Motion, dict[int, Signed]] = {}
        self._raised: dict[Motion, float] = {}

    def ballots(self) -> tuple[Ballot, ...]:
        votes = self._claims() | self._votes
        return tuple(Ballot(each, tuple(self._votes.get(each, ()))) for each in votes)

    def next_due(self) -> float | None:
        dues = [raised + VOTE_SECONDS for raised in self._raised.values()]
        if self._play.owing() and self._play.now < self._play.owed_since + PATIENCE:
            dues.append(self._play.owed_since + PATIENCE)
        return min(dues, default=None)

    def overdue(self) -> tuple[int, ...]:
        play = self._play
        waited = play.now >= play.owed_since + PATIENCE
        return tuple([seat for seat in play.owing() if waited or self._is_away(seat)])

    def skippable(self) -> tuple[int, ...]:
        play = self._play
        asked = () if play.is_frozen else play.match.prompted()
        # Bots answer a window by themselves, and naming one would show who else has answered.
        bots = not isinstance(play.match.request, Gather)
        unattended = (
            seat for seat in asked if (bots and self._is_bot(seat)) or self._is_away(seat)
        )
        return tuple([seat for seat in unattended if play.may_skip(seat)])

    def vote(self, signed: Signed) -> None:
        seat, vote = self._ledger.own_deed(signed, Vote)
        if vote.carried == len(self._ledger.carried) and self._is_in_order(vote.motion, seat):
            self._votes.setdefault(vote.motion, {})[seat] = signed
            self._raised.setdefault(vote.motion, self._play.now)

    def settle(self) -> None:
        for motion, votes in list(self._votes.items()):
            if motion not in self._votes:
                continue
            lapsed = self._play.now >= self._raised[motion] + VOTE_SECONDS
            if lapsed or not all(self._is_in_order(motion, voter) for voter in votes):
                del self._votes[motion], self._raised[motion]
            elif self._has_enough(motion, votes) and not self._must_wait(motion):
                del self._votes[motion], self._raised[motion]
                self._carry(motion, votes)

    def _claims(self) -> dict[Motion, Peer]:
        claimants = (peer for peer in self._room.claimants() if peer.greeted)
        return {Motion("rekey", peer.claim, peer.key, peer.shares): peer for peer in claimants}

    def _is_away(self, seat: int) -> bool:
        return not self._room.is_live(self._ledger.holders[seat].acting)

    def _is_bot(self, seat: int) -> bool:
        return self._ledger.header.members[seat].bot or bool(self._ledger.holders[seat].stand_in)

    def _people(self) -> list[int]:
        return [seat for seat, member in enumerate(self._ledger.header.members) if not member.bot]

    def _present(self) -> tuple[int, ...]:
        holders = self._ledger.holders
        return tuple(seat for seat in self._people() if self._room.is_live(holders[seat].key))

    def _is_in_order(self, motion: Motion, voter: int) -> bool:
        kind, seat, ledger = motion.kind, motion.seat, self._ledger
        if self._play.is_over:
            return motion == Motion("rematch")
        if seat is None:
            return motion in (Motion("abandon"), Motion("unpause" if ledger.paused else "pause"))
        if kind == "rekey":
            return motion in self._claims() and seat not in self._present()
        if motion == Motion("skip", seat):
            return seat in self.skippable()
        if motion != Motion(kind, seat) or seat not in self._people():
            return False
        if kind == "stand_in":
            return not ledger.holders[seat].stand_in and (voter == seat or self._is_away(seat))
        if kind == "take_back":
            return voter == seat and ledger.holders[seat].stand_in is not None
        return kind == "go_on" and seat in self.overdue()

    def _has_enough(self, motion: Motion, votes: dict[int, Signed]) -> bool:
        if motion.kind in ("pause", "unpause"):
            return True
        if motion.kind in ("stand_in", "take_back") and motion.seat in votes:
            return True
        if motion.kind == "skip" and self._is_bot(motion.seat or 0):
            return True
        if not votes.keys() >= set(self._present()) - {motion.seat}:
            return False
        # In slow play, one guest who is alone at the table must not end everyone's game.
        hosts = any(self._ledger.holders[seat].shares is None for seat in votes)
        return motion.kind != "abandon" or hosts or 2 * len(votes) >= len(self._people())

    def _must_wait(self, motion: Motion) -> bool:
        """A change of key never replaces a commitment."""
        reseats = motion.kind in ("stand_in", "take_back", "rekey")
        return reseats and motion.seat is not None and self._ledger.owes(motion.seat)

    def _carry(self, motion: Motion, votes: dict[int, Signed]) -> None:
        play, seat = self._play, motion.seat
        if motion.kind == "rematch":
            self.rematch = True
        elif motion.kind == "go_on":
            play.go_on()
        elif motion.kind == "skip" and seat is not None:
            play.skip(seat)
        else:
            bot = None
            if seat is not None:
                play.forget(seat)
                if motion.kind == "stand_in":
                    bot = stand_in_key(self._key, self._ledger.table, seat).public
            fact = VotePassed(motion, tuple(votes.values()), self._present(), bot)
            self._writer.write(fact, play.now, alarms=play.clocks.alarms)
            self._votes, self._raised = {}, {}
