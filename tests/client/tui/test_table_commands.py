"""The lobby, the table's commands, coming back and leaving, on the full screen."""

from base64 import b64encode

from client.model import Command, GameEvent, Phrase, Player
from client.tui import table
from rules.core.flow import Outcome
from tests.client.fake_session import CHECKED, PAUSED, at_table, event


@at_table
async def test_table_commands_are_behind_escape_and_confirmed(session, screen):
    session.offered = [Command("abandon", Phrase("status.abandoned"), confirm=PAUSED)]
    await screen.press("escape")
    await screen.type("aband\r")
    assert session.ran == []
    await screen.type("yes\r")
    assert session.ran == ["abandon"]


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
async def test_a_pile_opens_from_the_tables_menu(session, screen):
    await screen.press("escape")
    await screen.type("discard\r")
    assert "Queen" in screen.text and "Jack" in screen.text


@at_table
async def test_many_commands_of_one_kind_get_a_menu_of_their_own(session, screen):
    names = ("Bob", "Cy", "Di")
    session.offered = [
        Command(f"hand_over:{name}", Phrase("do.hand_over", {"name": name})) for name in names
    ]
    await screen.press("escape", "down")
    assert screen.selected == "Hand the table over, and play on ›" and "Cy" not in screen.text
    await screen.press("enter", "down", "enter")
    assert session.ran == ["hand_over:Cy"]


@at_table
async def test_a_pause_can_be_ended_but_calls_nobody(session, screen):
    session.offered = [Command("unpause", Phrase("do.unpause"), pressing=True)]
    session.stage(held_up=Phrase("held.paused"))
    await screen.wait_for("Go on playing")
    assert "needs you" not in screen.text and "●" not in screen.title


@at_table
async def test_a_vote_says_who_has_yet_to_agree(session, screen):
    session.stage(open_votes=[Phrase("open_vote.abandon", {"others": ["Bob"]})])
    await screen.wait_for("waiting for Bob to agree")
