"""The game after each entry of its ledger: played again face up, or as one seat was told it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from client.model import Phrase
from host.referee import Referee
from net.codec import decode, encode, tidy
from net.ledger.entries import Entry
from net.ledger.live_checks import read_update
from rules.core.flow import Answered, Outcome
from rules.core.game import View
from rules.core.match import Closed, Match
from rules.core.observation import Observation
from rules.core.questions import Value
from rules.core.seat_update import SeatUpdate
from rules.core.state import REFEREE, SPECTATOR, Happening, Viewer
from rules.core.take_back import CHOICE_CHANGED, TAKEN_BACK


class PlayedMove(NamedTuple):
    """An answer to a prompt that had several. The prompt is kept encoded until it is needed."""

    seat: int
    prompt: bytes
    answer: Value


class Moment(NamedTuple):
    entry: int
    happenings: Sequence[Happening]
    # A view that has not changed is the same object as in the moment before.
    views: Mapping[Viewer, View]
    awaited: Sequence[int]
    outcome: Outcome | None
    # What was played to get here from the moment before. Known only if the game is played again.
    moves: Sequence[PlayedMove] = ()
    # What the table did, as opposed to the game.
    news: Sequence[Phrase] = ()


class Moments:
    """A record's moments, in order. They come from `add_replayed` or else from `add_told`."""

    def __init__(self) -> None:
        self.all: list[Moment] = []
        # The places in `all` of the moves that were later taken back.
        self.undone: set[int] = set()
        self._standing: list[int] = []
        self._early_news: list[Phrase] = []
        self._packed: dict[Viewer, bytes] = {}
        self._views: dict[Viewer, View] = {}
        self._prompts: dict[int, bytes] = {}
        self._position = 0
        self._told = Observation((), {})

    def add_replayed(self, entry: Entry, referee: Referee, happenings: Sequence[Happening]) -> None:
        """The audit's observer: looks on from every seat."""
        match = referee.match
        for viewer in (REFEREE, *range(referee.setup.seats), SPECTATOR):
            # Through the codec, it is a copy, and shaped as a board gets it at the table.
            packed = encode(dict(referee.game.view(match.state, viewer)))
            if packed != self._packed.get(viewer):
                self._packed[viewer] = packed
                self._views[viewer] = _sharing(decode(packed), self._views.get(viewer, {}))
        views, moves = dict(self._views), self._moves_made(match)
        self._add(Moment(entry.number, happenings, views, match.awaited(), match.outcome, moves))

    def add_told(self, entry: int, seat: Viewer, update: bytes) -> None:
        seen = self._told = read_update(update, SeatUpdate).after(self._told)
        happenings = [(event, None) for event in seen.events]
        self._add(Moment(entry, happenings, {seat: seen.view}, seen.awaited, seen.outcome))

    def add_news(self, entry: int, news: Sequence[Phrase]) -> None:
        """After the entry's own moment, if it has one. Otherwise it makes one."""
        if not self.all:
            self._early_news += news
            return
        news, self._early_news = (*self._early_news, *news), []
        last = self.all[-1]
        if news and last.entry == entry:
            self.all[-1] = last._replace(news=news)
        elif news:
            self.all.append(Moment(entry, (), last.views, last.awaited, None, news=news))

    def _add(self, moment: Moment) -> None:
        event = (moment.happenings[-1][0] if moment.happenings else None) or {}
        if event.get("kind") == TAKEN_BACK:
            # In a game that was not played again, the count is the host's word.
            moves = event.get("moves")
            first = max(len(self._standing) - moves, 0) if isinstance(moves, int) else 0
            self.undone.update(self._standing[first:])
            del self._standing[first:]
        elif event.get("kind") != CHOICE_CHANGED:
            self._standing.append(len(self.all))
        self.all.append(moment)

    def _moves_made(self, match: Match[Any]) -> list[PlayedMove]:
        last = match.last_input if match.position != self._position else None
        answers = last.answers if isinstance(last, Closed) else {}
        if isinstance(last, Answered):
            answers = {last.seat: last.answer}
        asked, self._position = self._prompts, match.position
        self._prompts = {
            seat: encode(prompt)
            for seat in match.prompted()
            if (prompt := match.prompt(seat)) and not prompt.question.is_forced()
        }
        return [PlayedMove(seat, asked[seat], answers[seat]) for seat in answers if seat in asked]


def _sharing(view: View, before: View) -> dict[str, Any]:
    """Most fields stand from one moment to the next, and are kept only once."""
    return {
        key: before[key] if key in before and before[key] == field else tidy(field)
        for key, field in view.items()
    }
