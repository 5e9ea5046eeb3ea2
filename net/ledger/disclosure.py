"""The private actions and the hosts' secrets: digests during play, opened at the end."""

from net.ledger.actions import action_digest, read_action
from net.ledger.entries import Played, SecretsDisclosed, secret_digest
from net.ledger.errors import require
from net.ledger.roster import Dispute, Roster


class Disclosure:
    def __init__(self, table: bytes, roster: Roster) -> None:
        self._table, self._roster = table, roster
        # To each host's secret, in order.
        self.commitments: list[bytes] = []
        self.private: list[bytes] = []
        # How many of `private` have been opened.
        self.opened = 0
        self.has_begun = False
        # Windows that a host of format 1 closed by its own clock: their places in `private`, and
        # the dispute that each guest has unless its action turns out to be there.
        self._late: list[tuple[range, list[Dispute]]] = []
        self._authors: list[int | None] = []

    @property
    def is_complete(self) -> bool:
        return self.has_begun and self.opened == len(self.private)

    def hold(self, entry: int, fact: Played) -> None:
        if fact.late:
            places = range(len(self.private), len(self.private) + len(fact.actions))
            guests = [(s, each) for s, each in self._roster if each.is_guest and not each.stand_in]
            self._late.append((places, [Dispute(entry, s, "timer", h.key) for s, h in guests]))
        self.private += fact.actions

    def open(self, fact: SecretsDisclosed) -> None:
        commitments = [secret_digest(self._table, secret) for secret in fact.secrets]
        require(commitments == self.commitments, "secret")
        end = self.opened + len(fact.actions)
        digests = [action_digest(self._table, action) for action in fact.actions]
        require(digests == self.private[self.opened : end], "secret")
        self.has_begun, self.opened = True, end
        if self._late:
            self._authors += [read_action(a).seat if a.body else None for a in fact.actions]
        if self.is_complete:
            self._dispute_late_windows()

    def _dispute_late_windows(self) -> None:
        for places, disputes in self._late:
            authors = {self._authors[place] for place in places}
            self._roster.disputes += [each for each in disputes if each.seat not in authors]
