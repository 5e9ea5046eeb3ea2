"""The name and the language that a player chose on the home screen."""

import json
from pathlib import Path
from typing import Literal, TypeAlias

from client.folders import data_folder

Preference: TypeAlias = Literal["name", "lang"]


def preferred(key: Preference) -> str | None:
    value = _read().get(key)
    return value if isinstance(value, str) else None


def prefer(key: Preference, value: str) -> None:
    path = _path()
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    path.write_text(json.dumps(_read() | {key: value}), encoding="utf-8")


def _path() -> Path:
    return data_folder() / "preferences.json"


def _read() -> dict[str, object]:
    """A damaged file must not keep anyone from playing: the defaults apply instead."""
    try:
        found = json.loads(_path().read_bytes())
    except (OSError, ValueError):
        return {}
    return found if isinstance(found, dict) else {}
