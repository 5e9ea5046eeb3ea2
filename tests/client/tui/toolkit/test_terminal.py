"""The table on any terminal: small, resized, without colour, without Unicode."""

import asyncio

import pytest

from client.tui.table import show_table
from rules.core.questions import Choice
from tests.client.fake_session import FakeSession, at_table, turn
from tests.client.terminal import terminal


@at_table
async def test_a_small_screen_follows_the_selection_through_resizes(session, screen):
    session.ask(turn(("Oslo", "Perth")))
    await screen.press("enter")
    await screen.resize(60, 20)
    assert "<Oslo>" in screen.text and "<Perth>" not in screen.text
    await screen.press("down")
    assert "<Perth>" in screen.text
    await screen.resize(20, 5)
    assert "too" in screen.text
    await screen.resize(170, 50)
    assert screen.selected == "Perth"


@at_table
async def test_wide_and_combining_characters_keep_columns_straight(session, screen):
    session.ask(Choice("name", ("東京タワー", "ze\u0301ro\u0308", "👍🏽 ok", "界" * 60, "plain")))
    session.tell(*["漢字 e\u0301" * 12] * 2)
    await screen.wait_for("Which name?")
    rows = range(screen.find("Which name?")[1] + 1, 23)
    columns = {x for y in rows for x in range(80) if screen.cell(x, y).data == "│"}
    assert len(columns) == 1
    assert all(screen.cell(x, y).data == "│" for x in columns for y in rows)


@at_table
async def test_ctrl_c_gives_the_terminal_back(session, screen):
    await screen.press("?", "c-c")
    await screen.ended()
    for mode in ("1049", "1000", "1006", "2004"):
        assert screen.written.rfind(f"\x1b[?{mode}l") > screen.written.rfind(f"\x1b[?{mode}h") > -1
    assert screen.written.rfind("\x1b[?25h") > screen.written.rfind("\x1b[?25l")
    assert screen.title == ""


@pytest.mark.parametrize("no_color", ["", "1"])
def test_no_color_leaves_the_cursor_visible(monkeypatch, no_color):
    monkeypatch.setenv("NO_COLOR", no_color)

    async def look():
        async with terminal(show_table(FakeSession(turn()), "en")) as screen:
            assert screen.cell(*screen.find("Walk")).reverse
            return {screen.cell(x, y).fg for x in range(80) for y in range(24)}

    assert (asyncio.run(look()) == {"default"}) == bool(no_color)


def test_an_ascii_terminal_gets_only_ascii():
    async def look():
        async with terminal(show_table(FakeSession(turn()), "fr"), encoding="ascii") as screen:
            assert "> Walk >" in screen.text and "Entree ouvrir" in screen.text
            await screen.press("?", "escape", "escape")
            assert screen.written.isascii()

    asyncio.run(look())
