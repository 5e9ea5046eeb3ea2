"""What a save holds: all that it takes to host the table again, on any machine."""

from typing import Any, TypeAlias

from msgspec import Struct, field

from host.keys import Keys
from net.identity import Key, Signed, table_id
from net.ledger.actions import Open
from net.ledger.entries import Terms


class _Item(Struct, frozen=True):
    pass


class TableConfig(_Item, frozen=True, tag="charter"):
    """The first item."""

    keys: Keys
    deal: int
    terms: Terms
    seats: int

    @property
    def table(self) -> bytes:
        return table_id(Key(self.keys.host).public, self.keys.certificate, self.deal)


class Hosting(_Item, frozen=True, tag="hosting"):
    """How the table is hosted, and who sits on this machine. The last one counts."""

    settings: dict[str, Any]


class Saved(_Item, frozen=True, tag="saved"):
    entry: Signed
    updates: tuple[bytes, ...] = field(default=(), name="tellings")
    actions: tuple[Signed, ...] = ()
    # When each alarm rings, which the ledger does not say.
    alarms: dict[str, float] = {}


class LocalSeal(_Item, frozen=True, tag="localseal"):
    """A sealed choice of a seat on this machine, which must travel with the save."""

    key: bytes
    opening: Open


class Delivered(_Item, frozen=True, tag="delivered"):
    """The game is over, and the guests have had their chance to fetch its end."""


Item: TypeAlias = TableConfig | Hosting | Saved | LocalSeal | Delivered
