"""Files that only grow: a line that names their kind, then items that each carry a checksum."""

import os
import re
import struct
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO, Final, Protocol
from zlib import crc32

from filelock import lock_descriptor

from net import limits
from net.codec import Malformed, decode, encode
from net.ledger.entries import FORMAT
from net.problem import Problem

# The item's length, a checksum of the length, and a checksum of the item.
_PREFIX: Final = struct.Struct(">4sII")
_FIRST_LINE: Final = re.compile(rb"paravent (save|record) ([1-9][0-9]{0,5})\n")
# macOS and Windows have only fsync.
_sync = getattr(os, "fdatasync", os.fsync)


class Damaged(Exception):
    """The file can't be read past `offset`.

    It is `torn` if a crash in mid-write could have left it so, and `cut_short` if it simply ends.
    """

    def __init__(self, offset: int, torn: bool, cut_short: bool = False) -> None:
        self.offset, self.torn, self.cut_short = offset, torn, cut_short


class Disk(Protocol):
    """The file under a journal. The fault simulator has one that tears and fills up."""

    stream: BinaryIO

    def sync(self) -> None: ...
    def close(self, discard: bool = False) -> None: ...


class LockedFile:
    """Readable by its owner alone, and open in one process at a time."""

    def __init__(self, path: Path, kind: str) -> None:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if path.exists() and not path.is_file():
            raise Problem(f"not_a_{kind}", path=path)
        self._path = path
        self.stream: BinaryIO = open(path, "r+b", 0, opener=_create_private)  # noqa: SIM115
        if not lock_descriptor(self.stream.fileno(), blocking=False):
            self.stream.close()
            raise Problem(f"{kind}_in_use", path=path)
        if not path.stat().st_size:
            path.chmod(0o600)

    def sync(self) -> None:
        _sync(self.stream.fileno())

    def close(self, discard: bool = False) -> None:
        self.stream.close()
        if discard:
            self._path.unlink(missing_ok=True)


def _create_private(path: str, flags: int) -> int:
    return os.open(path, flags | os.O_CREAT, 0o600)


class Journal:
    """Items are of type `shape`. Opening drops a torn last item, which nobody was told of."""

    def __init__(self, disk: Disk, kind: str, shape: Any, path: Path) -> None:
        self.path = path
        self._disk, self._kind, self._shape = disk, kind, shape
        self._offsets: list[int] = []
        self._end = disk.stream.seek(0, os.SEEK_END)
        self._ragged = False
        try:
            if self._end:
                self._offsets += (offset for offset, _ in read_items(disk.stream, kind, path))
        except Damaged as damage:
            if not damage.torn:
                disk.close()
                raise Problem("file_damaged", path=path) from None
            self._end, self._ragged = damage.offset, True
        except Problem:
            disk.close()
            raise

    def __len__(self) -> int:
        return len(self._offsets)

    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, index: int) -> Any:
        stream = self._disk.stream
        stream.seek(self._offsets[index])
        try:
            return decode(stream.read(int.from_bytes(stream.read(_PREFIX.size)[:4])), self._shape)
        except Malformed:
            raise Problem("file_damaged", path=self.path) from None

    def append(self, items: Sequence[object], sync: bool) -> None:
        """All of the items or, with an `OSError`, none."""
        data = bytearray(b"" if self._end else f"paravent {self._kind} {FORMAT}\n".encode())
        offsets = []
        for item in items:
            offsets.append(self._end + len(data))
            data += frame_item(encode(item))
        stream = self._disk.stream
        try:
            if self._ragged:
                stream.truncate(self._end)
            self._ragged = True
            stream.seek(self._end)
            written = 0
            while written < len(data):
                written += stream.write(data[written:])
            if sync:
                self._disk.sync()
        except OSError:
            with suppress(OSError):
                stream.truncate(self._end)
            raise
        self._ragged = False
        self._end += len(data)
        self._offsets += offsets

    def close(self, discard: bool = False) -> None:
        self._disk.close(discard)


def frame_item(item: bytes) -> bytes:
    length = len(item).to_bytes(4)
    return _PREFIX.pack(length, crc32(length), crc32(item)) + item


def read_items(stream: BinaryIO, kind: str, path: Path) -> Iterator[tuple[int, bytes]]:
    """Each item with its offset. Raises `Problem` at a foreign file, and `Damaged` at damage."""
    size = stream.seek(0, os.SEEK_END)
    stream.seek(0)
    first = _FIRST_LINE.fullmatch(stream.readline(32))
    if not first:
        raise Problem(f"not_a_{kind}", path=path)
    if first[1].decode() != kind:
        raise Problem(f"{first[1].decode()}_instead", path=path)
    if int(first[2]) > FORMAT:
        raise Problem("file_newer", path=path, theirs=int(first[2]), ours=FORMAT)
    if size > limits.FILE:
        raise Problem("file_size", path=path, most=limits.FILE // limits.MIB)
    offset = first.end()
    while offset < size:
        prefix = stream.read(_PREFIX.size)
        if len(prefix) < _PREFIX.size:
            raise Damaged(offset, torn=True, cut_short=True)
        length, length_sum, item_sum = _PREFIX.unpack(prefix)
        if crc32(length) != length_sum or int.from_bytes(length) > limits.FILE_ITEM:
            raise Damaged(offset, torn=_only_zeros(stream))
        item = stream.read(int.from_bytes(length))
        if crc32(item) != item_sum:
            raise Damaged(offset, _only_zeros(stream), len(item) < int.from_bytes(length))
        yield offset, item
        offset += _PREFIX.size + len(item)


def _only_zeros(stream: BinaryIO) -> bool:
    """After a power cut, a file may have its new length but not its new bytes."""
    return not any(block.strip(b"\0") for block in iter(lambda: stream.read(limits.MIB), b""))
