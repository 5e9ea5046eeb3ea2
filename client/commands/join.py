"""`paravent join [INVITE]`."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Container, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Final

from client.commands import network_flags, table_flags
from client.commands.run_session import run_session
from client.i18n.messages import client_texts, explain
from client.term.console import can_fill_screen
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
    numbered = {str(number): each for number, each in enumerate(unfinished, 1)}
    typed = _ask_invite("join.ask_or_number" if unfinished else "join.ask", args, numbered)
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
    return _join(_ask_invite("join.ask_invite_too", args), args)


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
    from client.line.numbered_menu import NumberedMenu
    from client.presenter.rows import Row
    from client.term.stdio import say

    if args.json:
        raise problem
    texts, rows = client_texts(args.lang), [Row(label, label) for label in labels]
    menu = NumberedMenu(texts, say)
    menu.add(rows)
    say(texts.text(question), *menu.lines(rows))
    while typed := _ask("join.ask_choice", args):
        if row := menu.find(rows, typed.strip().rstrip(".")):
            return row.label
    raise problem


def _ask_invite(question: str, args: Namespace, numbers: Container[str] = ()) -> str:
    """Text that holds an invite, or one of `numbers`. A message may come a line at a time."""
    from net.reach.invite_parser import find_invites

    problem = Problem("invite_needed")
    while typed := _ask(question, args):
        if typed.strip() in numbers:
            return typed.strip()
        try:
            find_invites(typed)
        except Problem as mistake:
            problem = mistake
            if sys.stdin.isatty():
                print(explain(mistake, args.lang))
        else:
            return typed
    raise problem


def _ask(question: str, args: Namespace) -> str:
    """A line with its end, or "" at the end of the input."""
    text = client_texts(args.lang).text(question) + " "
    if args.plain or not can_fill_screen():
        print(text, end="", flush=True)
        return sys.stdin.readline()
    from prompt_toolkit import prompt

    # It takes a paste of several lines whole, so that none is left for the game or the shell.
    with suppress(EOFError):
        return prompt(text) + "\n"
    return ""
