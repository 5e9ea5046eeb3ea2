"""Which guarantees have held in a game, in words. The screen and `verify` both say it."""

from collections.abc import Iterator

from client.model import Phrase
from net.identity import fingerprint
from net.ledger.actions import read_action
from net.ledger.ledger import Ledger


def guarantees(ledger: Ledger) -> Iterator[Phrase]:
    names = [member.name for member in ledger.header.members]
    yield Phrase("fair.entries", {"entries": len(ledger)})
    # Seat by seat, since a host could pass one of its own keys off as a guest's.
    for seat, holder in enumerate(ledger.holders):
        if holder.shares and ledger.rounds:
            fields = {
                "name": names[seat],
                "given": ledger.witnessed_by[seat],
                "rounds": ledger.rounds,
            }
            yield Phrase("fair.witnessed", fields)
    if ledger.unwitnessed:
        yield Phrase("fair.unwitnessed", {"rounds": ledger.unwitnessed})
    if ledger.decisions:
        yield Phrase("fair.sealed", {"decisions": ledger.decisions})
    if ledger.timeouts:
        yield Phrase("fair.timeouts", {"timeouts": ledger.timeouts})
    for entry, seat in ledger.false_openings:
        yield Phrase("fair.false_opening", {"entry": entry, "name": names[seat]})
    for entry, seat, _ in ledger.disputes:
        yield Phrase("fair.dispute", {"entry": entry, "name": names[seat]})
    for entry, carried in ledger.carried:
        kind, concerned = carried.motion.kind, carried.motion.seat
        if concerned is not None:
            voters = sorted({read_action(vote).seat for vote in carried.votes})
            change = {
                "entry": entry,
                "name": names[concerned],
                "voters": [names[v] for v in voters],
            }
            yield Phrase(f"fair.{kind}", change)


def keys(ledger: Ledger) -> Iterator[Phrase]:
    yield Phrase("fair.host_key", {"key": fingerprint(ledger.host)})
    for member, holder in zip(ledger.header.members, ledger.holders, strict=True):
        role = "bot" if member.bot else "guest" if member.shares else "own"
        yield Phrase(f"fair.{role}_key", {"name": member.name, "key": fingerprint(holder.key)})
