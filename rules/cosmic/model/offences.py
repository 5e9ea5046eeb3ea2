"""What the state holds of cheats, denunciations, faults and call-outs."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from rules.core.questions import Value

if TYPE_CHECKING:
    from rules.cosmic.model.effect_kinds import Moon


@dataclass
class Cheat:
    seat: int
    kind: str
    detail: Value
    duel: int
    # The moon that it was made from, and whether that was face up.
    place: str
    was_up: bool
    is_open: bool = True


class Accusation(NamedTuple):
    """A denunciation that has been judged and is yet to be paid for. No `cheat`: it was wrong."""

    seat: int
    accused: int
    cheat: Cheat | None
    is_relapse: bool


class Fault(NamedTuple):
    seat: int
    moon: Moon
    cause: str


@dataclass
class PendingChatLine:
    """A line of chat that may still be called out, or that awaits its judge.

    It has no text if it stands for something said or done aloud.
    """

    id: int
    seat: int
    text: str
    moon: Moon
    judge: int | None = None
