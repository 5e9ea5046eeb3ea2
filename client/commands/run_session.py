"""The end of `play`, `host`, `join` and `resume`: running the session until it is left."""

from argparse import Namespace
from functools import partial
from typing import TYPE_CHECKING

from client.i18n.messages import client_texts

if TYPE_CHECKING:
    from client.model import Phrase
    from client.session.start import Opening


def run_session(opening: "Opening", args: Namespace) -> int:
    from client import launch
    from client.term import signals
    from client.term.stdio import say

    def say_farewell(farewell: "Phrase") -> None:
        if not args.json:
            say(client_texts(args.lang).text(farewell.key, **farewell.fields))

    seated = partial(_remember_name, args)
    signals.run(launch.run_table(opening, args.lang, args.plain, args.json, seated, say_farewell))
    return 0


def _remember_name(args: Namespace) -> None:
    """A name that a person gave is theirs next time. A program's or a bot's is not."""
    from client.storage.preferences import remember_name

    if getattr(args, "name", None) and not args.json and not args.bot:
        remember_name(args.name)
