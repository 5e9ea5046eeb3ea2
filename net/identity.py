"""Keys, signatures and digests. Each is bound to a purpose and to a table."""

import hmac
from functools import lru_cache
from hashlib import sha256
from typing import Annotated, TypeAlias

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from msgspec import Meta, Struct

Digest: TypeAlias = Annotated[bytes, Meta(min_length=32, max_length=32)]
PublicKey: TypeAlias = Digest
Signature: TypeAlias = Annotated[bytes, Meta(min_length=64, max_length=64)]


class Signed(Struct, frozen=True, array_like=True):
    """Exact bytes, which are never encoded again, and a signature on them."""

    body: bytes
    signature: Signature


class Key:
    def __init__(self, seed: bytes) -> None:
        self.seed = seed
        self._private = Ed25519PrivateKey.from_private_bytes(seed)
        self.public = self._private.public_key().public_bytes_raw()

    def sign(self, purpose: str, table: bytes, body: bytes) -> Signed:
        return Signed(body, self._private.sign(_message(purpose, table, body)))

    def derive(self, purpose: str, table: bytes, *parts: bytes | int) -> bytes:
        """A secret that only this key's owner can work out, again after any crash."""
        return keyed(self.seed, purpose, table, *parts)


def is_signed(public: bytes, purpose: str, table: bytes, signed: Signed) -> bool:
    try:
        _public_key(public).verify(signed.signature, _message(purpose, table, signed.body))
    except InvalidSignature:
        return False
    return True


def digest(purpose: str, table: bytes, *parts: bytes | int) -> bytes:
    return sha256(_message(purpose, table, *parts)).digest()


def keyed(secret: bytes, purpose: str, table: bytes, *parts: bytes | int) -> bytes:
    return hmac.digest(secret, _message(purpose, table, *parts), "sha256")


def table_id(host: bytes, certificate: bytes, deal: int) -> bytes:
    """`deal` counts rematches, which keep the host's key and certificate."""
    return digest("table", b"", host, certificate, deal)


@lru_cache(maxsize=256)
def fingerprint(public: bytes) -> str:
    return digest("fingerprint", b"", public)[:8].hex(" ", 2)


def _message(purpose: str, table: bytes, *parts: bytes | int) -> bytes:
    """Each part follows its length, so that no two lists of parts give the same bytes."""
    message = _domain(purpose, table)
    for part in parts:
        data = part.to_bytes(8, signed=True) if isinstance(part, int) else part
        message += len(data).to_bytes(4) + data
    return message


@lru_cache(maxsize=256)
def _domain(purpose: str, table: bytes) -> bytes:
    tag = b"paravent/" + purpose.encode()
    return len(tag).to_bytes(4) + tag + len(table).to_bytes(4) + table


@lru_cache(maxsize=256)
def _public_key(public: bytes) -> Ed25519PublicKey:
    return Ed25519PublicKey.from_public_bytes(public)
