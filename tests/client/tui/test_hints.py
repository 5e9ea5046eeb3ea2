"""The strong bot's hint on the full screen."""

import threading

from tests.client.fake_session import Adviser, at_table, turn


@at_table
async def test_a_hint_is_thought_of_while_the_screen_goes_on(session, screen, monkeypatch):
    may_answer = threading.Event()
    monkeypatch.setattr(Adviser, "thoughts", [lambda: may_answer.wait(30)])
    await screen.press("!")
    assert "thinking" in screen.text
    await screen.press("down")
    assert screen.selected == "Forge ›"
    may_answer.set()
    await screen.wait_for("▸ Hint: Walk › Lima")
    assert "Lima is nearest." in screen.text
    session.stage(view={"gold": 4})
    await screen.press("enter")
    assert session.answers == [("walk", "Lima")]


@at_table
async def test_a_hint_too_long_for_the_menu_is_shown_whole(session, screen, monkeypatch):
    city = "Llanfairpwllgwyngyllgogerychwyrndrobwllllantysiliogogogoch"
    monkeypatch.setattr(Adviser, "answer", lambda *_: ("walk", city))
    session.ask(turn(cities=("Lima", city)))
    await screen.press("!")
    await screen.wait_for(f"Hint: Walk › {city}.")
    assert screen.text.count("nearest.") == 1


@at_table
async def test_a_bot_that_fails_costs_only_the_hint(session, screen, monkeypatch):
    monkeypatch.setattr(Adviser, "thoughts", [lambda: 1 / 0])
    await screen.press("!")
    await screen.wait_for("There is no hint")


@at_table
async def test_hints_that_the_table_forbids_say_so(session, screen, monkeypatch):
    asked = []
    monkeypatch.setattr(Adviser, "thoughts", [lambda: asked.append(True)])
    session.stage(hints_allowed=False)
    await screen.press("!")
    assert "Hints are off" in screen.text and "! hint" not in screen.text and not asked
