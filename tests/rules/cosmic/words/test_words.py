"""`PARAVENT_GAMES=300 pytest tests/rules/cosmic/words` words that many games."""

import ast
import os
import re
from itertools import pairwise
from pathlib import Path

import pytest

import rules.cosmic
from client.i18n.answers import spell
from client.presenter.rules_search import reader, search
from rules.core.catalog import LANGUAGES
from rules.core.errors import Refused
from rules.core.library import load_game
from rules.core.state import REFEREE, SPECTATOR
from rules.cosmic.content import EFFECTS
from rules.cosmic.game import GAME
from rules.cosmic.model.state import NOBODY
from rules.cosmic.words.glossary import article_of
from tests.rules.cosmic.table import (
    ALLIED,
    BLUE,
    GOLD,
    GREEN,
    NO_TERMS,
    PEACE,
    RED,
    START,
    Table,
)
from tests.rules.suite import Run, as_received, nested, options_of

NAMES = ("Red", "Blue", "Green", "Gold", "Pink", "Grey", "Teal", "Plum")
GAMES = int(os.environ.get("PARAVENT_GAMES", 4))
# A template, an id or a Python value that has leaked into a text.
RAW = re.compile(r"[{}_\[]|\w:\w|\b(None|True|False|p\d\d|m\d+)\b|  ")
SOURCES = [
    path
    for path in Path(rules.cosmic.__file__).parent.rglob("*.py")
    if path.parent.name not in ("words", "bots")
]


def words(lang="en", seats=4, edition=None):
    return GAME.words(lang, GAME.setup(seats, edition=edition), NAMES)


def log(table, viewer=RED, lang="en"):
    return list(filter(None, map(words(lang).event, table.events(viewer=viewer))))


def named_in_calls(*functions):
    """The strings that the rules pass to these functions before any other."""
    for path in SOURCES:
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            name = isinstance(call, ast.Call) and getattr(call.func, "attr", None)
            if isinstance(call, ast.Call) and (name or getattr(call.func, "id", "")) in functions:
                texts = (arg.value for arg in call.args if isinstance(arg, ast.Constant))
                yield from [text for text in texts if isinstance(text, str)][:1]


@pytest.mark.parametrize(
    ("section", "functions", "least"),
    [
        ("event.", ("tell", "confide", "whisper"), 60),
        ("ask.", ("Choice", "Pick", "Menu", "Form", "Number", "choice", "pick", "agrees"), 60),
        ("", ("Refused",), 2),
        ("end.", ("_end",), 2),
    ],
)
def test_all_that_the_rules_name_has_a_text(section, functions, least):
    # Edition 1 has today's texts and its own.
    named, keys = set(named_in_calls(*functions)) - {"dealt", "secrets"}, words(edition=1).texts
    assert len(named) >= least
    missing = [n for n in named if not any(f"{key}.".startswith(f"{section}{n}.") for key in keys)]
    assert missing == []


def texts_of(spoken, seen, rng):
    yield from filter(None, map(spoken.event, seen.events))
    for posed in seen.prompts:
        top = posed.prompt.question
        answer = top.check(top.sample(rng))
        yield spell(spoken, seen.view, top, answer).replace("None", "an empty pick")
        yield from filter(None, [spoken.warning(top, answer, seen.view)])
        for question in nested(top):
            closed = spoken.closed(question, seen.view)
            yield from (spoken.title(question, seen.view), *closed.values())
            options = list(dict.fromkeys([*options_of(question), *closed]))
            labels = [spoken.option(question, option, seen.view) for option in options]
            assert len(set(labels)) == len(labels), labels
            yield from labels
            for option in rng.sample(options, min(3, len(options))):
                yield from filter(None, [spoken.detail(question, option, seen.view)])


@pytest.mark.parametrize("seed", range(GAMES))
def test_a_whole_game_is_worded_with_nothing_raw(seed):
    seats = (5, 2, 8, 3, 4, 6, 7)[seed % 7]
    edition = 1 if seed % 4 == 1 else None
    spoken = words(LANGUAGES[seed % 2], seats, edition)
    for run in Run(load_game("cosmic", edition), seats, {}, seed):
        asked = run.match.prompted()
        viewer = run.rng.choice([*asked, *asked, *asked, SPECTATOR, REFEREE])
        for text in texts_of(spoken, as_received(run.observe(viewer)), run.rng):
            assert text and not RAW.search(text), text
    assert not RAW.search(spoken.ending(run.match.outcome))


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_card_moon_and_power_is_found_by_its_name(lang):
    spoken = reader("cosmic", lang)
    for kind, things in (("card", spoken.inventory.faces), ("source", EFFECTS)):
        for thing in things:
            name = spoken.term(kind, thing.replace("sauvage:", "parasite:"))
            assert article_of(thing) in [found.id for found in search(spoken, name)], name


