"""The file under a journal: locked, private, and put back if another program disturbs it."""

import errno
import os
import sys
from contextlib import suppress
from hashlib import file_digest, sha256
from io import BytesIO, FileIO
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from net import limits
from net.debug_log import debug
from net.files.sync import make_folder, sync_file, sync_folder
from net.problem import Problem

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


class LockedFile:
    """A file that its owner alone can read, and that is open in one process at a time.

    `stream` is a copy in memory that writes through. So if the file is deleted, moved, replaced
    or overwritten, as sync programs do, the next write or `close` restores it whole.
    """

    def __init__(self, path: Path, kind: str) -> None:
        if path.exists() and not path.is_file():
            raise Problem(f"not_a_{kind}", path=path)
        self._path = path
        self._created = not path.exists()
        try:
            self._file = _open_locked(path)
        except BlockingIOError:
            raise Problem(f"{kind}_in_use", path=path) from None
        self._stamp = _stamp(self._file.fileno())
        if os.fstat(self._file.fileno()).st_size > limits.FILE:
            self._file.close()
            raise Problem("file_size", path=path, most=limits.FILE // limits.MIB)
        self._copy = _WriteThrough(self._file.readall(), self)
        self.stream: BinaryIO = self._copy

    def sync(self) -> None:
        sync_file(self._file.fileno())

    def close(self, discard: bool = False) -> None:
        """A file that was made here and never written to is discarded anyway."""
        if self._file.closed:
            return
        discard |= self._created and not self._copy.getvalue()
        with suppress(OSError):
            # Unasked by the stamp, which misses a change made in the middle of one of our writes.
            self._restore()
            if discard:
                # Windows deletes no open file.
                self._file.close()
                self._path.unlink()
        self._file.close()

    def write_at(self, offset: int, data: "ReadableBuffer") -> None:
        self._restore_if_disturbed()
        try:
            _write_all(self._file, offset, data)
        finally:
            self._stamp = _stamp(self._file.fileno())

    def truncate(self, size: int) -> None:
        self._restore_if_disturbed()
        self._file.truncate(size)
        self._stamp = _stamp(self._file.fileno())

    def _restore_if_disturbed(self) -> None:
        if _stamp(self._path) != self._stamp:
            self._restore()

    def _restore(self) -> None:
        """Makes the path hold our copy again, in place, which is all that Windows allows."""
        self._stamp = None
        if not self._is_at_its_path():
            replacement = _open_locked(self._path)
            self._file.close()
            self._file = replacement
            _make_private(self._path)
        self._file.seek(0)
        # By digest, or closing a long game would hold it in memory twice.
        if file_digest(self._file, "sha256").digest() != sha256(self._copy.getvalue()).digest():
            self._file.seek(0)
            found, ours = self._file.readall(), self._copy.getvalue()
            debug("restoring a file", found=len(found), ours=len(ours))
            if not _is_older_copy(found, ours):
                _keep_beside(self._path, found)
                self._file.truncate(0)
            _write_all(self._file, 0, ours)
            self.sync()
        self._stamp = _stamp(self._file.fileno())

    def _is_at_its_path(self) -> bool:
        try:
            return os.path.samestat(self._path.stat(), os.fstat(self._file.fileno()))
        except FileNotFoundError:
            return False


class _WriteThrough(BytesIO):
    def __init__(self, content: bytes, file: LockedFile) -> None:
        super().__init__(content)
        self._file = file

    def write(self, data: "ReadableBuffer", /) -> int:
        self._file.write_at(self.tell(), data)
        return super().write(data)

    def truncate(self, size: int | None = None, /) -> int:
        self._file.truncate(self.tell() if size is None else size)
        return super().truncate(size)


def _open_locked(path: Path) -> FileIO:
    """Raises `BlockingIOError` if another Paravent has it open."""
    make_folder(path.parent)
    file = FileIO(path, "r+", opener=lambda name, flags: os.open(name, flags | os.O_CREAT, 0o600))
    try:
        _lock(file)
    except OSError:
        file.close()
        raise
    if not os.fstat(file.fileno()).st_size:
        _make_private(path)
        sync_folder(path.parent)
    return file


def _lock(file: FileIO) -> None:
    if sys.platform == "win32":
        import msvcrt

        # A lock there keeps readers out of the bytes that it covers, so it lies past any file.
        file.seek(4 * limits.FILE)
        try:
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        except OSError as error:
            raise BlockingIOError(errno.EAGAIN, error.strerror) from None
        file.seek(0)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


def _make_private(path: Path) -> None:
    with suppress(PermissionError):  # FAT has no modes
        path.chmod(0o600)


def _stamp(file: Path | int) -> tuple[int, ...] | None:
    """Changes when the file does, or when its path leads to another."""
    try:
        status = os.stat(file)
    except FileNotFoundError:
        return None
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns


def _write_all(file: FileIO, offset: int, data: "ReadableBuffer") -> None:
    file.seek(offset)
    rest = memoryview(data)
    while rest:
        rest = rest[file.write(rest) :]


def _is_older_copy(found: bytes, ours: bytes) -> bool:
    """Its first line may name an earlier format."""
    _, _, items = found.partition(b"\n")
    return ours.startswith(found) or (
        bool(items) and ours.startswith(items, found.index(b"\n") + 1)
    )


def _keep_beside(path: Path, content: bytes) -> None:
    """What was put in a journal's place may be another game, or a later copy of this one."""
    names = (path.with_name(f"{path.name}.displaced-{number}") for number in count(1))
    free = next(name for name in names if not name.exists())
    try:
        with _open_locked(free) as file:
            _write_all(file, 0, content)
            sync_file(file.fileno())
    except OSError:
        free.unlink(missing_ok=True)
        raise
