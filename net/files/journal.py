"""Files that only grow: a line that names their kind, then items that each carry a checksum."""

import os
import re
import struct
from codecs import BOM_UTF8
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO, Final, Protocol
from zlib import crc32

from net import limits
from net.codec import Malformed, decode, encode
from net.debug_log import Public, debug
from net.files.locked_file import LockedFile
from net.ledger.entries import FORMAT
from net.problem import Problem

# The item's length, a checksum of the length, and a checksum of the item.
_PREFIX: Final = struct.Struct(">4sII")
_FIRST_LINE: Final = re.compile(rb"paravent (save|record) ([1-9][0-9]{0,5})\n")
# How zip, gzip, bzip2, xz, zstd, 7-Zip and RAR files begin.
_ARCHIVES: Final = (b"PK\3\4", b"\x1f\x8b", b"BZh", b"\xfd7zXZ", b"(\xb5/\xfd", b"7z\xbc", b"Rar!")
# What editors and mail programs add at the end. No item begins so: its first byte is zero.
_BLANKS: Final = b" \t\r\n\x1a"
# Each item of a save or a record is a map with this key first, from its second byte.
_ITEM_MARK: Final = b"\xa4type"
# The first item's mark after an editor has saved it as UTF-8, or has turned its zeros into spaces.
_ITEM_AS_TEXT: Final = re.compile(rb"(?s).{,48}(\xc2\xa4|\xef\xbf\xbd)type|  .{11}\xa4type")
_FIRST_REACH: Final = 32 * limits.KIB


class Damaged(Exception):
    """The file can't be read past `offset`.

    It is `torn` if a crash in mid-write could have left it so, and `cut_short` if it simply ends.
    """

    def __init__(self, offset: int, torn: bool, cut_short: bool = False) -> None:
        self.offset, self.torn, self.cut_short = offset, torn, cut_short


class Disk(Protocol):
    """The file under a journal. The fault simulator has one that tears and fills up.

    A write to `stream` takes all that it is given, or raises.
    """

    stream: BinaryIO

    def sync(self) -> None: ...
    def close(self, discard: bool = False) -> None: ...


class Journal:
    """A list of items of type `shape`, kept in a file. Opening and reading change nothing in it.

    The first append drops a torn last item, which nobody was told of, and gives a file of an
    earlier format today's number, so that an earlier release calls it later rather than damaged.
    """

    def __init__(self, disk: Disk, kind: str, shape: Any, path: Path) -> None:
        self.path = path
        self._disk, self._kind, self._shape = disk, kind, shape
        self._offsets: list[int] = []
        self._format = FORMAT
        self._end = 0
        size = disk.stream.seek(0, os.SEEK_END)
        try:
            if not self._is_unbegun():
                self._find_items()
        except Problem:
            disk.close()
            raise
        # Whether the file may hold bytes past its last item.
        self._ragged = size > self._end
        if self._offsets:
            # A process that was killed may have left its last item in the system's cache alone.
            with suppress(OSError):  # the next append reports it
                disk.sync()
        debug("opened", file=Public(kind), format=self._format, items=len(self), torn=self._ragged)

    def _is_unbegun(self) -> bool:
        """Empty, or torn within its first line by a crash during the first write."""
        stream, line = self._disk.stream, self._first_line()
        stream.seek(0)
        begun = stream.read(len(line)).rstrip(b"\0")
        return begun != line and line.startswith(begun) and _only_zeros(stream)

    def _find_items(self) -> None:
        stream = self._disk.stream
        self._format = read_format(stream, self._kind, self.path)
        self._end = stream.tell()
        try:
            for offset, _ in read_items(stream, self._kind, self.path):
                self._offsets.append(offset)
                self._end = stream.tell()
        except Damaged as damage:
            if not damage.torn:
                raise Problem("file_damaged", path=self.path) from None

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
        """All of the items or, with an `OSError` that names the file, none."""
        data = bytearray(b"" if self._end else self._first_line())
        offsets = []
        for item in items:
            offsets.append(self._end + len(data))
            data += frame_item(encode(item))
        if not data:
            return
        try:
            self._write(data, sync)
        except OSError as error:
            debug("write failed", file=Public(self._kind), error=error)
            with suppress(OSError):
                self._disk.stream.truncate(self._end)
            raise OSError(error.errno, error.strerror, str(self.path)) from error
        self._end += len(data)
        self._offsets += offsets
        debug("appended", file=Public(self._kind), items=len(self), last=items and items[-1])

    def _write(self, data: bytearray, sync: bool) -> None:
        stream = self._disk.stream
        if self._format < FORMAT:
            # The line keeps its length, for as long as formats have one digit.
            stream.seek(0)
            stream.write(self._first_line())
            self._disk.sync()
            self._format = FORMAT
        if self._ragged:
            stream.truncate(self._end)
        self._ragged = True
        stream.seek(self._end)
        stream.write(data)
        if sync:
            self._disk.sync()
        self._ragged = False

    def _first_line(self) -> bytes:
        return f"paravent {self._kind} {FORMAT}\n".encode()

    def close(self, discard: bool = False) -> None:
        self._disk.close(discard)


