"""What a list shows of a save or a record, from its first and last items alone."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, BinaryIO, Final, NamedTuple

import msgspec
from msgspec import Meta, Raw, Struct
from msgspec.msgpack import decode

from net import limits
from net.files.journal import Damaged, read_items, read_items_backward
from net.problem import Problem
from net.text import clean

# The tag of a guest's `LastAddress`, as an item begins with it.
_ADDRESS_ITEM: Final = b"\xa4type\xabwhereabouts"


class StoredPlayer(NamedTuple):
    name: str
    bot: bool


@dataclass(frozen=True)
class StoredGame:
    """A summary of a save or a record. Nothing in it has been verified."""

    path: Path
    # When the file was last written, and when the last move was made, by the host's clock.
    changed: float
    played: float
    game: str
    players: tuple[StoredPlayer, ...] = ()
    # The same in every file of one game. Empty if it has not begun.
    table: bytes = b""
    finished: bool = False
    # None unless it was played to its end.
    winners: tuple[int, ...] | None = None
    # Whose record it is. None for a spectator's, and for a save.
    seat: int | None = None
    # A guest's record of a game that it can go back to.
    rejoinable: bool = False

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)


# These name only the fields that a list needs, so that the decoder skips the bulk.
class _Terms(Struct):
    game: str


class _Member(Struct):
    name: Annotated[str, Meta(max_length=limits.NAME)]
    bot: bool = False


class _Header(Struct):
    terms: _Terms
    members: Annotated[tuple[_Member, ...], Meta(max_length=limits.SEATS)]


class _Fact(Struct, array_like=True):
    tag: str
    first_field: Raw = Raw()


class _Entry(Struct, array_like=True):
    number: int
    previous: bytes
    time: Annotated[int, Meta(ge=0, lt=2**35)]
    fact: _Fact


class _Signed(Struct, array_like=True):
    body: memoryview


class _Told(Struct, array_like=True):
    entry: _Signed
    update: memoryview | None


class _Item(Struct):
    type: str
    seat: int | None = None
    terms: _Terms | None = None
    entry: _Signed | int | None = None
    told: _Told | None = None

    def ledger_entry(self) -> _Entry | None:
        signed = self.told.entry if self.type == "heard" and self.told else self.entry
        return decode(signed.body, type=_Entry) if isinstance(signed, _Signed) else None


class _Outcome(Struct):
    winners: tuple[int, ...]


class _Update(Struct):
    outcome: _Outcome | None = None


def summarise(path: Path, kind: str) -> StoredGame | None:
    """None if the file is not a save or a record, as `kind` says, that this release can read."""
    try:
        with path.open("rb") as stream:
            return _summarise(stream, kind, path)
    except (Problem, OSError, msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return None


def _summarise(stream: BinaryIO, kind: str, path: Path) -> StoredGame:
    changed = path.stat().st_mtime
    first, started = _beginning(_forward(stream, kind, path))
    if started is None:
        game = clean(first.terms.game) if first and first.terms else ""
        return StoredGame(path, changed, changed, game, rejoinable=_has_address(stream))
    header = decode(decode(started.fact.first_field, type=memoryview), type=_Header)
    played, finished, winners = _end(read_items_backward(stream, kind, path))
    seats = range(len(header.members))
    return StoredGame(
        path,
        changed,
        played,
        clean(header.terms.game),
        tuple(StoredPlayer(clean(member.name), member.bot) for member in header.members),
        started.previous,
        finished,
        None if winners is None else tuple(seat for seat in seats if seat in winners),
        first.seat if first and first.seat in seats else None,
        kind == "record" and not finished and _has_address(stream),
    )


def _forward(stream: BinaryIO, kind: str, path: Path) -> Iterator[bytes]:
    with suppress(Damaged):
        yield from (item for _, item in read_items(stream, kind, path))


def _beginning(items: Iterable[bytes]) -> tuple[_Item | None, _Entry | None]:
    """The first item, and the entry that starts the game."""
    first = None
    for data in items:
        item = decode(data, type=_Item)
        first = first or item
        if entry := item.ledger_entry():
            return first, entry if entry.fact.tag == "started" else None
    return first, None


def _end(items_backward: Iterable[bytes]) -> tuple[int, bool, tuple[int, ...] | None]:
    """The time of the last move, whether the file is complete, and the winners."""
    finished, played = False, 0
    for data in items_backward:
        item = decode(data, type=_Item)
        finished |= item.type == "delivered"
        if not (entry := item.ledger_entry()):
            continue
        played = entry.time
        if not item.told:
            break
        finished |= entry.fact.tag == "unveiled"
        if item.told.update is not None:
            outcome = decode(item.told.update, type=_Update).outcome
            return played, finished, outcome.winners if outcome else None
    return played, finished, None


def _has_address(stream: BinaryIO) -> bool:
    stream.seek(0)
    return _ADDRESS_ITEM in stream.read()
