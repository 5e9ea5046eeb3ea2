"""Line mode, by typed lines."""

import asyncio
import io
import re
import sys
from queue import SimpleQueue
from random import Random

import pytest

from client import plain
from client.plain import play_plain
from client.sitting import Chat, Command, Happened, Phrase
from rules.core.flow import Outcome
from rules.core.library import game_ids
from rules.core.questions import Number, Text
from tests.client.bench import BenchSitting
from tests.client.staged import Staged, StagedBoard, turn


@pytest.fixture
def script(monkeypatch, capsys):
    """Plays these lines from a pipe, and returns what was printed."""
    monkeypatch.setattr(plain, "board_for", StagedBoard)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")

    def run(sitting, *lines, lang="en"):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        answer = sitting.answer

        def answer_and_end(prompt_id, value):
            answer(prompt_id, value)
            sitting.stage(phase="over", outcome=Outcome((0,), "won"))

        sitting.answer = answer_and_end
        asyncio.run(asyncio.wait_for(play_plain(sitting, lang), 30))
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
    sitting = BenchSitting(game, level="casual")
    monkeypatch.setattr(sys, "stdin", Guesser())
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    asyncio.run(asyncio.wait_for(play_plain(sitting, lang), 120))
    printed, picture = capsys.readouterr().out, sitting.picture
    words = picture.game.words(lang, picture.setup, picture.names)
    assert printed.endswith(words.ending(picture.outcome) + "\n")
    assert not re.search("[\x00-\x09\x0b-\x1f\u2500-\u25ff]", printed), "controls or drawings"


def test_a_move_by_number_or_by_name(script):
    sitting = Staged(turn())
    printed = script(sitting, "2", "/back", "1", "EVO")
    assert "You have 3 gold.\nYour move, Ada\nWhich turn?\n  1. Walk\n  2. Forge\n" in printed
    assert sitting.answers == [("walk", "Évora")]


def test_bad_input_is_explained_and_loses_nothing(script):
    sitting = Staged(turn())
    printed = script(sitting, "1", "9" * 5000, "0", "²", "zzz", "o", "/nope", "\x1b[A", "3")
    for complaint in ("from 1 to 4.", "No line matches", "Several lines match", "/quit: leave"):
        assert complaint in printed
    assert sitting.answers == [("walk", "Lima")]


def test_several_boxes_are_ticked_on_one_line(script):
    sitting = Staged(turn())
    assert "Pick 2 more first." in script(sitting, "forge", "1", "2, 3 1")
    assert sitting.answers == [("forge", ("ace", "king"))]


@pytest.mark.parametrize(
    ("question", "lines", "answer"),
    [(Number("bid", 0, 4), ["5", "-1", "0"], 0), (Text("order", 5), ["too long", "2"], "2")],
)
def test_a_number_or_a_text_is_typed_as_it_is(script, question, lines, answer):
    sitting = Staged(question)
    script(sitting, *lines)
    assert sitting.answers == [answer]


def test_a_ruinous_move_is_confirmed_first(script):
    sitting = Staged(turn())
    assert "This loses the game.\n  1. Yes" in script(sitting, "burn", "2", "end")
    assert sitting.answers == [("end", None)]


def test_the_commands_in_french(script):
    sitting = Staged(turn())
    sitting.offered = [Command("pause", Phrase("status.held_up"))]
    lines = ("? 1", "/pourquoi", "/regles oslo", "/dire salut", "/table", "1", "!", "conseil")
    printed = script(sitting, *lines, lang="fr")
    for expected in ("Follow a road.", "no wings", "All about Oslo.", "Ada dit : salut", "(vous)"):
        assert expected in printed
    assert (sitting.ran, sitting.answers) == (["pause"], [("walk", "Lima")])


def test_a_returning_player_is_told_only_what_they_missed(script):
    log = [Happened(1, {"text": "Seen."}), Happened(2, {"text": "Night."}), Chat("Bob", "hi")]
    printed = script(Staged(turn(), log=log, missed_from=1))
    assert "While you were away\nNight.\nBob says: hi\n" in printed and "Seen." not in printed


def test_the_c_locale_gets_only_ascii(script, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    printed = script(Staged(turn()), "1", "?", lang="fr")
    assert "1. Evora" in printed and printed.isascii()


class Keyboard(SimpleQueue):
    readline = SimpleQueue.get

    def isatty(self):
        return True


def test_at_a_terminal_the_table_moves_on_while_the_player_types(monkeypatch, capsys):
    sitting, keyboard, printed = Staged(turn()), Keyboard(), []
    monkeypatch.setattr(plain, "board_for", StagedBoard)
    monkeypatch.setattr(sys, "stdin", keyboard)

    async def shown(text):
        while text not in "".join(printed):
            await asyncio.sleep(0.001)
            printed.append(capsys.readouterr().out)

    async def play():
        playing = asyncio.create_task(play_plain(sitting, "en"))
        sitting.tell("Dawn.")
        keyboard.put("walk\n")
        await shown("4. Quito")
        sitting.ask(turn(("Perth", "Quito")))
        await shown("4. Quito\n  5. Perth")
        keyboard.put("3\n")
        await shown("That can no longer be done.")
        sitting.stage(awaited=[0, 1])
        keyboard.put("4\n")
        await shown("Waiting for Bob")
        # Another seat of the same player: its log tells the same game again.
        sitting.stage(me=1, log=[*sitting.picture.log, Happened(7, {"text": "Dusk."})])
        await shown("Dusk.")
        keyboard.put("/quit\n")
        await playing

    asyncio.run(asyncio.wait_for(play(), 30))
    assert sitting.answers == [("walk", "Quito")]
    assert "".join(printed).count("Dawn.") == 1
