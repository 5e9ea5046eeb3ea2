"""`paravent host GAME`."""

from argparse import ArgumentParser, Namespace

from client.commands import network_flags, table_flags
from client.commands.run_session import run_session
from rules.core.catalog import Catalog


def configure(parser: ArgumentParser, texts: Catalog) -> None:
    table_flags.add_table(parser, texts)
    table_flags.add_bots(parser, texts)
    parser.add_argument("--dedicated", action="store_true", help=texts.text("flag.dedicated"))
    network_flags.add_for_host(parser, texts)
    table_flags.add_player(parser, texts)


def run(args: Namespace) -> int:
    from client.hosting.online import Network
    from client.session import start
    from rules.core.library import game_info

    info, held = game_info(args.game), table_flags.given_held(args)
    # Whoever hosts expects at least one guest.
    usual = min(max(info.usual_seats, held + args.bots + 1, 2), info.most_seats)
    plan = table_flags.given_table(
        args, usual if args.seats is None else args.seats, held, args.bots
    )
    network = Network(**network_flags.given(args))
    return run_session(start.host(plan, table_flags.given_player(args), network), args)
