"""Stand-ins for what a terminal's encoding lacks."""

import os
import sys
import unicodedata
from functools import lru_cache

_SIGNS = {
    "-": "─━╌┄┈–—−‐‑╴╶▬",
    "=": "═≡",
    "|": "│┃║╎┆┊╵╷▏▕",
    "/": "╱↗↙÷",
    "\\": "╲↘↖",
    "x": "×✕✗✘╳☒†‡☠",
    "v": "✓✔☑↓▼▽▾▿⇓",
    "^": "↑▲△▴▵⇑⌂",
    ">": "→▶▷▸▹►›»⇒⟶≥↳",
    "<": "←◀◁◂◃◄‹«⇐⟵≤↵",
    "*": "●•★✦✱✶✸◆♦♥",
    "o": "○◦◌◯◇☆♡°☾☽",
    "@": "◉◎⊙◐◑",
    "#": "■█▓▪◼▮▰▀▄▌▐▣",
    ":": "▒",
    ".": "·…░▫∙⋅▱",
    "_": "□☐▢▯",
    "'": "‘’′",
    '"': "“”„",
    "~": "≈∞↔⇄",
    "+": "±✚",
    "!": "⚠",
    " ": "\xa0\u2009\u202f",
}
_STAND_INS = {char: sign for sign, chars in _SIGNS.items() for char in chars}
_STAND_INS |= dict(zip("⚀⚁⚂⚃⚄⚅œŒæÆßøØ", "123456oOaAsoO", strict=True))
# Running text has room for more than one character.
_SPELLED = {"…": "...", "→": "->", "←": "<-", "œ": "oe", "Œ": "OE", "«": '"', "»": '"', "·": "-"}


@lru_cache(maxsize=1024)
def ascii_cell(cell: str) -> str:
    """One ASCII character for the one in a canvas's cell."""
    char = cell[0]
    if char in _STAND_INS:
        return _STAND_INS[char]
    if (bare := unicodedata.normalize("NFKD", char)[0]).isascii():
        return bare
    if unicodedata.name(char, "").startswith("BOX DRAWINGS"):
        return "+"
    return "*" if unicodedata.category(char).startswith("S") else "?"


def ascii_text(text: str) -> str:
    letters = (char for char in text if not unicodedata.combining(char))
    return "".join(_SPELLED.get(char) or ascii_cell(char) for char in letters)


def is_narrow(encoding: str | None) -> bool:
    """Whether a stream with this encoding needs the stand-ins.

    Python writes UTF-8 even in the C locale, so the locale that was asked for counts too.
    """
    asked = os.environ.get("LC_ALL") or (sys.flags.utf8_mode and os.environ.get("LANG"))
    return asked in ("C", "POSIX") or not (encoding or "utf").lower().startswith(("utf", "cp65001"))
