"""`paravent play GAME`."""

from argparse import ArgumentParser, Namespace

from client.commands import seating
from rules.core.catalog import Catalog


def configure(parser: ArgumentParser, texts: Catalog) -> None:
    seating.add_plan(parser, texts)
    seating.add_person(parser, texts)


def run(args: Namespace) -> int:
    from client.session import start
    from rules.core.library import game_info

    held = seating.given_held(args)
    usual = max(game_info(args.game).usual_seats, held)
    seats = usual if args.seats is None else args.seats
    plan = seating.given_plan(args, seats, held, seats - held)
    return seating.sit(start.play(plan, seating.given_person(args)), args)
