"""`paravent replay [RECORD]`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from net.problem import Problem
from rules.core.catalog import Catalog


def configure(parser: ArgumentParser, texts: Catalog) -> None:
    add = parser.add_argument
    add("record", metavar="RECORD", nargs="?", type=Path, help=texts.text("flag.replayed"))
    add("--seat", metavar="WHO", help=texts.text("flag.viewer"))
    add("--plain", action="store_true", help=texts.text("flag.transcript"))


def run(args: Namespace) -> int:
    import asyncio

    from client.launch import show_replay
    from client.storage import files

    path = args.record or next((each.path for each in files.records()), None)
    if path is None:
        raise Problem("no_record")
    asyncio.run(show_replay(path, args.lang, args.plain, args.seat))
    return 0
