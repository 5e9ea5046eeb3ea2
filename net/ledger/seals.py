"""Sealed choices: a seat's commitment with its backup, and a decision as the ledger sees it."""

from collections.abc import Mapping
from typing import Final, NamedTuple

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

from net.identity import Key
from net.ledger.actions import Commit, Open
from net.ledger.errors import require

# A backup is padded to a multiple of this, so that its size says nothing of the choice.
_PADDED: Final = 256
_NONCE: Final = 12


def opening_of(key: Key, table: bytes, prompt: int, choice: bytes) -> Open:
    return Open(prompt, key.derive("seal", table, prompt, choice), choice)


def commit_to(key: Key, table: bytes, seat: int, opening: Open) -> Commit:
    commitment = opening.commitment(table, seat)
    plain = len(opening.choice).to_bytes(2) + opening.choice
    plain += bytes(-len(plain) % _PADDED)
    # The commitment hashes the choice, so one nonce never serves for two plaintexts.
    backup = _cipher(key, table).encrypt(commitment[:_NONCE], plain, None)
    return Commit(opening.prompt, commitment, backup)


def recover_opening(key: Key, table: bytes, commit: Commit) -> Open | None:
    """None if the commitment has no backup, or is another key's."""
    try:
        plain = _cipher(key, table).decrypt(commit.commitment[:_NONCE], commit.backup, None)
    except InvalidTag:
        return None
    length = int.from_bytes(plain[:2])
    return opening_of(key, table, commit.prompt, plain[2 : 2 + length])


def _cipher(key: Key, table: bytes) -> ChaCha20Poly1305:
    return ChaCha20Poly1305(key.derive("backup", table))


class Commitment(NamedTuple):
    # Only this key can open it, whoever holds the seat by then.
    key: bytes
    commit: Commit


class Seals:
    def __init__(self, table: bytes) -> None:
        self._table = table
        # The decision in hand, and the entry of its latest commitment.
        self.commitments: dict[int, Commitment] = {}
        self.uncommitted: tuple[int, ...] = ()
        self.entry = 0
        # The choices that matched their commitments, in the latest decision to be revealed.
        self.choices: dict[int, bytes] = {}
        self.decisions = 0
        # Each with its entry and seat.
        self.false_openings: list[tuple[int, int]] = []

    def commit(
        self, entry: int, seat: int, commitment: Commitment, missing: tuple[int, ...]
    ) -> None:
        require(seat not in (*self.commitments, *missing), "seal_order")
        require(not self.commitments or {seat, *missing} == {*self.uncommitted}, "seal_order")
        self.commitments[seat] = commitment
        self.uncommitted, self.entry = missing, entry

    def withdraw(self, seat: int, prompt: int) -> None:
        require(self.commitments.pop(seat).commit.prompt == prompt, "seal_order")
        self.uncommitted = (*self.uncommitted, seat) if self.commitments else ()

    def reveal(self, entry: int, openings: Mapping[int, Open]) -> dict[int, Commitment]:
        """Returns the commitments that were left unopened."""
        unopened, self.commitments, self.choices = self.commitments, {}, {}
        for seat, opening in openings.items():
            commit = unopened.pop(seat).commit
            require(commit.prompt == opening.prompt, "seal_order")
            if opening.commitment(self._table, seat) == commit.commitment:
                self.choices[seat] = opening.choice
            else:
                self.false_openings.append((entry, seat))
        self.decisions += 1
        return unopened
