"""Chat, whispers, the log's page, pointing and suggestions, on the full screen."""

import time

from client.model import BotPlan, Chat, Mark, Phrase, Player, Suggestion
from rules.core.bots import Reason
from tests.client.fake_session import at_table

PLAYERS = [Player("Ada"), Player("Bob Jr")]


def said(session):
    return [(line.to, line.text) for line in session.snapshot.log if isinstance(line, Chat)]


@at_table
async def test_a_pasted_line_is_cleaned(session, screen):
    await screen.press("/")
    await screen.paste("hello?\x1b[31m\u202e\nall")
    await screen.press("enter")
    assert said(session) == [(None, "hello?[31m all")]


@at_table
async def test_a_whisper_is_typed_in_one_go_and_says_who_can_read_it(session, screen):
    session.stage(players=PLAYERS, whisper_to=["Bob Jr"])
    await screen.type("/w bob jr I have")
    assert "Whisper to Bob Jr ›" in screen.text and "host's machine can read" in screen.text
    await screen.type(" the 40\rand a Zap\r/all hello\r")
    assert said(session) == [("Bob Jr", "I have the 40"), ("Bob Jr", "and a Zap"), (None, "hello")]
    assert "<Ada → Bob Jr> and a Zap" in screen.text


@at_table
async def test_a_mistyped_whisper_is_neither_sent_nor_lost(session, screen):
    session.stage(players=PLAYERS, whisper_to=["Bob Jr"])
    await screen.press("/")
    for line in ("w Bbo Jr secret", "/ww Bob Jr secret", "wisper Bob Jr secret", "wBob Jr secret"):
        await screen.type(f"{line}\r")
        assert "Not sent" in screen.text and line in screen.text
        await screen.press("c-u")
    assert said(session) == []


@at_table
async def test_a_whisper_from_the_list_of_players(session, screen):
    session.stage(whisper_to=["Bob"])
    await screen.press("@", "down", "enter", "enter")
    await screen.type("psst\r")
    session.stage(whisper_to=[])
    await screen.type("more\r")
    assert said(session) == [("Bob", "psst")] and "can't whisper to Bob" in screen.text


@at_table
async def test_chat_and_events_both_stay_in_sight(session, screen):
    session.tell("First.", "Second.", "Third.")
    session.snapshot.log += [Chat("Bob", f"line {number}") for number in range(20)]
    await screen.press("down")
    session.changed()
    await screen.wait_for("line 19")
    assert "Second." in screen.text and "Third." in screen.text
    session.tell(*(f"Event {number}." for number in range(20)))
    await screen.wait_for("Event 19.")
    assert "line 19" in screen.text
    await screen.wheel("Event 19.", -10)
    assert "Event 9." in screen.text and "Event 19." not in screen.text


@at_table
async def test_the_log_folds_by_turn_and_is_searched(session, screen):
    for turn in range(1, 6):
        session.tell(f"Turn {turn}", f"Move {turn}a", f"Évent {turn}b")
    await screen.press("pageup")
    assert "► Turn 1" in screen.text and "Move 1a" not in screen.text and "Move 5a" in screen.text
    await screen.press("home", "enter")
    assert "Move 1a" in screen.text
    await screen.type("event 2")
    assert [line.strip() for line in screen.lines[2:5]] == ["▼ Turn 2", "Évent 2b", ""]
    await screen.press("enter")
    assert "Move 2a" in screen.text and "► Turn 3" in screen.text


@at_table
async def test_the_chat_alone_has_times_and_turns(session, screen):
    session.tell("Turn 1", "A move.", "Turn 2")
    now = time.time()
    session.snapshot.log += [Chat("Bob", "hi", time=now), Chat("Bob", "", "Cleo")]
    session.changed()
    await screen.wait_for("Bob whispers to Cleo.")
    await screen.press("pageup", "tab")
    clock = time.strftime("%H:%M", time.localtime(now))
    assert [line.strip() for line in screen.lines[2:5]] == ["▼ Turn 2", f"{clock} <Bob> hi", ""]


@at_table
async def test_a_bots_plan_is_worded_unless_it_is_nonsense(session, screen):
    plans = [Reason("why.near", {"city": "Oslo"}), Reason("nothing"), Reason("why.near")]
    session.snapshot.log += [BotPlan("Bob", plan) for plan in plans]
    session.changed()
    await screen.wait_for("<Bob> Oslo is nearest.")
    assert screen.text.count("<Bob>") == 1


@at_table
async def test_pointing_from_the_board_or_from_a_list(session, screen):
    await screen.press("tab", "right", "*", "escape")
    await screen.type("*lim\r")
    assert (session.pointed, session.answers) == (["city:Oslo", "city:Lima"], [])


@at_table
async def test_a_mark_bears_its_pointers_name_and_fades(session, screen):
    later = time.time() + 3000
    junk = [Mark("Bob", spot, later) for spot in (["city:Oslo"], {}, None, "\x1b[2J", 3)]
    session.stage(marks=[Mark("Bob", "city:Oslo", later), *junk])
    await screen.wait_for("<Oslo>◄Bob")
    assert "Bob points at Oslo" in screen.lines[0] and screen.text.count("◄") == 1
    session.stage(marks=[Mark("Bob", "city:Lima", time.time() + 0.1)])
    await screen.until(lambda: "Bob points" not in screen.text, pause=0.01)
    assert "◄" not in screen.text


@at_table
async def test_a_move_is_suggested_from_the_teammates_own_menu(session, screen):
    session.stage(teammates=[1])
    await screen.press(">")
    assert "Suggest to Bob › Which turn?" in screen.text
    await screen.type("quito\r")
    assert session.suggested == [(1, 7, ("walk", "Quito"))]
    assert (session.answers, session.followed, screen.selected) == ([], None, "Walk ›")


@at_table
async def test_a_suggestion_is_played_with_one_key_or_ignored(session, screen):
    await screen.press("down")
    session.stage(suggestions=[Suggestion("Bob", 1, ("walk", "Lima"))])
    await screen.wait_for("Bob suggests: Walk › Lima  = plays it")
    assert screen.selected == "Forge ›"
    await screen.press("=")
    assert session.answers == [("walk", "Lima")] and "suggests" not in screen.text


@at_table
async def test_no_move_is_suggested_while_the_table_is_held_up(session, screen):
    session.stage(prompts=[], teammates=[1])
    await screen.wait_for("Suggest a move to Bob")
    session.stage(held_up=Phrase("held.paused"))
    await screen.wait_for("Paused.")
    assert "uggest" not in screen.text
