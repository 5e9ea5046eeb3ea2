"""Verifies a player's record, with no network. It blames someone only over their signature."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, TypeAlias

from host.referee import Referee
from net.actions import Action
from net.codec import Malformed, decode, encode
from net.entries import Entry, Played, Started, Unveiled
from net.frames import Told
from net.identity import Signed, is_signed
from net.journal import Damaged, read_items
from net.ledger import Altered, Foul, Ledger
from net.problem import Problem
from net.record import Cover, Evidence, Heard, Note
from net.witness import check_dice, check_telling, read_telling
from rules.core.errors import BadSetup, Refused
from rules.core.flow import Outcome
from rules.core.library import game_ids
from rules.core.sight import Sight, sight
from rules.core.state import Happening
from rules.core.telling import Telling

Verdict: TypeAlias = Literal["fair", "invalid", "unreadable", "unfinished", "disputed"]
# Hears of each entry that tells something, once the rules have played it.
Onlooker: TypeAlias = Callable[[Entry, Referee, Sequence[Happening]], None]


@dataclass
class Report:
    path: Path
    verdict: Verdict = "unfinished"
    # As far as it is sound.
    ledger: Ledger | None = None
    cover: Cover | None = None
    outcome: Outcome | None = None
    dice: int = 0
    # An invalid record's fault: where, what, and whether the host's signature is on it.
    entry: int | None = None
    reason: str | None = None
    by_host: bool = False
    # Why it is unreadable.
    error: Problem | BadSetup | OSError | None = None
    # Whether views and prompts were compared too, and not only events.
    views_compared: bool = False
    actions: list[Signed] = field(default_factory=list, repr=False)

    @property
    def entries(self) -> int:
        return len(self.ledger) if self.ledger else 0

    @property
    def names(self) -> list[str]:
        return [member.name for member in self.ledger.header.members] if self.ledger else []

    @property
    def winners(self) -> list[str]:
        return [self.names[seat] for seat in self.outcome.winners] if self.outcome else []

    def find_fault(self, entry: int, reason: str, by_host: bool) -> None:
        self.verdict, self.outcome = "invalid", None
        self.entry, self.reason, self.by_host = entry, reason, by_host


def verify(path: Path, onlooker: Onlooker | None = None) -> Report:
    report = Report(path)
    try:
        _follow(report)
        if report.verdict != "invalid" and report.ledger and report.ledger.is_closed:
            _replay(report, onlooker)
    except (Problem, BadSetup, OSError) as error:
        return Report(path, "unreadable", error=error)
    if report.verdict != "invalid" and report.ledger:
        finished = report.outcome is not None
        report.verdict = (
            "disputed" if report.ledger.disputes else "fair" if finished else "unfinished"
        )
    report.actions = []
    return report


def compare(reports: Sequence[Report]) -> None:
    """Finds a fault in each record whose history another record of its table contradicts."""
    ledgers = [(report, report.ledger) for report in reports if report.ledger]
    for report, ledger in ledgers:
        for _, other in ledgers:
            pairs = (
                zip(ledger.digests, other.digests, strict=False)
                if ledger.table == other.table
                else ()
            )
            fork = next((number for number, (one, two) in enumerate(pairs) if one != two), None)
            if fork is not None and report.verdict != "invalid":
                report.find_fault(fork, "two_histories", by_host=True)


def notes(path: Path) -> Iterator[Note]:
    with path.open("rb") as stream:
        for _, item in read_items(stream, "record", path):
            yield decode(item, Note)


def _follow(report: Report) -> None:
    """All that a seat checks live: signatures, the chain, commitments, shares and dice."""
    number = 0
    try:
        for note in notes(report.path):
            if isinstance(note, Cover) != (report.ledger is None):
                raise Altered("damaged")
            if isinstance(note, Cover):
                report.cover, report.ledger = note, Ledger(note.table, note.host)
            elif isinstance(note, Heard | Evidence):
                assert report.ledger is not None
                number = len(report.ledger)
                entry = report.ledger.read(note.told.entry)
                number = entry.number
                _take(report, entry, note.told)
                number += 1
        _check_cover(report)
    except Damaged as damage:
        if not damage.cut_short or (report.ledger and report.ledger.is_closed):
            report.find_fault(number, "damaged", by_host=False)
    except Malformed:
        report.find_fault(number, "damaged", by_host=False)
    except (Altered, Foul) as fault:
        report.find_fault(number, fault.reason, by_host=isinstance(fault, Foul))
    if not report.ledger and report.verdict != "invalid":
        raise Problem("record_empty", path=report.path)


def _take(report: Report, entry: Entry, told: Told) -> None:
    ledger, cover = report.ledger, report.cover
    assert ledger is not None and cover
    ledger.extend(entry, told.entry)
    check_telling(ledger, entry, told.telling, cover.seat)
    if told.telling is not None:
        report.dice += check_dice(ledger, entry, read_telling(told.telling, Telling).events)
    if isinstance(entry.fact, Unveiled):
        report.actions += entry.fact.actions
    elif isinstance(entry.fact, Started) and ledger.header.terms.game not in game_ids():
        raise BadSetup("setup.game", game=ledger.header.terms.game, known=tuple(game_ids()))


def _check_cover(report: Report) -> None:
    ledger, cover = report.ledger, report.cover
    if ledger and cover and cover.seat is not None:
        keys = [member.key for member in ledger.header.members[cover.seat : cover.seat + 1]]
        keys += [
            c.motion.key for _, c in ledger.carried if c.motion.key and c.motion.seat == cover.seat
        ]
        if cover.key not in keys:
            raise Altered("damaged")


def _replay(report: Report, onlooker: Onlooker | None) -> None:
    """What only the final opening can prove: every move, every draw, and what the seat was told."""
    cover, whole = report.cover, report.ledger
    assert cover and whole and whole.secret
    referee = Referee(whole.header, whole.secret)
    match = referee.match
    report.views_compared = whole.header.terms.view_revision == referee.game.info.view_revision
    # The first pass has checked the signatures of all but the private actions.
    ledger, private = Ledger(whole.table, whole.host, trusting=True), iter(report.actions)
    told, used = Sight((), {}), set[bytes]()
    for note in notes(report.path):
        if not isinstance(note, Heard | Evidence):
            continue
        entry = ledger.read(note.told.entry)
        try:
            count = len(entry.fact.actions) if isinstance(entry.fact, Played) else 0
            actions = [_private_action(ledger, next(private), used) for _ in range(count)]
            ledger.extend(entry, note.told.entry)
            referee.follow(entry.fact, ledger, actions)
            if match.needs_chance != (ledger.witnesses is not None):
                raise Foul("chance_order")
            if (note.told.telling is not None) != (entry.is_input and not match.needs_chance):
                raise Foul("lie")
            if note.told.telling is not None:
                happenings = match.take_happenings()
                told = read_telling(note.told.telling, Telling).after(told)
                _check_truth(told, sight(match, happenings, cover.seat), report.views_compared)
                if onlooker:
                    onlooker(entry, referee, happenings)
            if isinstance(entry.fact, Unveiled) and not (match.outcome or entry.fact.abandoned):
                raise Foul("early_end")
        except (Foul, Refused, Malformed) as fault:
            reason = fault.reason if isinstance(fault, Foul) else "illegal"
            return report.find_fault(entry.number, reason, by_host=True)
    report.outcome = match.outcome
    return None


def _private_action(ledger: Ledger, signed: Signed, used: set[bytes]) -> Action | None:
    if not signed.body:
        return None
    action = ledger.action(signed)
    key = ledger.chairs[action.seat].acting
    if signed.signature in used or not is_signed(key, "action", ledger.table, signed):
        raise Foul("forged")
    used.add(signed.signature)
    return action


def _check_truth(told: Sight, true: Sight, views: bool) -> None:
    if _plain(told, views) != _plain(true, views):
        raise Foul("lie")


def _plain(seen: Sight, views: bool) -> Any:
    """As it would come off the wire. A field that has vanished from a view arrives as None."""
    parts: list[Any] = [seen.events, seen.awaited, seen.timers, seen.outcome]
    if views:
        parts += seen.prompts, {key: value for key, value in seen.view.items() if value is not None}
    return decode(encode(parts))
