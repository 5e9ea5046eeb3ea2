"""Columns stay straight, whatever is written."""

from hypothesis import given, settings
from hypothesis import strategies as st
from wcwidth import wcwidth

from client.term.ascii import ascii_text, is_narrow
from client.term.canvas import Canvas, fit, pad, width_of, wrap
from client.tui.toolkit.theme import appearance, background

texts = st.text("ab é\u0301界한─👍\U0001f3fd\u200d\ufe0f\x1b", max_size=30)
quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)


def columns(text):
    assert "\x1b" not in text
    return sum(map(wcwidth, text))


@quick
@given(st.lists(st.tuples(st.integers(-5, 14), texts, st.none() | st.integers(0, 9)), max_size=5))
def test_a_row_keeps_its_width_under_any_overwriting(writes):
    canvas = Canvas(16, 1)
    for x, text, width in writes:
        canvas.part(1, 0, 13, 1).text(x, 0, text, width=width)
    (row,) = canvas.rows()
    assert columns("".join(text for text, _ in row)) == 16


@quick
@given(texts, st.integers(2, 12))
def test_wrapping_fits_and_loses_nothing(text, width):
    lines = wrap(text, width)
    assert max(map(width_of, lines)) <= width
    written = "".join(part for line in lines for part, _ in line)
    assert [char for char in written if char.isalpha()] == [char for char in text if char.isalpha()]


@quick
@given(texts, st.integers(0, 12))
def test_padding_is_exact(text, width):
    assert width_of(pad(text, width)) == width


def test_a_cut_never_leaves_half_a_character():
    assert fit("東京タワー", 6) == "東京 …"


def test_french_punctuation_stays_with_its_word():
    lines = wrap("Il a gagné !", 11)
    assert ["".join(text for text, _ in line) for line in lines] == ["Il a", "gagné !"]


def test_ascii_stand_ins():
    assert ascii_text("Évora → cœur… ┌─ ★") == "Evora -> coeur... +- *"


def test_the_c_locale_is_narrow_though_python_writes_utf8_there(monkeypatch):
    monkeypatch.setenv("LC_ALL", "fr_FR.UTF-8")
    assert not is_narrow("utf-8") and is_narrow("cp1252")
    monkeypatch.setenv("LC_ALL", "C")
    assert is_narrow("utf-8")


def test_colours_follow_the_background(monkeypatch):
    monkeypatch.delenv("PARAVENT_THEME", raising=False)
    monkeypatch.setenv("COLORFGBG", "0;15")
    assert background() == "light"
    monkeypatch.setenv("PARAVENT_THEME", "dark")
    assert background() == "dark"
    assert appearance("yellow", "dark").colour != appearance("yellow", "light").colour
