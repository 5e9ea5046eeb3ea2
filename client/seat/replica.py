"""One seat's copy of the ledger: checked as it arrives, written down, and read as news."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from client.model import GameEvent, Line, Notice, Phrase
from net.files.record import Evidence, Opened, Received, RecordHeader, RecordItem, Sealed
from net.identity import Signed
from net.ledger.actions import Open
from net.ledger.entries import Entry, VotePassed
from net.ledger.ledger import Altered, HostViolation, Ledger
from net.ledger.live_checks import check_dice, check_update, read_update
from net.protocol.frames import Told
from rules.core.observation import Observation
from rules.core.seat_update import SeatUpdate


class RecordStore(Protocol):
    """Where a record is kept. A `Journal` is one."""

    def __iter__(self) -> Iterator[RecordItem]: ...
    def append(self, items: Sequence[RecordItem], sync: bool) -> None: ...


class Replica:
    def __init__(self, table: bytes, host: bytes, notebook: RecordStore, trusting: bool) -> None:
        self.ledger = Ledger(table, host, trusting=True)
        self.seat: int | None = None
        self.head: Signed | None = None
        self.observation = Observation((), {})
        self.log: list[Line] = []
        self.dice_checked = 0
        # Why this seat no longer believes the host, and at which entry.
        self.alarm: tuple[str, int] | None = None
        self.seals: dict[int, Open] = {}
        self.covered = False
        self._kept_from = 0
        self._opened: set[int] = set()
        self._notebook = notebook
        self._unwritten: list[RecordItem] = []
        # What is in the record was checked when it came.
        for note in notebook:
            self._recall(note, trusting)
        self._unwritten.clear()
        self.ledger.trusting = trusting

    @property
    def is_written(self) -> bool:
        return not self._unwritten

    def note(self, note: RecordItem) -> None:
        if isinstance(note, RecordHeader):
            self.seat, self.covered, self._kept_from = note.seat, True, note.kept_from
        elif isinstance(note, Sealed):
            self.seals[note.opening.prompt] = note.opening
        elif isinstance(note, Opened):
            self._opened.add(note.entry)
        self._unwritten.append(note)

    def write(self, sync: bool = False) -> bool:
        """False if the disk refuses, and then it is tried again the next time."""
        try:
            if self._unwritten:
                self._notebook.append(self._unwritten, sync)
        except OSError:
            return False
        self._unwritten = []
        return True

    def may_have_opened(self, entry: int) -> bool:
        return entry in self._opened or entry < self._kept_from

    def hear(self, told: Told) -> Entry | None:
        """The entry, if it is new and sound. An unsound one is kept as proof, and ends play."""
        if self.alarm or self.ledger.is_closed:
            return None
        number = len(self.ledger)
        try:
            entry = self.ledger.read(told.entry)
            number = entry.number
            if number < len(self.ledger) and not self.ledger.contradicts(entry, told.entry):
                return None
            self._take(entry, told)
        except (HostViolation, Altered) as fault:
            self.alarm = fault.reason, number
            self.log.append(Notice(Phrase(f"fault.{fault.reason}", {"entry": number})))
            self.note(Evidence(told))
            return None
        self.note(Received(told))
        return entry

    def _recall(self, note: RecordItem, trusting: bool) -> None:
        if isinstance(note, Received | Evidence):
            self.ledger.trusting = trusting or isinstance(note, Received)
            self.hear(note.told)
            self._unwritten.clear()
        else:
            self.note(note)

    def _take(self, entry: Entry, told: Told) -> None:
        ledger = self.ledger
        disputes, false_openings = len(ledger.disputes), len(ledger.false_openings)
        ledger.extend(entry, told.entry)
        check_update(ledger, entry, told.update, self.seat)
        news = [("went_on", each.seat) for each in ledger.disputes[disputes:]]
        news += [("false_opening", seat) for _, seat in ledger.false_openings[false_openings:]]
        for key, seat in news:
            self._notice(key, seat)
        if isinstance(fact := entry.fact, VotePassed):
            self._notice(fact.motion.kind, fact.motion.seat)
        if told.update is not None:
            update = read_update(told.update, SeatUpdate)
            self.dice_checked += check_dice(ledger, entry, update.events)
            self.observation = update.after(self.observation)
            self.log += [GameEvent(entry.number, event) for event in update.events]
        self.head = told.entry

    def _notice(self, key: str, seat: int | None) -> None:
        name = "" if seat is None else self.ledger.header.members[seat].name
        self.log.append(Notice(Phrase(f"news.{key}", {"name": name})))
