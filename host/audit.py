"""Verifies a player's record, with no network. It blames someone only over their signature."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, permutations
from pathlib import Path
from typing import Any, Literal, TypeAlias

from host.referee import set_up
from host.rerun import Observer, Rerun
from net.codec import Malformed, decode
from net.files.journal import Damaged, read_items
from net.files.record import Evidence, Received, RecordHeader, RecordItem
from net.ledger.entries import Entry, SecretsDisclosed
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


@dataclass
class Report:
    path: Path
    verdict: Verdict = "unfinished"
    # As far as it was read.
    ledger: Ledger | None = None
    cover: RecordHeader | None = None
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

    @property
    def entries(self) -> int:
        return len(self.ledger) if self.ledger else 0

    @property
    def names(self) -> list[str]:
        return self.ledger.names if self.ledger else []

    @property
    def winners(self) -> list[str]:
        return [self.names[seat] for seat in self.outcome.winners] if self.outcome else []

    def find_fault(self, entry: int, reason: str, by_host: bool) -> None:
        self.verdict, self.outcome = "invalid", None
        self.entry, self.reason, self.by_host = entry, reason, by_host


def verify(path: Path, observer: Observer | None = None) -> Report:
    audit = Audit(path, observer)
    for _ in audit.entries():
        pass
    return audit.report


def compare(reports: Sequence[Report]) -> None:
    """Finds a fault in each record whose history another record of its table contradicts."""
    tables: dict[bytes, list[tuple[Report, list[bytes]]]] = {}
    for report in reports:
        if report.ledger:
            tables.setdefault(report.ledger.table, []).append((report, report.ledger.digests))
    for histories in tables.values():
        for (report, own), (_, other) in permutations(histories, 2):
            pairs = enumerate(zip(own, other, strict=False))
            fork = next((number for number, (one, two) in pairs if one != two), None)
            if fork is not None and report.verdict != "invalid":
                report.find_fault(fork, "two_histories", by_host=True)


def notes(path: Path) -> Iterator[RecordItem]:
    with path.open("rb") as stream:
        for _, item in read_items(stream, "record", path):
            yield decode(item, RecordItem)


class Audit:
    """`report` is final once `entries` is exhausted."""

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
        except (Malformed, Damaged):
            report.find_fault(self._number, "damaged", by_host=False)
        except (Altered, HostViolation) as fault:
            report.find_fault(self._number, fault.reason, by_host=isinstance(fault, HostViolation))
        except (Problem, BadSetup, OSError) as error:
            self.report = Report(report.path, "unreadable", error=error)

    def _read(self) -> Iterator[Told]:
        report = self.report
        try:
            with report.path.open("rb") as stream:
                size = report.path.stat().st_size
                for offset, item in read_items(stream, "record", report.path):
                    self._take(note := decode(item, RecordItem))
                    self.progress = offset / size
                    if isinstance(note, Received):
                        yield note.told
        except Damaged as damage:
            if not damage.cut_short or (report.ledger and report.ledger.is_closed):
                raise
        ledger, cover = report.ledger, report.cover
        if not (ledger and cover):
            raise Problem("record_empty", path=report.path)
        if cover.seat is not None and (cover.seat, cover.key) not in ledger.roster.keys:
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

    def _take(self, note: RecordItem) -> None:
        report = self.report
        if isinstance(note, RecordHeader) != (report.cover is None):
            raise Altered("damaged")
        if isinstance(note, RecordHeader):
            report.cover, report.ledger = note, Ledger(note.table, note.host, is_slow_play)
        elif isinstance(note, Received | Evidence):
            self._check(note.told)
            if isinstance(note, Evidence) and note.told.update is not None:
                read_update(note.told.update, SeatUpdate)
            self._number += 1

    def _check(self, told: Told) -> None:
        report = self.report
        ledger, cover = report.ledger, report.cover
        assert ledger is not None and cover
        entry = ledger.read(told.entry)
        self._number = entry.number
        ledger.extend(entry, told.entry)
        check_update(ledger, entry, told.update, cover.seat)
        update = None if told.update is None else _plain_telling(told.update)
        if update:
            report.dice += check_dice(ledger, entry, update.get("events", ()))
        if entry.number == 0:
            game, _ = set_up(terms := ledger.header.terms, len(ledger.holders))
            if terms.view_revision > (ours := game.info.view_revision):
                raise Problem("views_newer", theirs=terms.view_revision, ours=ours)
            self._rerun = self._prepare_rerun(ledger, cover)
            self.plays_again = self._rerun is not None
        if self._rerun and not self._rerun.follow(entry, update):
            self._rerun = None

    def _prepare_rerun(self, ledger: Ledger, cover: RecordHeader) -> Rerun | None:
        endings = _endings(self.report.path)
        first = next(endings, None)
        if first is None:
            return None
        private = (action for ending in chain([first], endings) for action in ending.actions)
        return Rerun(ledger, cover.seat, first.secrets, private, self._observer)


def _endings(path: Path) -> Iterator[SecretsDisclosed]:
    """Looks ahead, so that the record is checked in one pass. The pass checks these in turn."""
    with path.open("rb") as stream, suppress(Damaged, Malformed):
        for _, item in read_items(stream, "record", path):
            if b"unveiled" in item and isinstance(
                note := decode(item, RecordItem), Received | Evidence
            ):
                fact = decode(note.told.entry.body, Entry).fact
                if isinstance(fact, SecretsDisclosed):
                    yield fact


def _plain_telling(data: bytes) -> dict[str, Any]:
    with suppress(Malformed):
        update = decode(data)
        events = update.get("events", ()) if isinstance(update, dict) else None
        shaped = isinstance(events, tuple) and all(isinstance(event, dict) for event in events)
        # A seat cleans keys too, so it could take one that is not compared for one that is.
        if shaped and update.keys() <= set(SeatUpdate.__struct_fields__):
            return dict(update)
    raise HostViolation("malformed")
