"""What travels between a seat and its table, one frame to a websocket message."""

from typing import Annotated, Any, Final, Literal, TypeAlias

from msgspec import Meta, Struct

from net import limits
from net.identity import Digest, PublicKey, Signature, Signed
from net.ledger.actions import ChatText, Count, Motion, PromptId, SeatNumber, Seats
from net.ledger.entries import Name, Terms
from net.protocol.succession import Directions

PROTOCOL: Final = 2
LONGEST_SPOT: Final = 64

Code: TypeAlias = Annotated[str, Meta(max_length=40)]
Spot: TypeAlias = Annotated[str, Meta(min_length=1, max_length=LONGEST_SPOT)]
Seconds: TypeAlias = Annotated[float, Meta(ge=0, le=2**35)]


class _Frame(Struct, frozen=True, array_like=True):
    pass


class Goodbye(_Frame, frozen=True, tag="farewell"):
    """Why the host hangs up."""

    code: Code


# From a seat.


class Sync(_Frame, frozen=True, tag="greet"):
    """Opens each link to the table. `head` is the last entry that the seat has, if any."""

    shares: Digest | None
    head: Signed | None
    # Over `shares`, for a latecomer, who signs no header.
    signature: Signature | None = None


class HeaderSignature(_Frame, frozen=True, tag="assent"):
    signature: Signature


class Fetch(_Frame, frozen=True, tag="fetch"):
    start: Count


class Act(_Frame, frozen=True, tag="act"):
    action: Signed


class Share(_Frame, frozen=True, tag="share"):
    # The entry that opened the round of chance.
    entry: Count
    share: Digest


class Stretch(_Frame, frozen=True, tag="stretch"):
    """The seat holds a reaction window open. The others are told, but not by whom."""

    timer: str


class Ready(_Frame, frozen=True, tag="ready"):
    """The seat's person has seen their role."""


class DiskFull(_Frame, frozen=True, tag="disk_full"):
    is_full: bool


class ClaimSeat(_Frame, frozen=True, tag="claim"):
    seat: SeatNumber


class Whisper(_Frame, frozen=True, tag="whisper"):
    to: Name
    text: ChatText


class Point(_Frame, frozen=True, tag="point"):
    spot: Spot


class Follow(_Frame, frozen=True, tag="follow"):
    """Asks to be kept told of a teammate's prompt, or of nobody's."""

    seat: SeatNumber | None


class Suggest(_Frame, frozen=True, tag="suggest"):
    seat: SeatNumber
    prompt: PromptId
    answer: Any


class AnnouncePlan(_Frame, frozen=True, tag="plan"):
    """From one of the host's bots: a text of the game's, and its fields."""

    key: str
    fields: dict[str, Any]


class FetchSave(_Frame, frozen=True, tag="fetch_save"):
    """From the guest to whom the table has been handed."""

    start: Count


class ListeningAt(_Frame, frozen=True, tag="listening_at"):
    """From a guest who accepts the table: where the others will find it."""

    directions: Directions


class SaveStored(_Frame, frozen=True, tag="save_stored"):
    """The new host has the whole save on disk."""


TalkFrame: TypeAlias = Whisper | Point | Follow | Suggest | AnnouncePlan
FromSeat: TypeAlias = (
    Sync
    | HeaderSignature
    | Fetch
    | Act
    | Share
    | Stretch
    | Ready
    | DiskFull
    | ClaimSeat
    | FetchSave
    | ListeningAt
    | SaveStored
    | TalkFrame
)


# From the table.


class Welcome(_Frame, frozen=True, tag="welcome"):
    """The answer to `Sync`: the seat, the terms and the ledger's length.

    It comes again whenever the seat's number changes.

    `anchor` is the host's entry at the seat's head, or its last if its ledger is shorter.
    """

    seat: SeatNumber | None
    seats: Annotated[int, Meta(ge=1, le=limits.SEATS)]
    terms: Terms
    length: Count
    anchor: Signed | None
    # The game has begun, and this player has no seat in it yet.
    late: bool = False
    # An update that replaces the view and the prompts, if an earlier release wrote the last one.
    redrawn: bytes | None = None


class HeaderProposal(_Frame, frozen=True, tag="proposal"):
    header: bytes


