"""The verdicts that audits gave, for `history` to show. It is a cache, which may be deleted.

A verdict holds only for the release that gave it, and for as long as its file is untouched.
"""

from collections.abc import Mapping
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Literal, TypeAlias

import msgspec
from msgspec import Struct

from client.storage.preferences import data_folder
from net.files.durable import write_whole
from net.files.sync import make_folder

Verdict: TypeAlias = Literal["fair", "invalid", "unreadable", "unfinished", "disputed"]
Stamp: TypeAlias = tuple[int, ...]


class _Cache(Struct):
    release: str
    # By the record's real path.
    verdicts: dict[str, tuple[Stamp, Verdict]]


def stamp(record: Path) -> Stamp:
    """Changes when the file does, even if its date is set back."""
    try:
        status = record.stat()
    except OSError:
        return ()
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns


def known() -> dict[Path, Verdict]:
    found = ((Path(path), *given) for path, given in _current().items())
    return {path: verdict for path, _, verdict in found}


def remember(given: Mapping[Path, tuple[Stamp, Verdict]]) -> None:
    """Each stamp must be from before its audit. What can't be written is just not remembered."""
    verdicts = _current() | {str(path.resolve()): each for path, each in given.items()}
    with suppress(OSError, UnicodeEncodeError):
        make_folder(_path().parent)
        write_whole(_path(), msgspec.json.encode(_Cache(version("paravent"), verdicts)))


def _current() -> dict[str, tuple[Stamp, Verdict]]:
    try:
        cache = msgspec.json.decode(_path().read_bytes(), type=_Cache)
    except (OSError, ValueError, msgspec.DecodeError, RecursionError):
        return {}
    if cache.release != version("paravent"):
        return {}
    return {path: each for path, each in cache.verdicts.items() if each[0] == stamp(Path(path))}


def _path() -> Path:
    return data_folder() / "cache" / "verdicts.json"
