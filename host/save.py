"""What a save holds: all that it takes to host the table again, on any machine."""

from typing import Any, TypeAlias

from msgspec import Struct, field

from host.keys import Keys
from net.identity import Digest, Signed, table_id
from net.ledger.actions import Open, Seats
from net.ledger.entries import Terms
from net.protocol.frames import ChatLine
from net.protocol.succession import Directions, HostIdentity, hosts


class _Item(Struct, frozen=True):
    pass


class TableConfig(_Item, frozen=True, tag="charter"):
    """The table's keys and terms. It is the first item."""

    keys: Keys
    deal: int
    terms: Terms
    seats: int
    # Of the hosts who had the table before this one, in order.
    earlier_secrets: tuple[Digest, ...] = ()

    @property
    def dealt_after(self) -> int:
        """How many handovers came before this game was dealt."""
        return len(self.keys.lineage.succession) - len(self.earlier_secrets)

    @property
    def dealer(self) -> HostIdentity:
        """The host who began this game, which its id hashes."""
        lineage = self.keys.lineage
        return hosts(lineage.origin, lineage.succession)[self.dealt_after]

    @property
    def table(self) -> bytes:
        dealer = self.dealer
        return table_id(dealer.key, dealer.certificate, self.deal)


class Hosting(_Item, frozen=True, tag="hosting"):
    """A `Settings`, as plain data. The last one counts."""

    settings: dict[str, Any]


class Saved(_Item, frozen=True, tag="saved"):
    entry: Signed
    updates: tuple[bytes, ...] = field(default=(), name="tellings")
    actions: tuple[Signed, ...] = ()
    # When each alarm rings, which the ledger does not say.
    alarms: dict[str, float] = {}


class LocalSeal(_Item, frozen=True, tag="localseal"):
    """A sealed choice of a seat on this machine, in format 1, whose commitments have no backup."""

    key: bytes
    opening: Open


class SavedChat(_Item, frozen=True, tag="chat"):
    """A whisper is saved without its words."""

    line: ChatLine
    # The seats that the rules kept it from.
    deaf: Seats = ()


class Delivered(_Item, frozen=True, tag="delivered"):
    """The game is over, and the guests have had their chance to fetch its end."""


class Heir(_Item, frozen=True, tag="heir"):
    """Where the guest who took the table over listens. The last one counts."""

    acceptance: Signed
    directions: Directions
    # It has the whole save, so this one is of no more use.
    has_save: bool = False


Item: TypeAlias = TableConfig | Hosting | Saved | SavedChat | LocalSeal | Delivered | Heir
