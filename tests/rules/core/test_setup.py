from typing import Annotated

import pytest
from msgspec import Meta

from rules.core.catalog import LANGUAGES, Catalog, load_texts
from rules.core.errors import BadSetup
from rules.core.info import GameInfo, Option
from rules.core.library import load_game
from rules.core.packs import Component, parse_pack, typed_components

INFO = GameInfo(
    "toy", 2, 4, 2,
    (
        Option("mode", "easy", ("easy", "hard")),
        Option("days", "3", kind="number", low=1, high=9),
        Option("night", "03:00", kind="time"),
    ),
)  # fmt: skip


def test_options_take_their_canonical_spelling():
    typed = {" Mode": "HARD ", "days": "07", "night": "4h"}
    assert INFO.check_options(typed) == {"mode": "hard", "days": "7", "night": "04:00"}


@pytest.mark.parametrize(
    ("attempt", "key", "culprit"),
    [
        (lambda: INFO.check_seats(5), "setup.seats", "5"),
        (lambda: INFO.check_options({"speed": "1"}), "setup.option", "speed"),
        (lambda: INFO.check_options({"mode": "mild"}), "setup.choice", "mild"),
        (lambda: INFO.check_options({"days": "10"}), "setup.number", "10"),
        (lambda: INFO.check_options({"days": "²"}), "setup.number", "²"),
        (lambda: INFO.check_options({"night": "24:00"}), "setup.time", "24:00"),
        (lambda: load_game("core"), "setup.game", "core"),
        (lambda: load_game("arena").setup(3), "setup.exact_seats", "3"),
        (lambda: load_game("arena").setup(2, edition=99), "setup.edition", "99"),
        (lambda: parse_pack("a = 1\nb ="), "pack.syntax", "document"),
        (lambda: parse_pack("a = " + "[" * 5000), "pack.syntax", "recursion"),
        (lambda: load_game("robobellum").setup(1, {}, {"clip": 1}), "pack.shape.unknown", "clip"),
    ],
)
def test_a_bad_setup_names_its_cause_in_each_language(attempt, key, culprit):
    with pytest.raises(BadSetup) as error:
        attempt()
    assert error.value.key == key
    for lang in LANGUAGES:
        texts = Catalog(lang, load_texts("rules.core", lang))
        assert culprit in texts.text(key, **error.value.fields)


@pytest.mark.parametrize(("lang", "none"), [("en", "0 cards"), ("fr", "0 card")])
def test_plurals_follow_the_language(lang, none):
    texts = Catalog(lang, {"hand": "{n:# card|# cards}"})
    assert [texts.text("hand", n=n) for n in (0, 1, 2)] == [none, "1 card", "2 cards"]


def test_terms_are_looked_up_and_values_stay_text():
    texts = Catalog("en", {"holds": "{who} holds {cards:card}", "card.a": "Ace", "card.k": "King"})
    assert texts.text("holds", who="{0.x}", cards=("a", "k")) == "{0.x} holds Ace and King"


@pytest.mark.parametrize(
    ("typed", "value"), [("0.1", "0.1"), (" 0,50 ", "0.5"), (".5", "0.5"), ("10.0", "10")]
)
def test_a_decimal_option_has_one_spelling(typed, value):
    assert Option("window", "10", kind="decimal", low=0.1, high=60).check(typed) == value


@pytest.mark.parametrize("typed", ["0.09", "61", "nan", "1e1", "-1", "", ".", "1.0001"])
def test_a_decimal_option_refuses_the_rest(typed):
    with pytest.raises(BadSetup, match=r"setup\.decimal"):
        Option("window", "10", kind="decimal", low=0.1, high=60).check(typed)


@pytest.mark.parametrize("form", ["{} = 1", "[{}]", "[[ {} ]]", "x = {{ y = 1, {} = 1 }}"])
@pytest.mark.parametrize("part", ["a", '"a\\"b" ', " 'a.b'"])
def test_a_key_has_at_most_sixteen_parts(form, part):
    assert parse_pack(form.format(".".join([part] * 16)))
    for parts in (17, 20_000):
        with pytest.raises(BadSetup) as refusal:
            parse_pack("# dots. in. a. comment\n" + form.format(".".join([part] * parts)))
        assert (refusal.value.key, refusal.value.fields["line"]) == ("pack.long_key", 2)


class Odd(Component, frozen=True):
    share: Annotated[float, Meta(gt=0, lt=1)] = 0.5
    limit: int | None = None
    sizes: dict[str, tuple[int, int]] | None = None
    even: Annotated[int, Meta(multiple_of=2)] = 0


@pytest.mark.parametrize(
    ("data", "said"),
    [
        ({"share": 0}, "share: this should be over 0."),
        ({"share": "half"}, "share: this should be a number, without quotes."),
        ({"limit": True}, "limit: this should be a whole number, without quotes."),
        ({"sizes": {"big": [1, "2"]}}, "sizes, big #2: this should be a whole number"),
        ({"even": 1}, "even"),
    ],
)
def test_a_flaw_is_named_in_shapes_that_our_games_do_not_use(data, said):
    with pytest.raises(BadSetup) as refusal:
        typed_components(data, Odd)
    texts = Catalog("en", load_texts("rules.core", "en"))
    assert said in texts.text(refusal.value.key, **refusal.value.fields)
