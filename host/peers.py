"""Who is linked to a table, and the frames that are waiting to go to them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TypeAlias

from net import limits
from net.protocol.frames import FromTable, Goodbye
from net.rate import TokenBucket


@dataclass(eq=False)
class Peer:
    """One link. A guest that comes back is a new peer, with the same key."""

    key: bytes
    name: str
    watching: bool = False
    # It runs in the host's own process, so it gives no share of chance.
    local: bool = False
    bot: bool = False
    # For the screen: how a guest is linked, and how well a bot plays.
    route: str = ""
    level: str = ""
    shares: bytes | None = None
    shares_signature: bytes = b""
    synced: bool = False
    seat: int | None = None
    # It came after the start, with a key that holds no seat. It may `claim` one: a bot's, or its
    # own with a new key.
    late: bool = False
    claim: int | None = None
    # It has every entry, and is sent each new one.
    live: bool = False
    disk_full: bool = False
    talk: TokenBucket = field(
        default_factory=lambda: TokenBucket(limits.CHAT_A_SECOND, limits.CHAT_BURST)
    )


Outbox: TypeAlias = list[tuple[Peer, FromTable]]


class Peers:
    def __init__(self) -> None:
        self._players: dict[bytes, Peer] = {}
        self._spectators: dict[bytes, Peer] = {}
        self._outbox: Outbox = []

    def __iter__(self) -> Iterator[Peer]:
        """Players first, since play waits on them."""
        return iter((*self._players.values(), *self._spectators.values()))

    def __contains__(self, peer: Peer) -> bool:
        return self.twin_of(peer) is peer

    @property
    def players(self) -> list[Peer]:
        return list(self._players.values())

    @property
    def spectators(self) -> int:
        return len(self._spectators)

    def twin_of(self, peer: Peer) -> Peer | None:
        """The peer that has the same key and role."""
        return self._by_key(peer).get(peer.key)

    def player(self, key: bytes) -> Peer | None:
        return self._players.get(key)

    def live(self, key: bytes) -> Peer | None:
        peer = self._players.get(key)
        return peer if peer and peer.live else None

    def is_live(self, key: bytes) -> bool:
        return self.live(key) is not None

    def add(self, peer: Peer) -> None:
        self._by_key(peer)[peer.key] = peer

    def remove(self, peer: Peer) -> None:
        del self._by_key(peer)[peer.key]

    def send(self, peer: Peer, frame: FromTable) -> None:
        self._outbox.append((peer, frame))

    def dismiss(self, peer: Peer, code: str) -> None:
        self.send(peer, Goodbye(code))
        self.remove(peer)

    def take_outbox(self) -> Outbox:
        outbox, self._outbox = self._outbox, []
        return outbox

    def _by_key(self, peer: Peer) -> dict[bytes, Peer]:
        return self._spectators if peer.watching else self._players
