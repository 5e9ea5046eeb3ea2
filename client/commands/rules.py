"""`paravent rules GAME [TERM]`"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from shutil import get_terminal_size

from client.commands.flags import add_game, add_plain, given_components
from net.problem import Problem
from rules.core.catalog import Catalog

WIDEST = 100


def configure(parser: ArgumentParser, texts: Catalog) -> None:
    add_game(parser, texts)
    parser.add_argument("term", metavar="TERM", nargs="*", help=texts.text("flag.term"))
    parser.add_argument("--list", action="store_true", help=texts.text("flag.list"))
    parser.add_argument("--pack", metavar="FILE", type=Path, help=texts.text("flag.pack"))
    add_plain(parser, texts)


def run(args: Namespace) -> int:
    from client import lookup

    words = lookup.reader(args.game, args.lang, given_components(args))
    term = " ".join(args.term)
    if args.list:
        markdown = lookup.index(words)
    elif not term:
        markdown = words.rules()
    elif found := lookup.search(words, term):
        markdown = lookup.as_markdown(found)
    else:
        raise Problem("term", term=term, game=args.game)
    _show(markdown, paged=sys.stdout.isatty() and not args.plain)
    return 0


def _show(markdown: str, paged: bool) -> None:
    from client.markdown import laid_out

    columns = get_terminal_size().columns
    page = laid_out(markdown, min(columns, WIDEST) - 1)
    lines = ["".join(text for _, text in line).rstrip() for line in page]
    print("\n".join(lines))
