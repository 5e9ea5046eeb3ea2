"""Flags that several commands share."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from net.problem import Problem
from rules.core.catalog import Catalog


def add_game(parser: ArgumentParser, texts: Catalog) -> None:
    parser.add_argument("game", metavar="GAME", type=str.lower, help=texts.text("flag.game"))


def add_setup(parser: ArgumentParser, texts: Catalog) -> None:
    """GAME, `--seats`, `--option` and `--pack`."""
    add_game(parser, texts)
    parser.add_argument("--seats", metavar="N", type=int, help=texts.text("flag.seats"))
    parser.add_argument(
        "--option", metavar="KEY=VALUE", action="append", default=[], help=texts.text("flag.option")
    )
    parser.add_argument("--pack", metavar="FILE", type=Path, help=texts.text("flag.pack"))


def add_plain(parser: ArgumentParser, texts: Catalog) -> None:
    parser.add_argument("--plain", action="store_true", help=texts.text("flag.plain"))


def add_json(parser: ArgumentParser, texts: Catalog) -> None:
    parser.add_argument("--json", action="store_true", help=texts.text("flag.json"))


def given_options(args: Namespace) -> dict[str, str]:
    options = {}
    for option in args.option:
        key, equals, value = option.partition("=")
        if not equals:
            raise Problem("option_form", option=option)
        options[key] = value
    return options


def given_components(args: Namespace) -> dict[str, Any] | None:
    from client.storage.packs import read_pack

    return read_pack(args.pack) if args.pack else None
