"""Two histories, old saves and edited records."""

from random import Random

import pytest
from msgspec.structs import replace

from host.audit import compare, record_items, verify
from net.codec import decode, encode
from net.files.journal import Journal
from net.files.record import Evidence, Received, RecordHeader, RecordItem
from net.identity import Key
from net.ledger.actions import Open
from net.protocol.frames import Act, Share, Told
from tests.host.trust.cheating import assert_host_named
from tests.world import Disk, World, body_of


def rewrite(path, change):
    disk = Disk()
    Journal(disk, "record", RecordItem, path).append(change(list(record_items(path))), sync=False)
    path.write_bytes(disk.getvalue())
    return path


@pytest.fixture(scope="module")
def honest_record(tmp_path_factory):
    world = World("robobellum", seed=3).start().play()
    return world.players[1].record(tmp_path_factory.mktemp("honest")).read_bytes()


@pytest.fixture
def record(honest_record, tmp_path):
    (path := tmp_path / "game.record").write_bytes(honest_record)
    assert verify(path).verdict == "fair"
    return path


def test_two_histories_are_found_by_comparing_records(tmp_path):
    def history(level_seed, folder):
        world = World("robobellum", seats=3)
        world.rng = Random(level_seed)
        folder.mkdir()
        return world.start().play().players[1 + level_seed].audit(folder)

    reports = [history(0, tmp_path / "one"), history(1, tmp_path / "two")]
    assert [report.verdict for report in reports] == ["fair", "fair"]
    compare(reports)
    for report in reports:
        assert_host_named(report, "two_histories")


def rolled_back(world):
    world.play(until=lambda: len(world.table.ledger) > 8 and world.players[0].seat.prompts)
    backup = world.disk.getvalue()
    world.play(until=lambda: len(world.table.ledger) > 40)
    world.crash()
    world.disk, world.players[0].disk = Disk(backup), Disk()


def test_an_honest_host_stops_when_its_save_is_out_of_date(arena):
    rolled_back(arena)
    arena.resume()
    arena.flow()
    length = len(arena.table.ledger)
    arena.play()
    assert (arena.table.stuck, len(arena.table.ledger)) == ("outdated", length)
    assert arena.players[1].seat.host_behind


def test_a_rolled_back_save_buys_no_retry_and_is_named(arena, tmp_path):
    rolled_back(arena)
    guest = arena.players[1]
    arena.resume(guests=False)
    arena.table.running.attendance.unheard.clear()
    arena.flow()
    arena.now += 1
    arena.play()
    sent = guest.overhear()
    guest.link()
    arena.flow()
    assert guest.seat.alarm[0] == "two_histories"
    assert not any(isinstance(frame, Share | Act) for frame in sent)
    assert_host_named(guest.audit(tmp_path), "two_histories")


def lie_in_update(found):
    place = next(
        n for n, note in enumerate(found) if isinstance(note, Received) and note.told.update
    )
    update = decode(found[place].told.update) | {"awaited": (5,)}
    found[place] = Received(Told(found[place].told.entry, encode(update)))
    return found


FRAMINGS = {
    "a changed telling": lie_in_update,
    "a dropped entry": lambda found: [
        n for n in found if n != [h for h in found if isinstance(h, Received)][3]
    ],
    "swapped entries": lambda found: [found[0], *reversed(found[1:])],
    "a repeated entry as proof": lambda found: [*found, Evidence(found[1].told)],
    "an invented proof": lambda found: [
        *found,
        Evidence(
            Told(Key(bytes(32)).sign("entry", found[0].table, found[1].told.entry.body), None)
        ),
    ],
    "another seat": lambda found: [replace(found[0], seat=0), *found[1:]],
    "a seat that is not there": lambda found: [replace(found[0], seat=9), *found[1:]],
    "a spectator's cover": lambda found: [replace(found[0], seat=None), *found[1:]],
    "another key": lambda found: [replace(found[0], key=bytes(32)), *found[1:]],
    "another deal": lambda found: [replace(found[0], deal=1), *found[1:]],
    "no cover": lambda found: [note for note in found if not isinstance(note, RecordHeader)],
}


@pytest.mark.parametrize("edit", FRAMINGS.values(), ids=FRAMINGS)
def test_a_guest_that_edits_its_record_frames_nobody(record, edit):
    report = verify(rewrite(record, edit))
    assert (report.verdict, report.by_host) == ("invalid", False)


def test_a_record_cut_short_is_unfinished(record):
    record.write_bytes(record.read_bytes()[:-1])
    assert verify(record).verdict == "unfinished"


def test_no_flipped_bit_verifies(tmp_path):
    world = World("arena").start()
    world.players[1].tamper = lambda frame: None if isinstance(body_of(frame), Open) else frame
    world.play()
    world.players[1].kill()
    world.players[0].run("go_on:East")
    path = world.players[0].record(tmp_path)
    whole = path.read_bytes()
    assert verify(path).verdict == "disputed"
    for place in range(len(whole)):
        flipped = bytearray(whole)
        flipped[place] ^= 1 << place % 8
        path.write_bytes(flipped)
        report = verify(path)
        assert report.verdict in ("invalid", "unreadable") and not report.by_host, place


def test_no_signed_byte_can_change_even_with_the_checksums_mended(record, honest_record):
    rng = Random(1)

    def flip(found):
        place = rng.choice([n for n, note in enumerate(found) if isinstance(note, Received)])
        told = found[place].told
        parts = [
            bytearray(part or b"") for part in (told.entry.body, told.entry.signature, told.update)
        ]
        part = rng.choice([part for part in parts if part])
        part[rng.randrange(len(part))] ^= 1 << rng.randrange(8)
        entry = replace(told.entry, body=bytes(parts[0]), signature=bytes(parts[1]))
        found[place] = Received(Told(entry, bytes(parts[2]) or None))
        return found

    for _ in range(60):
        record.write_bytes(honest_record)
        report = verify(rewrite(record, flip))
        assert (report.verdict, report.by_host) == ("invalid", False)
