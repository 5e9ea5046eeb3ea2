"""The frames of the handshake, in the order in which they are sent."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from net.identity import Digest, PublicKey, Signature
from net.ledger.actions import Count
from net.ledger.entries import Name
from net.protocol.succession import Directions, HostIdentity, Relays, Succession, hosts

_Word: TypeAlias = Annotated[str, Meta(pattern="^[a-z]{1,16}$")]


class Hello(Struct, frozen=True):
    """The first frame in each direction. Its shape is frozen for good."""

    paravent: int
    release: Annotated[str, Meta(max_length=40)]


class _Frame(Struct, frozen=True, array_like=True):
    pass


class ServerInfo(_Frame, frozen=True, tag="server_info"):
    """`origin` is the table's first host, and `succession` leads from it to the present one.

    If that is not the sender, it is a former host, which only shows the way.
    """

    origin: HostIdentity
    succession: Succession
    # How many handovers came before the game in hand was dealt.
    dealt_after: Count
    deal: Count
    number: Count
    challenge: Digest

    def __post_init__(self) -> None:
        if self.dealt_after > len(self.succession):
            raise ValueError("dealt by a host that is yet to come")

    @property
    def dealer(self) -> HostIdentity:
        """The host who began the game in hand, which its id hashes."""
        return hosts(self.origin, self.succession[: self.dealt_after])[-1]


class JoinRequest(_Frame, frozen=True, tag="join_request"):
    """With no `spake` message, the key is one that the table knows."""

    key: PublicKey
    name: Name
    watching: bool
    signature: Signature
    spake: bytes | None


class PakeReply(_Frame, frozen=True, tag="pake_reply"):
    """A SPAKE2 message for the players' words, and one for the spectators'."""

    spakes: tuple[bytes, bytes]


class KeyConfirmation(_Frame, frozen=True, tag="key_confirmation"):
    proofs: tuple[Digest, Digest]


class RelayAccess(Struct, frozen=True, array_like=True):
    """How a guest comes back through a relay, now or after a handover."""

    locator: Annotated[tuple[_Word, ...], Meta(max_length=3)]
    relays: Relays
    invite_names_relay: bool
    # None for a spectator.
    token: Digest | None


class JoinAccepted(_Frame, frozen=True, tag="join_accepted"):
    proof: Digest | None
    watching: bool
    relay: RelayAccess


class Moving(_Frame, frozen=True, tag="moving"):
    """Where the next host will listen, in case this one dies before it can send `Moved`."""

    directions: Directions


class Moved(_Frame, frozen=True, tag="moved"):
    """The last frame on every link of a host that has handed its table over."""

    succession: Succession
