"""The tokens on which a host and its guests meet at a relay."""

from collections.abc import Sequence

from net.identity import digest, keyed
from net.reach.invites import words_from


def locator_from(secret: bytes) -> tuple[str, ...]:
    return words_from(keyed(secret, "locator", b""))


def private_token(secret: bytes, guest_key: bytes) -> bytes:
    """The token that only this guest is told, so that nobody can wait in the host's place."""
    return keyed(secret, "guest token", b"", guest_key)


def public_token(number: int, locator: Sequence[str]) -> bytes:
    """The token on which anyone with the invite meets the host. It owes nothing to the secret."""
    return digest("relay token", b"", number, *(word.encode() for word in locator))
