"""Components as TOML. A pack is data, never code, and a mistake in it is named with its place."""

import re
import tomllib
from collections.abc import Mapping
from importlib.resources import files
from typing import Any, Final, TypeVar

import msgspec

from rules.core.errors import BadSetup

C = TypeVar("C")

# tomllib takes time and memory in the square of a dotted key's length.
MOST_KEY_PARTS: Final = 16
_KEY_PART: Final = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_LONG_KEY: Final = re.compile(
    rf"(?:^|[{{,])[ \t\[]*+(?:{_KEY_PART}[ \t]*+\.[ \t]*+){{{MOST_KEY_PARTS}}}", re.MULTILINE
)


class Component(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The base of a game's components, and of each table within them."""

    def __deepcopy__(self, memo: object) -> "Component":
        return self


def own_pack(game_id: str) -> str:
    return files(f"rules.{game_id}").joinpath("components.toml").read_text(encoding="utf-8")


def parse_pack(text: str) -> dict[str, Any]:
    if long_key := _LONG_KEY.search(text):
        line = text.count("\n", 0, long_key.start()) + 1
        raise BadSetup("pack.long_key", line=line, most=MOST_KEY_PARTS)
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise BadSetup("pack.syntax", detail=str(error)) from None


def typed_components(data: Mapping[str, Any], shape: type[C]) -> C:
    try:
        return msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        from rules.core.pack_shape import Flaw, first_flaw  # slow to import, and seldom needed

        flaw = first_flaw(data, shape) or Flaw("", "other", {"detail": str(error)})
        raise mistake(flaw.place or "TOML", f"pack.shape.{flaw.key}", **flaw.fields) from None


def mistake(place: str, key: str, /, **fields: Any) -> BadSetup:
    """The error for a bad component. The text `key` should start with "{place}: "."""
    return BadSetup(key, place=place, **fields)
