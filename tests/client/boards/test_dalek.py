import asyncio
from itertools import islice
from random import Random

import pytest

from client.boards import BoardState, MenuState, board_for, render
from client.term.ascii import ascii_cell
from client.tui.table import show_table
from client.tui.toolkit.theme import appearance
from rules.core.catalog import LANGUAGES
from rules.core.questions import Choice
from rules.dalek.game import GAME
from tests.client.engine_session import EngineSession
from tests.client.terminal import terminal
from tests.rules.dalek.table import DAVROS, Turn, dalek, dalek_phase, sector
from tests.rules.suite import Run, as_received, nested, options_of

NAMES = ("Clara", "Amy", "Rose Marion Tyler", "リバー・ソング博士")
SIZES = ((60, 16), (80, 16), (100, 20), (120, 27), (116, 36))


def board(seats, lang="en"):
    return board_for(GAME.words(lang, GAME.setup(seats), NAMES))


def drawn(turn, selected, size=(80, 16)):
    board_state = BoardState(
        GAME.view(turn.state, 0), 0, None, MenuState(turn.question(0), selected)
    )
    return render(board(len(turn.state.lords)), board_state, *size)


def crisis():
    g = sector(
        *(1, 5, 5, 2),
        tokens=["ryy", "b", "gomm"],
        lives=[9, 3, 12, 0],
        tardis=5,
        waived="o",
        ruins=(7,),
        traps=("S3",),
        drawn=53,
        N1=dalek("guard-ry", step=1, weapon="shield"),
        N2=dalek("commander-ryb", step=2, weapon="gunsticks"),
        E3=dalek("strategist-bgom", step=1),
        S2=DAVROS,
        W1="warrior-rb",
    )
    return Turn(g, "act")


@pytest.mark.parametrize(("columns", "rows"), [(60, 20), (80, 24), (120, 40)])
def test_a_crisis_on_the_screen(columns, rows):
    async def look_at_it():
        session = EngineSession("dalek", names=(*NAMES[:3], "River"))
        session.match = crisis().match
        session.snapshot.log.clear()
        session._play_on()
        async with terminal(show_table(session, "en"), columns, rows) as screen:
            screen.matches(f"dalek-crisis-{columns}x{rows}")

    asyncio.run(look_at_it())


@pytest.mark.parametrize("size", SIZES)
def test_the_odds_follow_the_cursor(size):
    turn = Turn(sector(5, tokens=["r"], N2="guard-ry", S2="eternal-rybgo"), "move")
    for tile, shown in ((2, ["52.4%", "67.9%"]), (8, ["9.2%", "21.9%"])):
        assert all(odds in str(drawn(turn, tile, size)) for odds in shown)
    assert "%" not in str(drawn(turn, 4, size))


def test_a_shot_is_drawn_up_to_what_stops_it():
    def arrows(*tiles, **fields):
        return str(drawn(Turn(sector(*tiles, N2="drone-y", **fields), "move"), None)).count("▼")

    assert [arrows(2), arrows(5), arrows(8), arrows(1), arrows(8, tardis=2)] == [1, 2, 3, 3, 1]


def test_an_arriving_dalek_is_previewed_with_its_fire():
    turn = dalek_phase(sector(5), "guard-ry")
    assert "RY★" in str(drawn(turn, "N1"))
    assert ["−1" in str(drawn(turn, slot)) for slot in ("N1", "N2")] == [False, True]


def test_nothing_is_drawn_before_the_deal():
    board_state = BoardState(GAME.view(GAME.start(GAME.setup(2)), 0), 0)
    assert not str(render(board(2), board_state, 80, 16)).strip()
    assert board(2).describe(board_state) == []


def test_the_board_in_sentences():
    said = board(4).describe(BoardState(GAME.view(crisis().state, 0), 0))
    assert said[0] == "The bomb goes off in 8 cards. Daleks: 5 of 12. Zones destroyed: 1 of 3."
    assert "Clara: zone 1, ADF, 9 lives. Tokens: red, yellow and yellow." in said
    assert (
        "N1: Guard, red and yellow. It carries: Energy Shield. It shoots Clara for 1."
        " It destroys ADF in 2 advances."
    ) in said


@pytest.mark.parametrize("seats", [1, 2, 3, 4])
def test_any_moment_is_drawn_with_a_spot_for_each_zone_or_slot_on_offer(seats):
    rng, previous = Random(seats), None
    drawer = board(seats, LANGUAGES[seats % 2])
    articles = {"", *(article.id for article in drawer.words.glossary())}
    for run in islice(Run(GAME, seats, {}, seats, "casual"), 0, None, 2):
        seen = as_received(run.observe(run.match.request.seat if run.match.request else 0))
        menu_state, places = None, set()
        if seen.prompts:
            question = rng.choice(list(nested(seen.prompts[0].prompt.question)))
            menu_state = MenuState(question, rng.choice(list(options_of(question))))
            if isinstance(question, Choice) and question.key in (*drawer.steered, "land", "arm"):
                places = set(question.options)
        board_state = BoardState(seen.view, 0, previous, menu_state)
        canvas, previous = render(drawer, board_state, *rng.choice(SIZES)), seen.view
        assert places <= {spot.option for spot in canvas.spots}
        assert {spot.article for spot in canvas.spots} <= articles
        for text, style in (span for row in canvas.rows() for span in row):
            appearance(style)
            assert all(ascii_cell(char) != "?" for char in text if char not in f"?{NAMES[3]}")
        assert drawer.describe(board_state)


def test_arrows_steer_the_time_lord_and_clicks_choose():
    async def play():
        session = EngineSession("dalek", 1)
        turn = Turn(sector(5, N1="drone-r"), "move")
        session.match = turn.match
        session._play_on()
        async with terminal(show_table(session, "en")) as screen:
            await screen.press("left", "up", "enter")
            for _ in range(2):
                if len(session.answers) < 2:
                    await screen.click("Drone")
        assert session.answers == [1, ("fight-N1", None)]

    asyncio.run(play())


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_game_is_played_to_its_end_by_keys(lang):
    async def play():
        session = EngineSession("dalek", 2, seed=3)
        async with terminal(show_table(session, lang)) as screen:
            for _ in range(400):
                if outcome := session.snapshot.outcome:
                    break
                await screen.press("enter")
            words = GAME.words(lang, session.snapshot.setup, NAMES)
            await screen.wait_for(words.ending(outcome)[:20])

    asyncio.run(play())
