import pytest

from rules.core.catalog import Catalog


def worded(lang, template, **fields):
    return Catalog(lang, {"key": template, "suit.h": "hearts", "suit.s": "spades"}).text(
        "key", **fields
    )


@pytest.mark.parametrize("name", ["Ana", "Émile", "inès", "Yves", "Hélène", "Hugo", "Œdipe"])
def test_french_elides_before_a_vowel_sound(name):
    assert worded("fr", "Tour de {name}", name=name) == f"Tour d'{name}"
    assert worded("fr", "Que {name} joue", name=name) == f"Qu'{name} joue"


@pytest.mark.parametrize("name", ["Bob", "Yann", "Hans", "Harry", "A1", "8", "", "李"])
def test_french_does_not_elide_before_anything_else(name):
    assert worded("fr", "Tour de {name}", name=name) == f"Tour de {name}"


def test_only_a_whole_word_of_the_template_is_elided():
    assert worded("fr", "Il regarde {name}", name="Ana") == "Il regarde Ana"
    assert worded("fr", "Donnez-le {name}", name="ici") == "Donnez-le ici"
    assert worded("fr", "{a}{b}", a="Tour de ", b="Ana") == "Tour de Ana"
    assert worded("fr", "{said}", said="de Ana {x}") == "de Ana {x}"
    assert worded("en", "Tour de {name}", name="Ana") == "Tour de Ana"


def test_a_list_is_a_conjunction_unless_it_is_marked():
    assert worded("en", "{x}; {x!o}; {x!c}", x=[1, 2, 3]) == "1, 2 and 3; 1, 2 or 3; 1, 2, 3"
    assert worded("fr", "de {x}; {x!o}", x=("Ana", "Bob")) == "d'Ana et Bob; Ana ou Bob"
    assert worded("en", "{x!o:suit}", x=("h", "s")) == "hearts or spades"
    assert worded("en", "{one}/{none}/{word!o}", one=[1], none=[], word="ab") == "1//ab"


def test_the_rest_of_str_format_still_works():
    assert worded("en", "{{{x:>{width}}}} {x!r}", x="a", width=3) == "{  a} 'a'"
