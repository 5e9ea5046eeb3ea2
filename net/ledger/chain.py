"""The hash chain of entries, and the hosts who sign it."""

from typing import NamedTuple

from net.codec import Malformed, decode
from net.identity import Signed, is_signed
from net.ledger.actions import Action
from net.ledger.entries import Entry, entry_digest
from net.ledger.errors import Altered, HostViolation, require


class Signer(NamedTuple):
    """A host's key, and the first entry that it signs."""

    key: bytes
    first_entry: int
    # The seat of a guest who took the table over.
    seat: int | None = None


class Chain:
    """The entries' digests, and the check of each entry's signature.

    `trusting` skips the signatures, for entries that never left this process.
    """

    def __init__(self, table: bytes, first_host: bytes, trusting: bool) -> None:
        self.table, self.trusting = table, trusting
        self.hosts = [Signer(first_host, 0)]
        self.digests: list[bytes] = []

    def __len__(self) -> int:
        return len(self.digests)

    @property
    def head(self) -> bytes:
        return self.digests[-1] if self.digests else self.table

    @property
    def host(self) -> bytes:
        return self.hosts[-1].key

    def host_at(self, number: int) -> bytes:
        return next(host.key for host in reversed(self.hosts) if host.first_entry <= number)

    def read(self, signed: Signed, check_signature: bool = False) -> Entry:
        """An entry that the host of its time signed, wherever it belongs.

        `check_signature` is for a trusting chain that is shown an entry from outside.
        """
        try:
            entry: Entry = decode(signed.body, Entry)
        except Malformed:
            if self.is_signed(self.host, "entry", signed):
                raise HostViolation("malformed") from None
            raise Altered("signature") from None
        host, is_trusted = self.host_at(entry.number), self.trusting and not check_signature
        if not (is_trusted or is_signed(host, "entry", self.table, signed)):
            raise Altered("signature")
        return entry

    def contradicts(self, entry: Entry, signed: Signed) -> bool:
        """Whether the host has signed two histories."""
        if entry.number < len(self):
            return self.digests[entry.number] != entry_digest(self.table, signed)
        return entry.number == len(self) and entry.previous != self.head

    def check_action(self, signed: Signed, action: Action, key: bytes) -> None:
        """That `key` signed it, over this very history."""
        require(self.is_signed(key, "action", signed), "forged")
        require(action.seen < len(self) and self.digests[action.seen] == action.head, "forged")

    def is_signed(self, key: bytes, purpose: str, signed: Signed) -> bool:
        return self.trusting or is_signed(key, purpose, self.table, signed)
