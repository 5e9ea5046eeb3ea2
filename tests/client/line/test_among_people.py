"""Line mode at a terminal, with other people at the table."""

import asyncio
import sys
import time
from queue import SimpleQueue

from client.line.table import play_plain
from client.model import Chat, Command, Mark, Phrase, SealedChoice, Suggestion
from rules.core.questions import Choice, Several
from tests.client.fake_session import LABEL, FakeBoard, FakeSession, turn

CARDS = Choice("card", ("ace", "king"))


class Console(SimpleQueue):
    """Standard input as a terminal, and what has been printed since the last line was typed."""

    readline = SimpleQueue.get

    def isatty(self):
        return True

    async def type(self, line, expected="", after=10):
        self.clock, self.printed = self.clock + after, ""
        self.capsys.readouterr()
        self.put(f"{line}\n")
        await self.shows(expected)

    async def shows(self, text):
        await self.until(lambda: text in self.printed)

    async def until(self, condition):
        for _ in range(30_000):
            await asyncio.sleep(0.001)
            self.printed += self.capsys.readouterr().out
            if condition():
                return
        raise AssertionError(f"still waiting, after:\n{self.printed}")


def at_console(test):
    def run(monkeypatch, capsys):
        session, console = FakeSession(turn(), whisper_to=["Bob"]), Console()
        console.capsys, console.printed, console.clock = capsys, "", 0
        monkeypatch.setenv("LC_ALL", "C.UTF-8")
        monkeypatch.setattr("client.presenter.context.board_for", FakeBoard)
        monkeypatch.setattr("client.presenter.key_guard.monotonic", lambda: console.clock)
        monkeypatch.setattr(sys, "stdin", console)

        async def play():
            console.playing = asyncio.create_task(play_plain(session, "en"))
            try:
                await console.shows("4. End")
                await test(session, console)
            finally:
                console.put("")
                await console.playing

        asyncio.run(play())

    return run


@at_console
async def test_a_line_after_chat_is_asked_about_before_it_plays(session, console):
    await console.type("/say which one?", "Ada says: which one?")
    await console.type("4", "Play this? End")
    assert session.answers == []
    await console.type("2", "Which turn?")
    await console.type("4", "")
    await console.until(lambda: session.answers == [("end", None)])


@at_console
async def test_an_open_chat_takes_every_line_until_it_is_closed(session, console):
    await console.type("/say", "The chat is open")
    await console.type("4", "Ada says: 4")
    await console.type("?", "Ada says: ?")
    await console.type("", "The chat is closed.\nWhich turn?")
    assert session.answers == []


@at_console
async def test_a_line_typed_for_the_prompt_before_plays_nothing(session, console):
    console.clock += 10
    session.ask(CARDS, prompt_id=2)
    await console.shows("2. King")
    await console.type("2", "was not played", after=0.1)
    await console.type("2", "Play this? King")
    assert session.answers == []


@at_console
async def test_a_mistyped_whisper_is_kept_for_the_right_name(session, console):
    await console.type("/ww Bob the 40", "Not sent: /ww Bob the 40")
    await console.type("/w Bbo the 40", "Whisper “the 40” to whom?\n  1. Bob")
    await console.type("1", "The host's machine can read whispers.")
    assert session.snapshot.log == []
    await console.type("yes", "Ada whispers to Bob: the 40")
    await console.type("/w", "1. Bob")
    await console.type("1", "goes to Bob alone")
    await console.type("more", "Ada whispers to Bob: more")


@at_console
async def test_a_window_is_silent_unless_there_is_a_play_and_enter_holds_it(session, console):
    await console.type("end", "")
    await console.until(lambda: session.answers)
    console.printed = ""
    session.open_window(Several("reaction", {}))
    session.tell("Meanwhile.")
    await console.shows("Meanwhile.")
    session.open_window(prompt_id=3)
    await console.shows("hold the window open")
    assert (
        console.printed == "Meanwhile.\nYou could play: Zap. Press Enter to hold the window open.\n"
    )
    await console.type("", "2. [ ] Zap")
    assert (session.ran, len(session.answers)) == (["stretch"], 1)


