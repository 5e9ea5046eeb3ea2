"""Writes docs/pictures/*.svg: python -m tests.client.pictures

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

from client.home.main_menu import main_menu
from client.home.navigator import Navigator
from client.home.screen import browse
from client.model import GameEvent
from client.tui.table import show_table
from rules.core.bots import WAIT
from tests.client.engine_session import EngineSession
from tests.client.terminal import terminal

FOLDER = Path(__file__).parents[2] / "docs" / "pictures"
NAMES = ("North", "East", "South", "West")
# Seats, the other seats' level, seed, answers given, and the terminal's size.
MOMENTS = {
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
    session = EngineSession(game, seats, seed=seed, level=level, names=NAMES)
    snapshot, rng, observed = session.snapshot, Random(seed), 0
    bot = snapshot.game.bot("casual", 0, snapshot.setup, rng)
    while True:
        asked = snapshot.prompts[0]
        is_choice = asked.prompt.window is None and not asked.prompt.question.is_forced()
        if len(session.answers) >= answers and is_choice:
            return session
        bot.observe([line.event for line in snapshot.log[observed:] if isinstance(line, GameEvent)])
        observed, answer = len(snapshot.log), bot.answer(snapshot.view, asked.prompt)
        session.answer(asked.id, asked.prompt.fallback() if answer is WAIT else answer)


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
    navigator = Navigator("en", NAMES[0], plain=False)
    navigator.open(main_menu(navigator))
    yield "home", await photograph(browse(navigator), (80, 20), "paravent")
    for game, (*moment, size) in MOMENTS.items():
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
