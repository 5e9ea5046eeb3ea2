"""What a seat checks of each update as it arrives, and the audit checks again."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from net.codec import Malformed, decode, shaped, tidy
from net.ledger.chance import WIDEST, Dice
from net.ledger.entries import Drawn, Entry, update_digest
from net.ledger.errors import Altered, HostViolation
from net.ledger.ledger import Ledger

T = TypeVar("T")


def check_update(ledger: Ledger, entry: Entry, update: bytes | None, seat: int | None) -> None:
    """That the host signed these very bytes for this seat."""
    if update is None and not entry.updates:
        return
    place = -1 if seat is None else seat
    if update is None or place >= len(entry.updates) - 1:
        raise Altered("telling")
    if update_digest(ledger.table, update) != entry.updates[place]:
        raise Altered("telling")


def read_update(data: bytes, shape: type[T]) -> T:
    """With its text made safe for a terminal."""
    try:
        update: T = shaped(tidy(decode(data)), shape)
    except Malformed:
        raise HostViolation("malformed") from None
    return update


def check_dice(ledger: Ledger, entry: Entry, events: Iterable[Mapping[str, Any]]) -> int:
    """That the dice told at the ledger's last entry are those of its shares. Returns how many."""
    dice, count = None, 0
    for event in events:
        if event.get("kind") != "dice":
            continue
        sides, values = event.get("sides"), event.get("values")
        shaped = type(sides) is int and 0 < sides <= WIDEST and isinstance(values, tuple)
        if not (shaped and isinstance(entry.fact, Drawn)):
            raise HostViolation("die")
        assert sides and values is not None
        dice = dice or Dice(ledger.rounds.seed, ledger.table)
        if values != tuple([dice.die(sides) for _ in values]):
            raise HostViolation("die")
        count += len(values)
    return count
