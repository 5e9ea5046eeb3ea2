"""This user's data folder, and the name and language that they chose on the home screen."""

import json
import os
from getpass import getuser
from pathlib import Path
from typing import Literal, TypeAlias

from platformdirs import user_data_path

from net.files.durable import make_folder, write_whole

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
    make_folder(data_folder())
    write_whole(data_folder() / _PREFERENCES, json.dumps(_preferences() | {key: value}).encode())


def _preferences() -> dict[str, object]:
    """A damaged file must not keep anyone from playing: the defaults apply instead."""
    try:
        found = json.loads((data_folder() / _PREFERENCES).read_bytes())
    except (OSError, ValueError):
        return {}
    return found if isinstance(found, dict) else {}
