"""The history menu: past games to replay or verify, and the results by opponent."""

import asyncio
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Final

from client.home import actions
from client.home.navigator import Menu, Navigator, SecondAction, TextPage
from client.home.saved_games import cached_between_actions, other_file_row
from client.presenter.rows import Row
from client.records import history
from client.records.history import PastGame
from client.term.columns import in_columns
from client.term.stdio import say
from net.text import clean

# Line mode prints every row, so it lists only these until it is asked for more.
_LISTED_IN_LINES: Final = 20


def history_menu(navigator: Navigator, whole: bool = False) -> Menu:
    def open_whole() -> None:
        navigator.open(history_menu(navigator, whole=True))

    def rows() -> list[Row]:
        games = history.listed_for(history.past_games(), navigator.name)
        shown = games[:_LISTED_IN_LINES] if navigator.plain and not whole else games
        found = _game_rows(navigator, shown) or [navigator.row("no_record", None)]
        if len(shown) < len(games):
            found.append(navigator.row("all_records", open_whole, opens=True))
        other = other_file_row(navigator, "other_record", actions.replay)
        return [*_scores_row(navigator, games), other, *found]

    cached = cached_between_actions(navigator, rows)
    verify = SecondAction("verify", "replay", _is_a_game, partial(_verify, navigator))
    latest = next((row.key for row in cached() if _is_a_game(row)), None)
    return Menu(navigator.text("records"), cached, cursor=latest, second_action=verify)


def _is_a_game(row: Row) -> bool:
    return isinstance(row.key, Path)


def _game_rows(navigator: Navigator, games: Sequence[PastGame]) -> list[Row]:
    labels = in_columns([game.cells(navigator.lang) for game in games])
    return [_game_row(navigator, game, label) for game, label in zip(games, labels, strict=True)]


def _game_row(navigator: Navigator, game: PastGame, label: str) -> Row:
    path = game.stored.path
    state = "won" if game.winners else "finished" if game.stored.finished else "cut_short"
    note = navigator.text(f"note.{state}", path=clean(str(path)), names=game.winner_names)
    style = "bad" if game.verdict == "invalid" else ""
    return Row(path, label, partial(actions.replay, navigator, path), note, style=style)


def _scores_row(navigator: Navigator, games: Sequence[PastGame]) -> list[Row]:
    name = history.main_player(games, navigator.name)
    if not (scores := history.scores(games, name)):
        return []
    lines = in_columns(history.score_table(scores, navigator.lang))
    page = TextPage(navigator.texts.text("history.scores", name=name), _verbatim(lines))
    return [navigator.row("scores", partial(navigator.open, page), opens=True)]


def _verify(navigator: Navigator, row: Row) -> None:
    async def action() -> str:
        from client.records import verdict
        from client.term.markdown import escaped

        say(navigator.texts.text("replay.reading"))
        [report] = await asyncio.to_thread(history.audit, [row.key])
        headline = verdict.headline(report, navigator.lang)
        paragraphs = [navigator.texts.text("replay.verdict", verdict=headline)]
        paragraphs += verdict.details(report, navigator.lang)
        markdown = "\n\n".join(escaped(clean(each)) for each in paragraphs)
        navigator.open(TextPage(clean(report.path.name), markdown))
        return ""

    navigator.action = action


def _verbatim(lines: Sequence[str]) -> str:
    return "\n".join(f"    {line}" for line in lines)
