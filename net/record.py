"""What a player's record holds: the ledger, what that seat was told, and what it has opened."""

from typing import TypeAlias

from msgspec import Struct

from net.actions import Count, Open, SeatNumber
from net.entries import Name
from net.frames import Told
from net.identity import PublicKey, table_id


class _Note(Struct, frozen=True):
    pass


class Cover(_Note, frozen=True, tag="cover"):
    """The first note: the table that is pinned, and who sat at it. A spectator has no seat."""

    host: PublicKey
    certificate: bytes
    deal: Count
    name: Name
    key: PublicKey
    seat: SeatNumber | None
    # The ledger's length when the record was begun. It can't say what the seat sent before that.
    kept_from: Count

    @property
    def table(self) -> bytes:
        return table_id(self.host, self.certificate, self.deal)


class Whereabouts(_Note, frozen=True, tag="whereabouts"):
    """Where the table was last found. The invite's words are never kept."""

    number: Count
    host: str
    port: Count


class Heard(_Note, frozen=True, tag="heard"):
    told: Told


class Sealed(_Note, frozen=True, tag="sealed"):
    opening: Open


class Opened(_Note, frozen=True, tag="opened"):
    """The seat may have sent the share or the opening that this entry asked of it."""

    entry: Count


class Evidence(_Note, frozen=True, tag="evidence"):
    """An entry that the host signed and the seat refused."""

    told: Told


Note: TypeAlias = Cover | Whereabouts | Heard | Sealed | Opened | Evidence
