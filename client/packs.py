"""A pack, as the file that a player edits."""

import json
from collections.abc import Iterator, Mapping
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from net.problem import Problem
from net.text import clean
from rules.core.packs import own_pack, parse_pack

LARGEST_PACK = 256 * 1024


class Difference(NamedTuple):
    place: str
    ours: str
    theirs: str


def read_pack(path: Path) -> dict[str, Any]:
    with path.open("rb") as file:
        content = file.read(LARGEST_PACK + 1)
    if len(content) > LARGEST_PACK:
        raise Problem("pack_size", path=path, most=LARGEST_PACK // 1024)
    try:
        return parse_pack(content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise Problem("pack_encoding", path=path) from None


def write_pack(game_id: str, path: Path) -> None:
    """Writes our components to a new file, or finds them there already."""
    content = own_pack(game_id).encode()
    try:
        with path.open("xb") as file:
            file.write(content)
    except FileExistsError:
        if path.read_bytes() != content:
            raise Problem("pack_exists", path=path) from None


def differences(ours: Any, theirs: Any, place: str = "") -> Iterator[Difference]:
    """Where a pack departs from ours. Places are named as in the errors: `cards #3, level`."""
    if isinstance(ours, Mapping) and isinstance(theirs, Mapping):
        for key in {**ours, **theirs}:
            within = f"{place}, {key}" if place else key
            yield from differences(ours.get(key), theirs.get(key), within)
    elif _holds_tables(ours) and _holds_tables(theirs):
        for number, pair in enumerate(zip_longest(ours, theirs), 1):
            yield from differences(*pair, f"{place} #{number}")
    elif ours != theirs:
        yield Difference(clean(place), _shown(ours), _shown(theirs))


def _holds_tables(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, Mapping) for item in value)


def _shown(value: Any) -> str:
    return "-" if value is None else clean(json.dumps(value, ensure_ascii=False, default=str))
