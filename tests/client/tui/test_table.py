"""What the full screen says of the table: status, bell, log and checks."""

import asyncio
import time

from client.model import Phrase, Player, SealedChoice
from client.tui import table
from tests.client.fake_session import CHECKED, at_table, turn


@at_table
async def test_what_changed_is_marked_without_colour(session, screen):
    session.tell("Long ago.")
    await screen.type("end\r")
    session.stage(view={"gold": 4})
    session.tell("Just now.")
    await screen.wait_for("▏Just now.")
    assert " Long ago." in screen.text
    assert screen.cell(*screen.find("gold 4")).underscore


@at_table
async def test_the_bell_and_the_title_call_the_player(session, screen, monkeypatch):
    session.stage(prompts=[], awaited=[1], players=[Player("Ada"), Player("Bob", present=False)])
    await screen.settle()
    assert screen.title == "Waiting for Bob (away) · Alien Arena"
    monkeypatch.setattr(table, "ATTENTIVE_SECONDS", 0)
    session.ask(turn(), prompt_id=2)
    session.tell("More news.")
    await screen.settle()
    assert screen.title == "● Your move, Ada · Alien Arena"
    assert screen.written.count("\a") - screen.written.count("\x1b]2;") == 1


@at_table
async def test_an_event_that_quotes_a_player_cannot_drive_the_terminal(session, screen):
    session.tell("Bob says \x1b]2;owned\x07\x9b2J\u202e.")
    await screen.wait_for("Bob says ]2;owned2J.")


@at_table
async def test_only_a_countdown_wakes_the_screen(session, screen):
    def timers():
        return [timer for timer in asyncio.get_running_loop()._scheduled if not timer.cancelled()]

    await screen.until(lambda: not timers())
    session.stage(deadlines={"deal-3": time.time() + 0.2, "clock": time.time() + 7230})
    await screen.wait_for("Deal 0:00  Clock 2 h 00")
    session.stage(deadlines={})
    await screen.settle()
    await screen.until(lambda: not timers())


@at_table
async def test_the_move_clock_warns_once(session, screen):
    session.stage(deadlines={"clock": time.time() + 10.05})
    await screen.wait_for("Your clock runs out in")
    session.tell("More news.")
    await screen.press("down")
    assert screen.written.count("\a") - screen.written.count("\x1b]2;") == 1


@at_table
async def test_a_failed_check_is_in_plain_sight_with_its_details(session, screen):
    details = [Phrase("plain.no_back")]
    session.stage(fairness=CHECKED, fairness_details=details, alarmed=True)
    await screen.wait_for("! Your record")
    await screen.click("! Your record")
    assert "There is no menu to go back to." in screen.text
    assert "1. Ada (you)" in screen.text


@at_table
async def test_a_spectator_has_no_menu_and_the_whole_width_for_the_log(session, screen):
    session.stage(me=None, prompts=[], awaited=[1])
    session.tell("Bob moves.")
    await screen.press("enter", "!", "x")
    assert "Waiting for Bob  watching" in screen.lines[0]
    assert screen.find("Bob moves.")[0] == 1


@at_table
async def test_what_is_sealed_is_shown(session, screen):
    session.stage(sealed=SealedChoice(session.snapshot.prompts[0], ("walk", "Lima")), prompts=[])
    await screen.wait_for("You have sealed: Walk › Lima")


@at_table
async def test_the_bots_level_is_said(session, screen):
    session.stage(players=[Player("Ada"), Player("Bob", bot=True, level="casual")])
    await screen.press("@")
    assert "casual bot" in screen.lines[0] and "Bob (casual bot)" in screen.text


@at_table
async def test_a_window_names_only_those_who_are_away(session, screen):
    session.stage(prompts=[], awaited=[1], deadlines={"window-1": time.time() - 1})
    await screen.wait_for("Anyone may react")
    assert "Bob" not in screen.text and "0:00" not in screen.text
    session.stage(players=[Player("Ada"), Player("Bob", present=False)])
    await screen.wait_for("Waiting for Bob (away)")


@at_table
async def test_the_move_just_sent_is_shown_until_the_game_moves_on(session, screen):
    await screen.type("end\r")
    session.tell("Ada ends her turn.")
    await screen.wait_for("Ada ends")
    assert "✓ End" in screen.text
    session.tell("Bob walks.")
    await screen.wait_for("Bob walks.")
    assert "✓" not in screen.text


@at_table
async def test_an_old_remark_goes_when_the_table_changes(session, screen, monkeypatch):
    await screen.press("<")
    session.tell("Bob walks.")
    await screen.wait_for("Bob walks.")
    assert "no move to take back" in screen.text
    monkeypatch.setattr(table, "REMARK_SECONDS", -1)
    session.tell("Bob rests.")
    await screen.wait_for("Bob rests.")
    assert "no move to take back" not in screen.text


@at_table
async def test_a_line_too_long_for_the_log_keeps_its_beginning(session, screen):
    session.tell("First " + "and then " * 60 + "last.", "Bob rests.")
    await screen.wait_for("Bob rests.")
    assert "First and then" in screen.text and "last." not in screen.text
