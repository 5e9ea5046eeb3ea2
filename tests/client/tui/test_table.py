"""The full screen, by keys and mouse, at a staged table."""

import asyncio
import threading
import time
from base64 import b64encode

from client.model import Command, GameEvent, Phrase, Player, Refusal, SealedChoice
from client.tui import table
from rules.core.errors import Refused
from rules.core.flow import Outcome
from rules.core.observation import SeatPrompt
from rules.core.questions import Choice, Number, Prompt, Text
from tests.client.staged import Adviser, at_table, event, turn

# Any text of the client's will do for what the table says.
PAUSED, CHECKED = Phrase("status.held_up"), Phrase("facts.record")


@at_table
async def test_a_move_is_made_menu_by_menu_and_can_be_backed_out_of(session, screen):
    assert "Your move, Ada" in screen.lines[0]
    assert "Follow a road." in screen.text
    await screen.press("enter")
    assert "Walk › Which city?" in screen.text
    assert "Esc back" in screen.lines[-1]
    await screen.press("escape")
    assert (screen.selected, session.answers) == ("Walk ›", [])
    await screen.press("enter", "enter")
    assert session.answers == [("walk", "Évora")]


@at_table
async def test_typing_filters_whatever_the_case_and_accents(session, screen):
    await screen.type("WA\rzz")
    assert "Nothing matches." in screen.text
    await screen.press("enter", "escape")
    await screen.type("EVO\r")
    assert session.answers == [("walk", "Évora")]


@at_table
async def test_typing_a_city_finds_the_way_there(session, screen):
    await screen.type("qui")
    assert screen.selected == "Walk › Quito"
    assert screen.cell(*screen.find("<Quito>")).reverse
    await screen.press("enter")
    assert session.answers == [("walk", "Quito")]


@at_table
async def test_an_unavailable_move_says_why_and_cannot_be_played(session, screen):
    assert "× Fly" in screen.text
    await screen.press("end", "enter")
    assert "You have no wings." in screen.text
    assert session.answers == []


@at_table
async def test_cards_are_ticked_and_then_confirmed(session, screen):
    await screen.press("down", "enter", "down", " ")
    assert "[1/2] King" in screen.text
    await screen.press("home", "enter")
    assert "Pick 1 more first." in screen.text
    await screen.press("end", "enter", "enter")
    assert session.answers == [("forge", ("king", "king"))]


@at_table
async def test_a_ruinous_move_is_confirmed_first(session, screen):
    await screen.type("burn\r")
    assert "This loses the game." in screen.text
    await screen.press("enter")
    assert session.answers == []
    await screen.press("enter", "down", "enter")
    assert session.answers == [("burn", None)]


@at_table
async def test_a_confirmation_does_not_answer_a_later_prompt(session, screen):
    await screen.type("burn\r")
    session.ask(turn(), prompt_id=2)
    await screen.press("down", "enter")
    assert session.answers == []
    assert "The game moved on" in screen.text


@at_table
async def test_the_mouse_selects_and_then_plays(session, screen):
    await screen.click("End")
    assert (screen.selected, session.answers) == ("End", [])
    await screen.click("End")
    assert session.answers == [("end", None)]


@at_table
async def test_a_click_on_the_board_finds_its_branch(session, screen):
    await screen.click("<Quito>")
    assert screen.selected == "Quito"
    assert screen.cell(*screen.find("<Quito>")).reverse
    await screen.click("<Quito>")
    assert session.answers == [("walk", "Quito")]


@at_table
async def test_arrows_go_from_city_to_city(session, screen):
    await screen.press("enter")
    visited = []
    for arrow in ("right", "down", "left", "up"):
        await screen.press(arrow)
        visited.append(screen.selected)
    assert visited == ["Oslo", "Quito", "Lima", "Évora"]


@at_table
async def test_tab_reads_the_board_and_selects_from_it(session, screen):
    await screen.press("tab", "right")
    assert "All about Oslo." in screen.text
    await screen.press("escape", "enter", "tab", "down", "enter")
    assert (screen.selected, session.answers) == ("Lima", [])


@at_table
async def test_help_explains_the_selection_and_leads_to_the_rules(session, screen):
    await screen.press("enter", "right", "?")
    assert "All about Oslo." in screen.text
    await screen.press("r")
    assert "One road at a time." in screen.text
    await screen.press("escape", "i")
    await screen.type("perth")
    assert "All about Perth." in screen.text
    await screen.press("escape", "escape", "escape")
    assert screen.selected == "Oslo"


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
async def test_a_bot_that_fails_costs_only_the_hint(session, screen, monkeypatch):
    monkeypatch.setattr(Adviser, "thoughts", [lambda: 1 / 0])
    await screen.press("!")
    await screen.wait_for("There is no hint")