@pytest.mark.parametrize(
    ("term", "title"), [("zeta boom", "Zéta Boom"), ("plague", "La Peste"), ("neant", "Néant")]
)
def test_accents_and_language_do_not_matter_to_a_search(term, title):
    assert [found.title for found in search(reader("cosmic", "fr"), term)] == [title]


@pytest.mark.parametrize(
    ("table", "fight", "line"),
    [
        (
            {"hands": {BLUE: [7]}},
            {"attack": 12, "defence": 7},
            "Red: 12 + 4 pawns = 16, against Blue: 7 + 4 pawns + 5 lucre = 16."
            " A tie goes to the defender, Blue.",
        ),
        (
            {"powers": {RED: "antimatter"}},
            {"attack": 8, "defence": 4, "pawns": 3, "friends": {GREEN: 2}, "foes": {GOLD: 3}},
            "Red: 8 − 3 pawns − 2 allied = 3, against Blue: 4 + 4 pawns − 3 allied = 5."
            " The lower total counts: Red is winning.",
        ),
        (
            {"powers": {RED: "virus", BLUE: "macron"}, "holds": {RED: ["extension:2"]}},
            {"attack": ("extension:2", 4, 8), "defence": 4, "pawns": 3},
            "Red: (8 + 4) × 2 (3 pawns) = 24, against Blue: 4 + 16 (4 pawns) + 5 lucre = 25."
            " Blue is winning.",
        ),
        ({}, {"attack": PEACE, "defence": 4}, "An Attack beats a Compromise: Blue is winning."),
    ],
)
def test_a_reveal_shows_its_arithmetic(table, fight, line):
    assert log(Table(**table).fight(**fight))[-1] == line


def test_an_offers_cards_are_named_only_to_the_two_who_deal():
    table = Table().fight(PEACE, PEACE)
    table.offer(RED, give_cards=["attack:20"], ask_base="p12")
    assert log(table, BLUE)[-1] == "Red offers Attack 20, for a base on Blue's planet 2."
    assert log(table, GOLD)[-1] == "Red offers 1 card, for a base on Blue's planet 2."
    assert log(table, GOLD, "fr")[-1].startswith(
        "Red offre 1 carte, contre une base sur la planète"
    )


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_refused_deal_says_why(lang):
    table = Table().fight(PEACE, PEACE)
    with pytest.raises(Refused) as refusal:
        table.offer(RED)
    assert "base" in words(lang).text(refusal.value.key)


def test_an_attack_says_what_it_would_beat():
    table = Table().launch(4).until("play")
    said = words().detail(table.question(RED), "attack:12", table.view(RED))
    assert said == "12 + 4 pawns = 16. As things stand, that beats Attacks up to 6."


def test_a_rivals_secret_power_is_not_counted():
    table = Table(powers={BLUE: "macron"}).launch(4).until("play")
    assert "up to 6" in words().detail(table.question(RED), "attack:12", table.view(RED))
    assert "16 (4 pawns)" in words().detail(table.question(BLUE), "attack:12", table.view(BLUE))


def test_a_card_that_cannot_be_played_says_when_it_can():
    table = Table(holds={RED: ["edict:force_field"]}).until(START)
    (reason,) = words().closed(table.question(RED), table.view(RED)).values()
    assert reason.startswith("It is played once allies are in.")
    table.launch().until(ALLIED)
    (reason,) = words().closed(table.question(RED), table.view(RED)).values()
    assert reason.startswith("It has nothing to act on")


def warning(table, seat, answer):
    question = table.question(seat)
    speaker = words(seats=len(table.state.seats))
    return speaker.warning(question, question.check(answer), table.view(seat))


def test_a_ruinous_launch_is_confirmed_only_if_it_cannot_be_taken_back():
    table = Table(powers={RED: "clone"}, bases={RED: ["p21"]}, moons=["magma"], disc=BLUE)
    table.moon("magma").seen_by |= {RED}
    table.until("launch")

    def launch(target, *pawns):
        move = table.question(RED), ("attack", {"target": target, "pawns": pawns}), table.view(RED)
        return words().warning(*move), words().caution(*move)

    assert launch(("p11", BLUE), "p01") == (None, None)
    caution = "That gives up your foreign base on Green's planet 1."
    assert launch(("p11", BLUE), "p21") == (None, caution)
    before, after = launch((table.at("magma"), NOBODY), "p01")
    assert "this moon is Magma" in before and after is None


