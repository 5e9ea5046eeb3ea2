"""A pack, as the file that a player edits."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from net import limits
from net.files.durable import write_whole
from net.problem import Problem
from net.text import clean
from rules.core.errors import BadSetup
from rules.core.packs import own_pack, parse_pack

LARGEST_PACK = 256 * 1024
LARGEST_NUMBER = 1_000_000
# How much of a faulty line is shown, each side of the fault.
QUOTED = 40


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
        text = content.decode("utf-8-sig")
        components = parse_pack(text)
    except UnicodeDecodeError:
        raise Problem("pack_encoding", path=path) from None
    except BadSetup as error:
        detail = error.fields.get("detail", "")
        if not (at := re.search(r"\(at line (\d+), column (\d+)\)", detail)):
            raise
        line = text.split("\n")[int(at[1]) - 1].removesuffix("\r")
        # Escaped, since the culprit is often a character that looks like a space.
        quoted = repr(line[max(int(at[2]) - QUOTED, 0) :][: 2 * QUOTED])[1:-1]
        raise Problem("pack_line", path=path, number=at[1], column=at[2], line=quoted) from None
    except ValueError:  # Python reads no number of over 4300 digits
        raise Problem("pack_number", place="TOML", most=LARGEST_NUMBER) from None
    _check_fit_to_send(components, "", limits.DEPTH // 2)
    return components


def _check_fit_to_send(value: Any, place: str, depth: int) -> None:
    """Whatever the game, a pack must fit in a table's header, and be safe to show."""
    if isinstance(value, str) and clean(value) != value:
        code = next(ord(char) for char in value if clean(char) != char)
        raise Problem("pack_control", place=place or "TOML", code=code)
    if isinstance(value, int) and abs(value) > LARGEST_NUMBER:
        raise Problem("pack_number", place=place, most=LARGEST_NUMBER)
    if isinstance(value, list | dict) and (len(value) > limits.BREADTH or not depth):
        raise Problem("pack_bulk", place=place or "TOML")
    if isinstance(value, list):
        for number, item in enumerate(value, 1):
            _check_fit_to_send(item, f"{place} #{number}", depth - 1)
    elif isinstance(value, dict):
        for key, item in value.items():
            _check_fit_to_send(key, place, depth)
            _check_fit_to_send(item, f"{place}, {key}" if place else key, depth - 1)


def write_pack(game_id: str, path: Path) -> None:
    """Writes our components to a new file, or finds them there already."""
    content = own_pack(game_id).encode()
    if not path.exists():
        write_whole(path, content, mode=0o666)
    elif not path.is_file() or path.read_bytes() != content:
        raise Problem("pack_exists", path=path)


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
