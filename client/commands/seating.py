"""What `play`, `host`, `join` and `resume` share: their flags, and sitting until the end."""

import signal
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from client.commands.flags import add_json, add_plain, add_setup, given_components, given_options
from client.i18n.messages import client_texts
from rules.core.catalog import Catalog

if TYPE_CHECKING:
    from client.options import PlayerOptions, TableOptions
    from client.session.start import Opening


def add_person(parser: ArgumentParser, texts: Catalog, named: bool = True) -> None:
    add = partial(_add, parser, texts)
    if named:
        add("name", metavar="NAME")
    add("record", metavar="FILE", type=Path)
    add("bot", metavar="LEVEL", nargs="?", const="strong")
    add("pace", metavar="SECONDS", type=_within(float, 0, 3600, texts))
    add_plain(parser, texts)
    add_json(parser, texts)


def add_plan(parser: ArgumentParser, texts: Catalog) -> None:
    add = partial(_add, parser, texts)
    add_setup(parser, texts)
    add("hold", metavar="N", type=_within(int, 1, 16, texts), default=1)
    add("level", metavar="LEVEL", default="strong")
    add("clock", metavar="SECONDS", type=_within(int, 0, 7 * 86_400, texts), default=0)
    add("save", metavar="FILE", type=Path)


def add_bots(parser: ArgumentParser, texts: Catalog) -> None:
    _add(
        parser,
        texts,
        "bots",
        "flag.bot_count",
        metavar="N",
        type=_within(int, 0, 16, texts),
        default=0,
    )


def add_network(parser: ArgumentParser, texts: Catalog) -> None:
    add = partial(_add, parser, texts)
    add("bind", metavar="ADDR")
    add("port", metavar="P", type=_within(int, 0, 65_535, texts))
    add("no-announce", dest="announce", action="store_false", default=None)
    add("upnp", action="store_true", default=None)
    add("tunnel", metavar="USER@SERVER")
    add("address", metavar="HOST[:PORT]")


def given_network(args: Namespace) -> dict[str, Any]:
    fields = ("bind", "port", "announce", "upnp", "tunnel", "address")
    return {field: value for field in fields if (value := getattr(args, field)) is not None}


def given_person(args: Namespace) -> "PlayerOptions":
    from client.options import PlayerOptions

    pace = args.pace if args.pace is not None else 0 if args.json else PlayerOptions.pace
    return PlayerOptions(getattr(args, "name", None), args.lang, args.bot, pace, args.record)


def given_plan(args: Namespace, seats: int, held: int, bots: int) -> "TableOptions":
    from client.options import TableOptions

    options, components = given_options(args), given_components(args)
    levels = [args.level] * bots
    return TableOptions(args.game, seats, options, components, levels, held, args.clock, args.save)


def sit(opening: "Opening", args: Namespace) -> int:
    import asyncio

    # Told to stop, it tidies up as it does for Ctrl-C: the router's port must be closed.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    asyncio.run(_sit(opening, args))
    return 0


async def _sit(opening: "Opening", args: Namespace) -> None:
    from client.launch import show
    from client.term.stdio import say

    async with opening as session:
        if args.json:
            from client.json_mode import play_json

            return await play_json(session, args.lang)
        try:
            await show(session, args.lang, args.plain)
            if session.host and session.snapshot.phase == "over":
                await session.host.linger(2)
        finally:
            if farewell := session.farewell():
                say(client_texts(args.lang).text(farewell.key, **farewell.fields))


def _add(parser: ArgumentParser, texts: Catalog, flag: str, key: str = "", **settings: Any) -> None:
    parser.add_argument(f"--{flag}", help=texts.text(key or f"flag.{flag}"), **settings)


def _within(kind: type[float], low: int, high: int, texts: Catalog) -> Callable[[str], float]:
    def parse(typed: str) -> float:
        with suppress(ValueError):
            if low <= (number := kind(typed)) <= high:
                return number
        raise ArgumentTypeError(texts.text("problem.range", typed=typed, low=low, high=high))

    return parse
