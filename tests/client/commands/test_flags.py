"""The flags that several commands share."""

import pytest

from client.storage import files
from client.storage.preferences import data_folder, default_name, prefer
from tests.net.files.limited import file_size_limit

QUICK = ("play", "robobellum", "--json", "--bot", "random")


def test_a_tilde_is_the_home_folder_in_every_path(paravent, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    monkeypatch.setenv("PARAVENT_HOME", "~/data")
    monkeypatch.chdir(tmp_path)
    for arguments in [
        ("pack", "robobellum", "~/p.toml"),
        ("pack", "robobellum", "--check=~/p.toml"),
        (*QUICK, "--pack=~/p.toml", "--record=~/g.record", "--save=~/g.save", "--debug-log=~/log"),
        ("verify", "~/g.record"),
        ("replay", "~/g.record"),
        ("simulate", "robobellum", "--games=1", "--bots=random", "--records=~/many"),
    ]:
        assert paravent(*arguments).status == 0, arguments
    made = {path.name for path in tmp_path.iterdir()}
    assert made == {"p.toml", "g.record", "g.save", "log", "many", "data"}


def test_a_persons_name_is_kept_for_next_time_and_a_programs_is_not(paravent):
    paravent("play", "robobellum", "--name", " Zoé ")
    paravent(*QUICK, "--name", "Script")
    paravent("play", "chess", "--name", "Slip")
    assert default_name() == "Zoé"
    assert "Your name: Zoé" in paravent().out


def test_preferences_with_a_slip_in_them_are_reported_and_left_alone(paravent):
    prefer("lang", "fr")
    (path := data_folder() / "preferences.json").write_text(slip := '{"lang": "fr",}')
    ran = paravent("play", "robobellum", "--name", "Zoé")
    assert ran.status == 0 and "preferences.json can't be read" in ran.err and "line 1" in ran.err
    assert path.read_text() == slip


def test_a_name_that_has_a_key_keeps_it_though_a_new_one_would_be_refused(paravent, refusal):
    assert "in brackets" in refusal(*QUICK, "--name", "[Zoé]")
    files.player_key("[Zoé]")
    assert paravent(*QUICK, "--name", "[Zoé]").status == 0
    assert [path.name for path in data_folder().glob("keys/*.key")] == ["zoe-11efd90a.key"]


@pytest.mark.parametrize(
    ("arguments", "saying"),
    [
        (("play", "dalek", "--name", "Bob", "--with", "B0b"), "look too much alike"),
        (("play", "arena", "--with", "Bob", "--with", "Cy"), "exactly 2 seats"),
        (("join", "127.0.0.1:1/1-comet-lantern-otter", "--watch", "--with", "Bob"), "--watch"),
    ],
)
def test_companions_who_cannot_sit_are_refused_in_words(refusal, arguments, saying):
    assert saying in refusal(*arguments)


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (("pack", "cosmic", "mine.toml"), "mine.toml"),
        (QUICK, ".key"),
        ((*QUICK, "--name", "known", "--save", "t.save"), "t.save"),
        (("simulate", "robobellum", "--games=1", "--bots=random", "--records=."), ".record"),
    ],
)
def test_a_failed_write_names_the_file_and_leaves_none(
    refusal, monkeypatch, tmp_path, arguments, named
):
    monkeypatch.chdir(tmp_path)
    files.player_key("known")
    before = set(tmp_path.rglob("*.*"))
    with file_size_limit(40):
        assert named in refusal(*arguments)
    assert set(tmp_path.rglob("*.*")) == before