@at_table
async def test_a_teammates_move_leaves_the_menu_alone(session, screen):
    await screen.type("\ro")
    await screen.press("down")
    chosen = screen.selected
    session.stage(view={"gold": 9})
    session.ask(turn(("Perth", "Quito", "Oslo", "Évora"), give=None))
    await screen.settle()
    assert screen.selected == chosen
    assert "Filter: o" in screen.text
    assert "Another move" not in screen.text


@at_table
async def test_a_selection_that_a_teammate_takes_away_is_reported(session, screen):
    await screen.press("enter", "right")
    session.ask(turn(("Lima", "Quito")))
    await screen.wait_for("Another move came first")


@at_table
async def test_a_late_refusal_is_shown_and_logged(session, screen):
    session.snapshot.log.append(Refusal(Refused("refused.option")))
    session.changed()
    await screen.settle()
    assert screen.text.count("That is not one of the legal") == 2


@at_table
async def test_a_refusal_keeps_the_half_made_move(session, screen):
    session.refusal = Refused("refused.turn")
    await screen.press("enter", "right", "enter")
    assert "not your turn" in screen.text
    assert screen.selected == "Oslo"


@at_table
async def test_typed_answers(session, screen):
    session.ask(Text("order", longest=9))
    await screen.type("why? a/b!!!\r")
    session.ask(Number("bid", 1, 500), prompt_id=2)
    await screen.type("501\r")
    assert "Give a whole number" in screen.text
    await screen.press("backspace", "enter")
    assert session.answers == ["why? a/b!", 50]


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
async def test_a_pause_hides_the_move_and_gives_it_back(session, screen):
    await screen.press("enter", "right")
    session.offered = [Command("resume", Phrase("draft.done"), pressing=True)]
    session.stage(held_up=PAUSED, prompts=[])
    await screen.press("enter")
    assert (session.answers, session.ran) == ([], [])
    await screen.press("down", "enter")
    assert session.ran == ["resume"]
    session.snapshot.held_up = None
    session.ask(turn())
    await screen.settle()
    assert screen.selected == "Oslo"


@at_table
async def test_table_commands_are_behind_escape_and_confirmed(session, screen):
    session.offered = [Command("abandon", Phrase("status.abandoned"), confirm=PAUSED)]
    await screen.press("escape")
    await screen.type("aband\r")
    assert session.ran == []
    await screen.type("yes\r")
    assert session.ran == ["abandon"]


@at_table
async def test_the_sideline_is_a_row_of_the_menu(session, screen):
    aside = SeatPrompt(-1, Prompt(Choice("fault", ("swearing", "lying")), optional=True))
    session.stage(prompts=[*session.snapshot.prompts, aside])
    await screen.type("fault\rly\r")
    assert session.answers == ["lying"]
    assert screen.selected == "Walk ›"


@at_table
async def test_a_returning_player_gets_a_digest_once(session, screen):
    session.tell("Seen.")
    session.snapshot.log += [GameEvent(at, event(f"Night {at}.")) for at in range(9)]
    session.stage(missed_from=1)
    await screen.wait_for("While you were away")
    assert "Night 0." in screen.text and "Seen." not in screen.text
    await screen.press("enter", "escape")
    session.tell("Later.")
    await screen.wait_for("Later.")
    assert (screen.selected, session.answers) == ("Walk ›", [])


@at_table
async def test_the_lobby_shows_the_invite_and_copies_it(session, screen):
    session.offered = [Command("start", Phrase("draft.done"))]
    invite = "[fd00::1]:4242/42-comet-lantern-otter"
    session.stage(phase="lobby", view={}, players=[Player("Ada")], invite=invite, prompts=[])
    await screen.press("enter")
    command = f'paravent join "{invite}"'
    assert command in screen.text and "2. free seat" in screen.text
    assert f"\x1b]52;c;{b64encode(command.encode()).decode()}\a" in screen.written
    await screen.press("down", "enter")
    assert session.ran == ["start"]


@at_table
async def test_the_end_stays_until_the_player_leaves(session, screen):
    session.offered = [Command("rematch", Phrase("draft.done"))]
    session.stage(phase="over", outcome=Outcome((0,), "won"), prompts=[])
    await screen.press("enter", "escape")
    assert "You win!" in screen.lines[0] and "Ada has won." in screen.text
    assert session.ran == []
    await screen.type("leave\r")
    await screen.ended()


@at_table
async def test_a_spectator_has_no_menu_and_the_whole_width_for_the_log(session, screen):
    session.stage(me=None, prompts=[], awaited=[1])
    session.tell("Bob moves.")
    await screen.press("enter", "!", "x")
    assert "Waiting for Bob  watching" in screen.lines[0]
    assert screen.find("Bob moves.")[0] == 1


@at_table
async def test_hints_that_the_table_forbids_say_so(session, screen, monkeypatch):
    asked = []
    monkeypatch.setattr(Adviser, "thoughts", [lambda: asked.append(True)])
    session.stage(hints_allowed=False)
    await screen.press("!")
    assert "Hints are off" in screen.text and "! hint" not in screen.text and not asked


