"""The `paravent` command. It imports a command's module only once that command is chosen."""

import os
import sys
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from difflib import get_close_matches
from importlib import import_module
from io import TextIOWrapper
from pathlib import Path

from client.commands import diagnostics
from client.i18n.messages import client_texts, default_language, explain
from client.storage.preferences import home_expanded, read_preferences
from net.debug_log import debug_traceback
from net.problem import Problem
from rules.core.catalog import LANGUAGES
from rules.core.errors import RuleError

# Each is a module of `client.commands`, with `configure(parser, texts)` and `run(args) -> int`.
COMMANDS = (
    "play", "host", "join", "resume", "learn", "games", "rules", "verify", "replay", "simulate",
    "pack", "history", "profile",
)  # fmt: skip
HOME = "home"
INTERRUPTED = 130
# EX_SOFTWARE. `verify` gives 1 to 3 a meaning, and a bug must not pass for a cheat.
BUG = 70


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="replace")
    common, words = _take_common_flags(sys.argv[1:] if argv is None else argv)
    args = Namespace(lang=common.lang, game=None, json=False)
    with ExitStack() as stack:
        try:
            if common.debug_log:
                stack.enter_context(diagnostics.logging_to(common.debug_log))
            if common.version:
                print(diagnostics.version_line(args.lang), flush=True)
                return 0
            return _run(words, args)
        except BrokenPipeError:
            return 1
        except (Problem, RuleError, OSError) as error:
            debug_traceback(error)
            _complain(explain(error, args.lang, args.game), args.json)
            return 1
        except KeyboardInterrupt:
            return INTERRUPTED
        except Exception as error:
            _complain(diagnostics.report_bug(error, args.lang, common.debug_log), args.json)
            return BUG
        finally:
            _drop_unwritable_output()


def _drop_unwritable_output() -> None:
    """Python would try it again on the way out, and print that failure too."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _run(words: list[str], args: Namespace) -> int:
    name = _take_command(words)
    command = import_module(f"client.commands.{name}")
    parser = _parser(name, args.lang)
    command.configure(parser, client_texts(args.lang))
    parser.parse_args(words, args)
    diagnostics.log_command(name, parser, args)
    _warn_of_damaged_preferences(args.lang)
    status: int = command.run(args)
    print(end="", flush=True)
    return status


def _warn_of_damaged_preferences(lang: str) -> None:
    try:
        read_preferences()
    except Problem as problem:
        _complain(explain(problem, lang), as_json=False)


def _take_common_flags(words: Sequence[str]) -> tuple[Namespace, list[str]]:
    """Any command takes these, anywhere. They are read first: the help is written in `--lang`."""
    parser = ArgumentParser(prog="paravent", add_help=False, allow_abbrev=False)
    parser.add_argument("--lang", type=str.lower, choices=LANGUAGES, default=default_language())
    parser.add_argument("--debug-log", type=home_expanded)
    parser.add_argument("--version", action="store_true")
    return parser.parse_known_args(words)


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
    parser.add_argument("--debug-log", metavar="FILE", help=texts.text("flag.debug_log"))
    if name == HOME:
        parser.add_argument("--version", action="store_true", help=texts.text("flag.version"))
    # Shells leave the ~ of --record=~/game alone, and Windows' leave every one.
    parser.register("type", Path, home_expanded)
    return parser


def _complain(message: str, as_json: bool) -> None:
    """The reader may be gone, or the output itself may be what failed."""
    if as_json:
        import json

        with suppress(OSError):
            print(json.dumps({"type": "error", "message": message}), flush=True)
    with suppress(OSError):
        print(f"paravent: {message}", file=sys.stderr)
