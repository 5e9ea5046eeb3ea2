"""`paravent pack`, and `--pack`."""

import json

import pytest

from client.records.replay import Replay
from rules.core.library import game_ids
from rules.core.packs import own_pack


@pytest.fixture
def edited(tmp_path):
    def write(game, old, new):
        assert old in own_pack(game)
        path = tmp_path / "pack.toml"
        path.write_text(own_pack(game).replace(old, new, 1), encoding="utf-8")
        return path

    return write


@pytest.mark.parametrize("game", game_ids())
def test_a_pack_as_written_or_as_windows_saves_it_is_the_built_in_one(game, paravent, tmp_path):
    path = tmp_path / "pack.toml"
    assert paravent("pack", game, path).status == 0
    assert paravent("pack", game).out == path.read_text("utf-8")
    path.write_text(path.read_text("utf-8"), encoding="utf-8-sig", newline="\r\n")
    assert "same as the built-in" in paravent("pack", game, "--check", path).out


def test_an_edited_file_is_never_replaced(refusal, edited):
    path = edited("robobellum", "waves = 3", "waves = 2")
    assert "left alone" in refusal("pack", "robobellum", path)
    assert "waves = 2" in path.read_text()


def test_a_pack_travels_in_the_record(paravent, edited, tmp_path):
    path = edited("arena", 'en = "Krug"', 'en = "Grûk"')
    assert '#1, en: "Krug" -> "Grûk"' in paravent("pack", "arena", "--check", path).out
    assert "Grûk" in paravent("rules", "arena", "gruk", "--pack", path).out
    paravent(
        "simulate", "arena", "--games=1", "--bots=casual", "--pack", path, "--records", tmp_path
    )
    path.unlink()
    (record,) = tmp_path.glob("*.record")
    assert json.loads(paravent("verify", record, "--json").out)["verdict"] == "fair"
    assert Replay(record, "en").words.setup.components.aliens[0].en == "Grûk"


MISTAKES = [
    ("robobellum", "waves = 3", "waves = three", "line 7, column 9: waves = three"),
    ("robobellum", "waves = 3", "waves =\xa03", r"waves =\xa03"),
    ("robobellum", "waves = 3", 'waves = "3"', "waves: this should be a whole number"),
    ("robobellum", "waves = 3", "waves = nan", "waves: this should be a whole number"),
    ("robobellum", "waves = 3", "waves = 2026-01-01", "waves: this should be a whole number"),
    ("robobellum", "waves = 3", "waves = 0", "waves: this should be at least 1"),
    ("robobellum", "waves = 3", f"waves = {10**30}", "waves: no number in a pack"),
    ("robobellum", "waves = 3", "waves = " + "9" * 5000, "no number in a pack"),
    ("robobellum", "waves = 3", "waves = " + "[" * 50 + "]" * 50, "nested too deeply"),
    ("robobellum", "waves = 3", "waves = " + "[" * 5000 + "]" * 5000, "not valid TOML"),
    ("robobellum", "waves = 3", "waves = [" + "1," * 20_000 + "]", "waves: this list"),
    ("robobellum", "waves = 3", "#" * 300_000, "too large"),
    ("robobellum", "waves = 3", "wave = 3", "there is no “wave” here"),
    ("robobellum", "deadly = 0", "", "ammo: “deadly” is missing"),
    ("robobellum", "hard = 1", r'"\u001b[2J" = 1', "ammo: this text holds a control"),
    ("arena", '"Zap"', r'"Z\u202eap"', "dark #1, en: this text holds a control"),
    ("arena", '"Zap"', '""', "dark #1, en: this should have at least 1 character."),
    ("arena", '"Zap"', f'"{"a" * 99}"', "dark #1, en: this should have at most 30 characters"),
    ("arena", '"zap"', '"Zap"', "dark #1, id: an id is a small letter"),
    ("arena", '["attack"]', '["atack"]', "dark #1, symbols #1: “atack” is not one of"),
    ("arena", '["attack"]', "[]", "dark #1, symbols: this should have at least 1 item."),
    ("arena", "copies = 2", "copies = 99999", "dark #1, copies: this should be at most 20"),
    ("cosmic", "copies = 1", "copies = 99999", "deck, attacks #1, copies: this should be at most"),
    ("cosmic", "attacks = [", "attacks = [" + "{value=1,copies=20}," * 9000, "deck, attacks: "),
    ("cosmic", 'left_hand = "', r'left_hand = "\u0007', "talk, left_hand: this text holds"),
    ("dalek", "[35, 45, 50, 50]", "[35]", "davros, after: this should have exactly 4 items"),
    ("incursions", "[2, 2, 2,", "[2, 2, 2, 2,", "rates: this should have at most 7 items"),
    ("incursions", 'start = "ALT"', 'start = "XYZ"', "start: no city has the id “XYZ”"),
]


@pytest.mark.parametrize(("game", "old", "new", "said"), MISTAKES, ids=range(len(MISTAKES)))
def test_a_mistake_is_named_with_its_place(game, old, new, said, refusal, edited):
    path = edited(game, old, new)
    english = refusal("pack", game, "--check", path)
    assert said in english
    assert refusal("play", game, "--pack", path) == english
    assert refusal("pack", game, "--check", path, "--lang", "fr") != english


def test_a_file_that_is_no_pack(refusal, tmp_path):
    path = tmp_path / "pack.toml"
    assert "No such file" in refusal("play", "arena", "--pack", path)
    path.write_text(own_pack("arena"), encoding="utf-16")
    assert "save it as UTF-8" in refusal("play", "arena", "--pack", path)
