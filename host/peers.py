"""Who is linked to a table, and the frames that are waiting to go to them."""

from dataclasses import dataclass, field

from net import limits
from net.protocol.frames import FromTable, Goodbye
from net.rate import TokenBucket


@dataclass(eq=False)
class Peer:
    """One link. A guest that comes back is a new peer, with the same key."""

    key: bytes
    name: str
    watching: bool = False
    # It runs in the host's own process, so it is no witness of chance.
    local: bool = False
    bot: bool = False
    route: str = ""
    shares: bytes | None = None
    greeted: bool = False
    seat: int | None = None
    # The seat that it asks for with a new key, until the others agree.
    claim: int | None = None
    # It has every entry, and is sent each new one.
    live: bool = False
    chat: TokenBucket = field(
        default_factory=lambda: TokenBucket(limits.CHAT_A_SECOND, limits.CHAT_BURST)
    )


Outbox = list[tuple[Peer, FromTable]]


class Peers:
    def __init__(self) -> None:
        self.peers: list[Peer] = []
        self._players: dict[bytes, Peer] = {}
        self._mail: Outbox = []

    def add(self, peer: Peer) -> None:
        self.peers.append(peer)
        if not peer.watching:
            self._players[peer.key] = peer

    def remove(self, peer: Peer) -> None:
        self.peers.remove(peer)
        if not peer.watching:
            del self._players[peer.key]

    def send(self, peer: Peer, frame: FromTable) -> None:
        self._mail.append((peer, frame))

    def dismiss(self, peer: Peer, code: str) -> None:
        self.send(peer, Goodbye(code))
        self.remove(peer)

    def take_mail(self) -> Outbox:
        mail, self._mail = self._mail, []
        return mail

    def player(self, key: bytes) -> Peer | None:
        return self._players.get(key)

    def is_live(self, key: bytes) -> bool:
        return key in self._players and self._players[key].live

    def claimants(self) -> list[Peer]:
        return [peer for peer in self._players.values() if peer.claim is not None]

    def spectators(self) -> int:
        return len(self.peers) - len(self._players)
