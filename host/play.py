"""The game in play: turns actions, shares and timeouts into entries."""

from collections.abc import Sequence
from itertools import islice
from typing import Final

from host.derived_keys import DerivedKeys
from host.ledger_writer import LedgerWriter
from host.peers import Peers
from host.referee import Referee
from host.save import Saved
from host.updates import UpdateBuilder
from net.identity import Signed
from net.ledger.actions import (
    Action,
    Answer,
    Commit,
    Lapse,
    Open,
    Say,
    Timeout,
    Withdraw,
    action_digest,
    read_action,
)
from net.ledger.chance import seed_of
from net.ledger.entries import (
    Committed,
    Drawn,
    Entry,
    Fact,
    Header,
    Played,
    Revealed,
    RoundRestarted,
    SecretsDisclosed,
    Skipped,
    Started,
    TakenBack,
    TimerExpired,
    Withdrawn,
)
from net.ledger.errors import Altered
from net.ledger.ledger import Phase
from net.ledger.rounds import Round
from rules.core.errors import Refused
from rules.core.flow import Answered, Countdown, Gather, Seal
from rules.core.library import is_slow_play

# With actions of at most `limits.GUEST_FRAME`, this keeps an entry within `limits.HOST_FRAME`.
_DISCLOSED_AT_ONCE: Final = 200
# How long a seat that is linked may owe a share or an opening before it counts as missing.
PATIENCE: Final = 5