@pytest.mark.parametrize(
    "scene",
    [{"seats": 2}, {"hands": {BLUE: []}}, {"seats": 3, "on": {"vafot": (GREEN, 1)}}],
)
def test_a_ruinous_launch_is_confirmed_if_no_invitation_follows_to_take_it_back_in(scene):
    table = Table(**scene, bases={RED: ["p12"]})
    table.state.away = GREEN if "on" in scene else None
    orders = "attack", {"target": ("p11", BLUE), "pawns": ["p12"]}
    assert "gives up your foreign base" in warning(table.until("launch"), RED, orders)


def test_a_play_worth_nothing_is_confirmed_unless_a_low_play_is_the_point():
    def table(power):
        return Table(powers={RED: power}, holds={RED: ["extension:2"]}).launch().until("play")

    nothing = "extension:2", ()
    assert warning(table("clone"), RED, nothing) == "That play is worth 0."
    assert warning(table("antimatter"), RED, nothing) is None
    assert warning(table("sorcerer"), RED, ("power:sorcerer", nothing)) is None


def test_a_total_is_worded_term_by_term():
    table = Table(powers={RED: "virus", BLUE: "macron"}, holds={RED: ["extension:2"]})
    sums = table.fight(("extension:2", 4, 8), 4, pawns=3, foes={GOLD: 2}).view(GOLD)["reckoning"]
    assert words().terms(sums["attack"]) == [("12", "8 + 4"), ("× 2", "3 pawns")]
    assert words().terms(sums["defence"]) == [
        ("4", "card"), ("+ 16", "4 pawns"), ("+ 2", "2 allied"), ("+ 5", "lucre"),
    ]  # fmt: skip
    assert words().verdict(sums) == "Blue is winning."


def test_the_log_folds_into_a_line_for_each_duel():
    events = Table().fight(20, 4).again().fight(4, 12, target="p12").finish().events(viewer=GOLD)
    starts = [index for index, event in enumerate(events) if words().opens_section(event)]
    assert [words().section_title(events[a:b]) for a, b in pairwise([*starts, None])] == [
        "Duel 1. Red beats Blue on Blue's planet 1. (24 to 13)",
        "Duel 2. Blue beats off Red. (21 to 8)",
        "Duel 3. Blue is about to launch.",
    ]


def test_a_win_that_a_moon_shares_or_bars_is_not_called_a_gift():
    def invited(**moons):
        bases = {RED: ["p21", "p22", "p23", "p24"], GREEN: ["p31", "p32", "p33"]}
        return Table(bases=bases, **moons).launch().answer(RED, "invite", [GREEN]).until("ally")

    for name in ("basis", "quarta"):
        table = invited(on={name: (GREEN, 1)})
        assert warning(table, GREEN, ("attack", ["p21"])) is None
        assert "Red wins the game" in warning(table, GREEN, ("attack", [table.at(name)]))
    assert warning(invited(on={"sine_qua_non": (GOLD, 1)}), GREEN, ("attack", ["p21"])) is None


def test_handing_a_rival_the_game_is_confirmed():
    four = {RED: ["p21", "p22", "p23", "p24"]}
    table = Table(bases=four).launch().answer(RED, "invite", [GREEN]).until("ally")
    assert "Red wins the game" in warning(table, GREEN, ("attack", ["p25"]))
    table = Table(bases=four).fight(PEACE, PEACE).until("deal")
    assert "wins the game for Red" in warning(
        table, BLUE, ("offer", NO_TERMS | {"give_base": "p11"})
    )


@pytest.mark.parametrize(
    ("defender", "lines"),
    [
        (BLUE, ("Red attacks Blue's planet 1 with", "Red wins the duel for Blue's planet 1.")),
        (GOLD, ("Red attacks Gold on Blue's planet 1", "Red wins Blue's planet 1 from Gold.")),
    ],
)
def test_a_defender_is_named_apart_only_when_away_from_home(defender, lines):
    table = Table(bases={GOLD: ["p11"]}).launch(4, "p11", defender).reveal(20, 4).finish()
    assert all(line in "\n".join(log(table)) for line in lines)
