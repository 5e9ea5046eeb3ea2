"""What a player's record holds: the ledger, what that seat was told, and what it has opened."""

from typing import TypeAlias

from msgspec import Struct

from net.identity import PublicKey, table_id
from net.ledger.actions import Count, Open, SeatNumber
from net.ledger.entries import Name
from net.protocol.frames import Told


class _RecordItem(Struct, frozen=True):
    pass


class RecordHeader(_RecordItem, frozen=True, tag="cover"):
    """The first item: the table that is pinned, and who sat at it. A spectator has no seat."""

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


class LastAddress(_RecordItem, frozen=True, tag="whereabouts"):
    """Where the table was last found. The invite's words are never kept."""

    number: Count
    # Empty if it was found through a relay alone.
    host: str
    port: Count
    locator: str = ""
    relay: str = ""
    token: bytes = b""
    # So that a guest never goes back to a former host.
    handovers: Count = 0


class Received(_RecordItem, frozen=True, tag="heard"):
    told: Told


class Sealed(_RecordItem, frozen=True, tag="sealed"):
    """A sealed choice in format 1, whose commitments carry no backup."""

    opening: Open


class Opened(_RecordItem, frozen=True, tag="opened"):
    """The seat may have sent the share or the opening that this entry asked of it."""

    entry: Count


class Evidence(_RecordItem, frozen=True, tag="evidence"):
    """An entry that the host signed and the seat refused."""

    told: Told


RecordItem: TypeAlias = RecordHeader | LastAddress | Received | Sealed | Opened | Evidence
