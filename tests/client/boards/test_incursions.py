import asyncio
import re
from itertools import islice

import pytest

from client.boards import BoardState, MenuState, board_for, render
from client.boards.incursions.chart import BRINK, SIGNS, TEMPLE
from client.term.ascii import ascii_cell
from client.tui.table import show_table
from client.tui.toolkit.theme import appearance
from rules.core.catalog import LANGUAGES
from rules.incursions.game import GAME
from rules.incursions.words import ABOUT_PLACES
from tests.client.engine_session import EngineSession
from tests.client.terminal import terminal
from tests.rules.incursions.table import Table, hero
from tests.rules.suite import Run, as_received, nested, options_of

NAMES = ("Ada", "Bartholomew the Bold", "Cleo", "リバー・ソング博士")
SIZES = ((60, 16), (80, 16), (100, 20), (120, 27), (116, 36))


def board(seats=4, lang="en"):
    return board_for(GAME.words(lang, GAME.setup(seats), NAMES))


def crisis():
    table = Table(
        hero("cleric", "ALT", "ALT KIS COU MAG pegasus", actions=3),
        hero("smith", "KAK", "KAD ZHU HIR AKE ART", actions=0, ended=True),
        hero("hunter", "MOU", "SAL BOR QUE PAR MIR TOB"),
        hero("wizard", "MOU", "ERE NUL", stored="quiet"),
        cubes={"MAR": 3, "KIS": 3, "K8P": 3, "GIS": 1, "NUL": 2, "VAR": 2, "TOB": 1},
        temples=["ALT", "MID", "SKA"],
        runes=["red"],
        struck="KIS NUL",
        invasions=2,
        panic=5,
        day=4,
    )
    for city in (layer := ["MAR", "K8P", "GIS", "VAR", "TOB"]):
        table.state.threats.remove(city)
    table.state.threats.stack(layer)
    return table


def at_the_table(scene, lang="en", columns=80, rows=24):
    """Runs `scene(screen, session)` on the real screen."""

    async def run():
        session = EngineSession("incursions", names=(*NAMES[:3], "Dan"))
        session.match = crisis().match
        session.snapshot.log.clear()
        session._play_on()
        async with terminal(show_table(session, lang), columns, rows) as screen:
            await scene(screen, session)

    asyncio.run(run())


@pytest.mark.parametrize(("columns", "rows"), [(60, 20), (80, 24), (120, 40)])
def test_a_crisis_on_the_screen(columns, rows):
    async def scene(screen, session):
        screen.matches(f"incursions-crisis-{columns}x{rows}")

    at_the_table(scene, "en", columns, rows)


def test_a_city_is_picked_with_the_arrows():
    async def scene(screen, session):
        await screen.press("enter", "down", "right", "enter")
        assert session.answers == [("road", "NUL")]

    at_the_table(scene)


@pytest.mark.parametrize(("city", "way"), [("UBE", "road"), ("SKA", "express"), ("AZU", "wolf")])
def test_a_click_on_a_city_finds_the_cheapest_way_there(city, way):
    async def scene(screen, session):
        place = screen.find(city)
        await screen.click(place)
        assert session.answers == []
        await screen.click(place)
        assert session.answers == [(way, city)]

    at_the_table(scene)


@pytest.mark.parametrize(
    ("typed", "city"), [("SKAROGNE", "SKA"), ("huit pics", "K8P"), ("mÂr", "MAR"), ("k8p", "K8P")]
)
def test_a_city_is_picked_by_typing(typed, city):
    async def scene(screen, session):
        await screen.type("pegase\r\r")
        await screen.type(f"{typed}\r")
        assert session.answers == [("pegasus", ("0", city))]

    at_the_table(scene, "fr")


def test_a_teammates_move_leaves_the_menu_where_it_was():
    async def scene(screen, session):
        await screen.type("road\rnul")
        table = Table()
        table.match = session.match
        table.play(2, ("road", "BOR"))
        session._play_on()
        await screen.press("enter")
        assert session.answers == [("road", "NUL")]

    at_the_table(scene)


def test_colours_keep_their_own_signs_in_ascii():
    assert len({ascii_cell(sign) for sign in (*SIGNS.values(), TEMPLE, BRINK)}) == 6


@pytest.mark.parametrize("size", SIZES)
def test_the_map_shows_every_road_and_only_real_dangers(size):
    drawn = render(board(), BoardState(crisis().view, 0), *size)
    right = max(spot.x + spot.width for spot in drawn.spots if spot.option == "K8P")
    chart = "\n".join(line[: right + 4] for line in drawn.lines())
    cities = GAME.setup(4).components.cities
    row = {city.id: city.row for city in cities}
    slanted = sum(row[end] > city.row for city in cities for end in city.roads)
    assert chart.count("/") + chart.count("\\") in (slanted, 2 * slanted)
    # Marienburg, Eight Peaks and the legend. Kislev's card is in the discards.
    assert len(re.findall(f"{BRINK}+", str(drawn))) == 3


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_moment_can_be_drawn_and_told(lang):
    for seats, seed in ((2, 1), (4, 2), (4, 3)):
        drawing, previous = board(seats, lang), None
        articles = {"", *(article.id for article in drawing.words.glossary())}
        for run in islice(Run(GAME, seats, {}, seed), 0, None, 2):
            seat = run.inputs // 2 % seats
            seen = as_received(run.observe(seat))
            questions = [q for posed in seen.prompts for q in nested(posed.prompt.question)]
            question = run.rng.choice(questions) if questions else None
            menu_state = question and MenuState(question, next(iter(options_of(question))))
            board_state = BoardState(seen.view, seat, previous, menu_state)
            drawn = render(drawing, board_state, *run.rng.choice(SIZES))
            previous = seen.view
            assert all(appearance(style) for row in drawn.styles for style in set(row))
            assert {spot.article for spot in drawn.spots} <= articles
            if question and question.key in ABOUT_PLACES:
                assert set(options_of(question)) <= {spot.option for spot in drawn.spots}
            assert not set("".join(drawing.describe(board_state))) & {*SIGNS.values(), TEMPLE}


@pytest.mark.parametrize("size", SIZES[1:])
def test_four_full_hands_all_show(size):
    cities = GAME.start(GAME.setup(4)).atlas.ids
    events = ("resilience", "divination", "pegasus", "fervour")
    heroes = [
        hero(role, hand=" ".join((*cities[seat::8], events[seat])))
        for seat, role in enumerate(("hunter", "slayer", "smith", "fence"))
    ]
    drawn = render(board(lang="fr"), BoardState(Table(*heroes).view, None), *size)
    held = [spot.article for spot in drawn.spots if spot.option is None]
    assert {card for each in heroes for card in each.hand} <= set(held)
