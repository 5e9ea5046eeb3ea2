"""This user's data folder, and the name and language that they chose on the home screen."""

import json
import os
from getpass import getuser
from pathlib import Path
from typing import Literal, TypeAlias

from platformdirs import user_data_path

Preference: TypeAlias = Literal["name", "lang"]

_PREFERENCES = "preferences.json"


def data_folder() -> Path:
    return Path(os.environ.get("PARAVENT_HOME") or user_data_path("paravent", appauthor=False))


def default_name() -> str:
    return preferred("name") or getuser().capitalize()


def preferred(key: Preference) -> str | None:
    value = _preferences().get(key)
    return value if isinstance(value, str) else None


def prefer(key: Preference, value: str) -> None:
    data_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    (data_folder() / _PREFERENCES).write_text(json.dumps(_preferences() | {key: value}), "utf-8")


def _preferences() -> dict[str, object]:
    """A damaged file must not keep anyone from playing: the defaults apply instead."""
    try:
        found = json.loads((data_folder() / _PREFERENCES).read_bytes())
    except (OSError, ValueError):
        return {}
    return found if isinstance(found, dict) else {}
