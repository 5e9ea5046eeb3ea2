"""What befalls an honest table. Each function yields what could happen now: a name and a call."""

from functools import partial

from host.save import Saved
from tests.simulator.handover import Handover
from tests.world import NAMES, Disk


def whims(world):
    """What happens under any host: what people do of their own accord, and power cuts."""
    if not (world.table and world.table.ledger.is_in_play):
        return
    yield "think", partial(_think, world)
    for person in world.people:
        if person.is_playing:
            yield "take_back", _try_to("do.take_back", "do.change_seal"), person
            yield "bot_for_me", _try_to("do.bot_for_me"), person
            yield "pause", _try_to("do.pause", "do.stretch"), person
    for guest in world.guests:
        if guest.is_playing:
            yield "quit", partial(quit_properly, world), guest
            if world.may_go_on:
                yield "guest_power_cut", partial(_guest_power_cut, world), guest
            yield "quit_and_go_on", partial(_quit_and_go_on, world), guest
    if world.plan.bots and len(world.players) < len(NAMES) and world.may_go_on:
        yield "latecomer", partial(latecomer, world)


def mishaps(world):
    """What happens to links, programs and disks."""
    table = world.table
    if not table:
        return
    yield "host_crash", world.stop_host
    yield "host_power_cut", partial(host_power_cut, world)
    yield "host_pause", partial(_host_pause, world)
    yield "torn_save", partial(tear, world, world.disk)
    yield "host_disk_full", partial(_fill, world, world.disk)
    yield "sleep", partial(_sleep, world)
    for guest in world.guests:
        if guest.wire:
            yield from _guest_mishaps(world, guest)
    if table.ledger.is_in_play and not table.stuck and world.may_go_on:
        if len(table.writer) > 2 and not (table.ledger.is_slow or world.handover):
            yield "older_save", partial(_older_save, world)
        if not (world.handover and world.handover.is_under_way):
            for guest in world.guests:
                if guest.is_playing and not guest.reasons_away:
                    yield "handover", partial(hand_over, world), guest


def _guest_mishaps(world, guest):
    yield "cut", partial(cut, world), guest
    yield "half_open", partial(_half_open, world), guest
    yield "guest_crash", partial(kill, world), guest
    yield "torn_record", lambda guest: tear(world, guest.disk), guest
    yield "guest_disk_full", lambda guest: _fill(world, guest.disk), guest
    if not (world.may_go_on and guest.is_playing and world.table.ledger.is_in_play):
        return
    yield "cut_and_go_on", partial(cut_and_go_on, world), guest
    yield "lost_record", partial(_lose_record, world), guest
    if not (world.handover and world.handover.is_under_way) and _others_stay(world, guest):
        yield "lost_key", partial(_lose_key, world), guest
        yield "gone_for_good", partial(_go_for_good, world), guest


def _others_stay(world, guest):
    others = [each for each in world.people if each is not guest and not each.watching]
    return any(each.is_playing for each in others)


def _try_to(*labels):
    def press(person):
        offers = [each for each in person.commands() if each.command.label.key in labels]
        if offers:
            person.press(person.world.rng.choice(offers))

    return press


def _think(world):
    world.thinking_until = world.now + world.rng.choice((3, 6, 6, 65))


def quit_properly(world, guest):
    """It signs a leave, and waits a little for the table to write it down."""
    seat = guest.seat

    def hang_up():
        if guest.seat is seat:
            kill(world, guest)

    guest.send(seat.leave())
    world.later(hang_up)


def _quit_and_go_on(world, guest):
    quit_properly(world, guest)
    world.keep_away(guest)
    world.lose_patience()


def latecomer(world):
    world.add_person(NAMES[len(world.players)])


def cut(world, guest):
    world.keep_away(guest)
    guest.cut()


def cut_and_go_on(world, guest):
    world.keep_away(guest)
    world.lose_patience()
    guest.cut()


def _half_open(world, guest):
    world.later(partial(world.notice_cut, world.table, guest.wire))
    world.keep_away(guest)
    guest.cut(noticed=False)


def kill(world, guest):
    world.keep_away(guest)
    guest.kill()


def _guest_power_cut(world, guest):
    lose_unsynced(world, guest.disk)
    world.keep_away(guest)
    if world.rng.random() < 0.5:
        world.lose_patience()
    guest.kill()


def _lose_record(world, guest):
    guest.disk = Disk()
    kill(world, guest)


def _lose_key(world, guest):
    guest.is_gone = True
    world.keep_away(world.add_person(guest.name))
    guest.kill()


def _go_for_good(world, guest):
    guest.is_gone = True
    world.impatience += 1
    guest.kill()


def host_power_cut(world):
    for disk in (world.disk, *(each.disk for each in world.people if each.local)):
        lose_unsynced(world, disk)
    world.stop_host()


def _host_pause(world):
    world.route(world.table.close())
    for guest in world.guests:
        while guest.wire and guest.wire.down:
            world.pull(guest)
    world.stop_host()


def lose_unsynced(world, disk):
    """The file may keep its new length, and yet lose its new bytes."""
    size = len(disk.getvalue())
    if 0 < disk.synced < size and world.rng.random() < 0.3:
        disk.getbuffer()[disk.synced :] = bytes(size - disk.synced)
    elif disk.synced < size:
        disk.truncate(world.rng.choice((disk.synced, world.rng.randint(disk.synced, size))))


def tear(world, disk):
    """Its program dies during its next write, or just after."""
    disk.tear = world.rng.choice((0, world.rng.random(), 1))


def _fill(world, disk):
    disk.full = True
    world.later(partial(setattr, disk, "full", False))


def _sleep(world):
    world.pass_time(world.now + world.rng.choice((10, 600, 86_400)))


def hand_over(world, heir):
    world.handover = Handover(world, heir, plays_on=world.rng.random() < 0.6)
    world.handover.offer()


def entry_offsets(world):
    """Where each entry begins in the save."""
    save = world.open_save(world.disk)
    return [at for at, item in zip(save._offsets, save, strict=True) if isinstance(item, Saved)]


def _older_save(world):
    """The host resumes an older copy on another machine, and then finds the latest one."""
    latest, own = world.disk, {each: each.disk for each in world.people if each.local}
    contributors = {
        world.table.ledger.holders[s].key for s in world.table.ledger.roster.contributors
    }
    offsets = entry_offsets(world)
    world.crash()
    world.disk = Disk(latest.getvalue()[: world.rng.choice(offsets[1:])])
    for person in own:
        person.disk = Disk()
    world.may_go_on = False
    world.start_host()
    older, length = world.table, len(world.table.ledger)

    def find_latest():
        assert len(older.ledger) == length, "an older save was added to"
        # A crash has planned a restart, which must now be of the latest copy.
        is_running = world.table is not None
        world.crash()
        world.disk, world.may_go_on = latest, True
        for person, disk in own.items():
            person.disk = disk
        if is_running:
            world.start_host()

    contributors &= {older.ledger.holders[seat].key for seat in older.ledger.roster.contributors}
    witnesses = [each for each in world.guests if each.key.public in contributors and each.seat]
    if any(len(each.seat.ledger) > length and each.seat.is_written for each in witnesses):
        world.later(find_latest)
    else:
        # Nobody could tell that it is older.
        find_latest()
