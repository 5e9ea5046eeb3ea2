"""Who holds each seat, who is away, and what was done without whose signature."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from net.ledger.actions import Leave, Return, TakeHosting
from net.ledger.entries import Member
from net.ledger.errors import require
from net.ledger.rounds import ShareChain

# A guest has `left` over its own signature. It is `dropped` when the table goes on without one.
Attendance: TypeAlias = Literal["present", "left", "dropped"]
Cause: TypeAlias = Literal[
    "stand_in", "rekey", "opening", "skipped", "timer", "left_out", "reused_shares", "no_share"
]
ChangeKind: TypeAlias = Literal["stand_in", "take_back", "rekey", "seat_taken", "handed_over"]


@dataclass
class SeatHolder:
    name: str
    key: bytes
    # None for a seat on the host's machine.
    shares: ShareChain | None
    bot: bool = False
    stand_in: bytes | None = None
    attendance: Attendance = "present"
    # How many leaves and returns the ledger holds for the seat.
    declarations: int = 0

    @property
    def acting(self) -> bytes:
        """The key that signs the seat's moves."""
        return self.stand_in or self.key

    @property
    def is_guest(self) -> bool:
        return self.shares is not None

    @property
    def is_played_by_bot(self) -> bool:
        return self.bot or self.stand_in is not None


class Dispute(NamedTuple):
    """Something was done at `entry` that `seat` had not signed."""

    entry: int
    # None for a round of chance that had no guest's share.
    seat: int | None
    cause: Cause
    # The key whose acceptance lifts it. With None, nothing does.
    key: bytes | None
    # The entry that had asked the seat for a share or an opening, if one had.
    asked: int | None = None


class SeatChange(NamedTuple):
    entry: int
    kind: ChangeKind
    name: str
    signers: tuple[str, ...] = ()


class Roster:
    def __init__(self) -> None:
        self.holders: list[SeatHolder] = []
        self.disputes: list[Dispute] = []
        self.accepted: list[Dispute] = []
        self.changes: list[SeatChange] = []
        # Every seat and key that have gone together.
        self.keys: set[tuple[int, bytes]] = set()
        # The seat of each person's key, even one that holds it no longer.
        self.people: dict[bytes, int] = {}
        # The table has voted to go on, knowing that no guest was left to give a share.
        self.draws_alone = False
        # By seat and commitment, so that a key that comes back goes on where it stopped.
        self._chains: dict[tuple[int, bytes], ShareChain] = {}

    def __iter__(self) -> Iterator[tuple[int, SeatHolder]]:
        return enumerate(self.holders)

    @property
    def guests(self) -> tuple[int, ...]:
        return tuple([seat for seat, holder in self if holder.is_guest])

    @property
    def contributors(self) -> tuple[int, ...]:
        """The guests who must take part in chance, and in the end of a timer."""
        return tuple(
            [seat for seat, holder in self if holder.is_guest and holder.attendance == "present"]
        )

    def seat_members(self, members: Sequence[Member]) -> None:
        self.holders = [self._holder(seat, member) for seat, member in enumerate(members)]

    def reseat(self, seat: int, member: Member) -> None:
        require(all(each.key != member.key for other, each in self if other != seat), "consent")
        holder = self._holder(seat, member)
        holder.declarations = self.holders[seat].declarations + 1
        self.holders[seat] = holder
        self.draws_alone = False

    def dispute(self, entry: int, seat: int, cause: Cause, asked: int | None = None) -> None:
        self.disputes.append(Dispute(entry, seat, cause, self.holders[seat].key, asked))

    def drop(self, entry: int, seat: int, bot: bytes, asked: int | None) -> None:
        """The table goes on without a guest, who has not signed for it."""
        holder = self.holders[seat]
        holder.stand_in = holder.stand_in or bot
        holder.attendance = "dropped"
        holder.declarations += 1
        self.dispute(entry, seat, "stand_in", asked)

    def declare(self, seat: int, body: Leave | Return) -> None:
        holder = self.holders[seat]
        require(holder.is_guest and body.count == holder.declarations, "consent")
        holder.declarations += 1
        holder.attendance = "left" if isinstance(body, Leave) else "present"
        self.draws_alone &= isinstance(body, Leave)

    def acceptable(self, key: bytes, seen: int) -> list[Dispute]:
        """The disputes that `key` can lift, having seen the ledger up to the entry `seen`."""
        return [each for each in self.disputes if each.key == key and each.entry <= seen]

    def accept(self, seat: int, seen: int) -> None:
        holder = self.holders[seat]
        lifted = self.acceptable(holder.key, seen)
        require(bool(lifted), "order")
        self.accepted += lifted
        self.disputes = [each for each in self.disputes if each not in lifted]
        # Or the host could keep the bot playing, in a game that is fair again.
        if any(each.cause == "stand_in" for each in lifted):
            holder.stand_in = None

    def change_host(self, heir: int, terms: TakeHosting, staying: dict[int, bytes]) -> None:
        """The old host's people become guests or bots, and every bot gets a new key."""
        require(len(terms.bots) == len(self.holders), "malformed")
        own = {seat for seat, holder in self if not (holder.is_guest or holder.bot)}
        require(staying.keys() <= own, "consent")
        for seat, holder in self:
            stand_in = holder.stand_in and terms.bots[seat]
            if seat == heir:
                self.reseat(seat, Member(holder.name, holder.key))
            elif seat in staying:
                self.reseat(seat, Member(holder.name, holder.key, staying[seat]))
            elif not holder.is_guest:
                self.reseat(seat, Member(holder.name, terms.bots[seat], bot=True))
                continue
            self.holders[seat].stand_in = stand_in

    def _holder(self, seat: int, member: Member) -> SeatHolder:
        self.keys.add((seat, member.key))
        if not member.bot:
            self.people[member.key] = seat
        chain = None
        if member.shares:
            chain = self._chains.setdefault((seat, member.shares), ShareChain(member.shares))
        return SeatHolder(member.name, member.key, chain, member.bot)