class Told(Struct, frozen=True, array_like=True):
    """An entry, with its update for one seat."""

    entry: Signed
    update: bytes | None


class Events(_Frame, frozen=True, tag="events"):
    """Entries for one seat.

    With `more`, the seat fetches again. Without, it has all, and the rest comes unasked.
    """

    told: tuple[Told, ...]
    more: bool = False


class Presence(Struct, frozen=True, array_like=True):
    name: Name
    key: PublicKey
    bot: bool
    present: bool
    # How a guest is linked, and how well a bot plays.
    route: Code = ""
    level: Code = ""
    disk_full: bool = False


class Ballot(Struct, frozen=True, array_like=True):
    motion: Motion
    voters: Seats
    # The people who have yet to agree.
    awaited: Seats = ()


# What play is waiting for. "head" is a resumed host's wait for its guests' last entries, and
# "guest" is a round of chance that no guest is left to give a share to.
Owed: TypeAlias = Literal["share", "opening", "timeout", "head", "guest"]


class Status(_Frame, frozen=True, tag="status"):
    """Who is present, awaited or voting. It is no part of the ledger, and only the host's word."""

    players: Annotated[tuple[Presence, ...], Meta(max_length=limits.SEATS)] = ()
    spectators: Count = 0
    latecomers: Annotated[tuple[Name, ...], Meta(max_length=limits.SEATS)] = ()
    # The bots' seats, which a latecomer may take.
    open_seats: Seats = ()
    # Those of the guests who are away, which a new key may ask for.
    away_seats: Seats = ()
    # Why the table can append nothing.
    stuck: Literal["outdated", "disk", "moved"] | None = None
    ballots: tuple[Ballot, ...] = ()
    # Bots and absent seats whose turn may be ended.
    skippable: Seats = ()
    # The seats that are overdue, and with what.
    owing: Seats = ()
    owed: Owed | None = None
    # The guests that a vote to go on must name.
    missing: Seats = ()
    unready: Seats = ()
    no_whispers: Seats = ()
    # The seconds until each alarm, and the reaction window that someone holds open.
    alarms: dict[str, Seconds] = {}
    stretched: str | None = None
    # The guest who is being offered the table.
    heir: SeatNumber | None = None


class ChatLine(_Frame, frozen=True, tag="chatter"):
    """One line of chat. A whisper has `to`. For all but its two ends, it has no text."""

    number: Count
    # The ledger's length when it was said.
    entries: Count
    time: Seconds
    name: Name
    text: Annotated[str, Meta(max_length=limits.CHAT)]
    spectator: bool = False
    to: Name | None = None


class ChatHistory(_Frame, frozen=True, tag="chat_history"):
    lines: tuple[ChatLine, ...]


class Pointed(_Frame, frozen=True, tag="pointed"):
    name: Name
    spot: Spot


class TeammatePrompt(_Frame, frozen=True, tag="teammate_prompt"):
    seat: SeatNumber
    # Encoded as in an update. None while the teammate has no prompt that may be shared.
    prompt: bytes | None


class Suggested(_Frame, frozen=True, tag="suggested"):
    name: Name
    prompt: PromptId
    answer: Any


class PlanAnnounced(_Frame, frozen=True, tag="planned"):
    name: Name
    key: str
    fields: dict[str, Any]


class ActionRefused(_Frame, frozen=True, tag="rebuff"):
    """Why an action changed nothing. `key` is a text of the game's, or else a problem's code."""

    prompt: int | None
    key: str
    fields: dict[str, Any] = {}


class Rematch(_Frame, frozen=True, tag="redeal"):
    """This link now leads to the table of that deal, and starts again with `Sync`."""

    deal: Count


class SaveItems(_Frame, frozen=True, tag="save_items"):
    """Part of the old host's save, for the new one."""

    items: tuple[bytes, ...]
    # What to fetch next, or None after the last.
    next: Count | None


HeardFrame: TypeAlias = (
    ChatLine | ChatHistory | Pointed | TeammatePrompt | Suggested | PlanAnnounced
)
FromTable: TypeAlias = (
    Welcome
    | HeaderProposal
    | Events
    | Status
    | ActionRefused
    | Rematch
    | SaveItems
    | Goodbye
    | HeardFrame
)
