"""`paravent pack GAME [FILE]`"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from client.commands.flags import add_game
from client.i18n.messages import client_texts
from rules.core.catalog import Catalog
from rules.core.library import game_info, load_game


def configure(parser: ArgumentParser, texts: Catalog) -> None:
    add_game(parser, texts)
    what = parser.add_mutually_exclusive_group()
    what.add_argument("file", metavar="FILE", type=Path, nargs="?", help=texts.text("flag.output"))
    what.add_argument("--check", metavar="FILE", type=Path, help=texts.text("flag.check"))


def run(args: Namespace) -> int:
    from client.storage.packs import differences, read_pack, write_pack
    from client.term.stdio import say
    from rules.core.packs import own_pack

    texts, game_id = client_texts(args.lang), game_info(args.game).id
    if args.check:
        game, components = load_game(game_id), read_pack(args.check)
        game.setup(game.info.usual_seats, components=components)
        changes = list(differences(game.own_components, components))
        key = "packs.changed" if changes else "packs.unchanged"
        say(texts.text(key, path=args.check, changes=changes))
        for place, ours, theirs in changes:
            say(texts.text("packs.change", place=place, ours=ours, theirs=theirs))
    elif args.file:
        write_pack(game_id, args.file)
        say(texts.text("packs.written", path=args.file, game=game_id))
    else:
        # TOML is UTF-8, whatever the locale.
        sys.stdout.buffer.write(own_pack(game_id).encode())
        sys.stdout.flush()
        if sys.stdout.isatty():
            print("\n" + texts.text("packs.to_file", game=game_id), file=sys.stderr)
    return 0
