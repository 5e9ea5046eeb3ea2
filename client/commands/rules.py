"""`paravent rules GAME [TERM]`"""

from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path
from shutil import get_terminal_size

from client.commands.flags import add_game, add_plain, given_components
from client.i18n import games
from client.term.console import can_fill_screen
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
    from client.presenter import rules_search

    words = rules_search.reader(args.game, args.lang, given_components(args))
    term = " ".join(args.term)
    if args.list:
        markdown = rules_search.index(words)
    elif not term:
        markdown = words.rules()
    elif found := rules_search.search(words, term):
        markdown = rules_search.as_markdown(found)
    else:
        raise Problem("term", term=term, game=args.game)
    _show(markdown, args)
    return 0


def _show(markdown: str, args: Namespace) -> None:
    """What would scroll off the terminal opens as a page."""
    from client.term.markdown import laid_out
    from client.term.stdio import say

    columns, rows = get_terminal_size()
    page = laid_out(markdown, min(columns, WIDEST) - 1)
    if len(page) < rows or args.plain or not can_fill_screen():
        say(*("".join(text for _, text in line).rstrip() for line in page))
        return
    from client.term import signals
    from client.tui.toolkit.overlays import Page, from_markdown
    from client.tui.toolkit.window import Window

    window = Window(args.lang)
    title = games.title(args.game, args.lang)
    signals.run(window.run(Page(window, title, partial(from_markdown, markdown))))
