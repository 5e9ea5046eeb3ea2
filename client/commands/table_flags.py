"""The flags that `play`, `host`, `join` and `resume` share, and the options that they make."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from client.commands.flags import add_json, add_plain, add_setup, given_components, given_options
from net.problem import Problem
from rules.core.catalog import Catalog

if TYPE_CHECKING:
    from client.options import PlayerOptions, TableOptions


def add_player(parser: ArgumentParser, texts: Catalog, named: bool = True) -> None:
    add = partial(_add, parser, texts)
    if named:
        add("name", metavar="NAME")
        add("with", metavar="NAME", dest="companions", action="append", default=[])
    add("record", metavar="FILE", type=Path)
    add("bot", metavar="LEVEL", nargs="?", const="strong")
    add("pace", metavar="SECONDS", type=_within(float, 0, 3600, texts))
    add_plain(parser, texts)
    add_json(parser, texts)


def add_table(parser: ArgumentParser, texts: Catalog) -> None:
    add = partial(_add, parser, texts)
    add_setup(parser, texts)
    add("hold", metavar="N", type=_within(int, 1, 16, texts), default=1)
    add("level", metavar="LEVEL", default="strong")
    add("clock", metavar="SECONDS", type=_within(int, 0, 7 * 86_400, texts), default=0)
    add("save", metavar="FILE", type=Path)
    add("take-backs", type=str.lower, choices=("free", "agreed", "off"), default="free")
    add("hints", action="store_true")
    add("no-whispers", dest="whispers", action="store_false")


def add_bots(parser: ArgumentParser, texts: Catalog) -> None:
    count = _within(int, 0, 16, texts)
    _add(parser, texts, "bots", "flag.bot_count", metavar="N", type=count, default=0)


def given_player(args: Namespace) -> "PlayerOptions":
    from client.options import PlayerOptions, tidy_companions

    pace = args.pace if args.pace is not None else 0 if args.json else PlayerOptions.pace
    person = PlayerOptions(getattr(args, "name", None), args.lang, args.bot, pace, args.record)
    if not (companions := getattr(args, "companions", ())):
        return person
    for flag in ("dedicated", "watch"):
        if getattr(args, flag, False):
            raise Problem("companions_seatless", flag=flag)
    return replace(person, companions=tidy_companions(person.name, companions))


def given_held(args: Namespace) -> int:
    """How many seats are played at this keyboard."""
    return 0 if getattr(args, "dedicated", False) else int(args.hold) + len(args.companions)


def given_table(args: Namespace, seats: int, held: int, bots: int) -> "TableOptions":
    from client.options import TableOptions, check_companions

    check_companions(args.game, args.companions)
    return TableOptions(
        args.game,
        seats,
        given_options(args),
        given_components(args),
        bots=[args.level] * bots,
        level=args.level,
        held=held,
        clock=args.clock,
        save=args.save,
        whispers=args.whispers,
        hints=args.hints,
        take_backs=args.take_backs,
    )


def _add(parser: ArgumentParser, texts: Catalog, flag: str, key: str = "", **settings: Any) -> None:
    parser.add_argument(f"--{flag}", help=texts.text(key or f"flag.{flag}"), **settings)


def _within(kind: type[float], low: int, high: int, texts: Catalog) -> Callable[[str], float]:
    def parse(typed: str) -> float:
        with suppress(ValueError):
            if low <= (number := kind(typed)) <= high:
                return number
        raise ArgumentTypeError(texts.text("problem.range", typed=typed, low=low, high=high))

    return parse
