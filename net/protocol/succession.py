"""Who hosts a table after its handovers. Each host endorses the next, so guests pin the first."""

from collections.abc import Sequence
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from net import limits
from net.codec import Malformed, decode, encode
from net.identity import Digest, Key, PublicKey, Signed, is_signed, table_id

# `HOST:PORT`
AddressText: TypeAlias = Annotated[str, Meta(max_length=300)]
# The first is the one that the invite leads to.
Relays: TypeAlias = Annotated[tuple[AddressText, ...], Meta(max_length=2)]
Succession: TypeAlias = Annotated[tuple[Signed, ...], Meta(max_length=limits.HANDOVERS)]


class HostIdentity(Struct, frozen=True, array_like=True):
    key: PublicKey
    certificate: Annotated[bytes, Meta(max_length=limits.KIB)]


class Directions(Struct, frozen=True, array_like=True):
    """Where a new host listens. They only say where to dial: its certificate is the proof."""

    addresses: Annotated[tuple[AddressText, ...], Meta(max_length=limits.DIRECTIONS)] = ()
    relays: Relays = ()


class Endorsement(Struct, frozen=True, array_like=True):
    """What a host signs to name the next. `index` counts the handovers before this one."""

    index: int
    host: HostIdentity
    directions: Directions


class Lineage(Struct, frozen=True):
    """What a table keeps from one host to the next, besides its words."""

    origin: HostIdentity
    succession: Succession
    # The locator and the seated guests' relay tokens are derived from it.
    relay_secret: Digest


class ExportedKeys(Struct, frozen=True):
    """What the next host is given. It holds no private key."""

    number: int
    words: tuple[str, ...]
    watch_words: tuple[str, ...]
    lineage: Lineage


def endorse(key: Key, origin: HostIdentity, endorsement: Endorsement) -> Signed:
    return key.sign("succession", _scope(origin), encode(endorsement))


def latest_endorsement(origin: HostIdentity, succession: Sequence[Signed]) -> Endorsement:
    """Names the present host, which may be the first. Raises `Malformed` if the chain is broken."""
    latest = Endorsement(-1, origin, Directions())
    for index, signed in enumerate(succession):
        if not is_signed(latest.host.key, "succession", _scope(origin), signed):
            raise Malformed("an endorsement is not the host's")
        latest = decode(signed.body, Endorsement)
        if latest.index != index:
            raise Malformed("an endorsement is out of order")
    return latest


def hosts(origin: HostIdentity, succession: Sequence[Signed]) -> list[HostIdentity]:
    """Every host so far, the first one first. It checks no signature."""
    return [origin, *(decode(signed.body, Endorsement).host for signed in succession)]


def _scope(origin: HostIdentity) -> bytes:
    """The same for every deal, since a rematch keeps the succession."""
    return table_id(origin.key, origin.certificate, 0)
