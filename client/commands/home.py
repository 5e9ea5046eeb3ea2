"""`paravent`, with no command."""

from argparse import ArgumentParser, Namespace

from client.commands.flags import add_plain
from rules.core.catalog import Catalog


def configure(parser: ArgumentParser, texts: Catalog) -> None:
    add_plain(parser, texts)


def run(args: Namespace) -> int:
    import asyncio

    from client.home import visit

    asyncio.run(visit(args.lang, args.plain))
    return 0
