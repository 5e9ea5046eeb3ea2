"""The game in play: turns actions, shares and the passing of time into entries."""

from collections.abc import Sequence
from itertools import islice
from typing import Final

from host.clocks import Clocks
from host.ledger_writer import LedgerWriter
from host.peers import Peers
from host.referee import Referee
from host.save import Saved
from host.updates import UpdateBuilder
from net.identity import Key, Signed
from net.ledger.actions import Action, Answer, Commit, Open, Say, action_digest, read_action
from net.ledger.chance import Shares, seed_of
from net.ledger.entries import (
    Committed,
    Drawn,
    Entry,
    Fact,
    Header,
    Played,
    Revealed,
    SecretsDisclosed,
    Skipped,
    Started,
    TimerExpired,
    blank,
)
from net.ledger.ledger import Altered
from rules.core.errors import Refused
from rules.core.flow import Gather, Seal

# With actions of at most `limits.GUEST_FRAME`, this keeps an entry within `limits.HOST_FRAME`.
_UNVEILED_AT_ONCE: Final = 200


class Play:
    """`now` is kept up to date by the table. Whatever is `Refused` has changed nothing."""

    def __init__(
        self,
        header: Header,
        key: Key,
        secret: bytes,
        shares: Shares,
        writer: LedgerWriter,
        room: Peers,
    ) -> None:
        self.now = 0.0
        self.referee = Referee(header, secret)
        self.match = self.referee.match
        people = [member for member in header.members if not member.bot]
        guests = sum(member.shares is not None for member in people)
        self.clocks = Clocks(header.terms.clock, guests + (guests < len(people)) > 1)
        # Since when shares or openings have been due.
        self.owed_since = 0.0
        self._header, self._key, self._secret, self._own_shares = header, key, secret, shares
        self._writer, self._ledger, self._room = writer, writer.ledger, room
        self._teller = UpdateBuilder(key, writer.ledger.table, len(header.members))
        self._shares: dict[int, bytes] = {}
        self._openings: dict[int, tuple[Signed, Open]] = {}
        self._gathered: dict[int, tuple[Signed, Action]] = {}
        self._said: set[bytes] = set()

    @property
    def is_over(self) -> bool:
        return self.match.outcome is not None or self._ledger.abandoned

    @property
    def is_frozen(self) -> bool:
        """No timer runs down."""
        ledger = self._ledger
        return self.is_over or ledger.paused or self.match.needs_chance or bool(ledger.commitments)

    def start(self, fact: Started) -> None:
        # The ledger has no chairs before its first entry, so the witnesses come from the header.
        members = enumerate(self._header.members)
        self._enter(fact, guests=tuple(seat for seat, member in members if member.shares))

    def recall(self, entry: Entry, saved: Saved, is_last_told: bool) -> None:
        digests = tuple([action_digest(self._ledger.table, each) for each in saved.actions])
        if digests != (entry.fact.actions if isinstance(entry.fact, Played) else ()):
            raise Altered("damaged")
        actions = [read_action(each) if each.body else None for each in saved.actions]
        self.referee.follow(entry.fact, self._ledger, actions)
        if saved.updates:
            self.match.take_happenings()
        if is_last_told:
            self._teller.start_afresh(self.match)
        for action, signed in zip(actions, saved.actions, strict=True):
            if action and isinstance(action.deed, Say):
                self._said.add(signed.body)

    def resume(self, alarms: dict[str, float]) -> None:
        """Countdowns start again in full. Alarms keep their hour."""
        self.owed_since = self.now
        self._follow_timers()
        self.clocks.due |= {name: alarms[name] for name in self.clocks.alarms if name in alarms}

    def answer(self, signed: Signed, action: Action) -> None:
        match, seat, deed = self.match, action.seat, action.deed
        assert isinstance(deed, Answer)
        if self._ledger.commitments:
            raise Refused("refused.turn")
        if isinstance(match.request, Gather) and deed.prompt != match.aside_id(seat):
            match.check(seat, self.referee.answer_in(action))
            self._gathered[seat] = signed, action
            if not self._ungathered():
                self._close_window(late=False)
            return
        self.referee.play([action])
        self._enter_private([signed])

    def hear(self, signed: Signed, action: Action) -> None:
        """Chat, which is an input only while the rules listen."""
        if not self.is_frozen and self.match.listens(action.seat) and signed.body not in self._said:
            self._said.add(signed.body)
            self.referee.play([action])
            self._enter_private([signed])

    def commit(self, signed: Signed, seat: int, deed: Commit) -> None:
        match, committed = self.match, self._ledger.commitments
        if seat in committed and committed[seat] == deed:
            return
        if not isinstance(match.request, Seal) or seat not in match.request.prompts:
            raise Refused("refused.turn")
        if seat in committed or deed.prompt != match.prompt_id(seat):
            raise Refused("refused.stale")
        missing = tuple(each for each in match.request.prompts if each not in (*committed, seat))
        self.owed_since = self.now
        self._note(Committed(signed, missing))

    def open(self, signed: Signed, seat: int, deed: Open) -> None:
        """The first opening counts, even a false one."""
        commit = self._ledger.commitments.get(seat)
        if self._ledger.awaits_openings and commit and commit.prompt == deed.prompt:
            self._openings.setdefault(seat, (signed, deed))
            if not self.owing():
                self.go_on()

    def take_share(self, seat: int, entry: int, share: bytes) -> None:
        ledger = self._ledger
        chain = ledger.holders[seat].shares
        named = entry == ledger.asked_at and seat in (ledger.witnesses or ())
        if named and chain and not self.is_over and chain.leads_to(share, ledger.table):
            self._shares[seat] = share
            if not self.owing():
                self.go_on()

    def owing(self) -> list[int]:
        """The seats whose share or opening has yet to come."""
        ledger = self._ledger
        if self.is_over:
            return []
        if ledger.awaits_openings:
            return [seat for seat in ledger.commitments if seat not in self._openings]
        return [seat for seat in ledger.witnesses or () if seat not in self._shares]

    def go_on(self) -> None:
        """Closes a round of chance or a sealed decision, with whatever has come."""
        if self._ledger.witnesses is None:
            self._reveal()
        else:
            self._draw(self._ledger.witnesses)

    def may_skip(self, seat: int) -> bool:
        if self.is_frozen or isinstance(self.match.request, Seal):
            return False
        if isinstance(self.match.request, Gather) and self._ungathered() != [seat]:
            return False
        prompt = self.match.prompt(seat)
        return prompt is not None and prompt.skippable and not prompt.optional

    def skip(self, seat: int) -> None:
        if isinstance(self.match.request, Gather):
            self._close_window(late=True)
        else:
            self.referee.lapse(Skipped(seat))
            self._enter(Skipped(seat))

    def forget(self, seat: int) -> None:
        """Another key now acts for the seat."""
        self._gathered.pop(seat, None)

    def run_clocks(self) -> None:
        while not self.is_frozen:
            request = self.match.request
            if (timer := self.clocks.take_expired(self.now)) is not None:
                if isinstance(request, Gather) and any(t.name == timer for t in request.timers):
                    self._close_window(late=True)
                else:
                    self.referee.lapse(TimerExpired(timer))
                    self._enter(TimerExpired(timer))
            elif late := self.clocks.late_seats(self.now):
                self.skip(late[0])
            else:
                return

    def unveil(self) -> None:
        """Ends the ledger, or what a crash left to be ended."""
        ledger = self._ledger
        actions = islice(self._writer.private_actions(), ledger.unveiled, None)
        while not ledger.is_closed:
            batch = tuple(islice(actions, _UNVEILED_AT_ONCE))
            self._note(SecretsDisclosed(self._secret, batch, ledger.abandoned))

    def _ungathered(self) -> list[int]:
        return [seat for seat in self.match.awaited() if seat not in self._gathered]

    def _close_window(self, late: bool) -> None:
        given = [self._gathered.get(seat) for seat in self.match.prompted()]
        self.referee.play([each[1] if each else None for each in given], late)
        self._gathered = {}
        table, number = self._ledger.table, len(self._ledger)
        signed = [
            each[0] if each else blank(self._key.derive("blank", table, number, place))
            for place, each in enumerate(given)
        ]
        self._enter_private(signed, late)

    def _reveal(self) -> None:
        ledger, openings = self._ledger, dict(sorted(self._openings.items()))
        self._openings = {}
        self.referee.reveal(
            {
                seat: deed.choice
                for seat, (_, deed) in openings.items()
                if deed.commitment(ledger.table, seat) == ledger.commitments[seat].commitment
            }
        )
        self._enter(Revealed(tuple(signed for signed, _ in openings.values())))

    def _draw(self, witnesses: tuple[int, ...]) -> None:
        ledger = self._ledger
        shares = tuple([self._shares.pop(seat, None) for seat in witnesses])
        own = self._own_shares.share(ledger.rounds + 1)
        seed = seed_of(ledger.table, ledger.asked_at, (*filter(None, shares), own))
        self.referee.supply(seed, ledger.table)
        self._enter(Drawn(shares, own))

    def _enter_private(self, actions: Sequence[Signed], late: bool = False) -> None:
        digests = tuple([action_digest(self._ledger.table, action) for action in actions])
        self._enter(Played(digests, late), actions)

    def _enter(
        self, fact: Fact, actions: Sequence[Signed] = (), guests: tuple[int, ...] | None = None
    ) -> None:
        """Writes a fact that the match has taken in."""
        if self.match.needs_chance:
            witnesses = self._linked_guests() if guests is None else guests
            self.owed_since = self.now
            self._writer.write(fact, self.now, witnesses, (), actions, self.clocks.alarms)
            if not witnesses:
                self._draw(())
            return
        updates = self._teller.tell(self.match, len(self._ledger))
        self._follow_timers()
        self._writer.write(fact, self.now, None, updates, actions, self.clocks.alarms)

    def _note(self, fact: Fact) -> None:
        self._writer.write(fact, self.now, alarms=self.clocks.alarms)

    def _linked_guests(self) -> tuple[int, ...]:
        holders = self._ledger.holders
        return tuple(
            [
                seat
                for seat, each in enumerate(holders)
                if each.shares and self._room.is_live(each.key)
            ]
        )

    def _follow_timers(self) -> None:
        match = self.match
        clocked = self._header.terms.clock and not isinstance(match.request, Seal)
        awaited = {seat: match.prompt_id(seat) for seat in match.awaited()} if clocked else {}
        self.clocks.follow(match.timers(), awaited, self.now)
