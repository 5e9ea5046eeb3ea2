"""Reaction windows: on a beat among people, and at once for a lone player."""

from client.model import Player
from client.tui import table
from rules.core.questions import Choice, Menu, Several
from tests.client.fake_session import WINDOW, at_table

NOTHING = Several("reaction", {})
CARDS = Choice("card", ("18", "6"))
ALONE = [Player("Ada"), Player("Bob", bot=True)]


def bells(screen):
    return screen.written.count("\a") - screen.written.count("\x1b]2;")


@at_table
async def test_a_window_asks_for_nothing(session, screen, monkeypatch):
    monkeypatch.setattr(table, "ATTENTIVE_SECONDS", 0)
    session.open_window(NOTHING)
    await screen.wait_for("Space hold")
    await screen.press("enter")
    assert "▸" not in screen.text and "Your move" not in screen.text
    session.open_window(prompt_id=3)
    await screen.wait_for("You can react")
    assert "Zap" in screen.text and "●" not in screen.title and bells(screen) == 0
    assert (session.answers, session.ran) == ([], [])


@at_table
async def test_one_key_holds_it_even_with_nothing_to_play(session, screen):
    session.open_window(NOTHING)
    await screen.press(" ")
    assert session.ran == ["stretch"] and "You are holding" in screen.lines[0]
    await screen.press("enter")
    assert session.answers == [()]


@at_table
async def test_starting_to_choose_holds_it(session, screen):
    session.open_window()
    await screen.type("z")
    assert session.ran == ["stretch"]
    await screen.type("ap\r\r")
    assert (session.answers, session.ran) == ([(("zap", None),)], ["stretch"])


@at_table
async def test_enter_twice_does_not_pass_over_a_reaction(session, screen):
    session.open_window()
    await screen.press("enter", "enter")
    assert session.answers == [] and "[x] Zap" in screen.text


@at_table
async def test_a_window_leaves_the_chat_alone(session, screen):
    await screen.type("/well")
    session.open_window()
    await screen.type(" then")
    assert "well then" in screen.text and "You could play: Zap." in screen.text
    assert session.ran == []
    await screen.press("c-space")
    assert session.ran == ["stretch"] and screen.selected == "[ ] Zap"
    await screen.press("/")
    assert "well then" in screen.text


@at_table
async def test_a_default_that_is_more_than_a_pass_is_said(session, screen):
    session.open_window(Choice("veto", ("allow", "forbid")))
    await screen.wait_for("If you do nothing: Forbid.")


@at_table
async def test_a_card_chosen_during_the_window_is_sealed_after_it(session, screen):
    session.open_window(then=CARDS)
    await screen.press("down", "enter")
    assert "you will seal: 6" in screen.text and (session.answers, session.ran) == ([], [])
    session.close_window()
    session.ask(CARDS, prompt_id=3)
    await screen.until(lambda: session.answers == ["6"])


@at_table
async def test_it_is_not_sealed_once_someone_has_reacted(session, screen):
    session.open_window(then=CARDS)
    await screen.press("down", "enter")
    session.open_window(prompt_id=3, window="1-1", then=CARDS)
    session.close_window()
    session.ask(CARDS, prompt_id=4)
    await screen.wait_for("Something has changed")
    assert session.answers == [] and screen.selected == "6"


@at_table
async def test_the_choice_of_a_card_goes_on_unbroken_when_the_window_ends(session, screen):
    session.open_window(then=CARDS)
    await screen.type("6")
    session.close_window()
    await screen.settle()
    session.ask(CARDS, prompt_id=3)
    screen.reaction_time = 0.1
    await screen.press("enter")
    assert session.answers == ["6"]


@at_table
async def test_a_lone_player_is_stopped_only_to_play(session, screen):
    session.stage(players=ALONE)
    session.ask(NOTHING, prompt_id=2, window="1-0")
    await screen.until(lambda: session.answers == [()])
    session.ask(WINDOW, prompt_id=3, window="1-0")
    await screen.press("down", "enter")
    session.ask(WINDOW, prompt_id=4, window="1-0")
    await screen.until(lambda: session.answers == [(), (), ()])
    session.ask(WINDOW, prompt_id=5, window="1-1")
    await screen.wait_for("Zap")
    assert len(session.answers) == 3


@at_table
async def test_among_people_there_is_no_passing_ahead(session, screen):
    session.open_window()
    await screen.press(" ")
    assert "keep passing" not in screen.text


@at_table
async def test_a_lone_player_gets_a_moment_to_see_a_climax(session, screen, monkeypatch):
    monkeypatch.setattr(table.TableScreen, "climax_seconds", 3000)
    session.stage(players=ALONE, view={"gold": 3, "climax": True})
    session.ask(NOTHING, prompt_id=2, window="1-0")
    await screen.wait_for("▸ Go on")
    assert session.answers == []
    await screen.press("enter")
    monkeypatch.setattr(table.TableScreen, "climax_seconds", 0.01)
    session.ask(NOTHING, prompt_id=3, window="1-0")
    await screen.until(lambda: session.answers == [(), ()])


@at_table
async def test_a_window_with_only_its_default_offers_no_reaction(session, screen):
    session.open_window(Menu("again", {"end": None}))
    await screen.wait_for("Anyone may react")
    assert "You can react" not in screen.text and "You could play" not in screen.text
