"""Other people's text and names, made safe for a terminal and hard to mistake."""

import re
from functools import lru_cache
from itertools import filterfalse
from unicodedata import category, east_asian_width, normalize

from net import limits
from net.problem import Problem

# C0 and C1 controls, direction marks, line separators, invisible fillers and lone surrogates.
_UNSAFE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u00ad\u061c\u180e\u200b\u200e\u200f\u2028-\u202e\u2060-\u206f"
    "\ud800-\udfff\ufeff\ufff9-\ufffb\ufffe\uffff]"
)
# What draws nothing, besides spaces and format characters: fillers, variation selectors, blanks.
_INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\ufffc"
    "\U00013441\U00013442\U00016fe4\U0001d159\U000e0000-\U000e0fff]"
)
# Latin, Greek and Cyrillic, and the digits.
_ALPHABETS = re.compile("[0-\u052f\u1d00-\u1fff]")
_REMARK = re.compile(r"(?<=\w)\W*[(\[（［].*")


def clean(text: str) -> str:
    """`text` on one line. A control becomes a space if it was one, and otherwise disappears."""
    return _UNSAFE.sub(lambda found: " " if found[0].isspace() else "", text)


def name_key(name: str) -> str:
    """Names that differ only by case or by how their accents are encoded are one name.

    Keys and records are filed under this, so it must never change.
    """
    return normalize("NFKC", name).casefold()


def normal_name(typed: str) -> str:
    """A name as it is stored and sent. One that already holds a seat need be no more than this."""
    name = " ".join(normalize("NFC", clean(typed)).split())
    if not 0 < len(name) <= limits.NAME:
        raise Problem("name_length", most=limits.NAME)
    return name


def tidy_name(typed: str) -> str:
    """A newcomer's name. It must show, and not in brackets, which mark spectators."""
    name = normal_name(typed)
    visible = filterfalse(_is_invisible, normalize("NFKC", name))
    shown = [char for char in visible if category(char)[0] not in "MZ"]
    if not shown:
        raise Problem("name_blank")
    if category(shown[0]) == "Ps" and category(shown[-1]) == "Pe":
        raise Problem("name_brackets")
    return name


def look_alike(a: str, b: str) -> bool:
    """Whether a player could take one of these names for the other.

    Case, spaces, punctuation, invisible characters and look-alike letters make no difference, and
    neither does a remark in brackets such as the screen adds. Accents and digits do.
    """
    pairs = (a, b), (_REMARK.sub("", a), b), (a, _REMARK.sub("", b))
    return any(_looks(one) & _looks(other) for one, other in pairs)


@lru_cache(maxsize=1024)
def _looks(name: str) -> frozenset[tuple[bool, str]]:
    """Case is folded before, and after: a capital I looks like an l, and a small one doesn't."""
    folded_first = _skeleton(name_key(name))
    folded_last = _skeleton(_skeleton(name).casefold())
    return frozenset({(True, _essentials(folded_first)), (False, _essentials(folded_last))})


def _skeleton(text: str) -> str:
    """As in Unicode's UTS #39: each character gives way to the one that it is mistaken for."""
    shown = "".join(filterfalse(_is_invisible, text))
    letters = "".join(map(_prototype, normalize("NFD", shown)))
    return normalize("NFKC", "".join(map(_prototype, normalize("NFKD", letters))))


def _essentials(skeleton: str) -> str:
    """Letters, digits and emoji or, in a name that has none, all that shows."""
    shown = [char for char in skeleton if not char.isspace()]
    kept = ""
    for char in shown:
        if category(char)[0] == "M":
            # A mark that didn't compose with an alphabet's letter is often not drawn at all.
            if kept and not _ALPHABETS.match(kept[-1]) and kept[-1] != char:
                kept += char
        elif char.isalnum() or (category(char) == "So" and east_asian_width(char) == "W"):
            kept += char
    return kept or "".join(shown)


def _is_invisible(char: str) -> bool:
    return category(char) == "Cf" or bool(_INVISIBLE.match(char))


def _prototype(char: str) -> str:
    """The library lists a prototype's look-alikes under it, and under each of them, it alone."""
    alikes = _alikes(char)
    if len(alikes) != 1:
        return char
    [other] = alikes
    is_a_pair = len(other) == 1 and len(_alikes(other)) == 1
    return min(char, other) if is_a_pair else other


def _alikes(char: str) -> list[str]:
    # Imported here: its data takes longer to load than the home screen does to draw.
    from confusable_homoglyphs.confusables import confusables_data

    # It wraps right-to-left characters in direction marks.
    found = confusables_data.get(char, []) + confusables_data.get(f"\u200e{char}\u200e", [])
    return [each["c"].strip("\u200e") for each in found]
