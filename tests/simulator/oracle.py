"""Judges a game that verified `fair`, from what its honest guests really sent and agreed to.

It reads the entries as plain data, and uses none of the product's checks. It takes the host to
know whatever a guest has sent, whether or not the table received it.
"""

from dataclasses import dataclass, field
from itertools import islice
from math import inf
from typing import Any, NamedTuple

from net.codec import decode
from net.identity import Signed
from net.ledger.actions import Action, Answer, Commit, Lapse, Leave, Open, Return, Timeout
from net.ledger.entries import (
    Committed,
    Declared,
    Drawn,
    Entry,
    HandedOver,
    Header,
    Played,
    Revealed,
    RoundRestarted,
    SeatTaken,
    SecretsDisclosed,
    Skipped,
    Started,
    TakenBack,
    TimerExpired,
    VotePassed,
    Withdrawn,
)
from net.protocol.frames import Share


class Sent(NamedTuple):
    key: bytes
    # Counts the starts of the guest's program.
    process: int
    # How many entries the guest held, and the last of them.
    held: int
    head: Signed | None
    body: Any
    signed: Signed | None


class Consent(NamedTuple):
    """A person said yes to what the table did without them, having been shown `held` entries."""

    key: bytes
    held: int
    # The question said that the host may have seen their share or their opening.
    was_warned: bool


@dataclass
class Facts:
    # The keys of the honest people.
    honest: set[bytes] = field(default_factory=set)
    sent: list[Sent] = field(default_factory=list)
    consents: list[Consent] = field(default_factory=list)
    # The key and the prompt of each refusal that a person was shown.
    refused: set[tuple[bytes, int | None]] = field(default_factory=set)


class Wrong(NamedTuple):
    kind: str
    entry: int
    seat: int | None = None


def wrongs(history: list[Signed], facts: Facts, is_slow: bool) -> list[Wrong]:
    """Slow play's terms let the host draw and end days alone."""
    return Oracle(history, facts, is_slow).judge()


