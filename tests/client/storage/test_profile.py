import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from client.cli import main
from client.model import Player, TableSnapshot
from client.presenter.log import worded
from client.storage.profile import Profile, credit, profiles_path
from rules.core.library import load_game
from rules.incursions.game import GAME
from rules.incursions.state import Segment
from rules.incursions.terms import ROLES
from tests.rules.incursions.table import BLUE, BUILD, END, FIGHT, FORGE, Table, hero

ADA, BOB = Player("Ada"), Player("Bob")
ACHIEVEMENTS, NOVICE = GAME.achievements, {"difficulty": "novice"}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("PARAVENT_HOME", str(tmp_path))


def near_victory(role="wizard", difficulty="novice", panic=3, **arrangement):
    arrangement |= {"runes": ["black", "red", "green"], "cubes": {"ALT": 2, "KIS": 1, "BOR": 1}}
    hand = BLUE[4:] if role == "smith" else BLUE
    return Table(
        hero(role, hand=hand), options={"difficulty": difficulty}, panic=panic, **arrangement
    )


def victory(**how):
    table = near_victory(**how)
    table.play(0, FORGE)
    return table


def snapshot(table, players=(ADA, BOB), me=0):
    setup = GAME.setup(2, table.state.options)
    phase = "over" if table.ending else "playing"
    return TableSnapshot(GAME, setup, players, me, phase, table.view, outcome=table.match.outcome)


def news(name, table_id, seen, lang="en"):
    return [worded(phrase, lang) for phrase in credit(name, table_id, seen)]


@pytest.fixture
def shown(capsys):
    def show(name="Ada"):
        assert main(["profile", "--json", "--name", name]) == 0
        return json.loads(capsys.readouterr().out)

    return show


@pytest.mark.parametrize(
    ("difficulty", "xp", "gold", "trophy"),
    [("novice", 25, 50, "Defender"), ("normal", 50, 100, "Champion"), ("expert", 100, 250, "Hero")],
)
def test_a_victory_pays_every_person(difficulty, xp, gold, trophy, shown):
    won = victory(difficulty=difficulty)
    earned, runesmith, title = news("Ada", b"1", snapshot(won))
    assert earned.startswith(f"You earn {xp} XP and {gold} gold")
    assert "Runesmith" in runesmith and trophy in title
    assert len(news("Bob", b"1", snapshot(won, me=1), "fr")) == 2
    assert [(shown(name)["xp"], shown(name)["gold"]) for name in ("Ada", "Bob")] == [(xp, gold)] * 2


def test_a_table_counts_once_however_often_it_is_credited(shown):
    table = near_victory()
    table.play(0, FIGHT)
    early = snapshot(table)
    assert news("Ada", b"1", early) == ["New trophy: First Blood (remove a cube)."]
    table.play(0, FORGE)
    assert news("Ada", b"1", snapshot(table))
    assert news("Ada", b"1", early) == news("ADA", b"1", snapshot(table)) == []
    assert (shown()["xp"], shown()["trophies"]["scourge"]["progress"]) == (25, 2)
    assert len(news("Ada", b"2", snapshot(table))) == 1
    assert (shown()["xp"], shown()["games"]) == (50, 2)


def test_several_seats_pool_their_deeds_and_earn_once(shown):
    table = near_victory()
    table.play(1, FIGHT)
    table.play(0, FORGE)
    credit("Ada", b"1", snapshot(table, me=1), held=(0, 1))
    progress = {name: trophy["progress"] for name, trophy in shown()["trophies"].items()}
    assert (shown()["xp"], progress["scourge"], progress["many_faces"]) == (25, 2, 2)


def test_a_defeat_earns_trophies_only(shown):
    table = near_victory(segments=[Segment(1)])
    table.play(0, FIGHT, END)
    assert table.ending == "time"
    assert len(news("Ada", b"1", snapshot(table))) == 1
    assert (shown()["xp"], shown()["games"]) == (0, 1)


def test_bots_spectators_and_other_games_earn_nothing():
    arena = load_game("arena")
    for seen in (
        snapshot(victory(), (ADA._replace(bot=True), BOB)),
        snapshot(victory(), me=None),
        TableSnapshot(GAME, GAME.setup(2), (ADA, BOB), 0),
        TableSnapshot(arena, arena.setup(2), (ADA, BOB), 0, view={"turn": 0}),
    ):
        assert not credit("Ada", b"1", seen)
    assert not profiles_path().exists()


