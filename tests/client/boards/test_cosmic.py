import asyncio
from itertools import islice
from random import Random

import pytest

from client.boards import BoardState, MenuState, board_for, render
from client.boards.cosmic.context import letters_for
from client.term.ascii import ascii_cell
from client.tui.table import show_table
from client.tui.toolkit.theme import appearance
from rules.core.catalog import LANGUAGES
from rules.core.state import REFEREE, SPECTATOR
from rules.cosmic.game import GAME
from tests.client.engine_session import EngineSession
from tests.client.terminal import terminal
from tests.rules.cosmic.table import BLUE, GOLD, GREEN, PEACE, RED, Table
from tests.rules.suite import Run, as_received, nested, options_of

NAMES = ("Red", "Blue", "Green", "Gold", "Wolfgang Amadeus", "リバー・ソング博士", "Bot 1", "Bot 2")
SIZES = ((60, 16), (80, 16), (100, 20), (120, 27), (116, 36))


def board(seats=4, lang="en"):
    return board_for(GAME.words(lang, GAME.setup(seats), NAMES[:seats]))


def drawn(table, viewer=RED, size=(80, 16), lang="en"):
    board_state = BoardState(table.view(viewer), viewer)
    return str(render(board(len(table.state.seats), lang), board_state, *size))


def midgame(seats=4):
    return Table(
        seats,
        powers={RED: "warrior", BLUE: "macron", GREEN: "oracle", GOLD: "clone"},
        holds={RED: ["extension:2", "edict:cosmic_zap", "flare:virus"]},
        moons=["magma"],
        on={"x2": (GOLD, 2)},
        bases={RED: ["p21", "p33"], GREEN: ["p33", "p04", "p15"], GOLD: ["p21"]},
        hole={BLUE: 3},
    )


@pytest.mark.parametrize(
    ("seats", "lang", "columns", "rows"),
    [(4, "en", 60, 20), (4, "fr", 120, 40), (8, "en", 80, 24), (8, "fr", 80, 24)],
)
def test_a_reveal_on_the_screen(seats, lang, columns, rows):
    async def look_at_it():
        session = EngineSession("cosmic", seats, names=(*NAMES[:5], "River", *NAMES[6:]))
        session.match = midgame(seats).fight(20, 8, friends={GREEN: 2}).match
        session.snapshot.log.clear()
        session._play_on()
        async with terminal(show_table(session, lang), columns, rows) as screen:
            screen.matches(f"cosmic-reveal-{seats}-{lang}-{columns}x{rows}")

    asyncio.run(look_at_it())


@pytest.mark.parametrize("size", SIZES)
def test_a_reveal_shows_its_arithmetic(size):
    screen = drawn(Table().fight(12, 8), size=size)
    for part in ("Attack 12", "Attack 8", "+ 4 pawns", "+ 5 lucre", "= 16", "= 17 ◄", "is winning"):
        assert part in screen


@pytest.mark.parametrize("seats", [4, 6, 8])
def test_the_last_duel_stays_until_the_next_launch(seats):
    table = midgame(seats).fight(20, 8)
    assert "Blue is unmasked: Macron!" in drawn(table, GOLD)
    assert "= 45" in drawn(table.finish(), GOLD)
    aiming = drawn(table.until("launch"), GOLD)
    assert "Blue beats off Red. Pawns lost: Red 4." in aiming
    assert "Red 20 + 4 = 24  ·  Blue 8 + 32 + 5 = 45" in aiming
    said = board(seats).describe(BoardState(table.view(GOLD), GOLD))
    assert any(each.startswith("Last duel: Red 20 + 4 = 24. Blue 8 + 32") for each in said)


def test_a_player_reads_whether_their_power_is_still_secret():
    table = midgame().fight(20, 8)
    assert "Still secret." in drawn(table, RED) and "Known to all." in drawn(table, BLUE)


def test_anyone_opens_the_discard():
    table = midgame().fight(20, 8).finish()
    (discard,) = board().piles(BoardState(table.view(SPECTATOR), SPECTATOR))
    assert sorted(discard.body.splitlines()) == ["Attack 20", "Attack 8"]


