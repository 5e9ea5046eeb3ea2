"""`paravent learn`."""

import asyncio
from contextlib import closing

import pytest

from client.i18n.answers import spell
from client.presenter.status import status
from client.session.lesson import LessonSession
from client.tui.table import show_table
from rules.core.catalog import LANGUAGES
from rules.core.lesson import LEARNER
from rules.core.library import game_ids, load_game
from tests.client.terminal import terminal


def in_lesson(game, script, lang="en"):
    async def run():
        with closing(LessonSession(load_game(game), "North", lang, pace=0)) as session:
            async with terminal(show_table(session, lang)) as screen:
                await screen.press("enter")
                await script(screen, session.snapshot)

    asyncio.run(run())


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("game", game_ids())
def test_each_lesson_shows_its_tips_whole_and_ends_in_a_win(game, lang):
    steps = sum(beat.seat == LEARNER for beat in load_game(game).lesson().beats)

    async def script(screen, snapshot):
        for step in range(1, steps + 1):
            await screen.until(lambda: snapshot.prompts)
            await screen.settle()
            assert f" {step} " in snapshot.tip
            assert "".join(snapshot.tip.split()) in "".join(screen.text.split())
            await screen.press("escape", "down", "enter")  # the table's menu: play this step
        await screen.until(lambda: snapshot.outcome)
        assert LEARNER in snapshot.outcome.winners

    in_lesson(game, script, lang)


@pytest.mark.parametrize("game", [each for each in game_ids() if load_game(each).lesson()])
def test_a_lesson_never_says_that_it_waits_for_a_bot(game):
    async def learn():
        session = LessonSession(load_game(game), "Ada", "en", pace=0)
        session.watch(lambda: said.add(status(session.snapshot, "en", False, False)))
        said.add(status(session.snapshot, "en", False, False))
        session.run("begin")
        while not session.snapshot.outcome:
            session.run("show")
            await asyncio.sleep(0)

    said = set()
    asyncio.run(learn())
    assert said and not any("Bot" in each for each in said)


def test_a_wrong_move_is_not_played_and_the_right_one_is_named():
    async def script(screen, snapshot):
        view, question = snapshot.view, snapshot.prompts[0].prompt.question
        words = snapshot.game.words("en", snapshot.setup, snapshot.names)
        taught = spell(
            words, view, question, question.check(snapshot.game.lesson().beats[0].answer)
        )
        await screen.type("keep 4 4 4")
        await screen.press("enter")
        assert snapshot.view is view and "this step is: " + taught[:5] in screen.text
        await screen.type("for me")
        await screen.press("enter")
        await screen.wait_for("Step 2 of")
        await screen.press("escape", *"again", "enter")
        assert screen.selected == "Begin the lesson"

    in_lesson("robobellum", script)


@pytest.mark.parametrize("game", game_ids())
def test_each_lesson_ends_in_line_mode(game, paravent):
    steps = sum(beat.seat == LEARNER for beat in load_game(game).lesson().beats)
    typed = ["begin", *["", "/table", "this step"] * steps]
    assert paravent("learn", game, typed=typed).out.endswith(f"paravent play {game}\n")


def test_leaving_early_says_how_to_come_back(paravent):
    assert paravent("learn", "robobellum").out.endswith("paravent learn robobellum\n")
