"""How a table is hosted and who sits at the host's machine, as its save stores them."""

from typing import Annotated, Self

from msgspec import Meta, Struct, to_builtins

from host.network import Network
from host.save import Hosting
from net import limits
from net.codec import shaped
from net.identity import Digest
from net.ledger.entries import Name


class Settings(Struct, frozen=True):
    """What `resume` needs besides the table. With no `network`, the table opens no port."""

    network: Network | None
    name: Name
    key: Digest
    held: Annotated[int, Meta(ge=0, le=limits.SEATS)]
    # Each bot's level, by name.
    bots: dict[Name, str]
    pace: float
    own_bot: str | None
    record: str | None
    # The other people at the host's keyboard, with their keys.
    companions: dict[Name, Digest] = {}
    # Of the bots that are added in the lobby.
    level: str = "strong"

    @classmethod
    def read(cls, item: Hosting) -> Self:
        """Raises `Malformed`."""
        settings: Self = shaped(item.settings, cls)
        return settings

    def as_item(self) -> Hosting:
        return Hosting(to_builtins(self, builtin_types=(bytes,)))
