"""Plays a finished game again, to check every move, every draw, and all that one seat was told."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Final, TypeAlias

from msgspec import DecodeError, Raw, Struct
from msgspec.msgpack import Decoder

from host.referee import Referee
from net.codec import Malformed, decode, encode
from net.identity import Signed
from net.ledger.actions import Action, action_digest
from net.ledger.entries import Entry, Played, SecretsDisclosed, TimerExpired, secret_digest
from net.ledger.errors import HostViolation, require
from net.ledger.ledger import Ledger
from rules.core.errors import Refused
from rules.core.flow import Alarm
from rules.core.observation import Observation, observe
from rules.core.state import Happening
from rules.core.take_back import NO_MOVE

# Is called for each entry that has updates, once the rules have played it.
Observer: TypeAlias = Callable[[Entry, Referee, Sequence[Happening]], None]

_NONE: Final = Raw(encode(None))
_EMPTY: Final = Raw(encode(()))


class RawUpdate(Struct, forbid_unknown_fields=True):
    """A `SeatUpdate` with its parts left encoded, since comparing bytes is quicker than decoding.

    A seat cleans keys, so it could take an unknown one for one of these. They are refused.
    """

    salt: bytes
    events: Raw = _EMPTY
    view: dict[str, Raw] = {}
    prompts: Raw = _NONE
    awaited: Raw = _EMPTY
    timers: Raw = _EMPTY
    outcome: Raw = _NONE
    take_back: Raw = _NONE


_DECODER: Final = Decoder(RawUpdate)


def read_raw_update(data: bytes) -> RawUpdate:
    try:
        return _DECODER.decode(data)
    except (DecodeError, RecursionError, UnicodeError):
        raise HostViolation("malformed") from None


class Rerun:
    """Runs a ledger's entries through the rules, as an honest host would have.

    `secrets` and `private` come from the record's end, and count only if their digests match.
    """

    def __init__(
        self,
        ledger: Ledger,
        seat: int | None,
        secrets: Sequence[bytes],
        private: Iterator[Signed],
        observer: Observer | None,
    ) -> None:
        header = ledger.header
        self.referee = Referee(header, ledger, secrets)
        self.compares_views = header.terms.view_revision == self.referee.game.info.view_revision
        self._commitments = [secret_digest(ledger.table, secret) for secret in secrets]
        self._ledger, self._seat, self._private, self._observer = ledger, seat, private, observer
        self._played: set[bytes] = set()
        # What the seat has been told, of the parts that an update gives only when they change.
        self._view: dict[str, Raw] = {}
        self._prompts = _EMPTY
        # A host of format 1 told of no take-back.
        self._take_back = Raw(encode(NO_MOVE)) if header.format > 1 else _NONE

    def follow(self, entry: Entry, update: RawUpdate | None) -> bool:
        """Raises `HostViolation`. False if its secret or private actions are not those in hand."""
        ledger, match, fact = self._ledger, self.referee.match, entry.fact
        committed = ledger.disclosure.commitments
        if committed != self._commitments[: len(committed)]:
            return False
        actions = []
        for digest in fact.actions if isinstance(fact, Played) else ():
            signed = next(self._private, None)
            if signed is None or action_digest(ledger.table, signed) != digest:
                return False
            actions.append(signed)
        if isinstance(fact, TimerExpired):
            self._check_timer(fact.timer)
        try:
            self.referee.follow(fact, [self._read_action(signed) for signed in actions])
        except (Refused, Malformed):
            raise HostViolation("illegal") from None
        needs_chance = match.needs_chance
        require(needs_chance == (ledger.rounds.open is not None), "chance_order")
        require((update is not None) == (not needs_chance and entry.is_input), "lie")
        if isinstance(fact, SecretsDisclosed):
            require(match.outcome is not None or fact.abandoned, "early_end")
        if update is not None:
            happenings = match.take_happenings()
            self._compare(update, observe(match, happenings, self._seat))
            if self._observer:
                self._observer(entry, self.referee, happenings)
        return True

    def _check_timer(self, name: str) -> None:
        """An alarm rings on the host's word, which only the terms of slow play accept."""
        timers = self.referee.match.timers()
        is_alarm = any(isinstance(timer, Alarm) and timer.name == name for timer in timers)
        require(self._ledger.is_slow or not is_alarm, "unsigned")

    def _read_action(self, signed: Signed) -> Action | None:
        if not signed.body:
            return None
        require(signed.body not in self._played, "forged")
        self._played.add(signed.body)
        return self._ledger.action(signed)

    def _compare(self, told: RawUpdate, true: Observation) -> None:
        _require_same(told.events, true.events)
        _require_same(told.awaited, true.awaited)
        _require_same(told.timers, true.timers)
        _require_same(told.outcome, true.outcome)
        if not self.compares_views:
            return
        if told.prompts != _NONE:
            self._prompts = told.prompts
        _require_same(self._prompts, true.prompts)
        if told.take_back != _NONE:
            self._take_back = told.take_back
        if self._take_back != _NONE:
            _require_same(self._take_back, true.take_back)
        self._compare_view(told.view, true.view)

    def _compare_view(self, changes: dict[str, Raw], true: dict[str, Any]) -> None:
        """A field that has gone from a view is told as None."""
        require(changes.keys() - true.keys() <= self._view.keys(), "lie")
        self._view |= changes
        if encode(self._view) == encode(true):
            return
        for field in self._view.keys() | true.keys():
            _require_same(self._view.get(field, _NONE), true.get(field))


def _require_same(told: Raw, true: object) -> None:
    """One value has several encodings, such as a map's in another order."""
    packed = encode(true)
    if told != Raw(packed):
        try:
            require(decode(bytes(told)) == decode(packed), "lie")
        except Malformed:
            raise HostViolation("malformed") from None
