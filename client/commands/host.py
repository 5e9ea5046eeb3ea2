"""`paravent host GAME`."""

from argparse import ArgumentParser, Namespace

from client.commands import network_flags, seating
from rules.core.catalog import Catalog


def configure(parser: ArgumentParser, texts: Catalog) -> None:
    seating.add_plan(parser, texts)
    seating.add_bots(parser, texts)
    parser.add_argument("--dedicated", action="store_true", help=texts.text("flag.dedicated"))
    network_flags.add_for_host(parser, texts)
    seating.add_person(parser, texts)


def run(args: Namespace) -> int:
    from client.hosting.online import Network
    from client.session import start
    from rules.core.library import game_info

    info, held = game_info(args.game), seating.given_held(args)
    # Whoever hosts expects at least one guest.
    usual = min(max(info.usual_seats, held + args.bots + 1, 2), info.most_seats)
    plan = seating.given_plan(args, usual if args.seats is None else args.seats, held, args.bots)
    network = Network(**network_flags.given(args))
    return seating.sit(start.host(plan, seating.given_person(args), network), args)
