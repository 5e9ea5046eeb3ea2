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
from net.problem import Problem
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
    with suppress(OSError, Problem):
        if read_preferences().get("name") != normal_name(name):
            prefer("name", normal_name(name))


def preferred(key: Preference) -> str | None:
    value = _readable_preferences().get(key)
    return value if isinstance(value, str) else None


def prefer(key: Preference, value: str) -> None:
    content = json.dumps(_readable_preferences() | {key: value})
    make_folder(data_folder())
    write_whole(data_folder() / _PREFERENCES, content.encode())


def read_preferences() -> dict[str, object]:
    path = data_folder() / _PREFERENCES
    try:
        found = json.loads(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (OSError, ValueError, RecursionError) as error:
        raise Problem("preferences_damaged", path=path, cause=error) from None
    if not isinstance(found, dict):
        raise Problem("preferences_damaged", path=path, cause=type(found).__name__)
    return found


def _readable_preferences() -> dict[str, object]:
    """A damaged file must not keep anyone from playing. The command line warns of it."""
    try:
        return read_preferences()
    except Problem:
        return {}
