"""Texts by key, in one language, from the TOML files of a package's `texts/<lang>/` folder.

A text is a `str.format` template with two more kinds of field. `{n:# card|# cards}` is a plural.
`{x:word}` is a term: the text `word.<x>`, unless `term` is overridden to know better. A sequence
is worded item by item. Values are never read as templates, so other people's text stays text.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from string import Formatter
from typing import Any, Final
from unicodedata import combining, normalize

LANGUAGES: Final = ("en", "fr")
_TERM = re.compile(r"[a-z_]{2,}")


@cache
def load_texts(package: str, lang: str, only: str | None = None) -> Mapping[str, str]:
    """Every file of the folder merged, or `only` the one of that name. Keys are dotted."""
    texts: dict[str, str] = {}
    for file in files(package).joinpath("texts").joinpath(lang).iterdir():
        if file.name.endswith(".toml") and only in (None, file.name.removesuffix(".toml")):
            texts.update(_flatten(tomllib.loads(file.read_text(encoding="utf-8"))))
    return texts


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def fold(text: str) -> str:
    """`text` without case or accents, for matching what people type."""
    return "".join(char for char in normalize("NFKD", text.casefold()) if not combining(char))


class Catalog(Formatter):
    """Later mappings override earlier ones."""

    def __init__(self, lang: str, *texts: Mapping[str, str]) -> None:
        self.lang = lang
        self.texts = {key: text for mapping in texts for key, text in mapping.items()}

    def has(self, key: str) -> bool:
        return key in self.texts

    def text(self, key: str, /, *args: Any, **fields: Any) -> str:
        return self.vformat(self.texts[key], args, fields)

    def term(self, kind: str, value: Any) -> str:
        return self.text(f"{kind}.{value}")

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            one, many = format_spec.split("|")
            count = len(value) if isinstance(value, tuple | list) else value
            singular = abs(count) < 2 if self.lang == "fr" else abs(count) == 1
            return (one if singular else many).replace("#", str(count))
        if isinstance(value, tuple | list):
            return ", ".join(self.format_field(item, format_spec) for item in value)
        if _TERM.fullmatch(format_spec):
            return self.term(format_spec, value)
        return format(value, format_spec)
