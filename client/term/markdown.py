"""Markdown laid out for a terminal: wrapped lines, with no colour."""

import re
from functools import lru_cache
from typing import TypeAlias

from rich.console import Console
from rich.markdown import Markdown
from rich.style import Style
from rich.theme import Theme

from net.text import clean

# A line, as prompt_toolkit's (style, text) fragments.
Fragments: TypeAlias = list[tuple[str, str]]

_STYLES = {f"markdown.h{level}": "bold" for level in range(3, 7)} | {
    "markdown.h1": "bold underline",
    "markdown.h2": "bold underline",
    "markdown.code": "bold",
    "markdown.table.header": "bold",
}


@lru_cache(maxsize=8)
def laid_out(markdown: str, width: int) -> list[Fragments]:
    console = Console(width=width, theme=Theme(_STYLES), legacy_windows=False)
    page = Markdown(markdown, code_theme="ansi_light", hyperlinks=False)
    lines = console.render_lines(page, pad=False)
    return [[(_attributes(part.style), clean(part.text)) for part in line] for line in lines]


def _attributes(style: Style | None) -> str:
    return " ".join(name for name in ("bold", "italic", "underline") if getattr(style, name, None))


def escaped(text: str) -> str:
    """Markdown that shows `text` as it is, line for line."""
    return re.sub(r"([!-/:-@[-`{-~])", r"\\\1", text).replace("\n", "  \n")
