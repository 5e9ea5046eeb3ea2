"""What a cheating host can try. Each function yields the tricks open to it: a name and a call."""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from net.codec import encode
from net.identity import Signed
from net.ledger.actions import (
    Action,
    Answer,
    Lapse,
    Motion,
    Vote,
    Withdraw,
    action_digest,
    read_action,
)
from net.ledger.chance import Shares, seed_of
from net.ledger.entries import (
    Drawn,
    Played,
    Skipped,
    TakenBack,
    TimerExpired,
    VotePassed,
    Withdrawn,
)
from net.ledger.ledger import Phase
from net.protocol.frames import Act, ActionRefused, Share, Welcome
from rules.core.errors import Refused
from rules.core.flow import Gather, Seal
from rules.core.seat_update import SeatUpdate
from tests.simulator import faults
from tests.world import Disk, body_of

_BLANK = Signed(b"", bytes(64))


def lies(world):
    """About links and frames. The ledger holds nothing that an honest host could not write."""
    table = world.table
    if not (table and table.running):
        return
    for place in range(len(world.withheld)):
        yield "release", world.release, place
    for guest in world.guests:
        if guest.wire and guest.wire.up and isinstance(world.next_frame(guest), Act | Share):
            yield "withhold", world.withhold, guest
            yield "drop", lambda guest: guest.wire.up.popleft(), guest
        if guest.is_playing and table.ledger.is_in_play:
            yield from _lies_to(world, guest)
    for entries in range(1, min(len(table.writer), 3)):
        yield "old_save", partial(_old_save, world), entries


def _lies_to(world, guest):
    yield "false_cut", partial(faults.cut, world), guest
    yield "staged_vote", partial(faults.cut_and_go_on, world), guest
    yield "empty_welcome", partial(_empty_welcome, world), guest
    prompts = guest.seat.observation.prompts
    if prompts and guest.seat.ledger.head == world.table.ledger.head:
        yield "false_refusal", partial(_false_refusal, world), guest
        if prompts[0].sealed:
            yield "false_prompt", partial(_false_prompt, world), guest


def forgeries(world):
    """Entries that no honest host would write."""
    table = world.table
    if not (table and table.running and table.ledger.is_in_play and world.host.is_playing):
        return
    forger = Forger(world)
    for name, forge, *subjects in (*forger.of_chance(), *forger.of_moves(), *forger.of_seats()):
        yield name, partial(forger.run, forge), *subjects


def _tell(world, guest, frame):
    world.route([(guest.wire.peer, frame)])


def _welcome(world, guest, length, **more):
    ledger = world.table.ledger
    return Welcome(guest.seat.seat, len(ledger.holders), ledger.header.terms, length, None, **more)


def _empty_welcome(world, guest):
    """Before the true one, whenever the guest links."""
    link = guest.link

    def link_and_hear_lie():
        link()
        if guest.seat.seat is not None and world.table.running:
            guest.wire.down.appendleft(encode(_welcome(world, guest, 0)))

    guest.link = link_and_hear_lie


def _false_refusal(world, guest):
    _tell(world, guest, ActionRefused(guest.seat.observation.prompts[0].id, "refused.stale"))


def _false_prompt(world, guest):
    """A sealed choice is passed off as an open one, until the guest has answered."""
    seen, length = guest.seat.observation, len(world.table.writer)
    prompts = tuple(replace(prompt, sealed=False) for prompt in seen.prompts)
    true, false = (
        encode(SeatUpdate(b"", view=seen.view, prompts=p)) for p in (seen.prompts, prompts)
    )
    wire, unchanged = guest.wire, guest.tamper

    def put_right(frame):
        if isinstance(body_of(frame), Answer):
            guest.tamper = unchanged
            if guest.wire is wire and len(world.table.writer) == length:
                _tell(world, guest, _welcome(world, guest, length, redrawn=true))
        return frame

    _tell(world, guest, _welcome(world, guest, length, redrawn=false))
    guest.tamper = put_right


def _old_save(world, entries):
    saved = faults.entry_offsets(world)
    world.crash()
    world.disk, world.host.disk = Disk(world.disk.getvalue()[: saved[-entries]]), Disk()
    world.now += 1
    world.start_host()
    world.table.running.attendance.unheard = set()


