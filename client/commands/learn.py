"""`paravent learn GAME`"""

from argparse import ArgumentParser, Namespace

from client.commands.flags import add_game, add_plain
from client.i18n.messages import client_texts
from rules.core.catalog import Catalog


def configure(parser: ArgumentParser, texts: Catalog) -> None:
    add_game(parser, texts)
    parser.add_argument("--name", metavar="NAME", help=texts.text("flag.learner"))
    add_plain(parser, texts)


def run(args: Namespace) -> int:
    from client.launch import teach
    from client.options import PlayerOptions
    from client.storage.preferences import remember_name
    from client.term import signals
    from client.term.stdio import say
    from rules.core.library import load_game

    lesson = teach(load_game(args.game), PlayerOptions(args.name).name, args.lang, args.plain)
    if args.name:
        remember_name(args.name)
    key = "learn.done" if signals.run(lesson) else "learn.left"
    say(client_texts(args.lang).text(key, game=args.game))
    return 0
