"""Writes that outlast a power cut, and that leave no half file when they fail."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Final

_REPLACE_RETRIES: Final = 20 if sys.platform == "win32" else 0


def sync_file(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # fsync stops at the drive's cache there. It is all that some file systems have.
        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
        except OSError:
            os.fsync(descriptor)
    elif sys.platform == "linux":
        os.fdatasync(descriptor)
    else:
        os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    """Makes a new name durable, where it can: Windows and some mounts sync no folder."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync_file(descriptor)
        finally:
            os.close(descriptor)


def make_folder(folder: Path) -> None:
    """With any missing parents, each open to its owner alone."""
    for missing in reversed([each for each in (folder, *folder.parents) if not each.exists()]):
        missing.mkdir(mode=0o700, exist_ok=True)
        sync_folder(missing.parent)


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
