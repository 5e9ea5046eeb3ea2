"""This user's data folder, and the name and language that they last chose."""

import json
import os
from contextlib import suppress
from getpass import getuser
from pathlib import Path
from typing import Literal, TypeAlias

from platformdirs import user_data_path

from net import limits
from net.files.durable import write_whole
from net.files.sync import make_folder
from net.text import clean, normal_name

Preference: TypeAlias = Literal["name", "lang"]

_PREFERENCES = "preferences.json"


def data_folder() -> Path:
    if given := os.environ.get("PARAVENT_HOME"):
        return home_expanded(given)
    return user_data_path("paravent", appauthor=False)


def home_expanded(typed: str) -> Path:
    return Path(os.path.expanduser(typed))


def default_name() -> str:
    """The last name that was given or, failing that, the login."""
    for name in preferred("name"), _login().capitalize():
        if fitted := clean(name or "").strip()[: limits.NAME]:
            return fitted
    return "Player"


def _login() -> str:
    try:
        return getuser()
    except (KeyError, OSError, ImportError):  # a user id with no name, as in a container
        return ""


def remember_name(name: str) -> None:
    """In passing, so it gives up on a file that it can't read or write, and says nothing."""
    with suppress(OSError):
        if _read() is not None and preferred("name") != normal_name(name):
            prefer("name", normal_name(name))


def preferred(key: Preference) -> str | None:
    """A damaged file must not keep anyone from playing: the defaults apply instead."""
    value = (_read() or {}).get(key)
    return value if isinstance(value, str) else None


def prefer(key: Preference, value: str) -> None:
    make_folder(data_folder())
    write_whole(data_folder() / _PREFERENCES, json.dumps((_read() or {}) | {key: value}).encode())


def _read() -> dict[str, object] | None:
    """None if the file is damaged."""
    try:
        found = json.loads((data_folder() / _PREFERENCES).read_bytes())
    except FileNotFoundError:
        return {}
    except (OSError, ValueError, RecursionError):
        return None
    return found if isinstance(found, dict) else None
