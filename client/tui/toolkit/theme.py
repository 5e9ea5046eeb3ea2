"""What the canvas's styles look like."""

import os
from functools import cache
from typing import Literal, NamedTuple, TypeAlias

Background: TypeAlias = Literal["unknown", "dark", "light"]

# On an unknown, a dark and a light background. All are among xterm's 256 colours.
_COLOURS = {
    "red": ("d75f5f", "ff5f5f", "d70000"),
    "orange": ("d75f00", "ff8700", "af5f00"),
    "yellow": ("af8700", "ffd700", "878700"),
    "green": ("00875f", "5fd75f", "008700"),
    "cyan": ("0087af", "5fd7d7", "008787"),
    "blue": ("5f87ff", "5fafff", "005fd7"),
    "violet": ("875fff", "af87ff", "5f00d7"),
    "magenta": ("d75faf", "ff87d7", "af0087"),
    "brown": ("af875f", "d7af87", "875f00"),
    "grey": ("808080", "949494", "6c6c6c"),
    "black": ("87875f", "a8a8a8", "000000"),
    "white": ("", "ffffff", "585858"),
}
_SEATS = ("cyan", "orange", "green", "magenta", "yellow", "violet", "red", "blue")
_MEANINGS = {
    "dim": "grey",
    "title": "bold",
    "good": "green",
    "bad": "red bold",
    "warn": "orange bold",
    "key": "cyan bold",
    "changed": "bold underline",
    "selected": "reverse",
    **{f"seat{seat}": colour for seat, colour in enumerate(_SEATS)},
}


class Appearance(NamedTuple):
    # "rrggbb", or empty for the terminal's own ink.
    colour: str = ""
    bold: bool = False
    italic: bool = False
    underline: bool = False
    reverse: bool = False


def background() -> Background:
    """What PARAVENT_THEME says, or else the COLORFGBG that some terminals set."""
    theme = os.environ.get("PARAVENT_THEME", "").strip().lower()
    paper = "" if theme in ("dark", "light") else os.environ.get("COLORFGBG", "").split(";")[-1]
    if theme == "light" or paper in ("7", "15"):
        return "light"
    return "dark" if theme == "dark" or paper in ("0", "8") else "unknown"


def wants_colour() -> bool:
    return not os.environ.get("NO_COLOR")


@cache
def appearance(style: str, on: Background = "unknown") -> Appearance:
    """Raises `KeyError` for a name that is no style."""
    shade = ("unknown", "dark", "light").index(on)
    names = [name for word in style.split() for name in _MEANINGS.get(word, word).split()]
    weights = Appearance._fields[1:]
    colours = [_COLOURS[name][shade] for name in names if name not in weights]
    return Appearance(colours[-1] if colours else "", *(weight in names for weight in weights))
