"""Invites: `42-comet-lantern-otter`, or with an address, `example.org:7000/42-comet-lantern-otter`.

The number is public and picks the table. The words are the secret.
"""

import re
import secrets
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from ipaddress import IPv6Address, ip_address
from typing import Final, NamedTuple
from unicodedata import combining, normalize

from net.problem import Problem
from net.reach.invite_words import WORDS
from net.text import clean

# PARA on a telephone's keys. Invites leave it out, so it never changes.
DEFAULT_PORT: Final = 7272
NUMBERS: Final = range(1, 1000)
PORTS: Final = range(1, 65536)
WORD_COUNT: Final = 3
LONGEST: Final = 400

_QUOTES = re.compile("[\"'`´«»‹›“”„‘’‚<>*()]")
_COMMAND = re.compile(r"^.*paravent(?:\.exe)?\s+join(?:\s+|$)", re.IGNORECASE)
_GAP = r"[\s,._\-\u2010-\u2015\u2212]"
_INVITE = re.compile(
    rf"(?:(?P<address>.*)[\s/])?(?P<number>[0-9]+){_GAP}*(?P<words>[^\W\d_][^/:]*)"
)
_BRACKETED = re.compile(r"\[(?P<host>[^\]]*:[^\]]*)\](?:[:/](?P<port>.*))?")
_LABEL = re.compile(r"(?!-)[a-z0-9_-]{1,63}")
_ZONE = re.compile(r"[\w.-]*", re.ASCII)


class Address(NamedTuple):
    """`host` is a name or an IP address, without brackets. A link-local one ends in `%ZONE`."""

    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


@dataclass(frozen=True)
class Invite:
    number: int
    words: tuple[str, ...]
    address: Address | None = None

    @property
    def code(self) -> str:
        """The part to read aloud."""
        return "-".join((str(self.number), *self.words))

    @property
    def secret(self) -> bytes:
        """The SPAKE2 password. Every release must derive the same bytes."""
        return self.code.encode("ascii")

    def __str__(self) -> str:
        if self.address is None:
            return self.code
        host, port = self.address
        if port == DEFAULT_PORT:
            return f"{host}/{self.code}"
        # A shell would take the usual brackets around an IPv6 address for a pattern.
        return f"{host}{'/' if ':' in host else ':'}{port}/{self.code}"


def new_number() -> int:
    return secrets.choice(NUMBERS)


def new_words() -> tuple[str, ...]:
    return tuple(secrets.choice(WORDS) for _ in range(WORD_COUNT))


def parse_invite(text: str) -> Invite:
    """An invite as someone typed or pasted it."""
    found = _INVITE.fullmatch(_COMMAND.sub("", _unwrap(text)).rstrip(" .,;!?/"))
    if not found:
        raise Problem("invite_form")
    words = tuple(filter(None, re.split(_GAP, _fold(found["words"]))))
    if len(words) != WORD_COUNT:
        raise Problem("invite_count", count=len(words))
    for word in words:
        if word in WORDS:
            continue
        if near := get_close_matches(word, WORDS, 1):
            raise Problem("invite_word_near", word=word, near=near[0])
        raise Problem("invite_word", word=word)
    if int(found["number"]) not in NUMBERS:
        raise Problem("invite_number", number=found["number"], most=NUMBERS[-1])
    place = (found["address"] or "").strip(" /")
    return Invite(int(found["number"]), words, parse_address(place) if place else None)


def parse_address(text: str, default_port: int = DEFAULT_PORT) -> Address:
    """`HOST`, `HOST:PORT`, `HOST/PORT` or `[IPV6]:PORT`."""
    given = _unwrap(text)
    bare = re.sub(r"^[A-Za-z]+://", "", given).rstrip("/")
    if bracketed := _BRACKETED.fullmatch(bare):
        host, port = bracketed["host"], bracketed["port"] or ""
    else:
        host, _, port = bare.partition(":" if bare.count(":") == 1 else "/")
    if (known := _host(host.strip())) is None:
        raise Problem("address_form", address=given)
    if not (port := port.strip()):
        return Address(known, default_port)
    if not (port.isascii() and port.isdigit() and int(port) in PORTS):
        raise Problem("address_port", port=port)
    return Address(known, int(port))


def _host(text: str) -> str | None:
    """The usual spelling of an IP address or a host name, if `text` is one."""
    with suppress(ValueError):
        ip = ip_address(text)
        zone = isinstance(ip, IPv6Address) and ip.scope_id
        return str(ip) if _ZONE.fullmatch(zone or "") and not ip.is_unspecified else None
    try:
        name = text.removesuffix(".").encode("idna").decode("ascii").lower()
    except UnicodeError:
        return None
    labels = name.split(".")
    # A resolver would read a mistyped IPv4 address, such as 192.168.1, as some other address.
    return name if all(map(_LABEL.fullmatch, labels)) and not labels[-1].isdigit() else None


def _unwrap(text: str) -> str:
    """`text` without the quotes, odd spaces and invisible marks that chat programs add."""
    if len(text) > LONGEST:
        raise Problem("invite_length", most=LONGEST)
    return " ".join(normalize("NFKC", _QUOTES.sub(" ", clean(text))).split())


def _fold(text: str) -> str:
    return "".join(char for char in normalize("NFKD", text.casefold()) if not combining(char))
