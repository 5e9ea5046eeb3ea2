"""A seat's situation in words: why play is held up, and how the checks stand."""

from collections.abc import Iterator

from msgspec.structs import astuple

from client.model import Phrase
from client.seat import guarantees
from client.seat.link import Link
from client.seat.seat import Seat
from net.identity import fingerprint

_SHARED_VOTES = ("abandon", "go_on", "rekey", "rematch", "skip", "undo")


def held_up(link: Link) -> Phrase | None:
    seat = link.seat
    if seat.alarm:
        return Phrase(f"fault.{seat.alarm[0]}", {"entry": seat.alarm[1]})
    if seat.is_over:
        return None
    if link.away:
        return Phrase(f"held.{link.away}")
    if not link.transmit:
        return Phrase("held.link")
    if not seat.live and len(seat.ledger) >= seat.host_length:
        return Phrase("held.link")
    if not seat.live:
        percent = 100 * len(seat.ledger) // max(seat.host_length, len(seat.ledger), 1)
        return Phrase("held.catching_up", {"percent": percent})
    return _own_trouble(seat) or _table_trouble(seat)


def _own_trouble(seat: Seat) -> Phrase | None:
    if seat.host_behind:
        return Phrase("held.host_behind")
    if not (seat.is_written or seat.local):
        return Phrase("held.own_disk")
    if any(ballot.motion.key == seat.key.public for ballot in seat.status.ballots):
        return Phrase("held.claim", {"key": fingerprint(seat.key.public)})
    if seat.is_late and (away := seat.status.away_seats):
        return Phrase("held.late_or_back", {"names": [seat.status.players[n].name for n in away]})
    if seat.is_late:
        return Phrase("held.late" if seat.status.open_seats else "held.late_no_seat")
    return None


def _table_trouble(seat: Seat) -> Phrase | None:
    status, ledger = seat.status, seat.ledger
    if status.stuck == "moved" and (heir := ledger.hosts[-1].seat) is not None:
        return Phrase("held.moved", {"name": ledger.names[heir]})
    if status.stuck in ("disk", "outdated"):
        return Phrase(f"held.{status.stuck}")
    if names := [player.name for player in status.players if player.disk_full]:
        return Phrase("held.their_disk", {"names": names})
    if status.unready and not len(ledger):
        return Phrase("held.terms", {"names": [status.players[n].name for n in status.unready]})
    if status.owed == "head" or (status.owed and not ledger.motions.paused):
        names = [status.players[number].name for number in status.owing]
        return Phrase(f"held.{status.owed}", {"names": names})
    return Phrase("held.paused") if ledger.motions.paused else None


def open_votes(seat: Seat) -> Iterator[Phrase]:
    names = [player.name for player in seat.status.players]
    for motion, _, awaited in map(astuple, seat.status.ballots):
        if awaited and motion.kind in _SHARED_VOTES:
            concerned = motion.seats if motion.seat is None else (motion.seat,)
            fields = {"names": [names[n] for n in concerned], "others": [names[n] for n in awaited]}
            kind = "go_on_unheard" if motion.kind == "go_on" and not concerned else motion.kind
            yield Phrase(f"open_vote.{kind}", fields)


def fairness(seat: Seat, verdict: str | None) -> Phrase:
    ledger = seat.ledger
    if seat.alarm or seat.host_behind:
        return Phrase("fair.short.alarm")
    if seat.is_over:
        return Phrase(f"fair.short.{verdict or 'auditing'}")
    if ledger.roster.disputes:
        return Phrase("fair.short.disputed")
    return Phrase("fair.short.sound" if ledger.roster.guests else "fair.short.local")


def fairness_details(seat: Seat) -> Iterator[Phrase]:
    yield from guarantees.guarantees(seat.ledger)
    if seat.dice_checked:
        yield Phrase("fair.dice", {"dice": seat.dice_checked})
    if not seat.is_over:
        yield Phrase("fair.pending")
    yield Phrase("fair.host_sees")
    yield from guarantees.keys(seat.ledger)
