"""Invites, and addresses as people type them.

    42-comet-lantern-otter                      a table on this network
    example.org:7000/42-comet-lantern-otter     at an address
    42-jade-opera-tuba-comet-lantern-otter      also through the default relay
    42-jade-opera-tuba-comet-lantern-otter@example.org     through that relay

The last three words are the secret. The number and the other words, the locator, are public.
"""

import re
import secrets
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv6Address, ip_address
from typing import Final, NamedTuple
from unicodedata import normalize

from net.problem import Problem
from net.reach.invite_words import WORDS
from net.text import clean

# PARA on a telephone's keys. Invites leave these ports out, so they never change.
DEFAULT_PORT: Final = 7272
RELAY_PORT: Final = 4001
NUMBERS: Final = range(1, 1000)
PORTS: Final = range(1, 65536)
# Of the secret, and of the locator.
WORD_COUNT: Final = 3
LONGEST_TEXT: Final = 2000

_QUOTES = re.compile("[\"'`´«»‹›“”„‘’‚<>*()]")
_BRACKETED = re.compile(r"\[(?P<host>[^\]]*:[^\]]*)\](?:[:/](?P<port>.*))?")
_LABEL = re.compile(r"(?!-)[a-z0-9_-]{1,63}")
_ZONE = re.compile(r"[\w.-]*", re.ASCII)
_LONGEST_NAME: Final = 253


class Address(NamedTuple):
    """A name or an IP address, and a port. IPv6 has no brackets, and may end in `%ZONE`."""

    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def is_loopback(self) -> bool:
        with suppress(ValueError):
            return ip_address(self.host).is_loopback
        return self.host == "localhost"

    def in_invite(self, default_port: int) -> str:
        if self.port == default_port:
            return self.host
        # A shell would take the usual brackets around an IPv6 address for a pattern.
        return f"{self.host}{'/' if ':' in self.host else ':'}{self.port}"


@dataclass(frozen=True)
class Invite:
    """What a guest is given. A `locator` leads through `relay`, or else the default one."""

    number: int
    words: tuple[str, ...]
    address: Address | None = None
    locator: tuple[str, ...] = ()
    relay: Address | None = None

    @property
    def code(self) -> str:
        """The part to read aloud."""
        return "-".join((str(self.number), *self.locator, *self.words))

    @property
    def secret(self) -> bytes:
        """The SPAKE2 password, the same in every form. Every release must derive the same bytes."""
        return "-".join((str(self.number), *self.words)).encode("ascii")

    @property
    def is_well_formed(self) -> bool:
        known = all(word in WORDS for word in self.words)
        return known and len(self.words) == WORD_COUNT and self.number in NUMBERS

    def __str__(self) -> str:
        address = f"{self.address.in_invite(DEFAULT_PORT)}/" if self.address else ""
        relay = f"@{self.relay.in_invite(RELAY_PORT)}" if self.relay else ""
        return address + self.code + relay


def new_number() -> int:
    return secrets.choice(NUMBERS)


def new_words() -> tuple[str, ...]:
    return words_from(secrets.token_bytes(2 * WORD_COUNT))


def words_from(randomness: bytes) -> tuple[str, ...]:
    """Two bytes pick each word, with no bias since the list's length is a power of two."""
    picks = (int.from_bytes(randomness[2 * n : 2 * n + 2]) for n in range(WORD_COUNT))
    return tuple(WORDS[pick % len(WORDS)] for pick in picks)


def valid_addresses(texts: Iterable[str]) -> tuple[Address, ...]:
    """Those that are addresses, of texts that come from another machine or from a file."""
    addresses = []
    for text in texts:
        with suppress(Problem):
            addresses.append(parse_address(text))
    return tuple(addresses)


def parse_address(text: str, default_port: int = DEFAULT_PORT) -> Address:
    """`HOST`, `HOST:PORT`, `HOST/PORT` or `[IPV6]:PORT`."""
    given = unwrap(text)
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
    if len(name) > _LONGEST_NAME:
        return None
    # A resolver would read a mistyped IPv4 address, such as 192.168.1, as some other address.
    return name if all(map(_LABEL.fullmatch, labels)) and not labels[-1].isdigit() else None


def unwrap(text: str) -> str:
    """`text` without the quotes, odd spaces and invisible marks that chat programs add."""
    if len(text) > LONGEST_TEXT:
        raise Problem("invite_length", most=LONGEST_TEXT)
    return " ".join(normalize("NFKC", _QUOTES.sub(" ", clean(text))).split())
