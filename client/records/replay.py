"""A record as a series of moments, each of which can be looked at from any seat.

All views are worked out once, during the audit, so that going to any moment costs the same.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from client.boards import Showing
from client.bots.runner import setup_of
from client.i18n.messages import explain
from client.records import verdict
from host.audit import Report, notes, verify
from host.referee import Referee
from net.codec import Malformed, decode, encode, tidy
from net.files.journal import Damaged
from net.files.record import Received
from net.ledger.entries import Entry
from net.ledger.live_checks import read_update
from net.problem import Problem
from net.text import clean
from rules.core.catalog import fold
from rules.core.errors import BadSetup
from rules.core.flow import Outcome
from rules.core.game import View
from rules.core.library import load_game
from rules.core.observation import Observation
from rules.core.seat_update import SeatUpdate
from rules.core.state import REFEREE, SPECTATOR, Event, Happening, Viewer, events_for


class Moment(NamedTuple):
    """The game after one entry of its ledger."""

    entry: int
    happenings: Sequence[Happening]
    # A view that has not changed is the same object as in the moment before.
    views: Mapping[Viewer, View]
    awaited: Sequence[int]
    outcome: Outcome | None


class Replay:
    """Raises `Problem` for a record with nothing to show. An invalid one stops at its fault."""

    def __init__(self, path: Path, lang: str) -> None:
        camera = _Camera()
        self.report = report = verify(path, camera.shoot)
        self.moments = camera.moments or list(_as_told(report))
        if not (self.moments and report.ledger):
            raise _nothing_to_show(report, lang)
        header = report.ledger.header
        try:
            setup = setup_of(header)
        except BadSetup as error:
            raise Problem("replay_none", path=path, why=explain(error, lang)) from None
        self.lang, self.names = lang, report.names
        self.words = load_game(header.terms.game).words(lang, setup, self.names)
        # The first is the one to begin with: everything face up, if the record allows it.
        self.viewers = list(self.moments[0].views)
        self._lines: dict[Viewer, list[list[str]]] = {}

    def lines(self, viewer: Viewer) -> Sequence[Sequence[str]]:
        """For each moment, what `viewer` was told, in words."""
        if viewer not in self._lines:
            self._lines[viewer] = [self._worded(moment, viewer) for moment in self.moments]
        return self._lines[viewer]

    def showing(self, at: int, viewer: Viewer) -> Showing:
        moment, before = self.moments[at], self.moments[max(at - 1, 0)]
        return Showing(moment.views[viewer], viewer, before.views[viewer], awaited=moment.awaited)

    def step(self, at: int, viewer: Viewer, way: int) -> int:
        """The next moment that way in which `viewer` sees anything happen, or else the last."""
        lines, moments, last = self.lines(viewer), self.moments, len(self.moments) - 1
        at += way
        while 0 < at < last and not lines[at]:
            if moments[at].views[viewer] is not moments[at - 1].views[viewer]:
                break
            at += way
        return min(max(at, 0), last)

    def find(self, text: str, after: int, viewer: Viewer) -> int | None:
        """The next moment whose lines hold `text`, going round at the end."""
        lines, wanted = self.lines(viewer), fold(text)
        order = (*range(after + 1, len(lines)), *range(after + 1))
        return next((at for at in order if wanted in fold(" ".join(lines[at]))), None)

    def public_events(self) -> Iterator[Event]:
        for moment in self.moments:
            yield from events_for(moment.happenings, SPECTATOR)

    @contextmanager
    def doubting(self, moment: Moment) -> Iterator[None]:
        """Until a game has been played again, what its host told may be anything at all."""
        try:
            yield
        except Exception as error:
            if REFEREE in self.viewers:
                raise
            raise Problem("replay_nonsense", path=self.report.path, entry=moment.entry) from error

    def _worded(self, moment: Moment, viewer: Viewer) -> list[str]:
        with self.doubting(moment):
            told = [self.words.event(event) for event in events_for(moment.happenings, viewer)]
            told += [self.words.ending(moment.outcome)] if moment.outcome else []
        return [clean(line) for text in told if text for line in text.split("\n")]


class _Camera:
    """Looks on from every seat while the audit plays the game again."""

    def __init__(self) -> None:
        self.moments: list[Moment] = []
        self._packed: dict[Viewer, bytes] = {}
        self._views: dict[Viewer, View] = {}

    def shoot(self, entry: Entry, referee: Referee, happenings: Sequence[Happening]) -> None:
        match = referee.match
        for viewer in (REFEREE, *range(referee.setup.seats), SPECTATOR):
            # Through the codec, it is a copy, and shaped as a board gets it at the table.
            packed = encode(dict(referee.game.view(match.state, viewer)))
            if packed != self._packed.get(viewer):
                self._packed[viewer] = packed
                self._views[viewer] = _sharing(decode(packed), self._views.get(viewer, {}))
        views = dict(self._views)
        self.moments.append(Moment(entry.number, happenings, views, match.awaited(), match.outcome))


def _nothing_to_show(report: Report, lang: str) -> Problem | OSError:
    if isinstance(report.error, Problem | OSError):
        return report.error
    why = verdict.reason(report, lang)
    return Problem("replay_none" if why else "record_empty", path=report.path, why=why)


def _sharing(view: View, before: View) -> dict[str, Any]:
    """Most fields stand from one moment to the next, and are kept only once."""
    return {
        key: before[key] if key in before and before[key] == field else tidy(field)
        for key, field in view.items()
    }


def _as_told(report: Report) -> Iterator[Moment]:
    """What the record's own seat was told, as far as the audit found it sound."""
    if not (report.cover and report.ledger):
        return
    sound = report.entries if report.entry is None else min(report.entry, report.entries)
    seen = Observation((), {})
    with suppress(Damaged, Malformed):
        heard = (note.told for note in notes(report.path) if isinstance(note, Received))
        for number, told in zip(range(sound), heard, strict=False):
            if told.update is not None:
                seen = read_update(told.update, SeatUpdate).after(seen)
                happenings = [(event, None) for event in seen.events]
                views = {report.cover.seat: seen.view}
                yield Moment(number, happenings, views, seen.awaited, seen.outcome)
