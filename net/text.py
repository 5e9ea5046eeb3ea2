"""Other people's text, made safe for a terminal."""

import re
from unicodedata import normalize

from net import limits
from net.problem import Problem

# C0 and C1 controls, direction marks, line separators, invisible fillers and lone surrogates.
_UNSAFE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u00ad\u061c\u180e\u200b\u200e\u200f\u2028-\u202e\u2060-\u206f"
    "\ud800-\udfff\ufeff\ufff9-\ufffb\ufffe\uffff]"
)


def clean(text: str) -> str:
    """`text` on one line. A control becomes a space if it was one, and otherwise disappears."""
    return _UNSAFE.sub(lambda found: " " if found[0].isspace() else "", text)


def name_key(name: str) -> str:
    """Names that differ only by case or by how their accents are encoded are one name."""
    return normalize("NFKC", name).casefold()


def tidy_name(typed: str) -> str:
    name = " ".join(normalize("NFC", clean(typed)).split())
    if not 0 < len(name) <= limits.NAME:
        raise Problem("name_length", most=limits.NAME)
    return name
