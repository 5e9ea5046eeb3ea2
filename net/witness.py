"""What a seat checks of each telling as it arrives, and the audit checks again."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from net.chance import WIDEST, Dice
from net.codec import Malformed, decode, shaped, tidy
from net.entries import Drawn, Entry, telling_digest
from net.ledger import Altered, Foul, Ledger

T = TypeVar("T")


def check_telling(ledger: Ledger, entry: Entry, telling: bytes | None, seat: int | None) -> None:
    """That the host signed these very bytes for this seat."""
    if telling is None and not entry.tellings:
        return
    place = -1 if seat is None else seat
    if telling is None or place >= len(entry.tellings) - 1:
        raise Altered("telling")
    if telling_digest(ledger.table, telling) != entry.tellings[place]:
        raise Altered("telling")


def read_telling(data: bytes, shape: type[T]) -> T:
    """With its text made safe for a terminal."""
    try:
        telling: T = shaped(tidy(decode(data)), shape)
    except Malformed:
        raise Foul("malformed") from None
    return telling


def check_dice(ledger: Ledger, entry: Entry, events: Iterable[Mapping[str, Any]]) -> int:
    """That the dice told at the ledger's last entry are those of its shares. Returns how many."""
    dice, count = None, 0
    for event in events:
        if event.get("kind") != "dice":
            continue
        sides, values = event.get("sides"), event.get("values")
        shaped = type(sides) is int and 0 < sides <= WIDEST and isinstance(values, tuple)
        if not (shaped and isinstance(entry.fact, Drawn)):
            raise Foul("die")
        assert sides and values is not None
        dice = dice or Dice(ledger.seed, ledger.table)
        if values != tuple([dice.die(sides) for _ in values]):
            raise Foul("die")
        count += len(values)
    return count
