"""`paravent rules GAME [TERM]`"""

from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path
from shutil import get_terminal_size

from client import blurbs
from client.commands.flags import add_game, add_plain, given_components
from client.screens import can_fill_screen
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
    _show(markdown, args)
    return 0


def _show(markdown: str, args: Namespace) -> None:
    """What would scroll off the terminal opens as a page."""
    from client.lines import say
    from client.markdown import laid_out

    columns, rows = get_terminal_size()
    page = laid_out(markdown, min(columns, WIDEST) - 1)
    if len(page) < rows or args.plain or not can_fill_screen():
        say(*("".join(text for _, text in line).rstrip() for line in page))
        return
    import asyncio

    from client.screens.pages import Page, from_markdown
    from client.screens.window import Window

    window = Window(args.lang)
    title = blurbs.title(args.game, args.lang)
    asyncio.run(window.run(Page(window, title, partial(from_markdown, markdown))))
