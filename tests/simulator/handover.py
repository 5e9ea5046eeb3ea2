"""Both sides of a handover. It stands in for `client.session.heir`, which needs sockets."""

from client.hosting.takeover import Takeover
from host.handover import HandoverOffer
from host.save import Hosting
from host.settings import Settings
from host.table import Table
from net.ledger.chance import Shares
from net.protocol.frames import SaveStored
from net.protocol.succession import Directions
from tests.world import Disk

_DIRECTIONS = Directions(("heir.invalid:1",))


class Handover:
    def __init__(self, world, heir, plays_on):
        self.heir, self.disk = heir, Disk()
        self._world, self._plays_on = world, plays_on
        self._is_hosting = self._is_fresh = False
        self._accepted_on = self._fetching_on = self._stored_on = None
        self._takeover = None

    @property
    def is_under_way(self):
        table = self._world.table
        if self._is_hosting or table is None:
            return not self._is_hosting
        handover = table.running.handover
        return handover.offered_to is not None or handover.is_done

    def offer(self):
        world, table = self._world, self._world.table
        keys = [each.key for each in world.people if each.local and not each.watching]
        staying = {
            table.ledger.roster.people[key.public]: Shares(
                key.derive("shares", table.id), table.id, world.shares
            ).commitment
            for key in (keys if self._plays_on else ())
        }
        table.running.handover.offer(HandoverOffer(self.heir.seat.seat, staying))
        world.route(table.tick(world.now))

    def chores(self):
        heir, wire = self.heir, self.heir.wire
        if self._is_hosting or not (wire and heir.seat.live):
            return []
        seat = heir.seat
        if not seat.is_heir:
            is_offered = seat.status.heir == seat.seat and self._accepted_on is not wire
            return [(self._accept, heir)] if is_offered else []
        if self._fetching_on is not wire:
            return [(self._fetch, heir)]
        if not self._takeover.is_complete:
            return [(self._take_batches, heir)] if seat.save_batches else []
        return [(self._host if self._stored_on is wire else self._store, heir)]

    def _accept(self, heir):
        self._accepted_on = heir.wire
        heir.send(Takeover(heir.seat, self._world.shares).accept(_DIRECTIONS))

    def _fetch(self, heir):
        self._fetching_on, self._takeover = heir.wire, Takeover(heir.seat, self._world.shares)
        heir.send(self._takeover.begin_fetch(_DIRECTIONS))

    def _take_batches(self, heir):
        heir.send(self._takeover.take_batches())

    def _store(self, heir):
        def settings(bots):
            return Settings(None, heir.name, heir.key.seed, 1, bots, 0, None, None)

        items = self._takeover.save_items(settings)
        self._is_fresh = not any(isinstance(i, Hosting) for i in self._world.open_save(self.disk))
        if self._is_fresh:
            self.disk.truncate(0)
            self._world.open_save(self.disk).append(items, sync=True)
        self._stored_on = heir.wire
        heir.send([SaveStored()])

    def _host(self, heir):
        world = self._world
        self._check_old_host_is_done()
        guests = {holder.key for holder in world.table.ledger.holders if holder.is_guest}
        world.crash()
        for person in world.people:
            if person.local:
                person.local, person.is_gone = False, person.key.public not in guests
        heir.kill()
        heir.local, world.disk, self._is_hosting = True, self.disk, True
        world.note(f"{heir} is the host")
        world.tally["handover_done"] += 1
        world.start_host()
        if self._is_fresh:
            world.table.running.attendance.unheard.clear()

    def _check_old_host_is_done(self):
        """Even if it loses power now, and is resumed."""
        world = self._world
        save = world.open_save(Disk(world.disk.getvalue()[: world.disk.synced]))
        resumed = Table(save[0], save, world.now, world.shares)
        resumed.tick(world.now + 86_400)
        assert resumed.stuck == "moved", "there are two hosts"
        assert resumed.ledger.digests == self.heir.seat.ledger.digests, "the hosts differ"
