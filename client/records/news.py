"""What happened at the table beside the game: votes, leaves, seats and hosts that changed."""

from collections.abc import Iterator, Sequence

from client.model import Notice, Phrase
from client.seat.replica import Replica
from net.files.record import RecordHeader, RecordItem
from net.ledger.actions import read_action
from net.ledger.entries import VotePassed
from net.protocol.frames import Told


class _NoStore:
    def __iter__(self) -> Iterator[RecordItem]:
        return iter(())

    def append(self, items: Sequence[RecordItem], sync: bool) -> None:
        """The record is being read, and not written."""


class TableNews:
    """Follows entries that the audit has passed, to say of them what the seat's log said."""

    def __init__(self, owner: RecordHeader) -> None:
        self._replica = Replica(owner.table, owner.host, _NoStore(), trusting=True)
        self._replica.note(owner)

    def of(self, told: Told) -> list[Phrase]:
        replica = self._replica
        logged = len(replica.log)
        entry = replica.take(told)
        replica.write()
        news = [line.phrase for line in replica.log[logged:] if isinstance(line, Notice)]
        fact = entry and entry.fact
        # The news of a pause names whoever asked for it.
        if isinstance(fact, VotePassed) and fact.motion.kind not in ("pause", "unpause"):
            voters = sorted(read_action(vote).seat for vote in fact.votes)
            names = [replica.ledger.names[seat] for seat in voters]
            news.append(Phrase("replay.voters", {"names": names}))
        return news
