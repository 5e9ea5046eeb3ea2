"""`paravent games`"""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from shutil import get_terminal_size
from textwrap import fill
from typing import Any

from client.commands.flags import add_json
from client.i18n import games
from client.i18n.messages import client_texts
from rules.core.catalog import Catalog
from rules.core.info import GameInfo, Option
from rules.core.library import game_ids, game_info


def configure(parser: ArgumentParser, texts: Catalog) -> None:
    add_json(parser, texts)


def run(args: Namespace) -> int:
    games = [game_info(game_id) for game_id in game_ids()]
    if args.json:
        print(json.dumps([_as_data(info, args.lang) for info in games]))
        return 0
    from client.term.stdio import say

    width = min(get_terminal_size().columns, 100) - 1
    for info in games:
        for indent, line in _describe(info, args.lang):
            say(fill(line, width, initial_indent=indent, subsequent_indent=indent * 2))
        print()
    say(fill(client_texts(args.lang).text("games.next"), width))
    return 0


def _describe(info: GameInfo, lang: str) -> Iterator[tuple[str, str]]:
    about, texts = games.about(info.id, lang), client_texts(lang)
    seats = games.seat_range(info, lang)
    yield "", texts.text("games.heading", id=info.id, title=about.text("about.title"), seats=seats)
    yield "  ", about.text("about.blurb")
    for option in info.options:
        line = texts.text(
            "games.option",
            key=option.key,
            values=games.option_values(option, lang),
            label=about.text(f"setting.{option.key}.label"),
            default=option.default,
        )
        yield "  ", line


def _as_data(info: GameInfo, lang: str) -> dict[str, Any]:
    about = games.about(info.id, lang)
    return {
        "id": info.id,
        "title": about.text("about.title"),
        "blurb": about.text("about.blurb"),
        "credit": about.text("about.credit"),
        "seats": {"least": info.least_seats, "most": info.most_seats, "usual": info.usual_seats},
        "options": {option.key: _option_as_data(option, about) for option in info.options},
        "edition": info.edition,
    }


def _option_as_data(option: Option, about: Catalog) -> dict[str, Any]:
    label = about.text(f"setting.{option.key}.label")
    data: dict[str, Any] = {"label": label, "kind": option.kind, "default": option.default}
    if option.kind == "choice":
        data["choices"] = option.choices
    elif option.kind in ("number", "decimal"):
        data |= {"low": option.low, "high": option.high}
    return data
