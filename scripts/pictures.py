"""Writes docs/pictures/*.svg: python -m scripts.pictures

Each is what the real screen sent to a terminal in memory, some moves into a seeded game.
"""

import asyncio
import os
import re
from io import StringIO
from itertools import groupby
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from rich.console import CONSOLE_SVG_FORMAT, Console
from rich.style import Style
from rich.terminal_theme import TerminalTheme
from rich.text import Text

from client.home.entrance import entrance
from client.home.hall import Hall
from client.screens.home import browse
from client.screens.table import show_table
from client.sitting import Happened
from rules.core.bots import WAIT
from tests.client.bench import BenchSitting
from tests.client.terminal import terminal

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
NAMES = ("North", "East", "South", "West")
# Seats, the other seats' level, seed, answers given, and the terminal's size.
SCENES = {
    "arena": (2, "casual", 3, 14, (100, 30)),
    "cosmic": (4, "casual", 2, 100, (120, 40)),
    "dalek": (3, "random", 2, 9, (120, 40)),
    "incursions": (4, "casual", 1, 11, (120, 40)),
    "robobellum": (1, "casual", 5, 7, (80, 24)),
}
THEME = TerminalTheme((24, 26, 31), (220, 223, 228), [(0, 0, 0)] * 8)
# The reader's own fonts, in place of one that Rich would have the browser fetch.
TEMPLATE = re.sub(r"@font-face \{\{.*?\}\}", "", CONSOLE_SVG_FORMAT, flags=re.DOTALL).replace(
    "Fira Code,", '"DejaVu Sans Mono", Menlo, Consolas,'
)


def midgame(game, seats, level, seed, answers):
    """The casual bot plays the first seat, and stops at a real choice."""
    sitting = BenchSitting(game, seats, seed=seed, level=level, names=NAMES)
    picture, rng, observed = sitting.picture, Random(seed), 0
    bot = picture.game.bot("casual", 0, picture.setup, rng)
    while True:
        posed = picture.prompts[0]
        is_choice = posed.prompt.window is None and not posed.prompt.question.is_forced()
        if len(sitting.answers) >= answers and is_choice:
            return sitting
        bot.observe([line.event for line in picture.log[observed:] if isinstance(line, Happened)])
        observed, answer = len(picture.log), bot.answer(picture.view, posed.prompt)
        sitting.answer(posed.id, posed.prompt.fallback() if answer is WAIT else answer)


async def photograph(program, size, title):
    columns, rows = size
    page = Console(width=columns, file=StringIO(), record=True, color_system="truecolor")
    async with terminal(program, columns, rows) as screen:
        for y in range(rows):
            line = Text()
            for style, cells in groupby((screen.cell(x, y) for x in range(columns)), _style):
                line.append("".join(cell.data for cell in cells), style)
            page.print(line, no_wrap=True)
    return page.export_svg(title=title, theme=THEME, code_format=TEMPLATE, unique_id="p")


def _style(cell):
    colour = f"#{cell.fg}" if re.fullmatch("[0-9a-f]{6}", cell.fg) else None
    return Style(
        color=colour,
        bold=cell.bold,
        italic=cell.italics,
        underline=cell.underscore,
        reverse=cell.reverse,
    )


async def pictures():
    hall = Hall("en", NAMES[0], plain=False)
    hall.open(entrance(hall))
    yield "home", await photograph(browse(hall), (80, 20), "paravent")
    for game, (*moment, size) in SCENES.items():
        table = show_table(midgame(game, *moment), "en")
        yield game, await photograph(table, size, f"paravent play {game}")


async def write(folder):
    folder.mkdir(exist_ok=True)
    async for name, svg in pictures():
        (folder / f"{name}.svg").write_text(svg, encoding="utf-8")


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ |= {"PARAVENT_HOME": home, "PARAVENT_THEME": "dark", "NO_COLOR": ""}
        asyncio.run(write(FOLDER))
