"""`paravent`, with no command."""

import gc
from argparse import ArgumentParser, Namespace

from client.commands.flags import add_plain
from client.term.console import can_fill_screen
from rules.core.catalog import Catalog


def configure(parser: ArgumentParser, texts: Catalog) -> None:
    add_plain(parser, texts)


def run(args: Namespace) -> int:
    # Importing makes many objects and no garbage: looking for some would only slow the launch.
    gc.disable()
    from client.home import run_home
    from client.term import signals

    if plain := args.plain or not can_fill_screen():
        from client.home.line import browse
    else:
        from client.home.screen import browse
    gc.freeze()
    gc.enable()
    signals.run(run_home(args.lang, plain, browse))
    return 0