def test_before_the_cards_only_known_powers_are_counted():
    table = midgame().launch().until("play")
    assert "card + 8 (4 pawns) + 5 lucre" in drawn(table, RED)
    assert "card + 32 (4 pawns) + 5 lucre" in drawn(table, BLUE)


def test_secrets_show_only_to_those_who_know_them():
    table = midgame()
    for secret, knows in (("Warrior", RED), ("Macron", BLUE), ("Magma", BLUE), ("Virus", RED)):
        viewers = (RED, BLUE, GREEN, SPECTATOR, REFEREE)
        assert [each for each in viewers if secret in drawn(table, each)] == [knows, REFEREE]


def test_pawns_that_are_ticked_show_hollow():
    table = Table().until("launch")
    crew = table.question(RED).branches["attack"].fields["pawns"]
    board_state = BoardState(
        table.view(RED), RED, None, MenuState(crew, "p01", picked=("p01", "p01", "p03"))
    )
    assert "●●○○   ●●●●   ●●●○" in str(render(board(), board_state, 80, 16))


def test_an_offer_stands_on_the_board():
    table = Table().fight(PEACE, PEACE).offer(RED, give_base="p01", ask_cards=["attack:20"])
    said = " Red offers a base on Red's planet 1\n Blue would give "
    assert f"{said}Attack 20 or more" in drawn(table, BLUE)
    assert f"{said}1 card" in drawn(table, GOLD)


@pytest.mark.parametrize(("moon", "said"), [("caeca", "You hold 5 cards"), ("vafot", "a walk")])
def test_a_seat_that_cannot_see_is_told_why(moon, said):
    table = Table(moons=[moon]).land(moon).finish().again("stop")
    assert said in drawn(table) and "●" not in drawn(table)
    assert said in " ".join(board().describe(BoardState(table.view(RED), RED)))


def test_each_seat_has_a_letter_of_its_own():
    assert letters_for(["émile", "Bot 1", "Bot 2", "Ada", "博士", ""]) == [*"EBCADF"]


def test_the_board_in_sentences():
    said = board().describe(BoardState(midgame().view(RED), RED))
    assert said[0] == (
        "Red: 2 of 5 foreign bases, 5 lucre, 8 cards, 0 pawns in the Black Hole. Power: Warrior."
        " It is still secret."
    )
    assert "Planet 4: 3 pawns, 1 pawn of Green." in said[1]
    assert "Moon (b), around Blue's planet 2, is X 2: 2 pawns of Gold." in said


@pytest.mark.parametrize("seats", [2, 3, 4, 6, 8])
def test_any_moment_is_drawn_with_a_spot_for_each_target_and_a_readable_card(seats):
    rng, previous = Random(seats), None
    drawer = board(seats, LANGUAGES[seats % 4 // 2])
    articles = {"", *(article.id for article in drawer.words.glossary())}
    for run in islice(Run(GAME, seats, {}, seats), 0, 900, 5):
        viewer = rng.choice([*run.match.prompted() * 3, SPECTATOR, REFEREE])
        seen, menu_state, targets = as_received(run.observe(viewer)), None, set()
        for posed in seen.prompts[:1]:
            questions = list(nested(posed.prompt.question))
            question = next((q for q in questions if q.key == "target"), rng.choice(questions))
            menu_state = MenuState(question, next(iter(options_of(question)), None))
            if question.key == "target" and seen.view["senses"] == "table":
                targets = set(question.options)
        board_state = BoardState(seen.view, viewer, previous, menu_state)
        canvas, previous = render(drawer, board_state, *rng.choice(SIZES)), seen.view
        assert targets <= {spot.option for spot in canvas.spots}
        assert {spot.article for spot in canvas.spots} <= articles
        for text, style in (span for row in canvas.rows() for span in row):
            appearance(style)
            assert all(ascii_cell(char) != "?" for char in text if char not in f"?♪{NAMES[5]}")
        assert drawer.describe(board_state)
