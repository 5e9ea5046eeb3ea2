"""`paravent games`, `rules` and `simulate`."""

import json

import pytest

from client.records.replay import Replay
from client.session import simulation
from rules.core.catalog import LANGUAGES
from rules.core.library import game_ids


def test_games_lists_seats_and_options(paravent):
    games = {game["id"]: game for game in json.loads(paravent("games", "--json").out)}
    assert list(games) == game_ids()
    assert games["cosmic"]["seats"]["most"] == 8
    assert games["dalek"]["options"]["mode"]["choices"] == ["normal", "initiation"]
    assert "--option mode=classic|endurance|survival" in paravent("games").out


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("game", game_ids())
def test_the_rules_and_their_index_print(game, lang, paravent):
    whole, index = (paravent("rules", game, "--lang", lang, *more).out for more in ([], ["--list"]))
    assert len(whole) > 1500 and index.count(",") > 2


@pytest.mark.parametrize("term", ["éclosion", "ECLOSION", "eclo", "eclosoin"])
def test_a_card_is_found_however_it_is_typed(term, paravent):
    assert paravent("rules", "arena", term, "--lang", "fr").out.startswith("Éclosion")


def test_a_seed_repeats_its_games(paravent):
    def tally(seed):
        flags = ("--games", 20, "--seed", seed, "--bots", "random,random", "--json")
        return json.loads(paravent("simulate", "arena", *flags).out) | {"seconds": 0, "seed": 0}

    assert tally(1) == tally(1) != tally(2)
    assert sum(tally(1)["wins"]) == 20


def test_records_verify_and_are_the_games_counted(paravent, tmp_path):
    flags = ("--games", 4, "--seed", 1, "--records", tmp_path / "new", "--json")
    first, again = (json.loads(paravent("simulate", "robobellum", *flags).out) for _ in range(2))
    other = json.loads(paravent("simulate", "robobellum", *flags, "--bots", "casual").out)
    records = sorted((tmp_path / "new").glob("*.record"))
    assert len(records) == 8 and first["moves"] == again["moves"]
    assert paravent("verify", *records).status == 0
    wins = sum(bool(Replay(each, "en").report.winners) for each in records)
    assert wins == first["wins"][0] + other["wins"][0]


def test_a_game_that_never_ends_is_given_up(refusal, monkeypatch):
    monkeypatch.setattr(simulation, "MOST_MOVES", 5)
    assert "still going after 5 moves" in refusal("simulate", "arena", "--bots", "random")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("rules arena xyzzy", "--list"),
        ("rules chess", "no game called"),
        ("learn chess", "no game called"),
        ("simulate arena --games 0", "from 1 to"),
        ("simulate arena --seats 3", "exactly 2 seats"),
        ("simulate cosmic --seats 3 --bots random,strong", "2 levels for 3 seats"),
        ("simulate arena --bots clever", "no bot “clever”"),
        ("simulate arena --option first", "KEY=VALUE"),
    ],
)
def test_a_mistake_is_named(arguments, said, refusal):
    assert said in refusal(*arguments.split())
