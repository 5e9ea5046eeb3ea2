import pytest
from hypothesis import given
from hypothesis import strategies as st

from net.problem import Problem
from net.text import look_alike, normal_name, tidy_name

LIKE_ZOE = [
    "ZOÉ", "Zoe\u0301", "Zo\u200dé", "Zoé\ufe0f", "Z\u043eé", "\u0396\u03bfé", "Z0é", "Zoé\u3164",
    "\u2800Zoé", "[Zoé]", "(Zoé)", "【Zoé】", "<Zoé>", "Zoé.", "Z o é", "► Zoé", "Ｚｏé", "𝐙𝐨é",
    "Zoé\u0301", "Zoe\u034f\u0301", "Zoe\u200d\u0301", "Zoé\U000e0041", "Zoé (bot)",
    "Zo\u0435\u0301", "Zoé\ue000", "Z\u05e1é", "Zoé\uffa0",
]  # fmt: skip
ALIKE = [
    ("Ian", "lan"), ("Bot 1", "Bot l"), ("Tom", "Torn"), ("Bob", "ВОВ"), ("Вера", "Bepa"),
    ("ANNA", "ΑΝΝΑ"), ("力", "カ"), ("ロ", "口"), ("タ", "ﾀ"), ("❤", "❤\ufe0f"), ("Eric", "Eriϲ"),
]  # fmt: skip
HONEST = [
    "Zoé", "Zoe", "Zoë", "Zoé 2", "Chloé", "Ζωή", "Σοφία", "Νίκος", "Зоя", "Иван", "Нина", "Мария",
    "Марина", "佐藤", "鈴木", "王伟", "王芳", "ゆき", "ユキ", "ゆぎ", "민준", "서연",
    "محمد", "علی\u200cرضا",
    "דוד", "राम", "रमा", "रीमा", "สมชาย", "Nguyễn", "Nguyên", "Jean-Luc", "O'Neil", "Ali", "All",
    "Sam (FR)", "Sam (UK)", "Max 🐱", "Max 🐶", "🐱", "👩\u200d🚀", ":-)", "?",
    *(f"Bot {number}" for number in range(1, 17)),
]  # fmt: skip


@pytest.mark.parametrize(("one", "other"), [*(("Zoé", name) for name in LIKE_ZOE), *ALIKE])
def test_names_that_look_alike(one, other):
    assert look_alike(one, other) and look_alike(other, one)


def test_honest_names_are_taken_as_typed_and_can_share_a_table():
    assert [tidy_name(name) for name in HONEST] == HONEST
    assert [(a, b) for a in HONEST for b in HONEST if a != b and look_alike(a, b)] == []


@pytest.mark.parametrize(
    ("name", "problem"),
    [
        *((name, "name_blank") for name in ("\u3164", "\u2800 \u2800", "\u200d", "\u0301")),
        *((name, "name_brackets") for name in ("[Zoé]", "(Zoé)", "［Zoé］", "\u3164[Zoé]\u200d")),
    ],
)
def test_a_name_that_misleads_by_itself_is_refused_to_newcomers_only(name, problem):
    with pytest.raises(Problem, match=problem):
        tidy_name(name)
    assert normal_name(name) == name


@given(
    st.text(min_size=1, max_size=8), st.sampled_from("\u200c\u200d\ufe0f\u3164\u2800 "), st.data()
)
def test_nothing_invisible_makes_a_new_name(name, invisible, data):
    place = data.draw(st.integers(0, len(name)))
    assert look_alike(name, name[:place] + invisible + name[place:])
