"""The frames of the handshake, in the order in which they are sent."""

from typing import Annotated

from msgspec import Meta, Struct

from net.identity import Digest, PublicKey, Signature
from net.ledger.actions import Count
from net.ledger.entries import Name


class Hello(Struct, frozen=True):
    """The first frame in each direction. Its shape is frozen for good."""

    paravent: int
    release: Annotated[str, Meta(max_length=40)]


class _Frame(Struct, frozen=True, array_like=True):
    pass


class ServerInfo(_Frame, frozen=True, tag="door"):
    host: PublicKey
    deal: Count
    number: Count
    challenge: Digest


class JoinRequest(_Frame, frozen=True, tag="knock"):
    """With no `spake` message, the key is one that the table knows."""

    key: PublicKey
    name: Name
    watching: bool
    signature: Signature
    spake: bytes | None


class PakeReply(_Frame, frozen=True, tag="riddle"):
    """A SPAKE2 message for the players' words, and one for the spectators'."""

    spakes: tuple[bytes, bytes]


class KeyConfirmation(_Frame, frozen=True, tag="solution"):
    proofs: tuple[Digest, Digest]


class JoinAccepted(_Frame, frozen=True, tag="entered"):
    proof: Digest | None
    watching: bool
