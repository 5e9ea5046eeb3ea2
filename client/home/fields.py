"""Fields that several forms share."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from client.home.navigator import Navigator
from client.home.table_setup import TableSetup
from client.options import TAKE_BACKS
from client.presenter.rows import Row
from rules.core.bots import LEVELS


def level_field(navigator: Navigator, table_setup: TableSetup) -> Row:
    levels = {level: navigator.text(f"levels.{level}") for level in LEVELS}
    return navigator.choice(
        "level", levels, table_setup.level, partial(setattr, table_setup, "level")
    )


def companions_field(
    navigator: Navigator, names: Sequence[str], keep: Callable[[list[str]], object]
) -> Row:
    """`keep` gets the names as they were typed."""

    def accept(typed: str) -> None:
        keep([name for name in re.split("[,;，、]", typed) if name.strip()])

    shown, text = ", ".join(names), navigator.text
    ask = partial(navigator.ask, text("companions"), text("hint.companions"), accept, shown)
    return navigator.field("companions", shown or text("nobody"), ask)


def table_rule_fields(
    navigator: Navigator, table_setup: TableSetup, at_one_keyboard: bool = False
) -> list[Row]:
    """What people at one table allow each other."""

    def field(key: str, labels: Mapping[Any, str]) -> Row:
        texts = {value: navigator.text(label) for value, label in labels.items()}
        keep = partial(setattr, table_setup, key)
        return navigator.choice(key, texts, getattr(table_setup, key), keep)

    allowed = {True: "allowed", False: "forbidden"}
    return [
        field("take_backs", {value: f"take_back.{value}" for value in TAKE_BACKS}),
        field("hints", allowed),
        *([] if at_one_keyboard else [field("whispers", allowed)]),
    ]