@at_console
async def test_pointing_and_suggesting_in_words(session, console):
    await console.type("/point osl", "You point at Oslo.")
    session.stage(marks=[Mark("Bob", "city:Lima", time.time() + 3000)], teammates=[1])
    await console.shows("Bob points at Lima.")
    await console.type("/suggest", "Suggest to Bob")
    await console.type("quito", "You suggest to Bob: Walk › Quito")
    session.stage(suggestions=[Suggestion("Bob", 1, ("walk", "Lima"))])
    await console.shows("Bob suggests: Walk › Lima")
    await console.type("=", "")
    await console.until(lambda: session.answers == [("walk", "Lima")])
    assert session.pointed == ["city:Oslo"]


@at_console
async def test_the_log_by_turn_by_word_and_the_chat_with_its_times(session, console):
    session.tell("Turn 1", "Oslo falls.", "Turn 2", "Lima falls.")
    session.snapshot.log.append(Chat("Bob", "oh", time=1e9))
    session.changed()
    await console.type("/log all", "[1] Turn 1\n[2] Turn 2\n")
    await console.type("/log 1", "  Oslo falls.\n")
    await console.type("/log LIMA", "[2] Turn 2\n  Lima falls.\n")
    await console.type("/chat", "[2] Turn 2\n  2001-09-0")
    await console.type("/discard", "Queen, Jack")


@at_console
async def test_what_is_sealed_is_said_and_can_be_taken_back(session, console):
    session.offered = [Command("take_back", LABEL)]
    session.stage(sealed=SealedChoice(session.snapshot.prompts[0], ("end", None)), prompts=[])
    await console.shows("You have sealed: End")
    await console.type("<")
    await console.until(lambda: session.ran == ["take_back"])


@at_console
async def test_the_curtain_wipes_the_screen_and_the_board_is_told_afresh(session, console):
    sys.stdout.isatty = lambda: True
    session.offered = [Command("lift_curtain", LABEL)]
    session.stage(curtain="Bob", me=1, view={}, prompts=[], log=[])
    await console.shows("Pass the keyboard to Bob")
    assert "\x1b[3J" in console.printed or "\n" * 100 in console.printed
    await console.type("")
    await console.until(lambda: session.ran == ["lift_curtain"])
    session.offered = []
    session.stage(curtain=None, view={"gold": 3})
    session.ask(CARDS, prompt_id=2)
    await console.shows("Five cities.\nYou have 3 gold.")


@at_console
async def test_quitting_offers_the_ways_to_leave_well(session, console):
    session.offered = [Command("pause", LABEL, on_quit=True)]
    await console.type("/quit", "1. Confirm\n  2. Pause the game for everyone")
    await console.type("1")
    await console.playing
    assert session.ran == ["pause"]


@at_console
async def test_the_lobby_reads_out_the_seats_and_the_terms(session, console):
    session.stage(phase="lobby", view={}, prompts=[], terms=[Phrase("terms.no_whispers")])
    await console.shows("No whispers.\nIn seat order: Ada (you) and Bob.")
    session.stage(players=session.snapshot.players[::-1], me=1)
    await console.shows("In seat order: Bob and Ada (you).")


@at_console
async def test_ready_is_offered_once_the_role_has_been_read_out(session, console):
    view, session.offered = session.snapshot.view, [Command("ready", Phrase("do.ready"))]
    session.stage(view={}, prompts=[], unready=[0, 1])
    await console.type("/log", "")
    session.stage(view=view)
    await console.shows("1. I am ready")
    assert console.printed.endswith("You are the Ferryman.\nReady, Ada?\n  1. I am ready\n")
    assert console.printed.count("I am ready") == 1


@at_console
async def test_a_catch_up_prints_its_progress_in_steps_and_its_events_after(session, console):
    for percent in (1, 2, 3, 45):
        session.snapshot.held_up = Phrase("held.catching_up", {"percent": percent})
        session.tell(f"Move {percent}.")
        await console.until(lambda: True)
    await console.shows("Catching up: 45%")
    assert console.printed.count("Catching up") == 2 and "Move 1." not in console.printed
    session.stage(held_up=None)
    await console.shows("Move 1.\nMove 2.\nMove 3.\nMove 45.")


@at_console
async def test_a_turn_of_several_moves_is_announced_once(session, console):
    await console.type("end")
    await console.until(lambda: session.answers)
    session.ask(turn(), 2)
    await console.shows("4. End")
    assert "Your move" not in console.printed and "In play" not in console.printed
