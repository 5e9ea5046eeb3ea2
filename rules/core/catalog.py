"""Texts by key, in one language, from the TOML files of a package's `texts/<lang>/` folder.

A text is a `str.format` template with two more kinds of field. `{n:# card|# cards}` is a plural.
`{x:word}` is a term: the text `word.<x>`, unless `term` is overridden to know better. A sequence
is worded item by item, as "a, b and c"; `{x!o}` gives "a, b or c", and `{x!c}` "a, b, c". In
French, the template's "de", "que", "le" or "la" is elided before a field that calls for it.
Values are never read as templates nor rewritten, so other people's text stays text.
"""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from importlib.resources import files
from itertools import count
from string import Formatter
from typing import Any, Final, Literal, TypeAlias
from unicodedata import combining, normalize

LANGUAGES: Final = ("en", "fr")
_TERM = re.compile(r"[a-z_]{2,}")

Conjunction: TypeAlias = Literal["and", "or", "comma"]

_ELIDABLE = re.compile(r"(?<![\w-])(de|que|le|la|jusque|lorsque|puisque) \Z", re.IGNORECASE)
# A vowel, a y that sounds as one (Yves, not Yann), or an h known to be mute: "de" is the lesser
# fault before any other h. A second letter is needed, so that a label such as "A1" is left alone.
_VOWEL_SOUND = re.compile(
    r"[aeiouæœ][a-z]|y[b-df-hj-np-tv-z]"
    r"|h(?:adr|ect|el[eo]|enri|er[cmv]|ilai|ipp|omm|onor|or[at]|ote|ub|ug[ou]|um|y)"
)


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


class _Alternatives(tuple[Any, ...]):
    """The items of a field marked `!o`."""


class _Series(tuple[Any, ...]):
    """The items of a field marked `!c`."""


_LIST_TYPES: Final = {"o": _Alternatives, "c": _Series}
_CONJUNCTIONS: Final[dict[type, Conjunction]] = {_Alternatives: "or", _Series: "comma"}


class Catalog(Formatter):
    """The texts of one language, as templates by key.

    Later mappings override earlier ones.
    """

    def __init__(self, lang: str, *texts: Mapping[str, str]) -> None:
        self.lang = lang
        self.texts = {key: text for mapping in texts for key, text in mapping.items()}

    def has(self, key: str) -> bool:
        return key in self.texts

    def text(self, key: str, /, *args: Any, **fields: Any) -> str:
        return self._fill(self.texts[key], args, fields)

    def join(self, items: Iterable[str], conjunction: Conjunction = "and") -> str:
        """Items that are already worded, as one list."""
        *firsts, last = [*items] or [""]
        if not firsts:
            return last
        separators = load_texts("rules.core", self.lang)
        return separators["list.comma"].join(firsts) + separators[f"list.{conjunction}"] + last

    def term(self, kind: str, value: Any) -> str:
        return self.text(f"{kind}.{value}")

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            one, many = format_spec.split("|")
            number = len(value) if isinstance(value, tuple | list) else value
            singular = abs(number) < 2 if self.lang == "fr" else abs(number) == 1
            return (one if singular else many).replace("#", str(number))
        if isinstance(value, tuple | list):
            items = [self.format_field(item, format_spec) for item in value]
            return self.join(items, _CONJUNCTIONS.get(type(value), "and"))
        if _TERM.fullmatch(format_spec):
            return self.term(format_spec, value)
        return format(value, format_spec)

    def convert_field(self, value: Any, conversion: str | None) -> Any:
        if conversion not in _LIST_TYPES:
            return super().convert_field(value, conversion)
        return _LIST_TYPES[conversion](value) if isinstance(value, tuple | list) else value

    def _fill(self, template: str, args: Sequence[Any], fields: Mapping[str, Any]) -> str:
        parts = []
        positions = count()
        for literal, name, spec, conversion in self.parse(template):
            worded = ""
            if name is not None:
                value, _ = self.get_field(name or str(next(positions)), args, fields)
                spec = self._fill(spec, args, fields) if spec and "{" in spec else spec or ""
                worded = self.format_field(self.convert_field(value, conversion), spec)
            parts += [_elided(literal, worded) if self.lang == "fr" else literal, worded]
        return "".join(parts)


def _elided(literal: str, following: str) -> str:
    if _ELIDABLE.search(literal) and _VOWEL_SOUND.match(fold(following[:8])):
        return literal[:-2] + "'"
    return literal
