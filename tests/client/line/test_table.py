"""Line mode, by typed lines."""

import asyncio
import io
import re
import sys
from queue import SimpleQueue
from random import Random

import pytest

from client.line.table import play_plain
from client.model import Chat, Command, GameEvent, Phrase
from rules.core.flow import Outcome
from rules.core.library import game_ids
from rules.core.questions import Number, Text
from tests.client.engine_session import EngineSession
from tests.client.fake_session import FakeBoard, FakeSession, event, turn


@pytest.fixture
def script(monkeypatch, capsys):
    """Plays these lines from a pipe, and returns what was printed."""
    monkeypatch.setattr("client.presenter.context.board_for", FakeBoard)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")

    def run(session, *lines, lang="en"):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        answer = session.answer

        def answer_and_end(prompt_id, value):
            answer(prompt_id, value)
            session.stage(phase="over", outcome=Outcome((0,), "won"))

        session.answer = answer_and_end
        asyncio.run(asyncio.wait_for(play_plain(session, lang), 30))
        return capsys.readouterr().out

    return run


class Guesser(io.StringIO):
    """Types small numbers for ever."""

    def __init__(self):
        super().__init__()
        self.rng = Random(1)

    def readline(self):
        return f"{self.rng.choice((0, 1, 1, 1, 1, 2, 2, 3, 4, 5, 6, 7))}\n"


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize("game", game_ids())
def test_a_game_is_played_to_its_end_by_numbers(game, lang, monkeypatch, capsys):
    session = EngineSession(game, level="casual")
    monkeypatch.setattr(sys, "stdin", Guesser())
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    asyncio.run(asyncio.wait_for(play_plain(session, lang), 120))
    printed, snapshot = capsys.readouterr().out, session.snapshot
    words = snapshot.game.words(lang, snapshot.setup, snapshot.names)
    assert printed.endswith(words.ending(snapshot.outcome) + "\n")
    assert not re.search("[\x00-\x09\x0b-\x1f\u2500-\u25ff]", printed), "controls or drawings"


def test_a_move_by_number_or_by_name(script):
    session = FakeSession(turn())
    printed = script(session, "2", "/back", "1", "EVO")
    assert "You have 3 gold.\nYour move, Ada\nWhich turn?\n  1. Walk\n  2. Forge\n" in printed
    assert session.answers == [("walk", "Évora")]


def test_bad_input_is_explained_and_loses_nothing(script):
    session = FakeSession(turn())
    printed = script(session, "1", "9" * 5000, "0", "²", "zzz", "o", "/nope", "\x1b[A", "3")
    for complaint in ("from 1 to 4.", "No line matches", "Several lines match", "no command /nope"):
        assert complaint in printed
    assert session.answers == [("walk", "Lima")]


def test_several_boxes_are_ticked_on_one_line(script):
    session = FakeSession(turn())
    assert "Pick 2 more first." in script(session, "forge", "1", "2, 3 1")
    assert session.answers == [("forge", ("ace", "king"))]


@pytest.mark.parametrize(
    ("question", "lines", "answer"),
    [(Number("bid", 0, 4), ["5", "-1", "0"], 0), (Text("order", 5), ["too long", "2"], "2")],
)
def test_a_number_or_a_text_is_typed_as_it_is(script, question, lines, answer):
    session = FakeSession(question)
    script(session, *lines)
    assert session.answers == [answer]


def test_a_ruinous_move_is_confirmed_first(script):
    session = FakeSession(turn())
    assert "This loses the game.\n  1. Yes" in script(session, "burn", "2", "end")
    assert session.answers == [("end", None)]


def test_the_commands_in_french(script):
    session = FakeSession(turn())
    session.offered = [Command("pause", Phrase("status.held_up"))]
    lines = ("? 1", "/pourquoi", "/regles oslo", "/dire salut", "/table", "1", "!", "conseil")
    printed = script(session, *lines, lang="fr")
    for expected in ("Follow a road.", "no wings", "All about Oslo.", "Ada dit : salut", "(vous)"):
        assert expected in printed
    assert (session.ran, session.answers) == (["pause"], [("walk", "Lima")])


def test_a_returning_player_is_told_only_what_they_missed(script):
    log = [GameEvent(1, event("Seen.")), GameEvent(2, event("Night.")), Chat("Bob", "hi")]
    printed = script(FakeSession(turn(), log=log, missed_from=1))
    assert "While you were away\nNight.\nBob says: hi\n" in printed and "Seen." not in printed


def test_the_c_locale_gets_only_ascii(script, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    printed = script(FakeSession(turn()), "1", "?", lang="fr")
    assert "1. Evora" in printed and printed.isascii()


class Keyboard(SimpleQueue):
    readline = SimpleQueue.get

    def isatty(self):
        return True


def test_at_a_terminal_the_table_moves_on_while_the_player_types(monkeypatch, capsys):
    session, keyboard, printed = FakeSession(turn()), Keyboard(), []
    monkeypatch.setattr("client.presenter.context.board_for", FakeBoard)
    monkeypatch.setattr(sys, "stdin", keyboard)

    async def shown(text):
        while text not in "".join(printed):
            await asyncio.sleep(0.001)
            printed.append(capsys.readouterr().out)

    async def play():
        playing = asyncio.create_task(play_plain(session, "en"))
        session.tell("Dawn.")
        keyboard.put("walk\n")
        await shown("4. Quito")
        session.ask(turn(("Perth", "Quito")))
        await shown("4. Quito\n  5. Perth")
        keyboard.put("3\n")
        await shown("That can no longer be done.")
        session.stage(awaited=[1])
        keyboard.put("4\n")
        await shown("Waiting for Bob")
        # Another seat of the same player: its log tells the same game again.
        session.stage(me=1, log=[*session.snapshot.log, GameEvent(7, event("Dusk."))])
        await shown("Dusk.")
        keyboard.put("/quit\n")
        await playing

    asyncio.run(asyncio.wait_for(play(), 30))
    assert session.answers == [("walk", "Quito")]
    assert "".join(printed).count("Dawn.") == 1
