"""What docs/programming.md shows and promises."""

import json
import os
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from shutil import copytree

import pytest

from tests.programs import PATIENCE

ROOT = Path(__file__).parents[3]
GUIDE = (ROOT / "docs" / "programming.md").read_text(encoding="utf-8")
GREEDY = ROOT / "examples" / "greedy_bot.py"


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


def test_a_sixth_game_is_one_folder(tmp_path):
    for package in ("client", "host", "net", "rules", "tests", "examples"):
        copytree(ROOT / package, tmp_path / package)
    copytree(ROOT / "examples" / "pig", tmp_path / "rules" / "pig")

    def paravent(*arguments, typed=""):
        return python("-m", "client", *arguments, cwd=tmp_path, typed=typed)

    home = paravent(typed="pig\nlearn\nbegin\nroll\nhold\nroll\n")
    assert "That is the whole game." in home
    record = json.loads(paravent("play", "pig", "--json", "--bot").splitlines()[-1])["record"]
    assert re.search("reaches the goal.*Verdict: fair", paravent("replay", record), re.DOTALL)
    assert " passed" in python("-m", "pytest", "examples/test_pig.py", cwd=tmp_path)


def test_the_names_that_we_promise_exist_and_are_enough_for_the_examples():
    rows = re.findall(r"^\| `(rules\.core\.\w+)` \| (.*) \|$", GUIDE, re.MULTILINE)
    promised = {(module, name) for module, names in rows for name in re.findall(r"\w+", names)}
    assert [each for each in promised if not hasattr(import_module(each[0]), each[1])] == []
    for example in (GREEDY, *(ROOT / "examples" / "pig").glob("*.py")):
        imports = re.findall(r"from (rules\S+) import (.*)", example.read_text())
        used = {(module, name) for module, names in imports for name in names.split(", ")}
        assert used and used <= promised
