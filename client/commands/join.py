"""`paravent join [INVITE]`."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Final

from client.commands import network_flags, table_flags
from client.commands.run_session import run_session
from client.i18n.messages import client_texts, explain
from net.problem import Problem
from rules.core.catalog import Catalog

if TYPE_CHECKING:
    from client.hosting.online import Network
    from client.storage.summary import StoredGame

_LOOK_SECONDS: Final = 1.5
_MOST_LISTED: Final = 5


def configure(parser: ArgumentParser, texts: Catalog) -> None:
    # Words read aloud get typed with spaces between them.
    parser.add_argument("invite", metavar="INVITE", nargs="*", help=texts.text("flag.invite"))
    parser.add_argument("--watch", action="store_true", help=texts.text("flag.watch"))
    table_flags.add_player(parser, texts)
    network_flags.add_for_guest(parser, texts)


def run(args: Namespace) -> int:
    from client.storage import files

    _network(args).check()
    if args.invite:
        return _join(" ".join(args.invite), args)
    if args.record and args.record.exists():
        return _rejoin(args.record, args)
    if args.json:
        raise Problem("invite_needed")
    unfinished = [each for each in files.records() if each.rejoinable][:_MOST_LISTED]
    _list_tables(unfinished, args.lang)
    typed = _ask("join.ask_or_number" if unfinished else "join.ask", args.lang)
    if not typed:
        raise Problem("invite_needed")
    numbered = {str(number): each for number, each in enumerate(unfinished, 1)}
    return _rejoin(numbered[typed].path, args) if typed in numbered else _join(typed, args)


def _network(args: Namespace) -> "Network":
    """Where this machine listens if it is handed the table."""
    from client.hosting.online import Network

    return Network(**network_flags.given(args))


def _join(typed: str, args: Namespace) -> int:
    from client.session import start
    from net.reach.invite_parser import parse_invite

    try:
        invite, person = parse_invite(typed), table_flags.given_player(args)
        return run_session(start.join(invite, person, args.watch, _network(args)), args)
    except Problem as problem:
        if problem.code == "invite_several":
            typed = _choose("join.which_invite", problem.fields["invites"], problem, args)
        elif problem.code == "which_seat":
            args.name = _choose("join.which_seat", problem.fields["names"], problem, args)
        else:
            raise
    return _join(typed, args)


def _rejoin(record: Path, args: Namespace) -> int:
    from client.session import start

    try:
        person = table_flags.given_player(args)
        return run_session(start.rejoin(record, person, _network(args)), args)
    except Problem as problem:
        if problem.code != "key_lost" or args.json:
            raise
        print(explain(problem, args.lang))
        args.record = record
    if not (typed := _ask("join.ask_invite_too", args.lang)):
        raise Problem("invite_needed")
    return _join(typed, args)


def _list_tables(unfinished: "Sequence[StoredGame]", lang: str) -> None:
    import asyncio

    from client.i18n.games import title_if_known
    from net.reach import discovery

    texts = client_texts(lang)
    for table in asyncio.run(discovery.nearby(_LOOK_SECONDS)):
        title = title_if_known(table.game, lang)
        print(texts.text("join.nearby", number=table.number, title=title, host=table.host_name))
    for number, each in enumerate(unfinished, 1):
        title = title_if_known(each.game, lang)
        print(texts.text("join.unfinished", number=number, title=title, names=each.names))


def _choose(question: str, labels: Sequence[str], problem: Problem, args: Namespace) -> str:
    """Raises `problem` if there is nobody to ask, or no answer."""
    if args.json:
        raise problem
    texts = client_texts(args.lang)
    numbered = {str(number): label for number, label in enumerate(labels, 1)}
    print(texts.text(question))
    for number, label in numbered.items():
        print(texts.text("join.choice", number=number, label=label))
    while typed := _ask("join.ask_choice", args.lang):
        if chosen := numbered.get(typed.rstrip(".")) or (typed in labels and typed):
            return chosen
    raise problem


def _ask(prompt: str, lang: str) -> str:
    print(client_texts(lang).text(prompt), end=" ", flush=True)
    return sys.stdin.readline().strip()