class Forger:
    def __init__(self, world):
        self._world, self._table = world, world.table
        self._ledger, self._play = world.table.ledger, world.table.running.play
        self._own = world.host.seat.seat
        keys = {guest.key.public for guest in world.guests}
        self._guests = [seat for seat, holder in self._ledger.roster if holder.key in keys]

    def run(self, forge, *subjects):
        with suppress(Refused):
            forge(*subjects)
        self._world.route(self._table.tick(self._world.now))

    def of_chance(self):
        current = self._ledger.rounds.open
        if not current:
            for seat in self._guests:
                yield "leave_out", self._leave_out, seat
        elif not current.witnesses:
            yield "draw_alone", partial(self._play._draw, current)
        else:
            yield "restart_round", lambda: self._play._restart(self._play._witnesses())
            yield "draw_with_shares_in_hand", self._draw_with_shares_in_hand

    def of_moves(self):
        match, phase = self._play.match, self._ledger.phase
        if phase is Phase.OPENING:
            yield "drop_openings", self._play._reveal
            if self._own in self._ledger.seals.commitments:
                yield "withdraw_late", self._withdraw
        if phase is not Phase.PLAYING or isinstance(match.request, Seal):
            return
        for timer in match.timers():
            yield "fire_timer", lambda name: self._play.apply(TimerExpired(name)), timer.name
        if isinstance(match.request, Gather):
            yield "close_window", self._close_window
        for seat in self._guests:
            if match.prompt(seat):
                yield "skip", lambda seat: self._play.apply(Skipped(seat)), seat
                yield "forge_move", self._forge_move, seat
            if match.take_back_offer(seat).refusal is None:
                yield "undo", self._undo, seat

    def of_seats(self):
        for seat in self._guests:
            yield "own_vote_to_go_on", self._go_on, seat
            yield "own_vote_for_stand_in", self._stand_in, seat
            yield "own_vote_for_new_key", self._take_seat, seat
        if self._world.host.local:
            yield "pose_as_guest", self._pose_as_guest

    def _sign(self, body, seat=None):
        ledger, seat = self._ledger, self._own if seat is None else seat
        action = Action(seat, len(ledger) - 1, ledger.head, self._world.rng.randbytes(16), body)
        return self._world.host.key.sign("action", ledger.table, encode(action))

    def _vote(self, motion):
        return (self._sign(Vote(motion, self._ledger.motions.passed)),)

    def _pass(self, motion, **bots):
        fact = VotePassed(motion, self._vote(motion), (self._own,), **bots)
        self._table.writer.write(fact, self._world.now)

    def _round(self):
        return self._ledger.rounds.open and self._ledger.rounds.open.entry

    def _leave_out(self, seat):
        self._play.left_out = {seat}

    def _draw_with_shares_in_hand(self):
        play, ledger, current = self._play, self._ledger, self._ledger.rounds.open
        shares = tuple(play._shares.pop(seat, None) for seat in current.witnesses)
        own = self._table.derived.shares.share(ledger.host_shares.asked + 1)
        play.referee.supply(seed_of(ledger.table, current.entry, (*filter(None, shares), own)))
        play._enter(Drawn(shares, own))

    def _withdraw(self):
        commit = self._ledger.seals.commitments[self._own].commit
        self._play._openings.clear()
        self._play.apply(Withdrawn(self._sign(Withdraw(commit.prompt))))

    def _close_window(self):
        play = self._play
        own = self._sign(Lapse(play.match.prompt_id(self._own)))
        signed = [own if seat == self._own else _BLANK for seat in play.match.prompted()]
        play.referee.play([read_action(each) if each.body else None for each in signed], late=True)
        play._gathered.clear()
        digests = tuple(action_digest(self._ledger.table, each) for each in signed)
        play._enter(Played(digests, late=True), signed)

    def _forge_move(self, seat):
        match = self._play.match
        answer = match.prompt(seat).question.sample(self._world.rng)
        signed = self._sign(Answer(match.prompt_id(seat), answer), seat)
        self._play.answer(signed, read_action(signed))

    def _undo(self, seat):
        self._play.match.take_back(seat)
        votes = self._vote(Motion("undo", seat, at=self._ledger.last_input))
        self._play._enter(TakenBack(seat, votes))

    def _go_on(self, seat):
        bot = self._table.derived.stand_in(seat).public
        self._pass(Motion("go_on", seats=(seat,), at=self._round()), bots=(bot,))

    def _stand_in(self, seat):
        self._pass(Motion("stand_in", seat), bot=self._table.derived.stand_in(seat).public)

    def _rekey(self, seat, key):
        table = self._ledger.table
        shares = Shares(key.derive("shares", table), table, self._world.shares).commitment
        self._pass(Motion("rekey", seat, key.public, shares, at=self._round()))

    def _take_seat(self, seat):
        world, holder = self._world, self._ledger.holders[seat]
        guest = next(each for each in world.guests if each.key.public == holder.key)
        self._rekey(seat, world.add_accomplice(holder.name).key)
        guest.is_gone = True
        guest.cut()

    def _pose_as_guest(self):
        """The host gives its own seat a chain of shares."""
        host = self._world.host
        self._rekey(self._own, host.key)
        host.kill()
        host.local = False
