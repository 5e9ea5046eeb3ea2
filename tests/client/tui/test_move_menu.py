"""Making a move on the full screen, by keys and mouse."""

from client.model import Command, Phrase, Refusal
from rules.core.errors import Refused
from rules.core.observation import SeatPrompt
from rules.core.questions import Choice, Number, Prompt, Text
from tests.client.fake_session import CHECKED, PAUSED, at_table, turn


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
async def test_the_sideline_is_a_row_of_the_menu(session, screen):
    aside = SeatPrompt(-1, Prompt(Choice("fault", ("swearing", "lying")), optional=True))
    session.stage(prompts=[*session.snapshot.prompts, aside])
    await screen.type("fault\rly\r")
    assert session.answers == ["lying"]
    assert screen.selected == "Walk ›"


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
