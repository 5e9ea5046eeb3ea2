"""Finds invites in what someone typed or pasted, which may be a whole message."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from difflib import get_close_matches
from itertools import takewhile
from typing import NamedTuple
from unicodedata import combining, normalize

from net.problem import Problem
from net.reach.addresses import as_ip
from net.reach.invite_words import WORDS
from net.reach.invites import (
    NUMBERS,
    RELAY_PORT,
    WORD_COUNT,
    Address,
    Invite,
    parse_address,
    unwrap,
)

_DASHES = re.compile(r"[\u2010-\u2015\u2212]")
_COMMAND = re.compile(r"paravent(?:\.exe)? join", re.IGNORECASE)
_NUMBER = re.compile(r"(?<![0-9])[0-9]+")
_WORD = re.compile(r"(?P<gap>[ ,._-]*)(?P<word>[^\W\d_][^\W_]*)")
_RELAY = re.compile(r"@(\S*[\w\]])")
# The last word, or the last two around a colon or a slash that someone spaced out.
_LAST_ADDRESS = re.compile(r"(?:^| )(\S+?(?: ?[:/] ?[0-9]+)?)( ?/ ?| )$")
_DOMAIN = re.compile(r".*\.[^\W\d_]{2,}")


class _Word(NamedTuple):
    gap: str
    text: str
    end: int


class _Candidate(NamedTuple):
    """A number and the words that seem to go with it, with the text on each side."""

    before: str
    number: str
    words: Sequence[_Word]
    after: str

    @property
    def known(self) -> int:
        return _known(self.words)

    @property
    def is_meant(self) -> bool:
        """Whether it can only be an invite, though perhaps a mistyped one."""
        return self.known >= WORD_COUNT or (self.known > 1 and _is_joined(self.words))


def parse_invite(text: str) -> Invite:
    """The one invite in `text`."""
    first, *others = find_invites(text)
    if others:
        raise Problem("invite_several", invites=tuple(map(str, (first, *others))))
    return first


def find_invites(text: str) -> list[Invite]:
    """The different invites in `text`. Raises a `Problem` if there is none, or a mistyped one."""
    candidates = list(_candidates(_DASHES.sub("-", unwrap(text))))
    if not candidates:
        raise Problem("invite_form")
    meant = [each for each in candidates if each.is_meant]
    likeliest = max(candidates, key=lambda each: (each.known, _is_joined(each.words)))
    if not (likeliest.known or _is_joined(likeliest.words) or not likeliest.before):
        raise Problem("invite_form")
    invites = list(dict.fromkeys(map(_read, meant or [likeliest])))
    return [each for each in invites if not any(_abridges(each, other) for other in invites)]


def _candidates(text: str) -> Iterator[_Candidate]:
    start = 0
    for number in _NUMBER.finditer(text):
        if number.start() < start or not (words := _own_words(list(_words(text, number.end())))):
            continue
        candidate = _Candidate(text[: number.start()], number[0], words, text[words[-1].end :])
        if candidate.after.startswith("/") and _NUMBER.match(candidate.after, 1):
            continue  # the end of a host name, in front of the invite
        start = words[-1].end if candidate.is_meant else start
        yield candidate


def _words(text: str, start: int) -> Iterator[_Word]:
    while found := _WORD.match(text, start):
        start = found.end()
        yield _Word(found["gap"], _fold(found["word"]), start)


def _own_words(words: Sequence[_Word]) -> Sequence[_Word]:
    """The words that belong to the invite, rather than to the rest of the message."""
    first, rest = words[:WORD_COUNT], words[WORD_COUNT:]
    if _known(rest[:WORD_COUNT]) == WORD_COUNT:
        first, rest = words[: 2 * WORD_COUNT], words[2 * WORD_COUNT :]
    elif not _is_joined(first):
        # A message may well go on with one word of the list, but hardly with two.
        spaced_alike = takewhile(lambda word: word.gap == first[-1].gap, rest[:WORD_COUNT])
        more = list(spaced_alike)
        return [*first, *more] if _known(more) > 1 else first
    gaps = {"-", "- ", *(word.gap for word in first if word.gap.strip() == word.gap)}
    return [*first, *takewhile(lambda word: word.gap in gaps, rest)]


def _known(words: Sequence[_Word]) -> int:
    return sum(word.text in WORDS for word in words)


def _is_joined(words: Sequence[_Word]) -> bool:
    """Written as one word, which the end of a line may have broken."""
    return len(words) > 1 and all(word.gap == "- " or " " not in word.gap for word in words[1:])


def _read(candidate: _Candidate) -> Invite:
    words = tuple(word.text for word in candidate.words)
    if len(words) not in (WORD_COUNT, 2 * WORD_COUNT):
        raise Problem("invite_count", count=len(words))
    for word in words:
        _check_word(word)
    if int(candidate.number) not in NUMBERS:
        raise Problem("invite_number", number=candidate.number, most=NUMBERS[-1])
    locator, relay = words[:-WORD_COUNT], None
    if named := _RELAY.match(candidate.after):
        if not locator:
            raise Problem("invite_relay_count")
        relay = parse_address(named[1], RELAY_PORT)
    address = _address_in_front(candidate.before)
    return Invite(int(candidate.number), words[-WORD_COUNT:], address, locator, relay)


def _check_word(word: str) -> None:
    if word in WORDS:
        return
    if near := get_close_matches(word, WORDS, 1):
        raise Problem("invite_word_near", word=word, near=near[0])
    raise Problem("invite_word", word=word)


def _address_in_front(before: str) -> Address | None:
    """What a slash joins to the invite is an address. Anything else must look like one."""
    before = _COMMAND.split(before)[-1].lstrip()
    if not (found := _LAST_ADDRESS.search(before)):
        return None
    typed, separator = found.groups()
    if separator == "/":
        return _labelled_address(typed)
    if "://" in typed:
        return None  # a link to a web page
    with suppress(Problem):
        address = _labelled_address(typed)
        stands_alone = found.start() == 0 and not typed.endswith((":", "."))
        is_name = address.host == "localhost" or _DOMAIN.fullmatch(address.host)
        if as_ip(address.host) or (is_name and (stands_alone or "/" in separator)):
            return address
    return None


def _labelled_address(typed: str) -> Address:
    """An address, which may follow a label with no space, as in `Invite:example.org`."""
    label, _, rest = typed.partition(":")
    if label.isalpha() and ("." in rest or rest.startswith("localhost")):
        with suppress(Problem):
            return parse_address(rest)
    return parse_address(typed)


def _abridges(short: Invite, full: Invite) -> bool:
    """Whether `short` is `full` with something left out."""
    pairs = (short.address, full.address), (short.locator, full.locator), (short.relay, full.relay)
    agrees = all(not own or own == other for own, other in pairs)
    return short != full and short.secret == full.secret and agrees


def _fold(text: str) -> str:
    return "".join(char for char in normalize("NFKD", text.casefold()) if not combining(char))
