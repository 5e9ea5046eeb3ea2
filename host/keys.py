"""A table's keys and invite words, as its save stores them."""

import secrets

from msgspec import Struct

from net.identity import Digest
from net.protocol import tls
from net.reach import invites
from net.reach.invites import Invite


class Keys(Struct, frozen=True):
    """What guests pin and what lets them in. A rematch keeps it."""

    host: Digest
    tls: Digest
    certificate: bytes
    number: int
    words: tuple[str, ...]
    watch_words: tuple[str, ...]

    @classmethod
    def fresh(cls) -> "Keys":
        host, tls_seed = secrets.token_bytes(32), secrets.token_bytes(32)
        words = invites.new_words(), invites.new_words()
        return cls(host, tls_seed, tls.certify(tls_seed), invites.new_number(), *words)

    @property
    def invites(self) -> tuple[Invite, Invite]:
        """For players, and for spectators."""
        return Invite(self.number, self.words), Invite(self.number, self.watch_words)