class Play:
    """Runs the match, and writes an entry for each of its inputs.

    `now` is kept up to date by the table. Whatever is `Refused` has changed nothing.
    """

    def __init__(
        self,
        header: Header,
        keys: DerivedKeys,
        secrets: tuple[bytes, ...],
        writer: LedgerWriter,
        peers: Peers,
    ) -> None:
        self.now = 0.0
        self.referee = Referee(header, writer.ledger, secrets)
        self.match = self.referee.match
        # Since when shares or openings have been due.
        self.owed_since = 0.0
        self._header, self._keys, self._secrets = header, keys, secrets
        self._writer, self._ledger, self._peers = writer, writer.ledger, peers
        self.updates = UpdateBuilder(keys, len(header.members))
        self._shares: dict[int, bytes] = {}
        self._openings: dict[int, tuple[Signed, Open]] = {}
        # By the key that signed them, which may stop acting for its seat.
        self._gathered: dict[bytes, tuple[Signed, Action]] = {}
        self._timeouts: dict[str, dict[bytes, Signed]] = {}
        self._said: set[bytes] = set()
        self._is_slow = is_slow_play(header.terms.game, header.terms.options)
        self._bot_keys = {member.key for member in header.members if member.bot}

    @property
    def is_over(self) -> bool:
        return self.match.outcome is not None or self._ledger.motions.abandoned

    @property
    def takes_input(self) -> bool:
        ledger = self._ledger
        return ledger.phase is Phase.PLAYING and not (self.is_over or ledger.motions.paused)

    def start(self, fact: Started) -> None:
        # The ledger has no roster before its first entry.
        members = enumerate(self._header.members)
        self._enter(fact, witnesses=tuple(seat for seat, member in members if member.shares))

    def restore(self, entry: Entry, saved: Saved, is_last_with_updates: bool) -> None:
        digests = tuple([action_digest(self._ledger.table, each) for each in saved.actions])
        if digests != (entry.fact.actions if isinstance(entry.fact, Played) else ()):
            raise Altered("damaged")
        actions = [read_action(each) if each.body else None for each in saved.actions]
        self.referee.follow(entry.fact, actions)
        if saved.updates:
            self.match.take_happenings()
        if is_last_with_updates:
            revision = self.match.game.info.view_revision
            self.updates.restore(self.match, revision != self._header.terms.view_revision)
        for action, signed in zip(actions, saved.actions, strict=True):
            if action and isinstance(action.body, Say):
                self._said.add(signed.body)

    def resume(self, due: dict[str, float]) -> None:
        """Alarms keep the hour that was saved."""
        self.owed_since = self.now
        self._set_alarms()
        alarms = self._writer.alarms
        alarms.due |= {name: due[name] for name in alarms.due if name in due}

    def answer(self, signed: Signed, action: Action) -> None:
        match, seat, body = self.match, action.seat, action.body
        assert isinstance(body, Answer | Lapse)
        if self._ledger.seals.commitments:
            raise Refused("refused.turn")
        if isinstance(match.request, Gather) and body.prompt != match.aside_id(seat):
            if seat not in match.request.prompts:
                raise Refused("refused.turn")
            if isinstance(given := self.referee.input_of(action), Answered):
                match.check(seat, given.answer)
            self._gathered[self._ledger.holders[seat].acting] = signed, action
            self._close_window()
        else:
            self.referee.play([action])
            self._enter_private([signed])

    def hear(self, signed: Signed, action: Action) -> None:
        """Chat, which is an input only while the rules listen."""
        if self.takes_input and self.match.listens(action.seat) and signed.body not in self._said:
            self._said.add(signed.body)
            self.referee.play([action])
            self._enter_private([signed])

    def commit(self, signed: Signed, seat: int, commit: Commit) -> None:
        match, committed = self.match, self._ledger.seals.commitments
        if seat in committed and committed[seat].commit == commit:
            return
        if not isinstance(match.request, Seal) or seat not in match.request.prompts:
            raise Refused("refused.turn")
        if seat in committed or commit.prompt != match.prompt_id(seat):
            raise Refused("refused.stale")
        missing = tuple(each for each in match.request.prompts if each not in (*committed, seat))
        self.owed_since = self.now
        self._writer.write(Committed(signed, missing), self.now)

    def withdraw(self, signed: Signed, seat: int, key: bytes, withdrawal: Withdraw) -> None:
        if self._ledger.phase is not Phase.SEALING:
            raise Refused("all_sealed")
        if self._has_committed(seat, key, withdrawal.prompt):
            self.apply(Withdrawn(signed))

    def open(self, signed: Signed, seat: int, key: bytes, opening: Open) -> None:
        """The first opening counts, even a false one."""
        if self._ledger.phase is Phase.OPENING and self._has_committed(seat, key, opening.prompt):
            self._openings.setdefault(seat, (signed, opening))

    def take_share(self, seat: int, entry: int, share: bytes) -> None:
        current = self._ledger.rounds.open
        chain = current.witnesses.get(seat) if current and current.entry == entry else None
        if chain and chain.leads_to(share, self._ledger.table):
            self._shares[seat] = share

    def take_timeout(self, signed: Signed, action: Action, key: bytes) -> None:
        assert isinstance(action.body, Timeout)
        name = action.body.timer
        if name in self._countdowns() and action.seen >= self._ledger.expired_at.get(name, 0):
            self._timeouts.setdefault(name, {})[key] = signed

    def apply(self, fact: TimerExpired | Skipped | TakenBack | Withdrawn) -> None:
        self.referee.apply(fact)
        if isinstance(fact, TakenBack):
            self._gathered, self._timeouts = {}, {}
        self._enter(fact)

    def may_skip(self, seat: int) -> bool:
        """A window is never skipped: each of its passes is signed."""
        if not self.takes_input or isinstance(self.match.request, Seal | Gather):
            return False
        prompt = self.match.prompt(seat)
        return prompt is not None and prompt.skippable and not prompt.optional

    def owing(self) -> list[int]:
        """The seats whose share or opening has yet to come."""
        ledger = self._ledger
        if self.is_over:
            return []
        if current := ledger.rounds.open:
            return [seat for seat in current.witnesses if seat not in self._shares]
        if ledger.phase is Phase.OPENING:
            unopened = (seat for seat in ledger.seals.commitments if seat not in self._openings)
            return [seat for seat in unopened if self._can_open(seat)]
        return []

    def owing_timeouts(self) -> list[int]:
        """The guests who have yet to sign that a timer ran out, where another seat has."""
        holders = self._ledger.holders
        return [
            seat
            for seat in self._required_guests()
            if any(holders[seat].key not in signed for signed in self._timeouts.values())
        ]

    def is_overdue(self, seat: int) -> bool:
        """For a seat that is `owing`."""
        is_away = not self._peers.is_live(self._ledger.holders[seat].key)
        return is_away or self.now >= self.owed_since + PATIENCE

    def advance(self) -> None:
        """Writes every entry that needs nothing more from anyone."""
        length = -1
        while length != len(self._ledger) and not self.is_over:
            length = len(self._ledger)
            if current := self._ledger.rounds.open:
                self._advance_round(current)
            elif self._ledger.phase is Phase.OPENING and not self.owing():
                self._reveal()
            elif self.takes_input:
                self._expire_timer()
        if self.is_over:
            self._disclose()

    def _advance_round(self, current: Round) -> None:
        ledger, owing = self._ledger, self.owing()
        if ledger.is_slow and any(map(self.is_overdue, owing)):
            self._restart(tuple(seat for seat in current.witnesses if seat not in owing))
        elif current.void or (not current.witnesses and self._required_guests()):
            self._restart(self._witnesses())
        elif not owing and (current.witnesses or self.may_draw_alone):
            self._draw(current)

    @property
    def may_draw_alone(self) -> bool:
        ledger = self._ledger
        return ledger.is_slow or ledger.roster.draws_alone or not ledger.roster.guests

    def _required_guests(self) -> tuple[int, ...]:
        return () if self._ledger.is_slow else self._ledger.roster.contributors

    def _witnesses(self) -> tuple[int, ...]:
        """Slow play takes the guests who happen to be there. Otherwise, links count for nothing."""
        ledger = self._ledger
        if not ledger.is_slow:
            return ledger.roster.contributors
        holders = ledger.holders
        return tuple(s for s in ledger.roster.contributors if self._peers.is_live(holders[s].key))

    def _restart(self, witnesses: tuple[int, ...]) -> None:
        self._shares, self.owed_since = {}, self.now
        self._writer.write(RoundRestarted(), self.now, witnesses)

    def _draw(self, current: Round) -> None:
        ledger = self._ledger
        shares = tuple([self._shares.pop(seat) for seat in current.witnesses])
        own = self._keys.shares.share(ledger.host_shares.asked + 1)
        self.referee.supply(seed_of(ledger.table, current.entry, (*shares, own)))
        self._enter(Drawn(shares, own))

    def _has_committed(self, seat: int, key: bytes, prompt: int) -> bool:
        found = self._ledger.seals.commitments.get(seat)
        return found is not None and (found.key, found.commit.prompt) == (key, prompt)

    def _can_open(self, seat: int) -> bool:
        """A person forfeits once the table has gone on without them, or replaced their key."""
        key, holder = self._ledger.seals.commitments[seat].key, self._ledger.holders[seat]
        if key == holder.key:
            return holder.attendance != "dropped"
        return key in (self._keys.stand_in(seat).public, *self._bot_keys)

    def _reveal(self) -> None:
        ledger, openings = self._ledger, dict(sorted(self._openings.items()))
        self._openings = {}
        commitments = ledger.seals.commitments
        self.referee.reveal(
            {
                seat: opening.choice
                for seat, (_, opening) in openings.items()
                if opening.commitment(ledger.table, seat) == commitments[seat].commit.commitment
            }
        )
        self._enter(Revealed(tuple(signed for signed, _ in openings.values())))

    def _close_window(self) -> None:
        holders = self._ledger.holders
        keys = [holders[seat].acting for seat in self.match.prompted()]
        if all(key in self._gathered for key in keys):
            given, self._gathered = [self._gathered[key] for key in keys], {}
            self.referee.play([action for _, action in given])
            self._enter_private([signed for signed, _ in given])

    def _set_alarms(self) -> None:
        """Only slow play's terms let a host end anything by its own clock."""
        if self._is_slow:
            self._writer.alarms.follow(self.match.timers(), self.now)

    def _countdowns(self) -> list[str]:
        """Not a window's own, which ends when every seat has answered."""
        request = self.match.request
        own = request.timers if isinstance(request, Gather) else ()
        return [t.name for t in self.match.timers() if isinstance(t, Countdown) and t not in own]

    def _expire_timer(self) -> None:
        if (alarm := self._writer.alarms.take_ringing(self.now)) is not None:
            return self.apply(TimerExpired(alarm))
        if not self._timeouts:
            return None
        running, holders = self._countdowns(), self._ledger.holders
        self._timeouts = {name: each for name, each in self._timeouts.items() if name in running}
        guests = [holders[seat].key for seat in self._required_guests()]
        linked = [peer.key for peer in self._peers.players if peer.live]
        for name, signed in self._timeouts.items():
            if all(key in signed for key in (*guests, *linked)):
                del self._timeouts[name]
                return self.apply(TimerExpired(name, tuple(signed[key] for key in guests)))
        return None

    def _disclose(self) -> None:
        """Ends the ledger, or what a crash left to be ended."""
        ledger = self._ledger
        if ledger.is_closed:
            return
        *earlier, secret = self._secrets
        actions = islice(self._writer.private_actions(), ledger.disclosure.opened, None)
        while not ledger.is_closed:
            batch = tuple(islice(actions, _DISCLOSED_AT_ONCE))
            fact = SecretsDisclosed(secret, batch, ledger.motions.abandoned, tuple(earlier))
            self._writer.write(fact, self.now)

    def _enter_private(self, actions: Sequence[Signed]) -> None:
        digests = tuple([action_digest(self._ledger.table, action) for action in actions])
        self._enter(Played(digests), actions)

    def _enter(
        self, fact: Fact, actions: Sequence[Signed] = (), witnesses: tuple[int, ...] | None = None
    ) -> None:
        """Writes a fact that the match has taken in."""
        if self.match.needs_chance:
            self.owed_since = self.now
            named = self._witnesses() if witnesses is None else witnesses
            self._writer.write(fact, self.now, named, (), actions)
        else:
            updates = self.updates.build(self.match, len(self._ledger))
            self._set_alarms()
            self._writer.write(fact, self.now, None, updates, actions)
