"""`paravent history`"""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any, Final

from client.commands.flags import add_json
from client.i18n.messages import client_texts
from client.term.console import can_fill_screen
from net.text import clean, name_key, normal_name
from rules.core.catalog import Catalog

if TYPE_CHECKING:
    from client.records.history import PastGame

_LISTED: Final = 20


def configure(parser: ArgumentParser, texts: Catalog) -> None:
    add = parser.add_argument
    add("--name", metavar="NAME", help=texts.text("history.flag.name"))
    add("--verify", action="store_true", help=texts.text("history.flag.verify"))
    add("--all", action="store_true", help=texts.text("history.flag.all", most=_LISTED))
    add("--plain", action="store_true", help=texts.text("history.flag.plain"))
    add_json(parser, texts)


def run(args: Namespace) -> int:
    from client.term.stdio import say

    if args.verify:
        _verify_the_rest(args)
    if not (args.json or args.plain or args.all or args.name) and can_fill_screen():
        _browse(args.lang)
    elif args.json:
        say(*(json.dumps(_as_data(game)) for game in _games(args)))
    else:
        say(*map(clean, _lines(_games(args), args)))
    return 0


def _games(args: Namespace) -> "list[PastGame]":
    from client.records.history import listed_for, past_games
    from client.storage.preferences import default_name

    if args.name is None:
        return listed_for(past_games(), default_name())
    name = normal_name(args.name)
    games = listed_for(past_games(), name)
    return [game for game in games if name_key(name) in map(name_key, game.stored.names)]


def _verify_the_rest(args: Namespace) -> None:
    from client.records.history import audit
    from client.term.progress import track

    unchecked = [game.stored.path for game in _games(args) if game.verdict is None]
    audit(track(unchecked, client_texts(args.lang).text("verdict.working")))


def _browse(lang: str) -> None:
    from client.home import run_home
    from client.home.past_games import history_menu
    from client.home.screen import browse
    from client.term import signals

    signals.run(run_home(lang, False, browse, history_menu))


def _as_data(game: "PastGame") -> dict[str, Any]:
    stored = game.stored
    return {
        "game": stored.game,
        "players": stored.names,
        "winners": game.winner_names,
        "verdict": game.verdict,
        "record": str(stored.path),
        "time": datetime.fromtimestamp(int(stored.played), UTC).isoformat(),
        "name": game.owner,
        "result": game.result,
    }


def _lines(games: "Sequence[PastGame]", args: Namespace) -> Iterator[str]:
    from client.records import history
    from client.storage.preferences import default_name
    from client.term.columns import in_columns

    text = client_texts(args.lang).text
    if not games:
        yield text("history.none")
        return
    shown = games if args.all else games[:_LISTED]
    yield from in_columns([game.cells(args.lang) for game in shown])
    if len(shown) < len(games):
        yield text("history.older", games=len(games) - len(shown))
    name = normal_name(args.name) if args.name else history.main_player(games, default_name())
    if scores := history.scores(games, name):
        yield from ("", text("history.scores", name=name))
        yield from in_columns(history.score_table(scores, args.lang))
    yield from ("", text("history.next", path=games[0].stored.path))
    if any(game.verdict is None for game in shown):
        yield text("history.unchecked")
