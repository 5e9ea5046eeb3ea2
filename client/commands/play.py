"""`paravent play GAME`."""

from argparse import ArgumentParser, Namespace

from client.commands import table_flags
from client.commands.run_session import run_session
from rules.core.catalog import Catalog


def configure(parser: ArgumentParser, texts: Catalog) -> None:
    table_flags.add_table(parser, texts)
    table_flags.add_player(parser, texts)


def run(args: Namespace) -> int:
    from client.session import start
    from rules.core.library import game_info

    held = table_flags.given_held(args)
    usual = max(game_info(args.game).usual_seats, held)
    seats = usual if args.seats is None else args.seats
    plan = table_flags.given_table(args, seats, held, seats - held)
    return run_session(start.play(plan, table_flags.given_player(args)), args)
