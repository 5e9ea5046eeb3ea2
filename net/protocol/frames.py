"""What travels on a link: one frame to a websocket message."""

from typing import Annotated, Any, Final, TypeAlias

from msgspec import Meta, Struct

from net import limits
from net.identity import Digest, PublicKey, Signature, Signed
from net.ledger.actions import Count, Motion, SeatNumber
from net.ledger.entries import Name, Seats, Terms

PROTOCOL: Final = 1


class _Frame(Struct, frozen=True, array_like=True):
    pass


class Goodbye(_Frame, frozen=True, tag="farewell"):
    """Why the host hangs up."""

    code: Annotated[str, Meta(max_length=40)]


# From a seat.


class Sync(_Frame, frozen=True, tag="greet"):
    """Opens each link to the table. `head` is the last entry that the seat has, if any."""

    shares: Digest | None
    head: Signed | None


class HeaderSignature(_Frame, frozen=True, tag="assent"):
    """A signature on the proposed header."""

    signature: Signature


class Fetch(_Frame, frozen=True, tag="fetch"):
    start: Count


class Act(_Frame, frozen=True, tag="act"):
    action: Signed


class Share(_Frame, frozen=True, tag="share"):
    entry: Count
    share: Digest


class Stretch(_Frame, frozen=True, tag="stretch"):
    timer: str


FromSeat: TypeAlias = Sync | HeaderSignature | Fetch | Act | Share | Stretch


# From the table.


class Welcome(_Frame, frozen=True, tag="welcome"):
    """Comes again whenever the seat's number changes.

    `anchor` is the host's entry at the seat's head, or its last if its ledger is shorter.
    """

    seat: SeatNumber | None
    seats: Annotated[int, Meta(ge=1, le=limits.SEATS)]
    terms: Terms
    length: Count
    anchor: Signed | None


class HeaderProposal(_Frame, frozen=True, tag="proposal"):
    header: bytes


class Told(Struct, frozen=True, array_like=True):
    """An entry, with what it tells one seat."""

    entry: Signed
    update: bytes | None


class Events(_Frame, frozen=True, tag="events"):
    """With `more`, the seat fetches again. Without, it has all, and the rest comes unasked."""

    told: tuple[Told, ...]
    more: bool = False


class Presence(Struct, frozen=True, array_like=True):
    name: Name
    key: PublicKey
    bot: bool
    present: bool


class Ballot(Struct, frozen=True, array_like=True):
    motion: Motion
    voters: Seats


class Status(_Frame, frozen=True, tag="status"):
    """What is no part of the ledger. `timers` gives the seconds that each has left."""

    players: Annotated[tuple[Presence, ...], Meta(max_length=limits.SEATS)]
    spectators: Count
    timers: dict[str, Annotated[float, Meta(ge=0, le=2**31)]]
    ballots: tuple[Ballot, ...]
    # Bots and absent seats whose move may be skipped, and seats late with a share or an opening.
    skippable: Seats
    owing: Seats
    stuck: Annotated[str, Meta(max_length=40)] | None


class ChatLine(_Frame, frozen=True, tag="chatter"):
    name: Name
    text: Annotated[str, Meta(max_length=limits.CHAT)]
    spectator: bool


class ActionRefused(_Frame, frozen=True, tag="rebuff"):
    """An action was refused. `key` is a text of the game's, or else a problem's code."""

    prompt: int | None
    key: str
    fields: dict[str, Any]


class Rematch(_Frame, frozen=True, tag="redeal"):
    """A rematch: this link now leads to the table of that deal, and is to be greeted again."""

    deal: Count


FromTable: TypeAlias = (
    Welcome | HeaderProposal | Events | Status | ChatLine | ActionRefused | Rematch | Goodbye
)
