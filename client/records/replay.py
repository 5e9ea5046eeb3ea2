"""A record as a series of moments, each of which can be looked at from any seat.

All views are worked out once, during the audit, so that going to any moment costs the same. The
first moments can be shown while the audit goes on.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from client.boards import BoardState
from client.i18n.messages import client_texts
from client.records import verdict
from client.records.moments import Moment, Moments
from host.audit import Audit, Report
from host.referee import set_up
from net.problem import Problem
from net.text import clean
from rules.core.catalog import fold
from rules.core.game import Game, Setup
from rules.core.state import REFEREE, SPECTATOR, Event, Viewer, events_for


class Replay:
    """Raises `Problem` for a record with nothing to show. An invalid one stops at its fault.

    Unless it is `whole`, it holds its first moment alone, and `load_entry` adds the others.
    """

    game: Game[Any, Any]
    setup: Setup[Any]

    def __init__(self, path: Path, lang: str, whole: bool = True) -> None:
        self._moments = Moments()
        self.lang, self.moments, self.undone = lang, self._moments.all, self._moments.undone
        self._audit = Audit(path, self._moments.add_replayed)
        self._entries = self._audit.entries()
        self.is_loaded = False
        while not self.is_loaded and (whole or not self.moments):
            self.load_entry()
        assert self.report.ledger
        header, self.names = self.report.ledger.header, self.report.names
        bots = (seat for seat, member in enumerate(header.members) if member.bot)
        self.game, self.setup = set_up(header.terms, len(header.members), bots)
        self.words = self.game.words(lang, self.setup, self.names)
        # The first is the one to begin with: everything face up, if the record allows it.
        self.viewers = list(self.moments[0].views)

    @property
    def report(self) -> Report:
        """Its verdict stands only once the replay `is_loaded`."""
        return self._audit.report

    @property
    def progress(self) -> float:
        return self._audit.progress

    def load_entry(self) -> None:
        told, report = next(self._entries, None), self.report
        if told is None:
            self.is_loaded = True
            if not (self.moments and report.ledger):
                raise _nothing_to_show(report, self.lang)
        elif told.update is not None and not self._audit.plays_again and report.cover:
            self._moments.add_told(report.entries - 1, report.cover.seat, told.update)

    def lines(self, at: int, viewer: Viewer) -> list[str]:
        """What `viewer` was told at that moment, in words."""
        moment = self.moments[at]
        with self.doubting(moment):
            told = [self.words.event(event) for event in events_for(moment.happenings, viewer)]
            told += [self.words.ending(moment.outcome)] if moment.outcome else []
        lines = [clean(line) for text in told if text for line in text.split("\n")]
        if at in self.undone:
            return [client_texts(self.lang).text("replay.undone", line=line) for line in lines]
        return lines

    def showing(self, at: int, viewer: Viewer) -> BoardState:
        moment, before = self.moments[at], self.moments[max(at - 1, 0)]
        return BoardState(
            moment.views[viewer], viewer, before.views[viewer], awaited=moment.awaited
        )

    def step(self, at: int, viewer: Viewer, way: int) -> int:
        """The next moment that way in which `viewer` sees anything happen, or else the last."""
        moments, last = self.moments, len(self.moments) - 1
        at += way
        while 0 < at < last and not self.lines(at, viewer):
            if moments[at].views[viewer] is not moments[at - 1].views[viewer]:
                break
            at += way
        return min(max(at, 0), last)

    def find(self, text: str, after: int, viewer: Viewer) -> int | None:
        """The next moment whose lines hold `text`, going round at the end."""
        order, wanted = (*range(after + 1, len(self.moments)), *range(after + 1)), fold(text)
        return next((at for at in order if wanted in fold(" ".join(self.lines(at, viewer)))), None)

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


def _nothing_to_show(report: Report, lang: str) -> Problem | OSError:
    if isinstance(report.error, Problem | OSError):
        return report.error
    why = verdict.reason(report, lang)
    return Problem("replay_none" if why else "record_empty", path=report.path, why=why)
