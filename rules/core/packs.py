"""Components as TOML. A pack is data, never code, and a mistake in it is named with its place."""

import re
import tomllib
from collections.abc import Mapping
from importlib.resources import files
from typing import Any, TypeVar

import msgspec

from rules.core.errors import BadSetup

C = TypeVar("C")


class Component(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The base of a game's components, and of each table within them."""

    def __deepcopy__(self, memo: object) -> "Component":
        return self


def own_pack(game_id: str) -> str:
    return files(f"rules.{game_id}").joinpath("components.toml").read_text(encoding="utf-8")


def parse_pack(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise BadSetup("pack.syntax", detail=str(error)) from None


def typed_components(data: Mapping[str, Any], shape: type[C]) -> C:
    try:
        return msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        detail, _, path = str(error).partition(" - at ")
        raise mistake(_place(path), "pack.shape", detail=detail) from None


def mistake(place: str, key: str, /, **fields: Any) -> BadSetup:
    """The error for a bad component. The text `key` should start with "{place}: "."""
    return BadSetup(key, place=place, **fields)


def _place(path: str) -> str:
    """msgspec's `$.cards[2].level` as a person counts it: `cards #3, level`."""
    counted = re.sub(r"\[(\d+)\]", lambda index: f" #{int(index[1]) + 1}", path.strip("`$."))
    return counted.replace("[...]", "").replace(".", ", ") or "TOML"
