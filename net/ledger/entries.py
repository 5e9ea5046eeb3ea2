"""What the host signs: the entries of a table's ledger."""

from typing import Annotated, Any, Final, Literal, TypeAlias

from msgspec import Meta, Struct

from net import limits
from net.codec import decode, tidy
from net.identity import Digest, PublicKey, Signature, Signed, digest
from net.ledger.actions import Count, Motion, SeatNumber, Seats
from net.ledger.errors import require

# Fixes the files' framing, these shapes, the sampler, and the order of cards in a layer.
# Each format reads the ones before it, so a game begun in one can be finished in the next.
FORMAT: Final = 2

Name: TypeAlias = Annotated[str, Meta(min_length=1, max_length=limits.NAME)]
Version: TypeAlias = Annotated[int, Meta(ge=1, lt=2**31)]
Actions: TypeAlias = Annotated[tuple[Signed, ...], Meta(max_length=limits.SEATS)]
TakeBacks: TypeAlias = Literal["free", "agreed", "off"]


class Member(Struct, frozen=True):
    name: Name
    key: PublicKey
    # A guest's commitment to its shares. A seat on the host's machine has none.
    shares: Digest | None = None
    bot: bool = False


class Terms(Struct, frozen=True):
    """What is played, and the table's own rules."""

    game: str
    edition: Version
    view_revision: Version
    options: dict[str, str]
    components: dict[str, Any]
    # Seconds to answer a prompt, or 0 for as long as it takes.
    clock: Count = 0
    whispers: bool = True
    # Whether hints are allowed between opponents.
    hints: bool = False
    take_backs: TakeBacks = "free"


class Header(Struct, frozen=True):
    format: int
    # The table's first host, from which its id is made.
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
    """The digest of one private action, or of one for each seat of a window."""

    actions: Annotated[tuple[Digest, ...], Meta(min_length=1, max_length=limits.SEATS)]
    # In format 1, the host closed a window by its own clock, with a blank for each late seat.
    late: bool = False


class TimerExpired(_Fact, frozen=True, tag="rang"):
    """One of the game's timers ran out, as each guest has signed."""

    timer: str
    timeouts: Actions = ()


class Skipped(_Fact, frozen=True, tag="skipped"):
    """The table ended a seat's turn for it, with its prompt's fallback."""

    seat: SeatNumber


class TakenBack(_Fact, frozen=True, tag="taken_back"):
    """A seat's last move is undone. The votes are its own, and of those who had to agree."""

    seat: SeatNumber
    votes: Actions


class Committed(_Fact, frozen=True, tag="committed"):
    action: Signed
    # The seats of this decision that have yet to commit.
    missing: Seats


class Withdrawn(_Fact, frozen=True, tag="withdrawn"):
    action: Signed


class Revealed(_Fact, frozen=True, tag="revealed"):
    """Closes a sealed decision. A seat that has no opening here forfeits."""

    openings: Actions


class Drawn(_Fact, frozen=True, tag="drawn"):
    """A share from each witness, in order. Format 1 has None where it went on without one."""

    shares: tuple[Digest | None, ...]
    host_share: Digest


class RoundRestarted(_Fact, frozen=True, tag="restarted"):
    """The open round of chance begins again, with shares that nobody has seen."""


class VotePassed(_Fact, frozen=True, tag="carried"):
    motion: Motion
    votes: Annotated[tuple[Signed, ...], Meta(min_length=1, max_length=limits.SEATS)]
    # The people who were there, on the host's word. No verdict of `fair` rests on it.
    present: Seats
    # For "stand_in", the bot's key. For "go_on", one for each of the motion's seats.
    bot: PublicKey | None = None
    bots: tuple[PublicKey, ...] = ()


class Declared(_Fact, frozen=True, tag="waived"):
    """A person's word on their own attendance: a leave, a return, or an absence accepted."""

    action: Signed


class SeatTaken(_Fact, frozen=True, tag="seat_taken"):
    """A latecomer takes the seat of one of the host's bots."""

    seat: SeatNumber
    member: Member
    # The member's, on its commitment to shares.
    signature: Signature


class HandedOver(_Fact, frozen=True, tag="handed_over"):
    """The guest who signed `acceptance` is the host from the next entry on."""

    acceptance: Signed
    # The old host's people who play on as guests, each with a commitment to shares. The seats of
    # the others go to bots.
    staying: tuple[tuple[SeatNumber, Digest], ...]


class SecretsDisclosed(_Fact, frozen=True, tag="unveiled"):
    """Ends the game, and opens the private actions in order. A long game takes several."""

    secret: Digest
    actions: tuple[Signed, ...]
    abandoned: bool
    # The secrets of the hosts before this one, in order.
    earlier_secrets: tuple[Digest, ...] = ()

    @property
    def secrets(self) -> tuple[bytes, ...]:
        return (*self.earlier_secrets, self.secret)


# The facts that the rules take in.
InputFact: TypeAlias = (
    Started | Played | TimerExpired | Skipped | TakenBack | Withdrawn | Revealed | Drawn
)
Fact: TypeAlias = (
    InputFact
    | Committed
    | RoundRestarted
    | VotePassed
    | Declared
    | SeatTaken
    | HandedOver
    | SecretsDisclosed
)


class Entry(Struct, frozen=True, array_like=True):
    number: Count
    # The digest of the entry before, or the table's id.
    previous: Digest
    # By the host's clock, in seconds since 1970.
    time: Annotated[int, Meta(ge=0, lt=2**35)]
    fact: Fact
    # Set when the entry opens a round of chance: the guests whose shares it takes.
    witnesses: Seats | None
    # Digests of each seat's update, then the spectators'. Empty if there was nothing to tell.
    updates: tuple[Digest, ...]

    @property
    def is_input(self) -> bool:
        return isinstance(self.fact, InputFact)


def read_header(data: bytes) -> Header:
    header: Header = decode(data, Header)
    terms, members = header.terms, header.members
    texts = (terms.game, terms.options, terms.components, tuple(each.name for each in members))
    require(1 <= header.format <= FORMAT and tidy(texts) == texts, "header")
    require(len({each.key for each in members}) == len(members), "header")
    return header


def entry_digest(table: bytes, signed: Signed) -> bytes:
    return digest("entry", table, signed.body)


def update_digest(table: bytes, update: bytes) -> bytes:
    return digest("telling", table, update)


def secret_digest(table: bytes, secret: bytes) -> bytes:
    return digest("secret", table, secret)
