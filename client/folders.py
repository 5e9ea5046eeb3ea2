"""Where this user's keys, saves and records are kept, and what to call them by default."""

import os
from getpass import getuser
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    return Path(os.environ.get("PARAVENT_HOME") or user_data_path("paravent", appauthor=False))


def default_name() -> str:
    return getuser().capitalize()
