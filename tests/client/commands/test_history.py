"""`paravent history`, the results in `profile`, and the choice that `resume` offers."""

import gzip
import io
import json
import os
import shutil
from argparse import Namespace
from pathlib import Path

import pytest

from client.commands.choose_save import choose_save
from client.records.history import PastGame, Score, scores
from client.storage import files
from client.storage.preferences import data_folder
from client.storage.summary import StoredGame, StoredPlayer
from host.audit import verify
from net.problem import Problem
from rules.core.library import game_ids

OLD_FILES = Path(__file__).parents[2] / "old_files"


def stored(game, kind="record"):
    """An old game of North's and East's, put in the data folder."""
    path = data_folder() / f"{kind}s" / f"{game}.{kind}"
    path.parent.mkdir(parents=True, exist_ok=True)
    variant = "-plain" if kind == "record" else ""
    packed = OLD_FILES / f"format1-{game}-edition1{variant}.{kind}.gz"
    path.write_bytes(gzip.decompress(packed.read_bytes()))
    return path


@pytest.fixture
def listed(paravent):
    def run(*flags):
        status, out, err = paravent("history", "--json", *flags)
        assert (status, err) == (0, "")
        return [json.loads(line) for line in out.splitlines()]

    return run


@pytest.mark.parametrize("game", ["arena", "dalek", "incursions", "robobellum"])
def test_the_list_agrees_with_the_audit(listed, record_of, game):
    old = stored(game)
    new = Path(shutil.copy(record_of(game), old.with_stem("new")))
    lines = {line["record"]: line for line in listed()}
    for path in (old, new):
        report, line = verify(path), lines[str(path)]
        assert (line["game"], line["players"]) == (game, report.names)
        assert (line["winners"], line["verdict"]) == (report.winners, None)


def test_the_newest_comes_first_even_after_the_files_were_copied(listed, paravent, tmp_path):
    stored("cosmic")
    played = ("play", "robobellum", "--json", "--bot", "random", "--name", "Ada")
    elsewhere = tmp_path / "mine.record"
    assert paravent(*played, "--record", elsewhere).status == 0
    lines = listed()
    assert [line["time"] for line in lines] == sorted((e["time"] for e in lines), reverse=True)
    assert {line["game"]: line["result"] for line in lines}["cosmic"] == "won"
    [mine] = listed("--name", "ADA")
    assert (mine["record"], mine["name"]) == (str(elsewhere), "Ada")
    elsewhere.unlink()
    assert len(listed()) == 1


def test_a_verdict_lasts_only_while_its_record_is_untouched(listed):
    path = stored("arena")
    assert [line["verdict"] for line in (*listed("--verify"), *listed())] == ["fair", "fair"]
    before, content = path.stat(), bytearray(path.read_bytes())
    content[len(content) // 2] ^= 1
    path.write_bytes(content)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert listed()[0]["verdict"] is None
    [line] = listed("--verify")
    assert (line["verdict"], line["winners"]) == ("invalid", [])


@pytest.mark.parametrize("spoil", [shutil.rmtree, lambda f: (f / "verdicts.json").write_text("[")])
def test_the_cache_can_be_thrown_away(listed, spoil):
    stored("robobellum")
    checked = listed("--verify")
    spoil(data_folder() / "cache")
    assert listed() == [checked[0] | {"verdict": None}]
    assert listed("--verify") == checked


def test_odd_files_are_listed_for_what_they_hold(listed):
    content = (path := stored("arena")).read_bytes()
    path.write_bytes(content + b"\n")
    path.with_stem("torn").write_bytes(content[: len(content) // 2])
    path.with_stem("junk").write_bytes(b"eggs")
    path.with_stem("folder").mkdir()
    results = {Path(line["record"]).stem: line["result"] for line in listed()}
    assert results == {"arena": "won", "torn": "unfinished"}


def test_a_game_at_one_keyboard_is_listed_once(listed, paravent):
    people = ("--seats", 2, "--name", "Ada", "--with", "Max")
    assert paravent("play", "robobellum", "--json", "--bot", "random", *people).status == 0
    assert len(files.records()) == 2
    assert len(listed()) == 1
    for name in ("Ada", "Max"):
        assert [line["name"] for line in listed("--name", name)] == [name]


def past(number, names, winners):
    players = tuple(StoredPlayer(name, name.startswith("Bot")) for name in names)
    table = bytes([number])
    return PastGame(StoredGame(Path(), 0, 0, "dalek", players, table, True, winners, 0), None)


def test_results_count_each_game_once_and_the_bots_as_one():
    duel = past(1, ["Ada", "Bob"], (0,))
    games = [
        duel,
        duel,
        past(2, ["bob", "ADA", "Bot 1", "Bot 2"], (0,)),
        past(3, ["Ada", "Ada 2", "Bob", "Bot 1"], (0, 1, 2, 3)),
        past(4, ["Ada", "Cy"], None),
        past(5, ["Bob", "Cy"], (1,)),
        past(6, ["Ada", "Cy"], (0,))._replace(verdict="invalid"),
    ]
    assert scores(games, "Ada") == [
        Score("Bob", games=3, you=1, they=1, both=1),
        Score(None, games=2, both=1, neither=1),
    ]


@pytest.mark.parametrize(("lang", "heading"), [("en", "by opponent"), ("fr", "par adversaire")])
def test_the_text_lists_games_then_results(paravent, lang, heading):
    assert "paravent play" in paravent("history", "--lang", lang).out
    stored("arena")
    first, _, rest = paravent("history", "--lang", lang).out.partition(heading)
    assert "Alien Arena" in first and "North, East" in first
    assert rest.splitlines()[2].split() == ["North", "1", "1", "0", "0", "0"]


def test_the_profile_covers_every_game(paravent):
    for game in game_ids():
        stored(game)
    results = json.loads(paravent("profile", "--json").out)["results"]
    won = ("arena", "cosmic", "dalek")
    assert results == {game: {"played": 1, "won": int(game in won)} for game in game_ids()}
    assert paravent("profile").out.splitlines()[2].split() == ["Cosmic", "1", "1"]


class Keyboard(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def two_saves(paravent):
    """An older one of two seats, and a later one alone."""
    os.utime(friends := stored("arena", "save"), (1, 1))
    paravent("play", "robobellum")
    return friends, files.saves()[0].path


@pytest.mark.parametrize(("typed", "place"), [("\n1\n", 0), ("9\nzzz\n2\n", 1), ("robo\n", 1)])
def test_resume_asks_a_person_which_game(two_saves, monkeypatch, capsys, typed, place):
    monkeypatch.setattr("sys.stdin", Keyboard(typed))
    assert choose_save(Namespace(lang="en", json=False)) == two_saves[place]
    assert "Solo, Solo 2" in capsys.readouterr().out
    with pytest.raises(Problem, match="no_choice"):
        choose_save(Namespace(lang="en", json=False))


@pytest.mark.parametrize(("stdin", "as_json"), [(Keyboard, True), (io.StringIO, False)])
def test_resume_gives_a_program_the_latest(two_saves, monkeypatch, capsys, stdin, as_json):
    monkeypatch.setattr("sys.stdin", stdin("1\n"))
    assert choose_save(Namespace(lang="en", json=as_json)) == two_saves[1]
    out, err = capsys.readouterr()
    assert not out and "latest of 2" in err
