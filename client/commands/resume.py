"""`paravent resume [SAVE]`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from client.commands import network_flags, seating
from net.problem import Problem
from rules.core.catalog import Catalog


def configure(parser: ArgumentParser, texts: Catalog) -> None:
    parser.add_argument(
        "save", metavar="SAVE", nargs="?", type=Path, help=texts.text("flag.resumed")
    )
    network_flags.add_for_host(parser, texts)
    seating.add_person(parser, texts, named=False)


def run(args: Namespace) -> int:
    from client.session import start
    from client.storage import files

    path = args.save or next((each.path for each in files.saves()), None)
    if path is None:
        raise Problem("no_save")
    changes = network_flags.given(args)
    return seating.sit(start.resume(path, seating.given_person(args), **changes), args)
