"""`paravent replay [RECORD]`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from net.problem import Problem
from rules.core.catalog import Catalog


def configure(parser: ArgumentParser, texts: Catalog) -> None:
    add = parser.add_argument
    add("record", metavar="RECORD", nargs="?", type=Path, help=texts.text("flag.replayed"))
    add("--seat", metavar="WHO", help=texts.text("flag.viewer"))
    add("--plain", action="store_true", help=texts.text("flag.transcript"))
    add("--decisions", action="store_true", help=texts.text("flag.decisions"))


def run(args: Namespace) -> int:
    from client.launch import show_replay
    from client.storage import files
    from client.term import signals

    path = args.record or next((each.path for each in files.records()), None)
    if path is None:
        raise Problem("no_record")
    if args.decisions:
        _print_decisions(path, args.lang, args.seat)
    else:
        signals.run(show_replay(path, args.lang, args.plain, args.seat))
    return 0


def _print_decisions(path: Path, lang: str, seat: str | None) -> None:
    from client.records.replay import Replay
    from client.records.transcript import key_decisions, viewer_named
    from client.term.stdio import say
    from net.text import clean

    replay = Replay(path, lang)
    viewer = replay.viewers[0] if seat is None else viewer_named(replay, seat)
    say(*map(clean, key_decisions(replay, viewer)))
