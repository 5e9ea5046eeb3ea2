"""No keystroke meant for something else makes a move."""

from rules.core.questions import Choice, Menu
from tests.client.fake_session import at_table, turn

CARDS = Choice("card", ("18", "6"))


@at_table
async def test_a_second_line_of_chat_is_chat(session, screen):
    session.ask(CARDS, prompt_id=2)
    await screen.type("/how many?\r")
    await screen.type("18\r\r")
    assert [line.text for line in session.snapshot.log] == ["how many?", "18"]
    assert session.answers == [] and "Esc go to your move" in screen.lines[-1]
    await screen.press("escape")
    await screen.type("18\r")
    assert session.answers == ["18"]


@at_table
async def test_a_prompt_that_comes_in_mid_word_takes_none_of_it(session, screen):
    await screen.type("wa")
    session.ask(CARDS, prompt_id=2)
    screen.reaction_time = 0.25
    await screen.press(*"lk 186", "enter")
    assert session.answers == [] and "Filter" not in screen.text and "ignored" in screen.text
    screen.reaction_time = 0.5
    await screen.press("enter")
    assert session.answers == ["18"]


@at_table
async def test_a_key_held_down_makes_one_move(session, screen):
    session.ask(CARDS, prompt_id=2)
    await screen.press("enter")
    screen.reaction_time = 0.03
    for prompt_id in range(3, 30):
        session.ask(CARDS, prompt_id=prompt_id)
        await screen.press("enter")
    assert session.answers == ["18"]


@at_table
async def test_a_quick_player_is_not_slowed(session, screen):
    session.ask(CARDS, prompt_id=2)
    await screen.press("enter")
    screen.reaction_time = 0.25
    for prompt_id in range(3, 6):
        session.ask(CARDS, prompt_id=prompt_id)
        await screen.press("enter")
    assert len(session.answers) == 4


@at_table
async def test_a_click_aimed_at_the_menu_before_is_dropped(session, screen):
    where = screen.find("Walk")
    screen.clock += 10
    session.ask(CARDS, prompt_id=2)
    await screen.settle()
    screen.reaction_time = 0.1
    await screen.click(where)
    assert session.answers == []


@at_table
async def test_enter_does_not_play_what_slips_under_the_cursor(session, screen):
    await screen.press("enter", "right")
    session.ask(turn(("Lima", "Quito")))
    screen.reaction_time = 0.3
    await screen.press("enter")
    assert session.answers == []


@at_table
async def test_an_offer_that_has_just_changed_is_not_accepted(session, screen):
    session.ask(Menu("deal", {"accept": Choice("offer", (1,)), "leave": None}), prompt_id=2)
    await screen.press("home")
    session.ask(Menu("deal", {"accept": Choice("offer", (2,)), "leave": None}), prompt_id=2)
    screen.reaction_time = 0.3
    await screen.type("\r\r")
    assert session.answers == []


@at_table
async def test_one_enter_too_many_on_a_page_plays_nothing(session, screen):
    session.ask(CARDS, prompt_id=2)
    await screen.press("?")
    await screen.type("\r\r")
    assert "Which card?" in screen.text and session.answers == []
