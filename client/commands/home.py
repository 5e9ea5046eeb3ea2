"""`paravent`, with no command."""

from argparse import ArgumentParser, Namespace

from client.commands.flags import add_plain
from rules.core.catalog import Catalog


def configure(parser: ArgumentParser, texts: Catalog) -> None:
    add_plain(parser, texts)


def run(args: Namespace) -> int:
    from client.home import open_home

    return open_home(args.lang, args.plain)
