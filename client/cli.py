"""The `paravent` command. It imports a command's module only once that command is chosen."""

import sys
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from difflib import get_close_matches
from importlib import import_module
from io import TextIOWrapper

from client.i18n.messages import client_texts, default_language, explain
from net.problem import Problem
from rules.core.catalog import LANGUAGES
from rules.core.errors import RuleError

# Each is a module of `client.commands`, with `configure(parser, texts)` and `run(args) -> int`.
COMMANDS = (
    "play", "host", "join", "resume", "learn", "games", "rules", "verify", "replay", "simulate",
    "pack", "profile",
)  # fmt: skip
HOME = "home"
INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="replace")
    words = list(sys.argv[1:] if argv is None else argv)
    lang, words = _take_language(words)
    args = Namespace(lang=lang, game=None, json=False)
    try:
        name = _take_command(words)
        command = import_module(f"client.commands.{name}")
        parser = _parser(name, lang)
        command.configure(parser, client_texts(lang))
        status: int = command.run(parser.parse_args(words, args))
    except BrokenPipeError:
        return 1
    except (Problem, RuleError, OSError) as error:
        _complain(explain(error, lang, args.game), args.json)
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
    return status


def _take_language(words: list[str]) -> tuple[str, list[str]]:
    """`--lang` is read first, because the help is written in it."""
    parser = ArgumentParser(prog="paravent", add_help=False, allow_abbrev=False)
    parser.add_argument("--lang", type=str.lower, choices=LANGUAGES, default=default_language())
    found, rest = parser.parse_known_args(words)
    return found.lang, rest


def _take_command(words: list[str]) -> str:
    if not words or words[0].startswith("-"):
        return HOME
    if words[0] in COMMANDS:
        return words.pop(0)
    if near := get_close_matches(words[0], COMMANDS, 1):
        raise Problem("command_near", command=words[0], near=near[0])
    raise Problem("command", command=words[0], known=COMMANDS)


def _parser(name: str, lang: str) -> ArgumentParser:
    texts = client_texts(lang)
    listing = "\n".join(f"  {each:<10}{texts.text(f'command.{each}')}" for each in COMMANDS)
    parser = ArgumentParser(
        prog="paravent" if name == HOME else f"paravent {name}",
        description=texts.text(f"command.{name}"),
        epilog=texts.text("command.listing", listing=listing) if name == HOME else None,
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--lang", choices=LANGUAGES, help=texts.text("flag.lang"))
    return parser


def _complain(message: str, as_json: bool) -> None:
    if as_json:
        import json

        print(json.dumps({"type": "error", "message": message}), flush=True)
    print(f"paravent: {message}", file=sys.stderr)
