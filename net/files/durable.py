"""Files that are written whole: a failure or a power cut leaves no half of one."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Final

from net.files.sync import sync_file, sync_folder

_REPLACE_RETRIES: Final = 20 if sys.platform == "win32" else 0


def write_whole(path: Path, content: bytes, mode: int = 0o600) -> None:
    """`path` gets all of `content`, or stays as it was."""
    with drafting(path) as draft:
        draft.touch(mode)
        draft.write_bytes(content)


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """Gives a file name to write to and close. It replaces `path` only if the block succeeds."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".paravent-{os.urandom(6).hex()}.part")
    try:
        with naming(path):
            yield draft
            with draft.open("r+b") as written:
                sync_file(written.fileno())
            _replace(draft, target)
    finally:
        with suppress(OSError):
            draft.unlink()
    sync_folder(target.parent)


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Makes an `OSError` name `path`, which those of `write` and `fsync` don't."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from error


def _replace(draft: Path, target: Path) -> None:
    # Windows refuses for as long as another program, such as a virus scanner, has either open.
    for _ in range(_REPLACE_RETRIES):
        with suppress(PermissionError):
            return os.replace(draft, target)
        time.sleep(0.05)
    return os.replace(draft, target)
