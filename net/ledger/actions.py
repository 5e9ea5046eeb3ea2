"""What a seat signs."""

from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct

from net import limits
from net.codec import Malformed, decode, tidy
from net.identity import Digest, PublicKey, Signed, digest

SeatNumber: TypeAlias = Annotated[int, Meta(ge=0, lt=limits.SEATS)]
Seats: TypeAlias = Annotated[tuple[SeatNumber, ...], Meta(max_length=limits.SEATS)]
Count: TypeAlias = Annotated[int, Meta(ge=0, lt=2**31)]
PromptId: TypeAlias = Annotated[int, Meta(gt=-(2**31), lt=2**31)]
ChatText: TypeAlias = Annotated[str, Meta(min_length=1, max_length=limits.CHAT)]


class _ActionBody(Struct, frozen=True, array_like=True):
    pass


class Answer(_ActionBody, frozen=True, tag="answer"):
    prompt: PromptId
    value: Any


class Lapse(_ActionBody, frozen=True, tag="lapse"):
    """The seat's own clock, or a window's beat, has run out. It plays the prompt's fallback."""

    prompt: PromptId


class Say(_ActionBody, frozen=True, tag="say"):
    text: ChatText


class Commit(_ActionBody, frozen=True, tag="commit"):
    prompt: PromptId
    commitment: Digest
    # The choice, encrypted to the seat's own key, so that it can be opened without a record.
    backup: bytes = b""


class Withdraw(_ActionBody, frozen=True, tag="withdraw"):
    """Takes a commitment back, while other seats have yet to commit."""

    prompt: PromptId


class Open(_ActionBody, frozen=True, tag="open"):
    prompt: PromptId
    salt: Digest
    choice: bytes

    def commitment(self, table: bytes, seat: int) -> bytes:
        return digest("seal", table, self.prompt, seat, self.salt, self.choice)


class Timeout(_ActionBody, frozen=True, tag="timeout"):
    """One of the game's timers has run out on this seat's own clock."""

    timer: str


# "take_back" takes a seat back from its stand-in, and "undo" takes a move back.
MotionKind: TypeAlias = Literal[
    "pause",
    "unpause",
    "abandon",
    "stand_in",
    "take_back",
    "rekey",
    "go_on",
    "skip",
    "rematch",
    "undo",
]


class Motion(Struct, frozen=True, array_like=True):
    """Something that the people at a table decide."""

    kind: MotionKind
    seat: SeatNumber | None = None
    # For "rekey": the seat's new key, and its commitment to shares.
    key: PublicKey | None = None
    shares: Digest | None = None
    # For "go_on": the seats to go on without.
    seats: Seats = ()
    # Ties the vote to one moment. For "undo", the latest input's entry. For "go_on" and "rekey",
    # the entry of the open round of chance.
    at: Count | None = None


class Vote(_ActionBody, frozen=True, tag="vote"):
    motion: Motion
    # How many motions have passed so far, so that a vote serves only once.
    passed: Count


class Leave(_ActionBody, frozen=True, tag="leave"):
    """Rounds of chance may go on without this seat's shares, until it returns.

    `count` is how many leaves and returns the ledger holds for the seat, so each serves once.
    """

    count: Count


class Return(_ActionBody, frozen=True, tag="return"):
    """Ends an absence, and cancels any leave that the host has been holding back."""

    count: Count


class AcceptAbsence(_ActionBody, frozen=True, tag="accept"):
    """The person has seen what the table did without them, up to the action's `seen`."""


class AutomaticWaiver(_ActionBody, frozen=True, tag="waive"):
    """In format 1, a client signed this without asking its player. It lifts no dispute."""

    entry: Count


class TakeHosting(_ActionBody, frozen=True, tag="take_hosting"):
    """A guest agrees to host: its new key, certificate and commitments, as in a header."""

    host: PublicKey
    certificate: bytes
    shares: Digest
    secret: Digest
    # For each seat, the key that the new host's bot would play it with.
    bots: Annotated[tuple[PublicKey, ...], Meta(max_length=limits.SEATS)]
    # How many hosts the table has had, so that it serves only once.
    hosts: Count


ActionBody: TypeAlias = (
    Answer
    | Lapse
    | Say
    | Commit
    | Withdraw
    | Open
    | Timeout
    | Vote
    | Leave
    | Return
    | AcceptAbsence
    | AutomaticWaiver
    | TakeHosting
)


class Action(Struct, frozen=True, array_like=True):
    seat: SeatNumber
    # The last entry that the author saw, and its digest.
    seen: Count
    head: Digest
    salt: Annotated[bytes, Meta(min_length=16, max_length=16)]
    body: ActionBody


def read_action(signed: Signed) -> Action:
    """Its text is safe for a terminal, or it is refused."""
    action: Action = decode(signed.body, Action)
    body = action.body
    said = body.value if isinstance(body, Answer) else body.text if isinstance(body, Say) else None
    if tidy(said) != said:
        raise Malformed("control characters")
    return action


def action_digest(table: bytes, signed: Signed) -> bytes:
    """Stands for a private action in the ledger. The action's own salt hides it."""
    return digest("private", table, signed.body, signed.signature)
