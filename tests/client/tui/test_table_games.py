"""Each game on its real screen."""

import asyncio
from random import Random

import pytest

from client.tui.table import show_table
from rules.core.library import game_ids
from tests.client.engine_session import EngineSession
from tests.client.terminal import KEYS, terminal

MOST_MOVES = 2000
# Each leaves the player at the menu of moves.
DETOURS = (
    ("?", "enter"),
    ("tab", "right", "down", "tab"),
    ("pageup", "enter", "escape"),
    ("backspace",),
    ("e", "backspace"),
)


@pytest.mark.parametrize("game", game_ids())
@pytest.mark.parametrize(("lang", "size"), [("en", (80, 24)), ("fr", (60, 20))])
def test_a_game_is_played_to_its_end_by_keys(game, lang, size):
    session, rng = EngineSession(game, level="casual"), Random(1)

    async def play():
        async with terminal(show_table(session, lang), *size) as screen:
            for _ in range(MOST_MOVES):
                if session.snapshot.outcome:
                    break
                if rng.random() < 0.1:
                    await screen.press(*rng.choice(DETOURS))
                await screen.send(KEYS["down"] * rng.choice((0, 0, 1, 1, 2, 3, 5)) + KEYS["enter"])
            assert session.snapshot.outcome and session.answers
            await screen.repaint()
            words = session.snapshot.game.words(
                lang, session.snapshot.setup, session.snapshot.names
            )
            assert words.ending(session.snapshot.outcome)[:20].strip() in screen.text
            await screen.press("end", "enter")
            await screen.ended()

    asyncio.run(play())


@pytest.mark.parametrize("game", game_ids())
@pytest.mark.parametrize(("lang", "columns", "rows"), [("en", 80, 24), ("fr", 120, 40)])
def test_the_screen_a_few_moves_in(game, lang, columns, rows):
    session = EngineSession(game, seed=2)

    async def look():
        async with terminal(show_table(session, lang), columns, rows) as screen:
            await screen.press("enter", "enter")
            screen.matches(f"{game}-{columns}x{rows}")

    asyncio.run(look())


@pytest.mark.parametrize("game", game_ids())
def test_the_strong_bots_hint_can_be_played(game):
    session = EngineSession(game)

    async def follow():
        async with terminal(show_table(session, "en")) as screen:
            await screen.press("!")
            await screen.wait_for("▸ Hint: ")
            await screen.press("enter")
            assert len(session.answers) >= 1

    asyncio.run(follow())