class Oracle:
    def __init__(self, history, facts, is_slow):
        self._history, self._facts, self._is_slow = history, facts, is_slow
        self._entries = [decode(signed.body, Entry) for signed in history]
        self._by_signature = {sent.signed: sent for sent in reversed(facts.sent) if sent.signed}
        endings = [each.fact for each in self._entries if isinstance(each.fact, SecretsDisclosed)]
        self._private = (action for ending in endings for action in ending.actions)
        self._found = []
        self._number = 0
        # The honest guests' keys, by seat.
        self._guests = {}
        self._on_leave = set()
        self._asked_for_bot = set()
        self._changed_hands = {}
        self._round = None
        # By seat, the latest round to be drawn with its share.
        self._last_given = {}
        # The guests who had not signed a leave when the round began, and yet are not in it.
        self._left_out = set()
        self._last_reveal = self._last_commitment = 0
        self._committed = set()

    def judge(self):
        for entry in self._entries:
            self._number = entry.number
            self._follow(entry.fact)
            if entry.witnesses is not None:
                self._round = entry
                self._left_out = self._guests.keys() - self._on_leave - set(entry.witnesses)
        self._check_one_history()
        return self._found

    def _follow(self, fact):
        match fact:
            case Started():
                for seat, member in enumerate(decode(fact.header, Header).members):
                    self._seat(seat, member)
            case SeatTaken():
                self._seat(fact.seat, fact.member)
            case HandedOver():
                self._hand_over(fact)
            case Declared():
                self._declare(fact.action)
            case VotePassed():
                self._vote(fact)
            case Played():
                self._play(list(islice(self._private, len(fact.actions))))
            case Skipped():
                self._check_signed(fact.seat, None, "skipped")
            case TakenBack() if not any(map(self._is_from(fact.seat), fact.votes)):
                self._check_signed(fact.seat, None, "undone")
            case TimerExpired() if not self._is_slow:
                self._expire(fact.timer)
            case Committed() | Withdrawn():
                self._commit(fact.action)
            case Revealed():
                self._reveal(fact.openings)
            case RoundRestarted() if not self._is_slow:
                self._restart()
            case Drawn() if not self._is_slow:
                self._draw(fact.shares)

    def _seat(self, seat, member):
        if member.shares:
            self._on_leave.discard(seat)
            if member.key in self._facts.honest:
                self._guests[seat] = member.key

    def _hand_over(self, fact):
        heir = _action(fact.acceptance).seat
        self._guests.pop(heir, None)
        self._on_leave.discard(heir)
        for seat, _ in fact.staying:
            own = (s for s in self._facts.sent if s.signed and _action(s.signed).seat == seat)
            if sent := next(own, None):
                self._guests[seat] = sent.key

    def _declare(self, signed):
        action = _action(signed)
        if isinstance(action.body, Return):
            self._on_leave.discard(action.seat)
        elif isinstance(action.body, Leave) and self._is_from(action.seat)(signed):
            leave = self._by_signature[signed]
            moves = self._sent_by(action.seat, Answer | Lapse | Commit)
            if any(each.process > leave.process and each.held <= self._number for each in moves):
                self._wrong("stale_leave", action.seat)
            self._on_leave.add(action.seat)

    def _vote(self, fact):
        motion = fact.motion
        for seat in (motion.seat, *motion.seats):
            self._changed_hands[seat] = self._number
        if motion.kind == "take_back":
            self._asked_for_bot.discard(motion.seat)
        elif motion.kind == "stand_in":
            # The host's own wish stands after a handover makes it a guest.
            if motion.seat not in self._guests or any(map(self._is_from(motion.seat), fact.votes)):
                self._asked_for_bot.add(motion.seat)
        elif motion.kind == "rekey" and motion.seat in self._guests:
            self._need_consent(motion.seat, "new_key")

    def _play(self, actions):
        authors = {_action(signed).seat: signed for signed in actions if signed.body}
        if len(authors) < len(actions):
            for seat in self._guests.keys() - authors.keys():
                self._check_signed(seat, None, "window_closed")
        for seat, signed in authors.items():
            self._check_signed(seat, signed, "played_for")
            if self._is_from(seat)(signed) and isinstance(_action(signed).body, Lapse):
                self._check_no_answer(seat, self._by_signature[signed])

    def _check_no_answer(self, seat, lapse):
        if (lapse.key, lapse.body.prompt) in self._facts.refused:
            return
        for sent in self._sent_by(seat, Answer):
            is_same = (sent.process, sent.body.prompt) == (lapse.process, lapse.body.prompt)
            if is_same and self._changed_hands.get(seat, -1) < sent.held:
                self._wrong("answer_dropped", seat)

    def _expire(self, timer):
        for seat in self._guests.keys() - self._on_leave:
            timeouts = (each for each in self._sent_by(seat, Timeout) if each.body.timer == timer)
            if not any(each.held <= self._number for each in timeouts):
                self._need_consent(seat, "timer_fired")

    def _commit(self, signed):
        action = _action(signed)
        self._last_commitment = self._number
        self._committed.add(action.seat)
        self._check_signed(action.seat, signed, "played_for")
        if any(
            each.body.prompt == action.body.prompt for each in self._sent_by(action.seat, Answer)
        ):
            self._wrong("choice_seen", action.seat)

    def _reveal(self, openings):
        opened = {_action(signed).seat for signed in openings}
        for seat in self._guests.keys() & self._committed:
            span = range(self._last_reveal + 1, self._number + 1)
            sent = [each for each in self._sent_by(seat, Open) if each.held in span]
            if any(each.held <= self._last_commitment for each in sent):
                self._wrong("choice_seen", seat)
            if seat not in opened:
                self._need_consent(seat, "opening_dropped", warned=bool(sent))
        self._last_reveal, self._committed = self._number + 1, set()

    def _restart(self):
        """With every share in hand, the host knew the outcome that it is giving up."""
        witnesses = self._round.witnesses
        honest = self._guests.keys() & set(witnesses)
        if not witnesses or not all(map(self._shares_sent, honest)):
            return
        if not any(self._has_consented(seat, self._round.number, True) for seat in honest):
            self._wrong("second_outcome")

    def _draw(self, shares):
        given = dict(zip(self._round.witnesses, shares, strict=True))
        if None in shares:
            # The host knew what these shares give before it chose to do without the others.
            self._wrong("shares_picked")
        honest = [seat for seat in self._guests if given.get(seat)]
        for seat in honest:
            self._last_given[seat] = self._round.number
            if given[seat] not in self._shares_sent(seat):
                self._wrong("share_forged", seat)
        if self._guests and not honest:
            self._wrong("outcome_foreseen")
        for seat in self._left_out:
            if not self._has_consented(seat, self._round.number):
                self._wrong("left_out", seat)

    def _check_one_history(self):
        """A share or an opening that was given to another history told the host of this one."""
        for sent in self._facts.sent:
            is_secret = isinstance(sent.body, Open) or (
                isinstance(sent.body, Share) and not self._is_slow
            )
            if is_secret and self._history[sent.held - 1 : sent.held] != [sent.head]:
                self._found.append(Wrong("other_history", sent.held - 1))

    def _check_signed(self, seat, signed, kind):
        is_excused = seat not in self._guests or seat in self._asked_for_bot
        if not (is_excused or self._is_from(seat)(signed) or self._is_acceptance_on_its_way(seat)):
            self._need_consent(seat, kind)

    def _is_acceptance_on_its_way(self, seat):
        """A stand-in plays until the acceptance arrives, which is before any later share does."""
        consents = (each for each in self._facts.consents if each.key == self._guests[seat])
        since = max(self._changed_hands.get(seat, inf), self._last_given.get(seat, 0))
        return any(each.held > since for each in consents)

    def _need_consent(self, seat, kind, warned=False):
        if not self._has_consented(seat, self._number, warned):
            self._wrong(kind, seat)

    def _has_consented(self, seat, number, warned=False):
        own = (each for each in self._facts.consents if each.key == self._guests.get(seat))
        return any(each.held > number and each.was_warned >= warned for each in own)

    def _is_from(self, seat):
        key = self._guests.get(seat)
        return lambda signed: signed in self._by_signature and self._by_signature[signed].key == key

    def _sent_by(self, seat, kind):
        key = self._guests.get(seat)
        return [
            each for each in self._facts.sent if each.key == key and isinstance(each.body, kind)
        ]

    def _shares_sent(self, seat):
        shares = (each.body for each in self._sent_by(seat, Share))
        return [each.share for each in shares if each.entry == self._round.number]

    def _wrong(self, kind, seat=None):
        self._found.append(Wrong(kind, self._number, seat))


def _action(signed):
    return decode(signed.body, Action)
