"""`paravent resume [SAVE]`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from client.commands import network_flags, seating
from rules.core.catalog import Catalog


def configure(parser: ArgumentParser, texts: Catalog) -> None:
    parser.add_argument(
        "save", metavar="SAVE", nargs="?", type=Path, help=texts.text("flag.resumed")
    )
    network_flags.add_for_host(parser, texts)
    seating.add_person(parser, texts, named=False)


def run(args: Namespace) -> int:
    from client.commands.choose_save import choose_save
    from client.session import start

    path = args.save or choose_save(args)
    changes = network_flags.given(args)
    return seating.sit(start.resume(path, seating.given_person(args), **changes), args)
