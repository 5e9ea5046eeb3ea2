"""`paravent resume [SAVE]`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from client.commands import network_flags, table_flags
from client.commands.run_session import run_session
from rules.core.catalog import Catalog


def configure(parser: ArgumentParser, texts: Catalog) -> None:
    parser.add_argument(
        "save", metavar="SAVE", nargs="?", type=Path, help=texts.text("flag.resumed")
    )
    network_flags.add_for_host(parser, texts)
    table_flags.add_player(parser, texts, named=False)


def run(args: Namespace) -> int:
    from client.commands.choose_save import choose_save
    from client.session import start

    path = args.save or choose_save(args)
    changes = network_flags.given(args)
    return run_session(start.resume(path, table_flags.given_player(args), **changes), args)
