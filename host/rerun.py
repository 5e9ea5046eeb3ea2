"""What only the final opening can prove: every move, every draw, and what a seat was told."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeAlias

from host.referee import Referee
from net.codec import Malformed, decode, encode
from net.identity import Signed
from net.ledger.actions import Action, action_digest
from net.ledger.entries import Entry, Played, SecretsDisclosed, secret_digest
from net.ledger.errors import HostViolation
from net.ledger.ledger import Ledger
from rules.core.errors import Refused
from rules.core.observation import observe
from rules.core.state import Happening

# Hears of each entry that tells something, once the rules have played it.
Observer: TypeAlias = Callable[[Entry, Referee, Sequence[Happening]], None]


class Rerun:
    """`secrets` and `private` come from the record's end, and count only if their digests match."""

    def __init__(
        self,
        ledger: Ledger,
        seat: int | None,
        secrets: Sequence[bytes],
        private: Iterator[Signed],
        observer: Observer | None,
    ) -> None:
        self.referee = Referee(ledger.header, ledger, secrets)
        self._commitments = [secret_digest(ledger.table, secret) for secret in secrets]
        info, terms = self.referee.game.info, ledger.header.terms
        self.compares_views = terms.view_revision == info.view_revision
        self._ledger, self._seat, self._private, self._observer = ledger, seat, private, observer
        self._used: set[bytes] = set()
        self._view: dict[str, Any] = {}
        self._prompts: Any = ()

    def follow(self, entry: Entry, update: dict[str, Any] | None) -> bool:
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
        try:
            self.referee.follow(fact, [self._read(signed) for signed in actions])
        except (Refused, Malformed):
            raise HostViolation("illegal") from None
        if match.needs_chance != (ledger.rounds.open is not None):
            raise HostViolation("chance_order")
        if (update is not None) != (entry.is_input and not match.needs_chance):
            raise HostViolation("lie")
        if isinstance(fact, SecretsDisclosed) and not (match.outcome or fact.abandoned):
            raise HostViolation("early_end")
        if update is not None:
            happenings = match.take_happenings()
            self._compare(update, decode(encode(observe(match, happenings, self._seat))))
            if self._observer:
                self._observer(entry, self.referee, happenings)
        return True

    def _read(self, signed: Signed) -> Action | None:
        if not signed.body:
            return None
        if signed.body in self._used:
            raise HostViolation("forged")
        self._used.add(signed.body)
        return self._ledger.action(signed)

    def _compare(self, told: dict[str, Any], true: dict[str, Any]) -> None:
        """Both are as they come off the wire, where what is empty may be left out."""
        for part in ("events", "awaited", "timers", "outcome"):
            if (told.get(part) or None) != (true.get(part) or None):
                raise HostViolation("lie")
        if not self.compares_views:
            return
        if not isinstance(changes := told.get("view", {}), dict):
            raise HostViolation("malformed")
        self._view |= changes
        if told.get("prompts") is not None:
            self._prompts = told["prompts"]
        # A field that has vanished from a view was told as None.
        view = dict.fromkeys(self._view) | true["view"]
        if self._prompts != true.get("prompts", ()) or view != dict.fromkeys(view) | self._view:
            raise HostViolation("lie")
