"""Which guarantees have held in a game, in words. The screen and `verify` both say it."""

from collections.abc import Iterable, Iterator

from client.model import Phrase
from net.identity import fingerprint
from net.ledger.ledger import Ledger
from net.ledger.roster import Dispute


def guarantees(ledger: Ledger) -> Iterator[Phrase]:
    names, roster, rounds = ledger.names, ledger.roster, ledger.rounds
    yield Phrase("fair.entries", {"entries": len(ledger)})
    # Seat by seat, since a host could pass one of its own keys off as a guest's.
    for seat, holder in roster:
        if rounds.drawn and (holder.is_guest or rounds.shares_given[seat]):
            given = {"name": holder.name, "given": rounds.shares_given[seat]}
            yield Phrase("fair.witnessed", given | {"rounds": rounds.drawn})
    if ledger.is_slow:
        yield Phrase("fair.slow", {"rounds": rounds.unwitnessed})
    elif alone := rounds.unwitnessed - sum(each.cause == "no_share" for each in roster.disputes):
        yield Phrase("fair.no_guests", {"rounds": alone})
    if ledger.seals.decisions:
        yield Phrase("fair.sealed", {"decisions": ledger.seals.decisions})
    for entry, seat in ledger.seals.false_openings:
        yield Phrase("fair.false_opening", {"entry": entry, "name": names[seat]})
    for change in roster.changes:
        yield Phrase(f"fair.{change.kind}", change._asdict())
    for entry in rounds.restarted:
        yield Phrase("fair.restarted", {"entry": entry})
    for name in dict.fromkeys(names[each.seat or 0] for each in roster.accepted):
        yield Phrase("fair.accepted", {"name": name})
    yield from disputes(ledger, roster.disputes)


def disputes(ledger: Ledger, found: Iterable[Dispute]) -> Iterator[Phrase]:
    """One line for each seat and cause, in the order in which they first arose."""
    by_kind: dict[object, list[Dispute]] = {}
    for each in found:
        by_kind.setdefault((each.seat, each.cause), []).append(each)
    for first, *others in by_kind.values():
        name = "" if first.seat is None else ledger.names[first.seat]
        fields = {"entry": first.entry, "name": name, "times": 1 + len(others)}
        yield Phrase(f"dispute.{first.cause}", fields)


def keys(ledger: Ledger) -> Iterator[Phrase]:
    for host in ledger.hosts:
        fields = {"key": fingerprint(host.key), "entry": host.first_entry}
        yield Phrase("fair.later_host_key" if host.first_entry else "fair.host_key", fields)
    for holder in ledger.holders:
        role = "bot" if holder.bot else "guest" if holder.is_guest else "own"
        yield Phrase(f"fair.{role}_key", {"name": holder.name, "key": fingerprint(holder.key)})
