"""A record as a series of moments, each of which can be looked at from any seat.

All views are worked out once, during the audit, so that going to any moment costs the same. The
first moments can be shown while the audit goes on.
"""

from bisect import bisect
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from client.boards import BoardState
from client.i18n.messages import client_texts
from client.records import verdict
from client.records.moments import Moment, Moments
from client.records.news import TableNews
from host.audit import Audit, Report
from host.referee import set_up
from net.problem import Problem
from net.protocol.frames import Told
from net.text import clean
from rules.core.catalog import fold
from rules.core.game import Game, Setup, View
from rules.core.state import REFEREE, SPECTATOR, Event, Viewer, events_for
from rules.core.words import Words


class Replay:
    """A record's moments, with the words for them. An invalid record stops at its fault.

    Unless it is `whole`, it holds its first moment alone, and `load_entry` adds the others.
    Raises `Problem` for a record with nothing to show.
    """

    game: Game[Any, Any]
    setup: Setup[Any]

    def __init__(self, path: Path, lang: str, whole: bool = True) -> None:
        self._moments = Moments()
        self.lang, self.moments, self.undone = lang, self._moments.all, self._moments.undone
        self._audit = Audit(path, self._moments.add_replayed)
        self._entries = self._audit.entries()
        self._news: TableNews | None = None
        # A seat may change hands. These are the words with each set of names, and its first moment.
        self._words: list[Words[Any]] = []
        self._words_from: list[int] = []
        self.is_loaded = False
        while not self.is_loaded and (whole or not self.moments):
            self.load_entry()
        # The first is the one to begin with: everything face up, if the record allows it.
        self.viewers = list(self.moments[0].views)

    @property
    def report(self) -> Report:
        """Its verdict stands only once the replay `is_loaded`."""
        return self._audit.report

    @property
    def progress(self) -> float:
        return self._audit.progress

    @property
    def words(self) -> Words[Any]:
        """With the latest names."""
        return self._words[-1]

    @property
    def names(self) -> Sequence[str]:
        return self.words.names

    @property
    def seats_by_name(self) -> dict[str, int]:
        """Of everyone who has held one."""
        return {name: seat for words in self._words for seat, name in enumerate(words.names)}

    def words_at(self, at: int) -> Words[Any]:
        return self._words[bisect(self._words_from, at) - 1]

    def load_entry(self) -> None:
        first_new = len(self.moments)
        if told := next(self._entries, None):
            self._take(told, first_new)
            return
        self.is_loaded = True
        if not (self.moments and self._words and self.report.ledger):
            raise _nothing_to_show(self.report, self.lang)

    def _take(self, told: Told, first_new: int) -> None:
        ledger, owner = self.report.ledger, self.report.record_header
        assert ledger and owner
        if self._news is None:
            header, self._news = ledger.header, TableNews(owner)
            bots = (seat for seat, member in enumerate(header.members) if member.bot)
            self.game, self.setup = set_up(header.terms, len(header.members), bots)
        if not self._words or self.names != ledger.names:
            self._words.append(self.game.words(self.lang, self.setup, ledger.names))
            self._words_from.append(first_new)
        if told.update is not None and not self._audit.plays_again:
            self._moments.add_told(len(ledger) - 1, owner.seat, told.update)
        self._moments.add_news(len(ledger) - 1, self._news.of(told))

    def lines(self, at: int, viewer: Viewer) -> list[str]:
        """What `viewer` was told at that moment, in words."""
        moment, words, texts = self.moments[at], self.words_at(at), client_texts(self.lang)
        told: list[str | None] = [texts.text(each.key, **each.fields) for each in moment.news]
        with self.doubting(moment):
            told += [words.event(event) for event in events_for(moment.happenings, viewer)]
            told += [words.ending(moment.outcome)] if moment.outcome else []
        lines = [clean(line) for text in told if text for line in text.split("\n")]
        if at in self.undone:
            return [texts.text("replay.undone", line=line) for line in lines]
        return lines

    def showing(self, at: int, viewer: Viewer) -> BoardState:
        moment, before = self.moments[at], self.moments[max(at - 1, 0)]
        view, previous = (self._current_form(each.views[viewer]) for each in (moment, before))
        return BoardState(view, viewer, previous, awaited=moment.awaited)

    def _current_form(self, view: View) -> View:
        assert self.report.ledger
        revision = self.report.ledger.header.terms.view_revision
        is_current = self._audit.plays_again or revision == self.game.info.view_revision
        return view if is_current else self.game.upgrade_view(view, revision)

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
