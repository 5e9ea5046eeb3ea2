"""Verifies a player's record, with no network. It blames someone only over their signature."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, permutations
from pathlib import Path
from typing import Any, Final, Literal, TypeAlias

from msgspec import Struct

from host.referee import set_up
from host.rerun import Observer, RawUpdate, Rerun, read_raw_update
from net.codec import Malformed, decode, encode
from net.files.journal import Damaged, read_items
from net.files.record import Evidence, Received, RecordHeader, RecordItem
from net.ledger.chain import Signer
from net.ledger.entries import FORMAT, Entry, SecretsDisclosed, Started, TakenBack
from net.ledger.errors import Altered, HostViolation
from net.ledger.ledger import Ledger
from net.ledger.live_checks import check_dice, check_update, read_update
from net.problem import Problem
from net.protocol.frames import Told
from rules.core.errors import BadSetup
from rules.core.flow import Outcome
from rules.core.library import is_slow_play
from rules.core.seat_update import SeatUpdate

Verdict: TypeAlias = Literal["fair", "invalid", "unreadable", "unfinished", "disputed"]

_DISCLOSURE_TAG: Final = encode(SecretsDisclosed.__struct_config__.tag)


@dataclass
class Report:
    path: Path
    verdict: Verdict = "unfinished"
    # As far as it was read.
    ledger: Ledger | None = None
    record_header: RecordHeader | None = None
    outcome: Outcome | None = None
    dice: int = 0
    take_backs: int = 0
    # An invalid record's fault: where, and what.
    entry: int | None = None
    reason: str | None = None
    # The host who signed the fault. Two if it is one or the other, and none if the file is altered.
    suspects: Sequence[Signer] = ()
    # Why it is unreadable.
    error: Problem | BadSetup | OSError | None = None
    # Whether views and prompts were compared too, and not only events.
    views_compared: bool = False

    @property
    def entries(self) -> int:
        return len(self.ledger) if self.ledger else 0

    @property
    def names(self) -> list[str]:
        return self.ledger.names if self.ledger else []

    @property
    def winners(self) -> list[str]:
        return [self.names[seat] for seat in self.outcome.winners] if self.outcome else []

    @property
    def by_host(self) -> bool:
        return len(self.suspects) == 1

    def mark_invalid(self, entry: int, reason: str, suspects: Sequence[Signer] = ()) -> None:
        self.verdict, self.outcome = "invalid", None
        self.entry, self.reason, self.suspects = entry, reason, suspects


def verify(path: Path, observer: Observer | None = None) -> Report:
    audit = Audit(path, observer)
    for _ in audit.entries():
        pass
    return audit.report


def compare(reports: Sequence[Report]) -> None:
    """Finds a fault in each record whose history another record of its table contradicts."""
    tables: dict[bytes, list[tuple[Report, Ledger]]] = {}
    for report in reports:
        if report.ledger:
            tables.setdefault(report.ledger.table, []).append((report, report.ledger))
    for histories in tables.values():
        for (report, own), (_, other) in permutations(histories, 2):
            pairs = enumerate(zip(own.digests, other.digests, strict=False))
            fork = next((number for number, (one, two) in pairs if one != two), None)
            # The earliest fault is the cause: a later host may only have followed the other branch.
            if fork is not None and (report.entry is None or fork < report.entry):
                report.mark_invalid(fork, "two_histories", _hosts_until(own, fork)[-1:])


def record_items(path: Path) -> Iterator[RecordItem]:
    with path.open("rb") as stream:
        for _, item in read_items(stream, "record", path):
            yield decode(item, RecordItem)


class Audit:
    """The check of one record, an entry at a time. `report` is final once `entries` has ended."""

    def __init__(self, path: Path, observer: Observer | None = None) -> None:
        self.report, self._observer = Report(path), observer
        # How much of the file has been checked, from 0 to 1.
        self.progress = 0.0
        # Whether the record discloses enough to play the game again, and so to call `observer`.
        self.plays_again = False
        self._rerun: Rerun | None = None
        self._number = 0

    def entries(self) -> Iterator[Told]:
        """Checks the record, and gives each entry that its seat accepted once it is found sound."""
        report = self.report
        try:
            yield from self._read()
            self._conclude()
        except (Malformed, Damaged):
            report.mark_invalid(self._number, "damaged")
        except Altered as fault:
            report.mark_invalid(self._number, fault.reason)
        except HostViolation as fault:
            report.mark_invalid(self._number, fault.reason, self._suspects(fault))
        except (Problem, BadSetup, OSError) as error:
            self.report = Report(report.path, "unreadable", error=error)

    def _read(self) -> Iterator[Told]:
        report = self.report
        try:
            with report.path.open("rb") as stream:
                size = report.path.stat().st_size
                for offset, data in read_items(stream, "record", report.path):
                    item = decode(data, RecordItem)
                    self._take(item)
                    self.progress = offset / size
                    if isinstance(item, Received):
                        yield item.told
        except Damaged as damage:
            if not damage.cut_short or (report.ledger and report.ledger.is_closed):
                raise

    def _conclude(self) -> None:
        report = self.report
        ledger, owner = report.ledger, report.record_header
        if not (ledger and owner):
            raise Problem("record_empty", path=report.path)
        # A latecomer's record may stop short of the entry that seats them.
        has_caught_up = ledger.is_closed or len(ledger) >= owner.kept_from
        is_known = owner.seat is None or (owner.seat, owner.key) in ledger.roster.keys
        if has_caught_up and not is_known:
            raise Altered("damaged")
        if ledger.is_closed:
            if self._rerun is None:
                raise Altered("damaged")
            report.outcome = self._rerun.referee.match.outcome
            report.views_compared = self._rerun.compares_views
        if ledger.roster.disputes:
            report.verdict = "disputed"
        elif report.outcome:
            report.verdict = "fair"

    def _suspects(self, fault: HostViolation) -> Sequence[Signer]:
        ledger = self.report.ledger
        assert ledger is not None
        hosts = _hosts_until(ledger, self._number)
        # The old host may have signed its last entries twice, and shown its heir the other ones.
        is_first_of_host = self._number == len(ledger) == hosts[-1].first_entry
        return hosts[-2:] if is_first_of_host and fault.reason == "two_histories" else hosts[-1:]

    def _take(self, item: RecordItem) -> None:
        report = self.report
        if isinstance(item, RecordHeader) != (report.record_header is None):
            raise Altered("damaged")
        if isinstance(item, RecordHeader):
            report.record_header, report.ledger = item, Ledger(item.table, item.host, is_slow_play)
        elif isinstance(item, Received | Evidence):
            if isinstance(item, Received) and not report.entries:
                _check_format(item.told, report.path)
            self._check(item.told)
            if isinstance(item, Evidence) and item.told.update is not None:
                read_update(item.told.update, SeatUpdate)
            self._number += 1

    def _check(self, told: Told) -> None:
        report = self.report
        ledger, owner = report.ledger, report.record_header
        assert ledger is not None and owner
        entry = ledger.read(told.entry)
        self._number = entry.number
        ledger.extend(entry, told.entry)
        if entry.number == 0:
            _check_rules(ledger)
            self._rerun = self._prepare_rerun(ledger, owner.seat)
            self.plays_again = self._rerun is not None
        check_update(ledger, entry, told.update, owner.seat)
        report.take_backs += isinstance(entry.fact, TakenBack)
        update = None if told.update is None else read_raw_update(told.update)
        if update:
            report.dice += check_dice(ledger, entry, _events_of(update))
        if self._rerun and not self._rerun.follow(entry, update):
            self._rerun = None

    def _prepare_rerun(self, ledger: Ledger, seat: int | None) -> Rerun | None:
        disclosures = _disclosures(self.report.path)
        first = next(disclosures, None)
        if first is None:
            return None
        private = (action for each in chain([first], disclosures) for action in each.actions)
        return Rerun(ledger, seat, first.secrets, private, self._observer)


class _AnyHeader(Struct):
    """What a header of any format has."""

    format: int


def _check_format(first: Told, path: Path) -> None:
    with suppress(Malformed):  # the ledger says who is at fault
        fact = decode(first.entry.body, Entry).fact
        theirs = decode(fact.header, _AnyHeader).format if isinstance(fact, Started) else FORMAT
        if theirs > FORMAT:
            raise Problem("file_newer", path=path, theirs=theirs, ours=FORMAT)


def _check_rules(ledger: Ledger) -> None:
    """Raises `BadSetup` or a `Problem` if this release lacks the game, its edition or its views."""
    terms = ledger.header.terms
    game, _ = set_up(terms, len(ledger.holders))
    if terms.view_revision > game.info.view_revision:
        raise Problem("views_newer", theirs=terms.view_revision, ours=game.info.view_revision)


def _hosts_until(ledger: Ledger, entry: int) -> list[Signer]:
    return [host for host in ledger.hosts if host.first_entry <= entry]


def _disclosures(path: Path) -> Iterator[SecretsDisclosed]:
    """Looks ahead, so that the record is checked in one pass. The pass checks these in turn."""
    with path.open("rb") as stream, suppress(Damaged, Malformed):
        for _, data in read_items(stream, "record", path):
            item = decode(data, RecordItem) if _DISCLOSURE_TAG in data else None
            if isinstance(item, Received | Evidence):
                fact = decode(item.told.entry.body, Entry).fact
                if isinstance(fact, SecretsDisclosed):
                    yield fact


def _events_of(update: RawUpdate) -> Sequence[dict[str, Any]]:
    with suppress(Malformed):
        events = decode(bytes(update.events))
        if type(events) is tuple and all(type(event) is dict for event in events):
            return events
    raise HostViolation("malformed")
