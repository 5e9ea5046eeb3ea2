"""What docs/programming.md shows and promises."""

import ast
import json
import os
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from shutil import copy, copytree

import pytest

from rules.core.library import game_ids
from tests.programs import PATIENCE

ROOT = Path(__file__).parents[3]
GUIDE = (ROOT / "docs" / "programming.md").read_text(encoding="utf-8")
GREEDY = ROOT / "examples" / "greedy_bot.py"
FILES_SHOWN = dict(re.findall(r"^`(\S+)`\n\n```\w+\n(.*?)^```", GUIDE, re.MULTILINE | re.DOTALL))
# What the first release promised.
FIRST_NAMES = {
    "bots": "Bot WAIT",
    "chance": "Luck",
    "flow": "ask confirm seal roll draw finish Outcome",
    "game": "Game Setup View",
    "info": "GameInfo Option",
    "lesson": "Lesson Beat",
    "library": "game_ids load_game",
    "match": "Match",
    "packs": "Component",
    "playout": "Playout",
    "questions": "Prompt Choice Pick Number Text Menu Several Form Value",
    "state": "State Viewer SPECTATOR REFEREE",
}


def python(*arguments, cwd=ROOT, typed=""):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    ran = subprocess.run(
        [sys.executable, *map(str, arguments)],
        cwd=cwd,
        env=os.environ | {"PATH": path},
        input=typed,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


def test_the_python_bot_is_the_one_shown_and_beats_chance(paravent):
    def wins(bot):
        flags = ("--bots", bot, "--games", 300, "--seed", 1, "--json")
        return json.loads(paravent("simulate", "robobellum", *flags).out)["wins"][0]

    assert re.search(r"```python\n(.*?)```", GUIDE, re.DOTALL)[1] in GREEDY.read_text()
    assert wins(f"{GREEDY}:Greedy") > wins("random") + 10


def test_the_python_bot_plays_at_a_table(users):
    player = users.start("north", "play", "robobellum", "--json", "--bot", f"{GREEDY}:Greedy")
    assert player.next("end")["verdict"] == "fair"


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("class Mine: ...", "no class Mine that derives from Bot"),
        ("\n1 / 0", "ZeroDivisionError: division by zero (mine.py:2)"),
        (
            "from rules.core.bots import Bot\nclass Mine(Bot):\n  answer = lambda *_: 'flee'",
            "Mine answered 'flee', which is not a legal answer to Menu(key='attack'",
        ),
    ],
)
def test_a_programmers_mistake_is_named(code, said, refusal, tmp_path):
    (tmp_path / "mine.py").write_text(code)
    assert said in refusal("simulate", "robobellum", "--bots", f"{tmp_path / 'mine.py'}:Mine")


@pytest.mark.parametrize("game", ["arena", "incursions"])
def test_the_json_bot_plays_to_the_end(game):
    assert python("examples/json_bot.py", "play", game, "--level", "casual").startswith("Winners:")


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """The packages as a wheel holds them, without `tests`, for every program that is started."""
    folder = tmp_path / "site"
    for package in ("client", "host", "net", "rules"):
        copytree(ROOT / package, folder / package)
    monkeypatch.setenv("PYTHONPATH", str(folder))
    return folder


def test_a_sixth_game_is_one_folder(installed):
    copytree(ROOT / "examples" / "pig", installed / "rules" / "pig")
    copy(ROOT / "examples" / "test_pig.py", installed)

    def paravent(*arguments, typed=""):
        return python("-m", "client", *arguments, cwd=installed, typed=typed)

    home = paravent(typed="pig\nlearn\nbegin\nroll\nhold\nroll\n")
    assert "That is the whole game." in home
    record = json.loads(paravent("play", "pig", "--json", "--bot").splitlines()[-1])["record"]
    assert re.search("reaches the goal.*Verdict: fair", paravent("replay", record), re.DOTALL)
    assert " passed" in python("-m", "pytest", "test_pig.py", cwd=installed)


def test_the_game_on_the_page_hides_its_hands_and_plays_over_loopback(installed, users):
    for name, content in FILES_SHOWN.items():
        (installed / name).parent.mkdir(parents=True, exist_ok=True)
        (installed / name).write_text(content, encoding="utf-8")
    assert " passed" in python("-m", "pytest", "test_bids.py", cwd=installed)

    host, invite = users.host("bids", "--bot", "random", "--pace", 0)
    guest = users.join(invite, "--bot", "random", "--pace", 0, "--lang", "fr")
    for seat, player in enumerate((host, guest)):
        assert player.next("end")["verdict"] == "fair"
        events = [line["event"] for line in player.lines if line["type"] == "event"]
        assert [event["seat"] for event in events if "cards" in event] == [seat]
        assert sum(event["kind"] == "bid" for event in events) == 10
        assert {line["sealed"] for line in player.lines if line["type"] == "prompt"} == {True}


def test_every_json_line_and_command_is_on_the_page():
    source = (ROOT / "client" / "json_mode.py").read_text(encoding="utf-8")
    kinds = set(re.findall(r'(?:write\(\s*|write_if_new\(\s*|yield |"type": )"(\w+)"', source))
    source = "".join(each.read_text("utf-8") for each in ROOT.glob("client/session/*.py"))
    commands = set(re.findall(r'(?:offer\(\s*|Motion\(|kind=)"(\w+)"', source))
    for_people, renamed = {"ready", "agree", "lift_curtain"}, {"undo"}
    assert {"end", "suggest"} <= kinds and {"accept_hosting", "pause"} <= commands
    named = set(re.findall(r"`(\w+)(?::NAME)?`", GUIDE))
    assert (kinds | commands) - for_people - renamed - named == set()


def promised_names():
    rows = re.findall(r"^\| `(rules\.core\.\w+)` \| (.*) \|$", GUIDE, re.MULTILINE)
    return {(module, name) for module, names in rows for name in re.findall(r"\w+", names)}


def test_the_names_that_we_promise_exist():
    names = promised_names()
    assert [each for each in names if not hasattr(import_module(each[0]), each[1])] == []
    first = {(f"rules.core.{m}", name) for m, some in FIRST_NAMES.items() for name in some.split()}
    assert first <= names


def test_our_games_and_examples_import_only_what_we_promise():
    files = [*(ROOT / "examples").rglob("*.py")]
    files += [file for game in game_ids() for file in (ROOT / "rules" / game).rglob("*.py")]
    sources = [file.read_text(encoding="utf-8") for file in files]
    sources += [content for name, content in FILES_SHOWN.items() if name.endswith(".py")]
    nodes = (node for source in sources for node in ast.walk(ast.parse(source)))
    imports = [node for node in nodes if isinstance(node, ast.ImportFrom)]
    used = {(node.module or "", alias.name) for node in imports for alias in node.names}
    assert {each for each in used if each[0].startswith("rules.core")} - promised_names() == set()
