"""No text is missing, in any language."""

import ast
from collections import Counter
from importlib.resources import files
from pathlib import Path
from string import Formatter

import pytest

from client.home.main_menu import LANGUAGE_NAMES
from client.i18n.messages import client_texts
from rules.core.catalog import LANGUAGES, load_texts
from rules.core.library import game_ids

PACKAGES = ["client", "rules.core", *(f"rules.{game}" for game in game_ids())]
TRANSLATIONS = [lang for lang in LANGUAGES if lang != "en"]
SOURCE = Path(__file__).parents[3]


def fields(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


@pytest.mark.parametrize("lang", TRANSLATIONS)
@pytest.mark.parametrize("package", PACKAGES)
def test_a_translation_has_the_same_texts(package, lang):
    english, other = load_texts(package, "en"), load_texts(package, lang)
    assert english.keys() ^ other.keys() == set()
    assert [key for key in english if bool(english[key]) != bool(other[key])] == []


@pytest.mark.parametrize("lang", TRANSLATIONS)
def test_the_clients_texts_have_the_same_fields_in_a_translation(lang):
    english, other = load_texts("client", "en"), load_texts("client", lang)
    shared = english.keys() & other.keys()
    assert [key for key in shared if fields(english[key]) != fields(other[key])] == []


def test_the_home_screen_offers_every_language():
    assert tuple(LANGUAGE_NAMES) == LANGUAGES


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("package", PACKAGES)
def test_no_file_hides_a_text_of_another(package, lang):
    folder = files(package) / "texts" / lang
    topics = [Path(file.name).stem for file in folder.iterdir() if file.name.endswith(".toml")]
    keys = Counter(key for topic in topics for key in load_texts(package, lang, topic))
    assert [key for key, count in keys.items() if count > 1] == []


def keys_named(source):
    """The keys that some code gives, spelled out, to `text`, `Phrase` or `Problem`."""
    for call in ast.walk(ast.parse(source)):
        if not isinstance(call, ast.Call) or not call.args:
            continue
        name, first = getattr(call.func, "attr", getattr(call.func, "id", "")), call.args[0]
        for key in (first.body, first.orelse) if isinstance(first, ast.IfExp) else (first,):
            if not isinstance(key, ast.Constant) or not isinstance(key.value, str):
                continue
            if name == "Problem":
                yield f"problem.{key.value}"
            elif name in ("text", "_text", "Phrase"):
                yield key.value


def test_the_search_for_keys_finds_them():
    source = 'texts.text("a.b" if x else "a.c"); Phrase("d"); raise Problem("e", n=1)'
    assert sorted(keys_named(source)) == ["a.b", "a.c", "d", "problem.e"]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_text_that_the_code_names_exists(lang):
    known = {*client_texts(lang).texts}
    known |= {key for game in game_ids() for key in load_texts(f"rules.{game}", lang)}
    # Some code reads its own section, and leaves that out of the key.
    known |= {key.partition(".")[2] for key in known}
    missing = [
        (path.name, key)
        for package in ("client", "host", "net")
        for path in (SOURCE / package).rglob("*.py")
        for key in keys_named(path.read_text(encoding="utf-8"))
        if key not in known
    ]
    assert missing == []
