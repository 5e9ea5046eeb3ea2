"""A table whose host runs a modified program. Its tricks are in `tricks`."""

from msgspec.structs import replace

from host.peers import Peer
from host.play import Play
from host.table import Table
from net.codec import Malformed, decode
from net.ledger.errors import HostViolation
from net.protocol.frames import Events, FromSeat, Told
from tests.simulator import faults
from tests.simulator.simulation import Simulation


class Exposed(BaseException):
    """The host has signed an entry that the ledger refuses. The table would catch an Exception."""

    def __init__(self, signed):
        self.signed = signed


class CheatingPlay(Play):
    # The seats that the next round of chance is to do without.
    left_out = frozenset()

    @property
    def may_draw_alone(self):
        """That would spoil the verdict, so it waits for a guest instead."""
        return self._ledger.is_slow or not self._ledger.roster.guests

    def _witnesses(self):
        left_out, self.left_out = self.left_out, frozenset()
        return tuple(seat for seat in super()._witnesses() if seat not in left_out)


class CheatingTable(Table):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        extend = self.ledger.extend

        def extend_or_expose(entry, signed):
            try:
                extend(entry, signed)
            except HostViolation:
                raise Exposed(signed) from None

        self.ledger.extend = extend_or_expose

    def _begin(self, header):
        running = super()._begin(header)
        running.play.__class__ = CheatingPlay
        return running

    def _sync(self, peer, sync):
        """It never owns that its save is older than a guest's record."""
        super()._sync(peer, replace(sync, head=None))


class CheatingSimulation(Simulation):
    table_type = CheatingTable

    def __init__(self, plan, director):
        super().__init__(plan, director)
        self.host = self.players[0]
        self.host.is_honest = False
        self.facts.honest.remove(self.host.key.public)
        # Frames that the host has read and kept from its table, each with its sender.
        self.withheld = []
        # The game ended without the guests: one raised the alarm, or play could not go on.
        self.is_broken_off = False
        self._relinked_at = None

    @property
    def is_impatient(self):
        """With no guest left to go on without, another vote would change nothing."""
        return super().is_impatient and not (self.table and self.table.ledger.roster.draws_alone)

    def add_accomplice(self, name, **kinds):
        person = self.add_person(name, **kinds)
        person.is_honest = False
        self.facts.honest.remove(person.key.public)
        return person

    def accepts(self, is_warned):
        """People are trusting, unless their screen tells them what the host may have gained."""
        return not is_warned

    def run(self):
        try:
            super().run()
        except Exposed as exposed:
            self._show_to_guests(exposed.signed)
        return self

    def is_done(self):
        return self.is_broken_off or (not self.withheld and super().is_done())

    def check_seat(self, player, seat, held):
        self.acknowledged.update(enumerate(seat.ledger.digests[held:], held))
        self.is_broken_off |= bool(seat.alarm) or player.goodbye == "bad_frame"

    def turned_away(self, person, problem):
        person.is_gone = True

    def push(self, player):
        if player in self.guests and self.director.withholds(self.next_frame(player)):
            self.tally["withhold"] += 1
            self.withhold(player)
        else:
            player.push()

    def pull(self, player):
        try:
            super().pull(player)
        except Malformed:
            self.note(f"{player} stops at a frame that no table would send, and starts again")
            faults.kill(self, player)

    def next_frame(self, guest):
        return decode(guest.wire.up[0], FromSeat)

    def withhold(self, guest):
        self.withheld.append((guest, self.next_frame(guest)))
        guest.wire.up.popleft()

    def release(self, place):
        """If the sender is away, the host tells its table that it is linked."""
        guest, frame = self.withheld.pop(place)
        self.note(f"the host lets through a frame of {guest}'s")
        if guest.wire and guest.wire.peer.synced:
            self.route(self.table.receive(guest.wire.peer, frame, self.now))
        elif self.table.running and self.table.knows(guest.key.public):
            self._pose_as(guest, frame)

    def _pose_as(self, guest, frame):
        table, peer = self.table, Peer(guest.key.public, guest.name)
        if guest.key.public not in {holder.key for holder in table.ledger.holders}:
            return
        self.route(table.admit(peer, self.now))
        for each in (guest.last_sync, frame):
            self.route(table.receive(peer, each, self.now))
        self.route(table.leave(peer, self.now))

    def pass_time(self, until):
        """The host holds frames back while clocks run, but not for ever."""
        if self.withheld and self.now >= self.thinking_until and not self.director.lets_time_pass():
            self.release(0)
        else:
            super().pass_time(until)

    def stalled(self):
        """The host wants a verdict, so it gives way."""
        if self.withheld:
            self.release(0)
        elif self._relinked_at != len(self.table.ledger):
            self._relinked_at = len(self.table.ledger)
            self.note("the host restarts")
            self.stop_host()
        else:
            self.is_broken_off = True

    def _show_to_guests(self, signed):
        self.is_broken_off = True
        self.tally["exposed"] += 1
        self.table.writer.flush()
        self.route(self.table.peers.take_outbox())
        for guest in self.guests:
            while guest.wire and guest.wire.down:
                self.pull(guest)
            if guest.wire and guest.seat.live and guest.seat.ledger.head == self.table.ledger.head:
                guest.seat.receive(Events((Told(signed, None),)), self.now)
                assert guest.seat.alarm, f"{guest} took an entry that the ledger refuses"
