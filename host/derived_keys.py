"""All that a host works out from its key, so that a crash loses none of it."""

from functools import cached_property

from net.identity import Key
from net.ledger.chance import SHARES, Shares
from net.ledger.entries import secret_digest


class DerivedKeys:
    def __init__(self, key: Key, table: bytes, shares: int = SHARES) -> None:
        self.key, self._table, self._length = key, table, shares
        # Draws mix it in. It is opened when the game ends.
        self.secret = key.derive("secret", table)
        self._bots: dict[str | int, Key] = {}

    @cached_property
    def shares(self) -> Shares:
        return Shares(self.key.derive("shares", self._table), self._table, self._length)

    @property
    def commitments(self) -> tuple[bytes, bytes]:
        """To the shares, and to the secret."""
        return self.shares.commitment, secret_digest(self._table, self.secret)

    def bot(self, name: str) -> Key:
        """The key of a bot that is seated in the lobby."""
        if name not in self._bots:
            self._bots[name] = Key(self.key.derive("bot", self._table, name.encode()))
        return self._bots[name]

    def stand_in(self, seat: int) -> Key:
        """The key of a bot that takes a seat during play."""
        if seat not in self._bots:
            self._bots[seat] = Key(self.key.derive("stand-in", self._table, seat))
        return self._bots[seat]

    def update_salt(self, entry: int, viewer: int | None) -> bytes:
        return self.key.derive("salt", self._table, entry, -1 if viewer is None else viewer)[:16]
