import copy

import pytest

from rules.core.catalog import LANGUAGES
from rules.core.errors import BadSetup
from rules.dalek.game import GAME
from tests.rules.suite import Run


def edited(**changes):
    pack = copy.deepcopy(GAME.own_components)
    for key, value in changes.items():
        pack[key] = pack[key] | value if isinstance(value, dict) and value else value
    return pack


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"die": "rybx"}, "“x” is unknown"),
        ({"die": "r"}, "from 2 to 20 letters"),
        ({"saucers": ["ryb", "gr", "ymg", "mob"]}, "saucers #2"),
        ({"daleks": {"drone": ["r", "yy"]}}, "drone #2"),
        ({"daleks": {"emperor": ["r"]}}, "“emperor” is unknown"),
        ({"daleks": {"drone": []}}, "takes 60 Dalek cards, and the pack has 54"),
        ({"weapons": {"shield": {"count": 1, "types": ["davros"]}}}, "weapons, shield, types"),
        ({"life": 0}, "life"),
    ],
)
def test_a_mistake_is_named(changes, named):
    with pytest.raises(BadSetup) as caught:
        GAME.setup(2, components=edited(**changes))
    english, french = (
        GAME.words(lang, GAME.setup(2), "AB").text(caught.value.key, **caught.value.fields)
        for lang in LANGUAGES
    )
    assert named in english
    assert french != english


@pytest.mark.parametrize("level", ["random", "strong"])
@pytest.mark.parametrize(
    "changes",
    [
        {"tokens": 0, "neutralisers": 0, "weapons": {}},
        {"life": 1, "die": "R, Y, *", "saucers": ["rrr"] * 4},
        {"die": "ry", "davros": {"colours": "m", "after": [0] * 4, "countdown": 1}},
        {"life": 99, "tokens": 12, "neutralisers": 12, "davros": {"after": [9] * 4}},
    ],
)
def test_an_odd_pack_plays_to_the_end_and_has_its_articles(changes, level):
    game = copy.copy(GAME)
    game.own_components = edited(**changes)
    *_, run = Run(game, 2, {}, 1, level)
    words = game.words("en", run.setup, "AB")
    assert words.ending(run.match.outcome)
    weapons = [article.id for article in words.glossary() if article.group == "Dalek weapons"]
    assert weapons == list(run.setup.components.weapons)
