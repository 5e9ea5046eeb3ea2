"""Fields that several forms share."""

from functools import partial

from client.home.navigator import Navigator
from client.home.table_setup import TableSetup
from client.presenter.rows import Row
from rules.core.bots import LEVELS


def level_field(navigator: Navigator, table_setup: TableSetup) -> Row:
    levels = {level: navigator.text(f"levels.{level}") for level in LEVELS}
    return navigator.choice(
        "level", levels, table_setup.level, partial(setattr, table_setup, "level")
    )
