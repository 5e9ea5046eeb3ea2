"""Rounds of chance, as the ledger sees them: who is asked for a share, and the seed they give."""

from collections import Counter
from dataclasses import dataclass, field

from net.ledger.chance import earlier_share, seed_of
from net.ledger.entries import Drawn
from net.ledger.errors import require


@dataclass
class ShareChain:
    """How far one party's chain of shares has been opened."""

    commitment: bytes
    last: bytes = field(init=False)
    # How many shares were asked for, and how many of the latest were never opened.
    asked: int = 0
    unopened: int = 0

    def __post_init__(self) -> None:
        self.last = self.commitment

    def ask(self) -> None:
        self.asked += 1
        self.unopened += 1

    def leads_to(self, share: bytes, table: bytes) -> bool:
        return earlier_share(share, table, self.unopened) == self.last

    def open(self, share: bytes, table: bytes) -> None:
        require(self.leads_to(share, table), "share")
        self.last, self.unopened = share, 0


@dataclass
class Round:
    entry: int
    # The guests who were asked for a share, in seat order.
    witnesses: dict[int, ShareChain]
    # The table has gone on without one of them, so the round must start afresh.
    void: bool = False


class Rounds:
    def __init__(self, table: bytes) -> None:
        self._table = table
        self.open: Round | None = None
        # Of the latest round to be drawn.
        self.seed = b""
        self.drawn = 0
        self.unwitnessed = 0
        # The entries at which a round began again because the table went on without a witness.
        self.restarted: list[int] = []
        self.shares_given: Counter[int] = Counter()
        # For each seat, the entry that opened the latest round to be drawn with its share.
        self.last_given: dict[int, int] = {}

    def begin(self, entry: int, witnesses: dict[int, ShareChain]) -> None:
        if self.open and self.open.void:
            self.restarted.append(entry)
        for chain in witnesses.values():
            chain.ask()
        self.open = Round(entry, witnesses)

    def draw(self, fact: Drawn, host: ShareChain) -> None:
        current = self.open
        assert current
        require(not current.void and len(fact.shares) == len(current.witnesses), "chance_order")
        opened = []
        for (seat, chain), share in zip(current.witnesses.items(), fact.shares, strict=True):
            if share is not None:
                chain.open(share, self._table)
                opened.append(share)
                self.shares_given[seat] += 1
                self.last_given[seat] = current.entry
        host.ask()
        host.open(fact.host_share, self._table)
        self.seed = seed_of(self._table, current.entry, (*opened, fact.host_share))
        self.open = None
        self.drawn += 1
        self.unwitnessed += not opened