def test_the_acting_player_gets_each_deed():
    noble = hero("noble", hand="MID KIS pegasus")
    table = Table(noble, hero("slayer"), cubes={"MAR": 2}, runes=["blue"])
    table.play(0, ("lead", ("1@ALT", ("road", "MAR"))), ("seasons", "KIS"))
    table.play(0, ("pegasus", ("0", "MID")), BUILD, ("express", "ALT"))
    assert ACHIEVEMENTS.deeds(table.view, [1], NOVICE) == {}
    once = dict.fromkeys(("road", "coach", "express", "temples", "pegasus", "eradications"), 1)
    assert ACHIEVEMENTS.deeds(table.view, [0], NOVICE) == {"cubes": 2, **once}


@pytest.mark.parametrize(
    ("how", "extra"),
    [
        ({"panic": 0}, ["unshaken"]),
        ({"panic": 6, "segments": [Segment(2)]}, []),
        ({"panic": 7}, ["by_a_hair"]),
        ({"segments": [Segment(1)]}, ["by_a_hair"]),
    ],
)
def test_trophies_for_the_manner_of_a_victory(how, extra):
    assert ACHIEVEMENTS.trophies_won(ACHIEVEMENTS.deeds(victory(**how).view, [1], NOVICE)) == [
        "defender",
        *extra,
    ]


def test_many_faces_takes_each_role():
    told = [news("Ada", role.encode(), snapshot(victory(role=role))) for role in ("noble", *ROLES)]
    assert ["Many Faces" in "".join(lines) for lines in told] == [False] * 6 + [True, False]


def test_terminals_that_finish_together_lose_nothing(shown):
    seen = snapshot(victory())
    with ThreadPoolExecutor(4) as terminals:
        list(terminals.map(lambda table: credit("Ada", bytes([table]), seen), range(8)))
    assert shown()["xp"] == 8 * 25


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is damaged"),
        (b'{"format": 1, "players": [{"name": "\xff"}]}', "is damaged"),
        (b'{"format": 1, "players": [{"name": "A", "tables": {"01": {"a": -1}}}]}', "is damaged"),
        (b'{"format": 2, "heroes": []}', "is in format 2"),
    ],
)
def test_a_file_that_cannot_be_read_is_reported_and_kept(content, cause, capsys):
    profiles_path().write_bytes(content)
    assert news("Ada", b"1", snapshot(near_victory())) == []
    assert cause in news("Ada", b"1", snapshot(victory()))[1]
    assert main(["profile", "--lang", "en"]) == 1
    assert cause in capsys.readouterr().err
    assert profiles_path().read_bytes() == content


def test_a_folder_that_cannot_be_written_is_reported(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("PARAVENT_HOME", str(tmp_path / "file"))
    assert "could not be added" in news("Ada", b"1", snapshot(victory()))[0]


@pytest.mark.parametrize(
    ("lang", "heading"),
    [("en", "Zoé in Incursions: 50 XP, 100 gold"), ("fr", "Zoé dans Incursions : 50 XP, 100 CO")],
)
def test_format_1_reads_for_good(lang, heading, capsys):
    stored = '{"format":1,"players":[{"name":"Zoé","tables":{"01":{"cubes":7,"won_normal":1}}}]}'
    profiles_path().write_text(stored, encoding="utf-8")
    assert main(["profile", "--lang", lang]) == 0
    out = capsys.readouterr().out
    assert heading in out and "(7/100)" in out
    assert (out.count("[x]"), out.count("[ ]")) == (2, len(ACHIEVEMENTS.trophies) - 2)
    assert max(map(len, out.splitlines())) < 80


def test_a_profile_saved_by_an_editor_reads_the_same(shown):
    credit("Ada", b"1", snapshot(victory()))
    before, text = shown(), profiles_path().read_text("utf-8")
    for encoding in ("utf-8-sig", "utf-16"):
        profiles_path().write_text(text + "\r\n", encoding)
        assert shown() == before


def test_each_game_keeps_its_own_deeds():
    profile = Profile("Ada", {"01": {"cubes": 2}, "chess:02": {"cubes": 5}})
    assert [profile.deeds(game)["cubes"] for game in ("incursions", "chess", "go")] == [2, 5, 0]
