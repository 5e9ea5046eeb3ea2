"""One seat's copy of the ledger: checked as it arrives, written to its record, and read as news."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from client.model import GameEvent, Line, Notice, Phrase
from net.debug_log import debug
from net.files.record import Evidence, Opened, Received, RecordHeader, RecordItem, Sealed
from net.identity import Signed
from net.ledger.actions import AcceptAbsence, Leave, Open, Return, read_action
from net.ledger.entries import Declared, Entry, VotePassed
from net.ledger.errors import Altered, HostViolation
from net.ledger.ledger import Ledger
from net.ledger.live_checks import check_dice, check_update, read_update
from net.protocol.frames import Told
from rules.core.library import is_slow_play
from rules.core.observation import Observation
from rules.core.seat_update import SeatUpdate


class RecordStore(Protocol):
    """Where a record is kept. A `Journal` is one."""

    def __iter__(self) -> Iterator[RecordItem]: ...
    def append(self, items: Sequence[RecordItem], sync: bool) -> None: ...


class Replica:
    """Checks each entry, keeps it in the record, and adds its events to the log."""

    def __init__(self, table: bytes, first_host: bytes, store: RecordStore, trusting: bool) -> None:
        self.ledger = Ledger(table, first_host, is_slow_play, trusting=True)
        self.seat: int | None = None
        self.head: Signed | None = None
        self.observation = Observation((), {})
        self.log: list[Line] = []
        # Where in `log` the lines of each entry begin.
        self.log_starts: list[int] = []
        self.dice_checked = 0
        # Why this seat no longer believes the host, and at which entry.
        self.alarm: tuple[str, int] | None = None
        # Its sealed choices, by prompt.
        self.openings: dict[int, Open] = {}
        self.has_record_header = False
        self._kept_from = 0
        self._opened: set[int] = set()
        self._store = store
        self._unwritten: list[RecordItem] = []
        for item in store:
            self._restore(item, trusting)
        self._unwritten.clear()
        self.ledger.trusting = trusting

    @property
    def is_written(self) -> bool:
        return not self._unwritten

    def note(self, item: RecordItem) -> None:
        """Adds to the record, at the next `write`."""
        if isinstance(item, RecordHeader):
            self.seat, self.has_record_header, self._kept_from = item.seat, True, item.kept_from
        elif isinstance(item, Sealed):
            self.openings[item.opening.prompt] = item.opening
        elif isinstance(item, Opened):
            self._opened.add(item.entry)
        self._unwritten.append(item)

    def write(self, sync: bool = False) -> bool:
        """False if the disk refuses, and then it is tried again the next time."""
        try:
            if self._unwritten:
                self._store.append(self._unwritten, sync)
        except OSError:
            return False
        self._unwritten = []
        return True

    def may_have_opened(self, entry: int) -> bool:
        """Whether the seat may have sent the share or the opening that `entry` asked of it."""
        return entry in self._opened or entry < self._kept_from

    def take(self, told: Told) -> Entry | None:
        """The entry, if it is new and sound. An unsound one is kept as proof, and ends play."""
        if self.alarm:
            return None
        number = len(self.ledger)
        try:
            entry = self.ledger.read(told.entry)
            number = entry.number
            if number < len(self.ledger) and not self.ledger.contradicts(entry, told.entry):
                return None
            self._extend(entry, told)
        except (HostViolation, Altered) as fault:
            debug("alarm", entry=number, fault=fault)
            self.alarm = fault.reason, number
            self.log.append(Notice(Phrase(f"fault.{fault.reason}", {"entry": number})))
            self.note(Evidence(told))
            return None
        self.note(Received(told))
        self._after_entry(entry)
        return entry

    def _check_entry(self, entry: Entry) -> None:
        """Raises `HostViolation` at an entry that only this seat can tell is false."""

    def _after_entry(self, entry: Entry) -> None:
        """Called for each new entry, and for each one that the record held."""

    def _restore(self, item: RecordItem, trusting: bool) -> None:
        if isinstance(item, Received | Evidence):
            # What was received was checked when it came.
            self.ledger.trusting = trusting or isinstance(item, Received)
            self.take(item.told)
            self._unwritten.clear()
        else:
            self.note(item)

    def _extend(self, entry: Entry, told: Told) -> None:
        ledger, roster = self.ledger, self.ledger.roster
        before = len(roster.changes), len(roster.disputes), len(ledger.seals.false_openings)
        was_away = {seat for seat, holder in roster if holder.attendance != "present"}
        ledger.extend(entry, told.entry)
        check_update(ledger, entry, told.update, self.seat)
        self._check_entry(entry)
        self.log_starts.append(len(self.log))
        self.log += map(Notice, self._news(entry, *before, was_away))
        if told.update is not None:
            update = read_update(told.update, SeatUpdate)
            self.dice_checked += check_dice(ledger, entry, update.events)
            self.observation = update.after(self.observation)
            self.log += [GameEvent(entry.number, event) for event in update.events]
        self.head = told.entry

    def _news(
        self, entry: Entry, changes: int, disputes: int, false_openings: int, was_away: set[int]
    ) -> Iterator[Phrase]:
        """The numbers are the lengths of the ledger's lists before the entry."""
        ledger, fact = self.ledger, entry.fact
        for change in ledger.roster.changes[changes:]:
            yield Phrase(f"news.{change.kind}", {"name": change.name, "by": change.signers})
        for _, seat, cause, *_ in ledger.roster.disputes[disputes:]:
            if seat is not None and cause in ("opening", "skipped"):
                yield Phrase(f"news.{cause}", {"name": ledger.names[seat]})
        for _, seat in ledger.seals.false_openings[false_openings:]:
            yield Phrase("news.false_opening", {"name": ledger.names[seat]})
        if isinstance(fact, VotePassed) and fact.motion.kind in ("pause", "unpause", "abandon"):
            by = ledger.names[read_action(fact.votes[0]).seat]
            yield Phrase(f"news.{fact.motion.kind}", {"name": by})
        elif entry.number in ledger.rounds.restarted[-1:]:
            yield Phrase("news.restarted")
        elif isinstance(fact, Declared):
            action = read_action(fact.action)
            name = {"name": ledger.names[action.seat]}
            if isinstance(action.body, Leave):
                yield Phrase("news.quit", name)
            elif isinstance(action.body, AcceptAbsence):
                yield Phrase("news.accepted", name)
            elif isinstance(action.body, Return) and action.seat in was_away:
                yield Phrase("news.returned", name)
