"""A grid of styled cells. Boards and screens draw on it; it knows no terminal library.

A style is names separated by spaces, such as "seat2 bold". Of two colours, the later wins.

    colours  red orange yellow green cyan blue violet magenta brown grey black white
    seats    seat0 to seat7 (see `seat_style`)
    weight   bold dim italic underline reverse
    meaning  title good bad warn key changed selected

The theme makes each readable on light and dark backgrounds, so "black" and "white" are the
colours of game pieces, not of ink. Colours vanish under NO_COLOR: always give a letter or a sign
too. Draw with any one-column symbol (─ │ ● ○ ■ ▲ ★ ♥ → ×) but no emoji; `client.term.ascii`
stands in for them where the terminal has only ASCII.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple, TypeAlias

from wcwidth import wcwidth

Span: TypeAlias = tuple[str, str]
# A string, or a sequence of strings and (text, style) pairs: ["HP ", ("12", "good bold")].
Rich: TypeAlias = str | Sequence[str | Span]

_FRAMES = {"light": "┌┐└┘─│", "round": "╭╮╰╯─│", "heavy": "┏┓┗┛━┃", "double": "╔╗╚╝═║"}
_ONE_COLUMN_EACH = re.compile("[ -~\xa0-\xac\xae-\u02ff\u2010-\u2027\u2190-\u21ff\u2500-\u25fc]*")
_WORDS = re.compile(r"\n| +|[^ \n]+")
# French sets these apart with a space, at which a line must not break.
_CLINGING = re.compile(r" (?=[:;!?»%](?:\s|$|[.,]))|(?<=«) ")


class Spot(NamedTuple):
    """A region that stands for a menu option, a glossary article, or something to point at."""

    x: int
    y: int
    width: int
    height: int
    option: Any = None
    article: str = ""
    # One of `Board.pointable`'s.
    name: str = ""

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height


def seat_style(seat: int) -> str:
    return f"seat{seat % 8}"


def spans(text: Rich, style: str = "") -> list[Span]:
    """`text` as (text, style) pairs, each with `style` under its own."""
    if isinstance(text, str):
        return [(text, style)]
    return [
        (part, style) if isinstance(part, str) else (part[0], f"{style} {part[1]}".strip())
        for part in text
    ]


def width_of(text: Rich) -> int:
    """In columns: a wide character takes two, and a combining one none."""
    if isinstance(text, str):
        return len(_cells(text))
    return sum(len(_cells(part)) for part, _ in spans(text))


def fit(text: str, width: int) -> str:
    """`text`, cut short with an ellipsis if it is wider than `width`."""
    cells = _cells(text)
    if len(cells) <= width:
        return text
    return "".join(_cut(cells, width - 1)) + "…" if width > 0 else ""


def pad(text: str, width: int) -> str:
    """`text` in exactly `width` columns."""
    text = fit(text, width)
    return text + " " * (width - width_of(text))


def wrap(text: Rich, width: int, indent: int = 0) -> list[list[Span]]:
    """Lines of at most `width` columns. Those that continue a line begin with `indent` spaces."""
    lines: list[list[Span]] = [[]]
    width = max(width, indent + 2)
    used, gap = 0, ("", "")
    for part, style in spans(text):
        for word in _WORDS.findall(_CLINGING.sub("\xa0", part)):
            if word == "\n":
                lines.append([])
                used, gap = 0, ("", "")
                continue
            if word[0] == " ":
                gap = (gap[0] + word, style)
                continue
            cells = _cells(word.replace("\xa0", " "))
            if used + len(gap[0]) + len(cells) <= width:
                if gap[0]:
                    lines[-1].append(gap)
                    used += len(gap[0])
            elif used:
                lines.append([(" " * indent, "")])
                used = indent
            while used + len(cells) > width:
                room = width - used - (cells[width - used] == "")
                lines[-1].append(("".join(cells[:room]), style))
                lines.append([(" " * indent, "")])
                cells, used = cells[room:], indent
            lines[-1].append(("".join(cells), style))
            used, gap = used + len(cells), ("", "")
    return lines


class Canvas:
    """Columns and rows count from 0 at the top left. Whatever falls outside is clipped."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = max(width, 0), max(height, 0)
        # The right half of a wide character is the empty string.
        self.chars = [[" "] * self.width for _ in range(self.height)]
        self.styles = [[""] * self.width for _ in range(self.height)]
        self.spots: list[Spot] = []
        self._left = self._top = 0

    def part(self, x: int, y: int, width: int, height: int) -> "Canvas":
        """A window on this canvas, with its own origin and its own clipping."""
        x, y = max(x, 0), max(y, 0)
        part = Canvas(0, 0)
        part.width = max(min(width, self.width - x), 0)
        part.height = max(min(height, self.height - y), 0)
        part.chars, part.styles, part.spots = self.chars, self.styles, self.spots
        part._left, part._top = self._left + x, self._top + y
        return part

    def text(self, x: int, y: int, text: Rich, style: str = "", width: int | None = None) -> int:
        """Write one line, and return the column after it. Past `width`, it ends in an ellipsis."""
        if width is not None and width_of(text) > width:
            if width > 0:
                self.part(0, 0, x + width - 1, self.height).text(x, y, text, style)
                self._put(x + width - 1, y, "…", style)
            return x + max(width, 0)
        if isinstance(text, str):
            return self._put(x, y, _cells(text), style)
        for part, own in spans(text, style):
            x = self._put(x, y, _cells(part), own)
        return x

    def centre(self, y: int, text: Rich, style: str = "") -> None:
        self.text(max((self.width - width_of(text)) // 2, 0), y, text, style, self.width)

    def right(self, y: int, text: Rich, style: str = "") -> int:
        """Write against the right edge, and return the column where the text begins."""
        x = max(self.width - width_of(text), 0)
        self.text(x, y, text, style, self.width)
        return x

    def paragraph(self, x: int, y: int, text: Rich, style: str = "", indent: int = 0) -> int:
        """Write wrapped at the right edge, and return the row after it."""
        for line in wrap(text, self.width - x, indent):
            self.text(x, y, line, style)
            y += 1
        return y

    def hline(self, x: int, y: int, length: int, style: str = "dim", char: str = "─") -> None:
        self._put(x, y, char * length, style)

    def vline(self, x: int, y: int, length: int, style: str = "dim", char: str = "│") -> None:
        for row in range(y, y + length):
            self._put(x, row, char, style)

    def fill(self, x: int, y: int, width: int, height: int, char: str = " ") -> None:
        for row in range(y, y + height):
            self._put(x, row, char * width, "")

    def box(
        self,
        x: int,
        y: int,
        width: int,
        height: int,
        title: Rich = "",
        style: str = "dim",
        frame: str = "light",
    ) -> "Canvas":
        """Draw an empty frame (light, round, heavy or double), and return its inside."""
        top_left, top_right, low_left, low_right, across, down = tuple(_FRAMES[frame])
        self._put(x, y, top_left + across * (width - 2) + top_right, style)
        self.fill(x + 1, y + 1, width - 2, height - 2)
        self.vline(x, y + 1, height - 2, style, down)
        self.vline(x + width - 1, y + 1, height - 2, style, down)
        self._put(x, y + height - 1, low_left + across * (width - 2) + low_right, style)
        if title:
            self.text(x + 1, y, [" ", *spans(title), " "], width=width - 2)
        return self.part(x + 1, y + 1, width - 2, height - 2)

    def restyle(self, x: int, y: int, width: int, height: int, style: str) -> None:
        """Lay `style` over what is already drawn there."""
        start, end = self._left + max(x, 0), self._left + max(min(x + width, self.width), 0)
        for row in range(max(y, 0), min(y + height, self.height)):
            styles = self.styles[self._top + row]
            styles[start:end] = [f"{under} {style}".lstrip() for under in styles[start:end]]

    def spot(
        self,
        x: int,
        y: int,
        width: int,
        height: int = 1,
        option: Any = None,
        article: str = "",
        name: str = "",
    ) -> None:
        """Declare a `Spot`."""
        left, top = max(x, 0), max(y, 0)
        width, height = min(x + width, self.width) - left, min(y + height, self.height) - top
        if width > 0 and height > 0:
            spot = Spot(self._left + left, self._top + top, width, height, option, article, name)
            self.spots.append(spot)

    def paste(self, x: int, y: int, other: "Canvas", first_row: int = 0) -> None:
        """Copy the cells of `other`, from `first_row` down. Its spots are not copied."""
        width = min(other.width, self.width - x)
        source = slice(other._left, other._left + width)
        target = slice(self._left + x, self._left + x + width)
        for row in range(min(other.height - first_row, self.height - y) if width > 0 else 0):
            here, there = self._top + y + row, other._top + first_row + row
            self.chars[here][target] = other.chars[there][source]
            self.styles[here][target] = other.styles[there][source]

    def rows(self) -> Iterator[list[Span]]:
        """Each row as (text, style) runs, for whatever draws a picture of it."""
        columns = slice(self._left, self._left + self.width)
        for row in range(self._top, self._top + self.height):
            cells = zip(self.chars[row][columns], self.styles[row][columns], strict=True)
            runs = groupby(cells, key=lambda cell: cell[1])
            yield [("".join(char for char, _ in run), style) for style, run in runs]

    def lines(self) -> list[str]:
        return ["".join(text for text, _ in row).rstrip() for row in self.rows()]

    def __str__(self) -> str:
        return "\n".join(self.lines())

    def _put(self, x: int, y: int, cells: Sequence[str], style: str) -> int:
        after = x + len(cells)
        if not 0 <= y < self.height or after <= 0 or max(x, 0) >= self.width or not cells:
            return after
        if after > self.width:
            cells = _cut(cells, self.width - x)
        if x < 0:
            cells, x = [cells[-x] or " ", *cells[1 - x :]], 0
        chars = self.chars[self._top + y]
        start = self._left + x
        end = start + len(cells)
        # Writing over half of a wide character blanks its other half.
        if not chars[start]:
            chars[start - 1] = " "
        if end < len(chars) and not chars[end]:
            chars[end] = " "
        chars[start:end] = cells
        self.styles[self._top + y][start:end] = [style] * len(cells)
        return after


def joined(parts: Iterable[Rich], separator: Rich = " ") -> list[Span]:
    line: list[Span] = []
    for part in parts:
        line += spans(separator) + spans(part) if line else spans(part)
    return line


@lru_cache(maxsize=4096)
def _cells(text: str) -> Sequence[str]:
    if _ONE_COLUMN_EACH.fullmatch(text):
        return text
    cells: list[str] = []
    for char in text:
        width = wcwidth(char)
        # Terminals disagree on the width of joined, toned and restyled emoji: draw their bases.
        if char in "\u200d\ufe0e\ufe0f" or "\U0001f3fb" <= char <= "\U0001f3ff":
            continue
        if width > 0:
            cells += (char, "") if width == 2 else (char,)
        elif width == 0 and cells and char != "\0":
            cells[-1 if cells[-1] else -2] += char
    return tuple(cells)


def _cut(cells: Sequence[str], width: int) -> Sequence[str]:
    """The first `width` cells of more, without half a wide character at the end."""
    return cells[:width] if cells[width] else [*cells[: width - 1], " "]