@at_table
async def test_one_key_takes_a_move_back_or_says_why_not(session, screen):
    session.stage(take_back_refusal=Phrase("status.over"))
    await screen.press("<")
    assert "Game over" in screen.text and "take back" not in screen.lines[-1]
    session.offered = [Command("take_back", CHECKED)]
    await screen.type("end\r")
    assert "✓ End" in screen.text and "< take back" in screen.lines[-1]
    await screen.press("<")
    assert session.ran == ["take_back"] and "✓ End" not in screen.text


@at_table
async def test_a_move_that_can_be_taken_back_is_not_asked_about_first(session, screen):
    session.ask(turn(("Perth", "Oslo")), prompt_id=2)
    await screen.type("perth\r")
    assert "Are you sure?" in screen.text
    session.stage(take_back_refusal=CHECKED)
    await screen.press("escape", "enter")
    assert session.answers == [("walk", "Perth")]
    assert "Perth is far. < takes it back." in " ".join(screen.text.split())


@at_table
async def test_what_is_sealed_is_shown(session, screen):
    session.stage(sealed=SealedChoice(session.snapshot.prompts[0], ("walk", "Lima")), prompts=[])
    await screen.wait_for("You have sealed: Walk › Lima")


@at_table
async def test_a_pressing_command_rings_and_is_in_sight_beside_a_move(session, screen, monkeypatch):
    monkeypatch.setattr(table, "ATTENTIVE_SECONDS", 0)
    session.offered = [Command("pause", PAUSED), Command("accept_hosting", CHECKED, pressing=True)]
    session.changed()
    await screen.wait_for("In the table's menu (Esc): Your record")
    assert "The table needs you" in screen.lines[0] and screen.selected == "Walk ›"
    assert screen.written.count("\a") - screen.written.count("\x1b]2;") == 1
    await screen.press("escape", "down", "enter")
    assert session.ran == ["accept_hosting"]


@at_table
async def test_an_absence_is_shown_before_it_can_be_accepted(session, screen):
    session.offered = [Command("accept_absence", CHECKED, pressing=True)]
    session.snapshot.log.append(GameEvent(1, event("A bot played for you.")))
    session.stage(missed_from=0, prompts=[])
    await screen.press("enter", "down", "enter")
    assert "While you were away" in screen.text and "A bot played for you." in screen.text
    assert session.ran == []
    await screen.press("escape", "end", "enter")
    assert session.ran == ["accept_absence"]


@at_table
async def test_a_player_reads_their_role_and_then_is_ready(session, screen):
    session.offered = [Command("ready", CHECKED, pressing=True)]
    session.stage(unready=[0, 1])
    await screen.wait_for("You are the Ferryman.")
    await screen.press("enter")
    assert (session.ran, session.answers) == (["ready"], [])
    session.offered = []
    session.stage(unready=[1], prompts=[])
    await screen.wait_for("Waiting for Bob to be ready")
    assert "Ferryman" not in screen.text


@at_table
async def test_the_curtain_leaves_nothing_of_the_last_player(session, screen):
    session.tell("A secret.")
    await screen.type("/my plan")
    await screen.press("pageup")
    session.offered = [Command("lift_curtain", CHECKED)]
    session.stage(curtain="Bob", me=1, view={}, prompts=[], log=[])
    screen.reaction_time = 0.1
    await screen.press("enter")
    assert "Pass the keyboard to Bob" in screen.text and "secret" not in screen.text
    assert session.ran == []
    screen.reaction_time = 2
    await screen.press("enter")
    assert session.ran == ["lift_curtain"]
    session.stage(curtain=None, view={"gold": 1})
    await screen.press("/")
    assert "gold 1" in screen.text and "my plan" not in screen.text


@at_table
async def test_quitting_offers_the_ways_to_leave_well(session, screen):
    session.offered = [
        Command("hand_over:Bob", CHECKED, on_quit=True),
        Command("pause", PAUSED, on_quit=True),
    ]
    await screen.press("c-c", "down", "enter")
    assert "The table is offered." in screen.text
    await screen.press("c-c", "down", "down", "enter")
    await screen.ended()
    assert session.ran == ["hand_over:Bob", "pause"]


@at_table
async def test_a_second_ctrl_c_just_leaves(session, screen):
    session.offered = [Command("pause", PAUSED, on_quit=True)]
    await screen.press("c-c", "c-c")
    await screen.ended()
    assert session.ran == []


@at_table
async def test_the_bots_level_is_said(session, screen):
    session.stage(players=[Player("Ada"), Player("Bob", bot=True, level="casual")])
    await screen.press("@")
    assert "casual bot" in screen.lines[0] and "Bob (casual bot)" in screen.text


@at_table
async def test_a_pile_opens_from_the_tables_menu(session, screen):
    await screen.press("escape")
    await screen.type("discard\r")
    assert "Queen" in screen.text and "Jack" in screen.text