def open_journal(path: Path, kind: str, shape: Any) -> Journal:
    """On a file, which is made if there is none. `kind` is "save" or "record"."""
    return Journal(LockedFile(path, kind), kind, shape, path)


def frame_item(item: bytes) -> bytes:
    length = len(item).to_bytes(4)
    return _PREFIX.pack(length, crc32(length), crc32(item)) + item


def read_format(stream: BinaryIO, kind: str, path: Path) -> int:
    """Reads the first line. Raises `Problem` at a file that this release can't read."""
    size = stream.seek(0, os.SEEK_END)
    stream.seek(0)
    line = stream.readline(32)
    if line.startswith(_ARCHIVES):
        raise Problem("file_zipped", path=path)
    if _FIRST_LINE.fullmatch(line.removeprefix(BOM_UTF8).replace(b"\r", b"")) is None:
        raise Problem(f"not_a_{kind}", path=path)
    if not (first := _FIRST_LINE.fullmatch(line)):
        raise Problem("file_as_text", path=path)
    if first[1].decode() != kind:
        raise Problem(f"{first[1].decode()}_instead", path=path)
    if int(first[2]) > FORMAT:
        raise Problem("file_newer", path=path, theirs=int(first[2]), ours=FORMAT)
    if size > limits.FILE:
        raise Problem("file_size", path=path, most=limits.FILE // limits.MIB)
    if _ITEM_AS_TEXT.match(stream.read(64)):
        raise Problem("file_as_text", path=path)
    stream.seek(len(line))
    return int(first[2])


def read_items(stream: BinaryIO, kind: str, path: Path) -> Iterator[tuple[int, bytes]]:
    """Each item with its offset. Raises `Problem` at a foreign file, and `Damaged` at damage."""
    size = stream.seek(0, os.SEEK_END)
    read_format(stream, kind, path)
    offset = stream.tell()
    while offset < size:
        prefix = stream.read(_PREFIX.size)
        if not prefix.strip(_BLANKS) and _only(_BLANKS, stream):
            return
        if len(prefix) < _PREFIX.size:
            raise Damaged(offset, torn=True, cut_short=True)
        length, length_sum, item_sum = _PREFIX.unpack(prefix)
        if crc32(length) != length_sum or int.from_bytes(length) > limits.FILE_ITEM:
            is_torn = prefix[0] == 0 and _only_zeros(stream)
            raise Damaged(offset, is_torn, cut_short=is_torn and not any(prefix))
        item = stream.read(int.from_bytes(length))
        if crc32(item) != item_sum:
            raise Damaged(offset, _only_zeros(stream), len(item) < int.from_bytes(length))
        yield offset, item
        offset += _PREFIX.size + len(item)


def read_items_backward(stream: BinaryIO, kind: str, path: Path) -> Iterator[bytes]:
    """The last item first, reading little more than it yields. A torn one is left out."""
    read_format(stream, kind, path)
    first, end = stream.tell(), stream.seek(0, os.SEEK_END)
    reach = _FIRST_REACH
    while end > first:
        start = max(end - reach, first)
        stream.seek(start)
        block = stream.read(end - start)
        for item in _items_ending(block):
            end -= _PREFIX.size + len(item)
            yield item
        if start == first:
            break
        reach *= 4
    if end > first:
        earlier = []
        with suppress(Damaged):
            for offset, item in read_items(stream, kind, path):
                earlier += [item] if offset < end else []
        yield from reversed(earlier)


def _items_ending(block: bytes) -> Iterator[bytes]:
    """The unbroken run of items that ends where `block` does, the last first."""
    end = place = len(block)
    while (place := block.rfind(_ITEM_MARK, _PREFIX.size + 1, place)) > 0:
        length, _, item_sum = _PREFIX.unpack_from(block, place - 1 - _PREFIX.size)
        if int.from_bytes(length) == end - place + 1:
            if crc32(item := block[place - 1 : end]) != item_sum:
                return
            yield item
            end = place - 1 - _PREFIX.size


def _only_zeros(stream: BinaryIO) -> bool:
    """After a power cut, a file may have its new length but not its new bytes."""
    return _only(b"\0", stream)


def _only(allowed: bytes, stream: BinaryIO) -> bool:
    return not any(block.strip(allowed) for block in iter(lambda: stream.read(limits.MIB), b""))
