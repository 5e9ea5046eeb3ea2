"""All that a match can be given. `Answered` and `Expired` are also what a race returns."""

from collections.abc import Mapping
from typing import TypeAlias

from msgspec import Struct

from rules.core.flow import Answered, Expired
from rules.core.questions import Value


class Closed(Struct, tag="closed"):
    """The answers to a `gather` or a `seal`. A seat left out passes, or forfeits."""

    answers: Mapping[int, Value]


class Lapsed(Struct, tag="lapsed"):
    """A seat ran out of time or is away, and plays its prompt's fallback."""

    seat: int


class Aside(Struct, tag="aside"):
    """An answer to one of the sideline's prompts."""

    seat: int
    answer: Value


class Said(Struct, tag="said"):
    """Chat that the rules read."""

    seat: int
    text: str


Input: TypeAlias = Answered | Closed | Expired | Lapsed | Aside | Said
