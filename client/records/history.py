"""This user's past games and results, worked out from their records."""

import re
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from client.i18n.games import title_if_known
from client.i18n.messages import client_texts
from client.storage import files, verdicts
from client.storage.summary import StoredGame
from client.storage.verdicts import Verdict
from net.text import name_key

if TYPE_CHECKING:
    from host.audit import Report


class PastGame(NamedTuple):
    stored: StoredGame
    # None until an audit has given one.
    verdict: Verdict | None

    @property
    def winners(self) -> tuple[int, ...] | None:
        """None if it was not played to its end, or if its record can't be believed."""
        return None if self.verdict in ("invalid", "unreadable") else self.stored.winners

    @property
    def winner_names(self) -> list[str]:
        return [self.stored.names[seat] for seat in self.winners or ()]

    @property
    def owner(self) -> str | None:
        """Whose record it is. None for a spectator's."""
        return None if self.stored.seat is None else self.stored.names[self.stored.seat]

    @property
    def result(self) -> str:
        """For its owner. It names the text `history.result.<result>`."""
        if self.winners is None:
            if self.verdict in ("invalid", "unreadable"):
                return "unknown"
            return "abandoned" if self.stored.finished else "unfinished"
        if self.stored.seat is None:
            return "watched"
        return "won" if self.stored.seat in self.winners else "lost"

    def cells(self, lang: str) -> list[str]:
        """Its line in a table: when, the game, the result, the verdict and who played."""
        text, stored = client_texts(lang).text, self.stored
        return [
            local_time(stored.played),
            title_if_known(stored.game, lang),
            text(f"history.result.{self.result}"),
            text(f"history.verdict.{self.verdict or 'none'}"),
            ", ".join(stored.names),
        ]


@dataclass
class Score:
    """A player's finished games with one other: who was among the winners."""

    # None for all bots together.
    name: str | None
    games: int = 0
    you: int = 0
    they: int = 0
    both: int = 0
    neither: int = 0

    def add(self, you_won: bool, they_won: bool) -> None:
        self.games += 1
        self.you += you_won and not they_won
        self.they += they_won and not you_won
        self.both += you_won and they_won
        self.neither += not you_won and not they_won


def past_games() -> list[PastGame]:
    """The newest first. Those that never began are left out."""
    known = verdicts.known()
    begun = [each for each in files.records() if each.players]
    begun.sort(key=lambda each: (each.played, each.changed), reverse=True)
    return [PastGame(each, known.get(each.path)) for each in begun]


def listed_for(games: Sequence[PastGame], name: str) -> list[PastGame]:
    """People who share a machine each have a record of a game. This keeps `name`'s, or one other.

    A record that failed its audit is always kept.
    """
    owners: dict[tuple[str, bytes], str | None] = {}
    for game in games:
        table = game.stored.game, game.stored.table
        if owners.get(table) is None or name_key(game.owner or "") == name_key(name):
            owners[table] = game.owner
    return [
        game
        for game in games
        if game.owner == owners[game.stored.game, game.stored.table] or game.verdict == "invalid"
    ]


def audit(paths: Iterable[Path]) -> "list[Report]":
    """Verifies each record, and keeps the verdicts, even if it is interrupted."""
    from host.audit import verify

    reports, given = [], {}
    try:
        for path in paths:
            before = verdicts.stamp(path)
            reports.append(report := verify(path))
            given[path] = before, report.verdict
    finally:
        if given:
            verdicts.remember(given)
    return reports


def main_player(games: Sequence[PastGame], usual: str) -> str:
    """`usual`, unless it has never played and another name has."""
    owners = [game.owner for game in games if game.owner]
    return usual if not owners or name_key(usual) in map(name_key, owners) else owners[0]


def played_by(games: Sequence[PastGame], name: str) -> list[tuple[PastGame, int]]:
    """The finished games in which a person of that name sat, each once, with their seat."""
    found: dict[tuple[str, bytes], tuple[PastGame, int]] = {}
    for game in games:
        for seat, player in enumerate(game.stored.players):
            is_them = not player.bot and name_key(player.name) == name_key(name)
            if is_them and game.winners is not None:
                found.setdefault((game.stored.game, game.stored.table), (game, seat))
    return list(found.values())


def scores(games: Sequence[PastGame], name: str) -> list[Score]:
    """People by how often they were met, then the bots."""
    own_seat = re.compile(rf"{re.escape(name_key(name))}( \d+)?")
    found: dict[str | None, Score] = {}
    for game, seat in played_by(games, name):
        winners = game.winners or ()
        others: dict[str | None, bool] = {}
        for other, player in enumerate(game.stored.players):
            key = None if player.bot else name_key(player.name)
            if key is None or not own_seat.fullmatch(key):
                found.setdefault(key, Score(None if player.bot else player.name))
                others[key] = others.get(key, False) or other in winners
        for key, they_won in others.items():
            found[key].add(seat in winners, they_won)
    return sorted(found.values(), key=lambda score: (score.name is None, -score.games))


def score_table(found: Sequence[Score], lang: str) -> list[list[str]]:
    """With its headings."""
    text, columns = client_texts(lang).text, ("games", "you", "they", "both", "neither")
    table = [[text(f"history.score.{column}") for column in ("name", *columns)]]
    for score in found:
        counts = (str(getattr(score, column)) for column in columns)
        table.append([score.name or text("history.score.bots"), *counts])
    return table


def local_time(seconds: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))
