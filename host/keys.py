"""A table's keys and invite words, as its save stores them."""

import secrets

from msgspec import Struct
from msgspec.structs import replace

from net.codec import Malformed
from net.identity import Digest, Key, keyed
from net.protocol import tls
from net.protocol.succession import (
    Directions,
    Endorsement,
    ExportedKeys,
    HostIdentity,
    Lineage,
    endorse,
    latest_endorsement,
)
from net.reach import invites, relay_tokens
from net.reach.invites import Invite

__all__ = ["ExportedKeys", "Keys"]


class Keys(Struct, frozen=True):
    """A host's private keys and certificate, and the table's words. A rematch keeps them."""

    host: Digest
    tls: Digest
    certificate: bytes
    number: int
    words: tuple[str, ...]
    watch_words: tuple[str, ...]
    # None for the table's first host.
    inherited: Lineage | None = None

    @classmethod
    def fresh(cls) -> "Keys":
        host, tls_seed = secrets.token_bytes(32), secrets.token_bytes(32)
        words = invites.new_words(), invites.new_words()
        return cls(host, tls_seed, tls.certify(tls_seed), invites.new_number(), *words)

    @classmethod
    def imported(cls, exported: ExportedKeys, host: bytes, tls_seed: bytes) -> "Keys":
        """The next host's keys. Raises `Malformed` unless the last endorsement names its own."""
        lineage = exported.lineage
        words = exported.words, exported.watch_words
        keys = cls(host, tls_seed, tls.certify(tls_seed), exported.number, *words, lineage)
        if latest_endorsement(lineage.origin, lineage.succession).host != keys.identity:
            raise Malformed("another host was endorsed")
        if not all(invite.is_well_formed for invite in keys.invites):
            raise Malformed("not an invite")
        return keys

    def export_for(self, successor: HostIdentity, directions: Directions) -> ExportedKeys:
        """Endorses `successor`. Guests follow whoever shows this, so release it only for good."""
        lineage = self.lineage
        index = len(lineage.succession)
        signed = endorse(Key(self.host), lineage.origin, Endorsement(index, successor, directions))
        lineage = replace(lineage, succession=(*lineage.succession, signed))
        return ExportedKeys(self.number, self.words, self.watch_words, lineage)

    @property
    def identity(self) -> HostIdentity:
        return HostIdentity(Key(self.host).public, self.certificate)

    @property
    def lineage(self) -> Lineage:
        return self.inherited or Lineage(self.identity, (), keyed(self.host, "relay secret", b""))

    @property
    def origin(self) -> HostIdentity:
        """The table's first host."""
        return self.lineage.origin

    @property
    def invites(self) -> tuple[Invite, Invite]:
        """For players, and for spectators, in their short form."""
        return Invite(self.number, self.words), Invite(self.number, self.watch_words)

    @property
    def locator(self) -> tuple[str, ...]:
        """The public words that lead to the table on a relay."""
        return relay_tokens.locator_from(self.lineage.relay_secret)

    def private_token(self, guest_key: bytes) -> bytes:
        return relay_tokens.private_token(self.lineage.relay_secret, guest_key)
