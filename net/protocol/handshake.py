"""Getting in: the proofs that a guest has the code or a known key, and that the host has the code.

Each proof covers the certificate as that side saw it, so a man in the middle proves nothing.
"""

import hmac
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version

from spake2 import SPAKE2_A, SPAKE2_B

from net.codec import Malformed, decode, encode
from net.identity import Key, Signed, digest, is_signed, keyed, table_id
from net.problem import Problem
from net.protocol.frames import PROTOCOL
from net.protocol.handshake_frames import Hello, JoinRequest, ServerInfo
from net.text import clean


@cache
def hello() -> bytes:
    return encode(Hello(PROTOCOL, version("paravent")))


def check_hello(theirs: bytes) -> None:
    other: Hello = decode(theirs, Hello)
    if other.paravent != PROTOCOL:
        code = "host_newer" if other.paravent > PROTOCOL else "host_older"
        raise Problem(code, theirs=clean(other.release), ours=version("paravent"))


@dataclass(frozen=True)
class Transcript:
    """All that both sides have seen when the guest asks to join."""

    certificate: bytes
    guest_hello: bytes
    host_hello: bytes
    info: ServerInfo

    @property
    def table(self) -> bytes:
        dealer = self.info.dealer
        return table_id(dealer.key, dealer.certificate, self.info.deal)

    def request(self, key: Key, name: str, watching: bool, spake: bytes | None) -> JoinRequest:
        signed = key.sign("join", self.table, self._claim(key.public, name, watching))
        return JoinRequest(key.public, name, watching, signed.signature, spake)

    def is_signed(self, request: JoinRequest) -> bool:
        claim = self._claim(request.key, request.name, request.watching)
        return is_signed(request.key, "join", self.table, Signed(claim, request.signature))

    def proof(self, side: str, shared: bytes, request: JoinRequest) -> bytes:
        claim = self._claim(request.key, request.name, request.watching)
        return keyed(shared, side, self.table, claim)

    def proves(self, proof: bytes | None, side: str, shared: bytes, request: JoinRequest) -> bool:
        return hmac.compare_digest(proof or b"", self.proof(side, shared, request))

    def _claim(self, key: bytes, name: str, watching: bool) -> bytes:
        seen = self.certificate, self.guest_hello, self.host_hello, self.info.challenge
        return digest("claim", self.table, *seen, key, name.encode(), watching)


class GuestSpake:
    """A guest's side of SPAKE2. It can't tell which of the two codes it holds, so it tries both."""

    def __init__(self, code: bytes, table: bytes) -> None:
        spake = SPAKE2_A(code, idA=b"paravent/guest", idB=b"paravent/host" + table)
        self.message: bytes = spake.start()
        self._state = spake.serialize()

    def finish(self, message: bytes) -> bytes:
        return _finish(SPAKE2_A.from_serialized(self._state), message)


def host_spake(code: bytes, table: bytes, message: bytes) -> tuple[bytes, bytes]:
    """The reply to a guest's message, and the key that they share if the guest has `code`."""
    spake = SPAKE2_B(code, idA=b"paravent/guest", idB=b"paravent/host" + table)
    return spake.start(), _finish(spake, message)


def _finish(spake: SPAKE2_A | SPAKE2_B, message: bytes) -> bytes:
    try:
        shared: bytes = spake.finish(message)
    except Exception as error:  # it raises a dozen kinds, AssertionError among them
        raise Malformed("SPAKE2") from error
    return shared
