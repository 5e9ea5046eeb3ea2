"""What msgspec says of a pack's shape, reworded for a player, in their language."""

import re
from typing import Final

from rules.core.catalog import Catalog

# Each names a text under `shape`, whose fields are its groups.
_FORMS: Final = {
    "kind": r"Expected `(?P<kind>int|str|bool|array|object)`, got `\w+`",
    "least": r"Expected `int` >= (?P<bound>-?\d+)",
    "most": r"Expected `int` <= (?P<bound>-?\d+)",
    "short": r"Expected `str` of length >= (?P<bound>\d+)",
    "long": r"Expected `str` of length <= (?P<bound>\d+)",
    "few": r"Expected `(?:array|object)` of length >= (?P<bound>\d+)",
    "many": r"Expected `(?:array|object)` of length <= (?P<bound>\d+)",
    "exactly": r"Expected `array` of length (?P<bound>\d+)(?:, got \d+)?",
    "id": re.escape(r"Expected `str` matching regex '^[a-z][a-z0-9_-]*\\Z'"),
    "missing": r"Object missing required field `(?P<name>.*)`",
    "unknown": r"Object contains unknown field `(?P<name>.*)`",
    "choice": r"Invalid enum value '(?P<name>.*)'",
}


def reworded(detail: str, texts: Catalog) -> str:
    for key, form in _FORMS.items():
        if found := re.fullmatch(form, detail):
            fields = found.groupdict()
            return texts.text(f"shape.{key}", **fields | {"bound": int(fields.get("bound", 0))})
    return detail
