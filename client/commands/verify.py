"""`paravent verify RECORD...`."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path
from typing import Final

from client.commands.flags import add_json
from client.i18n.messages import client_texts
from rules.core.catalog import Catalog

# Of several records, the first of these that any has sets the exit status.
_STATUS: Final = {"invalid": 1, "unreadable": 2, "unfinished": 3, "disputed": 3, "fair": 0}


def configure(parser: ArgumentParser, texts: Catalog) -> None:
    parser.add_argument(
        "records", metavar="RECORD", nargs="+", type=Path, help=texts.text("flag.verified")
    )
    add_json(parser, texts)


def run(args: Namespace) -> int:
    import json

    from client.records import verdict
    from client.term.progress import track
    from client.term.stdio import say
    from host.audit import compare, verify
    from net.text import clean

    texts = client_texts(args.lang)
    paths = track(args.records, texts.text("verdict.working")) if args.records[1:] else args.records
    reports = [verify(path) for path in paths]
    compare(reports)
    for report in reports:
        if args.json:
            print(json.dumps(verdict.as_json(report, args.lang)))
            continue
        say(clean(f"{report.path}: {verdict.headline(report, args.lang)}"))
        for line in verdict.details(report, args.lang):
            say(f"  {line}")
    sound = (r.ledger.table for r in reports if r.ledger and r.verdict != "invalid")
    for records in Counter(sound).values():
        if records > 1 and not args.json:
            say(texts.text("verdict.one_history", records=records))
    found = {report.verdict for report in reports}
    return next(status for verdict, status in _STATUS.items() if verdict in found)
