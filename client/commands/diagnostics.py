"""What a bug report needs: the version, the debug log, and a word after an unexpected error.

Every launch imports this, so each function imports its own needs.
"""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from client.i18n.messages import client_texts
from client.storage.preferences import data_folder
from net.debug_log import Public, debug, debug_traceback, start_debug_log, stop_debug_log
from net.problem import Problem
from net.text import clean


def version_line(lang: str) -> str:
    from importlib.metadata import version

    from net.ledger.entries import FORMAT
    from net.protocol.frames import PROTOCOL

    versions = {"release": version("paravent"), "protocol": PROTOCOL, "format": FORMAT}
    return client_texts(lang).text("diagnostics.version", **versions)


@contextmanager
def logging_to(path: Path) -> Iterator[None]:
    _check_is_a_log(path)
    start_debug_log(path)
    try:
        _log_surroundings()
        yield
        debug("exiting")
    finally:
        stop_debug_log()


def _check_is_a_log(path: Path) -> None:
    """A slip such as `resume --debug-log game.save` must not add lines to the save."""
    if path.is_file():
        with path.open("rb") as file:
            line = file.readline(200)
        if line and b"] started version=" not in line:
            raise Problem("not_a_log", path=path)


def _log_surroundings() -> None:
    import platform
    import re
    from importlib.metadata import PackageNotFoundError, requires, version
    from shutil import get_terminal_size

    system = f"{platform.system()} {platform.release()} {platform.machine()}"
    debug("started", version=Public(version_line("en")))
    debug("system", python=Public(platform.python_version()), system=Public(system))
    needed = (each for each in requires("paravent") or () if "extra ==" not in each)
    for name in sorted({re.split(r"[^\w.-]", each)[0] for each in needed}):
        with suppress(PackageNotFoundError):
            debug("library", name=Public(name), version=Public(version(name)))
    columns, rows = get_terminal_size()
    term, encoding = Public(os.environ.get("TERM")), Public(sys.stdout.encoding)
    debug("terminal", tty=sys.stdout.isatty(), term=term, encoding=encoding, x=columns, y=rows)


def log_command(name: str, parser: ArgumentParser, args: Namespace) -> None:
    """Which flags were given, but not their text: that may be an invite, a name or an address."""
    given = {flag: value for flag, value in vars(args).items() if value != parser.get_default(flag)}
    debug("command", **given | {"command": Public(name), "lang": Public(args.lang)})


def report_bug(error: Exception, lang: str, log: Path | None) -> str:
    """Prints the traceback, and returns what to tell the player."""
    from traceback import format_exception

    debug_traceback(error)
    texts = client_texts(lang)
    # `launch.run_table` notes where the game is.
    ways_on = vars(error).pop("__notes__", [texts.text("diagnostics.saved", folder=data_folder())])
    print(*map(clean, "".join(format_exception(error)).split("\n")), sep="\n", file=sys.stderr)
    lines = [
        texts.text("diagnostics.bug", error=f"{error!r:.200}"),
        *ways_on,
        texts.text("diagnostics.attach" if log else "diagnostics.log_it", path=log),
    ]
    return "\n".join(map(clean, lines))
