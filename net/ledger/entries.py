"""What the host signs: the entries of a table's ledger."""

from typing import Annotated, Any, Final, TypeAlias

from msgspec import Meta, Struct

from net import limits
from net.identity import Digest, PublicKey, Signature, Signed, digest
from net.ledger.actions import Count, Motion, SeatNumber

# Fixes the files' framing, these shapes, the sampler, and the order of cards in a layer.
FORMAT: Final = 1

Name: TypeAlias = Annotated[str, Meta(min_length=1, max_length=limits.NAME)]
Version: TypeAlias = Annotated[int, Meta(ge=1, lt=2**31)]
Seats: TypeAlias = Annotated[tuple[SeatNumber, ...], Meta(max_length=limits.SEATS)]


class Member(Struct, frozen=True):
    name: Name
    key: PublicKey
    # A guest's commitment to its shares. A seat on the host's machine has none: it is no witness.
    shares: Digest | None = None
    bot: bool = False


class Terms(Struct, frozen=True):
    """What is played."""

    game: str
    edition: Version
    view_revision: Version
    options: dict[str, str]
    components: dict[str, Any]
    # Seconds to answer a prompt, or 0 for as long as it takes.
    clock: Count = 0


class Header(Struct, frozen=True):
    format: int
    host: PublicKey
    certificate: bytes
    deal: Count
    terms: Terms
    members: Annotated[tuple[Member, ...], Meta(min_length=1, max_length=limits.SEATS)]
    # The host's commitments: to its shares, and to the secret that draws mix in.
    shares: Digest
    secret: Digest


class _Fact(Struct, frozen=True, array_like=True):
    pass


class Started(_Fact, frozen=True, tag="started"):
    header: bytes
    signatures: tuple[Signature, ...]


class Played(_Fact, frozen=True, tag="played"):
    """One private action, or one for each seat of a window. A blank stands for a late seat."""

    actions: Annotated[tuple[Digest, ...], Meta(min_length=1, max_length=limits.SEATS)]
    late: bool = False


class TimerExpired(_Fact, frozen=True, tag="rang"):
    """One of the game's timers ran out, on the host's word."""

    timer: str


class Skipped(_Fact, frozen=True, tag="skipped"):
    """A seat was out of time or away, on the host's word, and played its prompt's fallback."""

    seat: SeatNumber


class Committed(_Fact, frozen=True, tag="committed"):
    action: Signed
    # The seats of this decision that have yet to commit.
    missing: Seats


class Revealed(_Fact, frozen=True, tag="revealed"):
    """Closes a sealed decision. The table went on without the seats that have no opening here."""

    openings: Annotated[tuple[Signed, ...], Meta(max_length=limits.SEATS)]


class Drawn(_Fact, frozen=True, tag="drawn"):
    """A share for each witness, in order, or None where the table went on without it."""

    shares: tuple[Digest | None, ...]
    host_share: Digest


class VotePassed(_Fact, frozen=True, tag="carried"):
    motion: Motion
    votes: Annotated[tuple[Signed, ...], Meta(min_length=1, max_length=limits.SEATS)]
    # The people who were there, on the host's word.
    present: Seats
    # The key of a bot that stands in.
    bot: PublicKey | None = None


class Waived(_Fact, frozen=True, tag="waived"):
    action: Signed


class SecretsDisclosed(_Fact, frozen=True, tag="unveiled"):
    """Ends the game, and opens the private actions in order. A long game takes several."""

    secret: Digest
    actions: tuple[Signed, ...]
    abandoned: bool


Fact: TypeAlias = (
    Started
    | Played
    | TimerExpired
    | Skipped
    | Committed
    | Revealed
    | Drawn
    | VotePassed
    | Waived
    | SecretsDisclosed
)


class Entry(Struct, frozen=True, array_like=True):
    number: Count
    # The digest of the entry before, or the table's id.
    previous: Digest
    # By the host's clock, in seconds since 1970.
    time: Annotated[int, Meta(ge=0, lt=2**35)]
    fact: Fact
    # Set when the fact needs chance: the guests whose shares the next entry will hold.
    witnesses: Seats | None
    # Digests of what each seat was told, then the spectators. Empty if there was nothing to tell.
    updates: tuple[Digest, ...]

    @property
    def is_input(self) -> bool:
        """Whether the rules take it in."""
        return not isinstance(self.fact, Committed | VotePassed | Waived | SecretsDisclosed)


def entry_digest(table: bytes, signed: Signed) -> bytes:
    return digest("entry", table, signed.body)


def update_digest(table: bytes, update: bytes) -> bytes:
    return digest("telling", table, update)


def secret_digest(table: bytes, secret: bytes) -> bytes:
    return digest("secret", table, secret)


def blank(salt: bytes) -> Signed:
    """In a window, it hides which seats let the time run out."""
    return Signed(b"", salt * 2)
