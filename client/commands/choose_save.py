"""Which game `paravent resume` opens when it is given no file."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from client.i18n.games import title_if_known
from client.i18n.messages import client_texts
from client.line.numbered_menu import NumberedMenu
from client.presenter.rows import Row
from client.records.history import local_time
from client.storage import files
from client.storage.summary import StoredGame
from client.term.columns import in_columns
from client.term.stdio import say
from net.problem import Problem
from net.text import clean


def choose_save(args: Namespace) -> Path:
    """Among several, a person is asked. A program gets the latest, as it can't be asked."""
    saves = files.saves()
    if not saves:
        is_guest = any(record.rejoinable for record in files.records())
        raise Problem("only_seats" if is_guest else "no_save")
    if len(saves) == 1:
        return saves[0].path
    if not args.json and sys.stdin.isatty():
        return _ask(saves, args.lang)
    latest = client_texts(args.lang).text("resume.latest", games=len(saves), path=saves[0].path)
    print(clean(latest), file=sys.stderr)
    return saves[0].path


def _ask(saves: Sequence[StoredGame], lang: str) -> Path:
    texts = client_texts(lang)
    # Friends may be waiting, so their games come first.
    saves = sorted(saves, key=lambda save: sum(not player.bot for player in save.players) < 2)
    cells = [
        [
            local_time(save.changed),
            title_if_known(save.game, lang),
            ", ".join(save.names) or texts.text("home.not_begun"),
        ]
        for save in saves
    ]
    rows = [Row(save.path, label) for save, label in zip(saves, in_columns(cells), strict=True)]
    menu = NumberedMenu(texts, say)
    menu.add(rows)
    typed = ""
    while True:
        if typed in ("", "?"):
            say(texts.text("resume.several"), *menu.lines(rows), texts.text("resume.which"))
        elif row := menu.find(rows, typed):
            return Path(row.key)
        if not (line := sys.stdin.readline()):
            raise Problem("no_choice")
        typed = clean(line).strip()
