"""A pack, from the file that a player edited."""

from pathlib import Path
from typing import Any

from net.problem import Problem
from rules.core.packs import parse_pack

LARGEST_PACK = 256 * 1024


def read_pack(path: Path) -> dict[str, Any]:
    if path.stat().st_size > LARGEST_PACK:
        raise Problem("pack_size", path=path, most=LARGEST_PACK // 1024)
    try:
        return parse_pack(path.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise Problem("pack_encoding", path=path) from None
