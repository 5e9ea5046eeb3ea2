"""What a seat signs."""

from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct

from net import limits
from net.codec import Malformed, decode, tidy
from net.identity import Digest, PublicKey, Signed, digest

SeatNumber: TypeAlias = Annotated[int, Meta(ge=0, lt=limits.SEATS)]
Count: TypeAlias = Annotated[int, Meta(ge=0, lt=2**31)]
PromptId: TypeAlias = Annotated[int, Meta(gt=-(2**31), lt=2**31)]


class _ActionBody(Struct, frozen=True, array_like=True):
    pass


class Answer(_ActionBody, frozen=True, tag="answer"):
    prompt: PromptId
    value: Any


class Say(_ActionBody, frozen=True, tag="say"):
    text: Annotated[str, Meta(min_length=1, max_length=limits.CHAT)]


class Commit(_ActionBody, frozen=True, tag="commit"):
    prompt: PromptId
    commitment: Digest


class Open(_ActionBody, frozen=True, tag="open"):
    prompt: PromptId
    salt: Digest
    choice: bytes

    def commitment(self, table: bytes, seat: int) -> bytes:
        return digest("seal", table, self.prompt, seat, self.salt, self.choice)


MotionKind: TypeAlias = Literal[
    "pause", "unpause", "abandon", "stand_in", "take_back", "rekey", "go_on", "skip", "rematch"
]


class Motion(Struct, frozen=True, array_like=True):
    """Something that the people at a table decide. `key` and `shares` are a seat's new ones."""

    kind: MotionKind
    seat: SeatNumber | None = None
    key: PublicKey | None = None
    shares: Digest | None = None


class Vote(_ActionBody, frozen=True, tag="vote"):
    motion: Motion
    # How many motions the ledger has carried so far, so that a vote serves only once.
    carried: Count


class Waive(_ActionBody, frozen=True, tag="waive"):
    """The table went on without this seat at `entry`, and the seat had indeed sent nothing."""

    entry: Count


ActionBody: TypeAlias = Answer | Say | Commit | Open | Vote | Waive


class Action(Struct, frozen=True, array_like=True):
    seat: SeatNumber
    # The last entry that the author saw, and its digest.
    seen: Count
    head: Digest
    salt: Annotated[bytes, Meta(min_length=16, max_length=16)]
    deed: ActionBody


def read_action(signed: Signed) -> Action:
    """Its text is safe for a terminal, or it is refused."""
    action: Action = decode(signed.body, Action)
    deed = action.deed
    said = deed.value if isinstance(deed, Answer) else deed.text if isinstance(deed, Say) else None
    if tidy(said) != said:
        raise Malformed("control characters")
    return action


def action_digest(table: bytes, signed: Signed) -> bytes:
    """Stands for a private action in the ledger. The action's own salt hides it."""
    return digest("private", table, signed.body, signed.signature)
