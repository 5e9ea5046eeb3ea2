"""`paravent join [INVITE]`."""

import sys
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING, Final

from client.commands import seating
from client.i18n.messages import client_texts
from net.problem import Problem
from rules.core.catalog import Catalog

if TYPE_CHECKING:
    from client.storage.summary import StoredGame

_LOOK_SECONDS: Final = 1.5
_MOST_LISTED: Final = 5


def configure(parser: ArgumentParser, texts: Catalog) -> None:
    # Words read aloud get typed with spaces between them.
    parser.add_argument("invite", metavar="INVITE", nargs="*", help=texts.text("flag.invite"))
    parser.add_argument("--watch", action="store_true", help=texts.text("flag.watch"))
    seating.add_person(parser, texts)


def run(args: Namespace) -> int:
    from client.session import start
    from client.storage import files
    from net.reach.invites import parse_invite

    person, typed = seating.given_person(args), " ".join(args.invite)
    if not typed and args.record and args.record.exists():
        return seating.sit(start.rejoin(args.record, person), args)
    if not typed:
        unfinished = [each for each in files.records() if each.rejoinable][:_MOST_LISTED]
        typed = _ask(args, unfinished)
        for number, each in enumerate(unfinished, 1):
            if typed == str(number):
                return seating.sit(start.rejoin(each.path, person), args)
    return seating.sit(start.join(parse_invite(typed), person, args.watch), args)


def _ask(args: Namespace, unfinished: "list[StoredGame]") -> str:
    import asyncio

    from client.i18n.games import title_if_known
    from net.reach import discovery

    if args.json:
        raise Problem("invite_needed")
    texts = client_texts(args.lang)
    for table in asyncio.run(discovery.nearby(_LOOK_SECONDS)):
        title = title_if_known(table.game, args.lang)
        print(texts.text("join.nearby", number=table.number, title=title, host=table.host_name))
    for number, each in enumerate(unfinished, 1):
        title = title_if_known(each.game, args.lang)
        print(texts.text("join.unfinished", number=number, title=title, names=each.names))
    print(texts.text("join.ask_or_number" if unfinished else "join.ask"), end=" ", flush=True)
    if not (typed := sys.stdin.readline().strip()):
        raise Problem("invite_needed")
    return typed
