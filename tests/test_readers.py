"""Whatever bytes they get, the readers of frames, saves and records refuse clearly."""

import asyncio
import tracemalloc
from contextlib import suppress
from functools import cache
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec import to_builtins

from client.options import PlayerOptions, TableOptions
from client.records import verdict
from client.session import start
from client.storage import files
from host.audit import verify
from net import limits
from net.codec import Malformed, decode, encode
from net.files.journal import frame_item, read_items
from net.problem import Problem
from net.protocol.frames import FromSeat, FromTable
from net.text import clean
from rules.core.errors import RuleError
from tests.world import Disk, World

PLAIN = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**64 - 1) | st.integers(-2, 5) | st.floats()
    | st.text(max_size=6) | st.binary(max_size=4) | st.just(bytes(32)) | st.just("\x1b[2J\u202e"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=4,
)  # fmt: skip
# Damage can turn a local game's save into a hosted one.
LOOPBACK = {"bind": "127.0.0.1", "port": 0, "announce": False, "upnp": False, "tunnel": None}
quick = settings(max_examples=150, suppress_health_check=list(HealthCheck))


def mutated(data, value):
    """`value` with one part, at any depth, replaced or dropped. Packed bytes count as a depth."""
    if isinstance(value, bytes) and len(value) > 64 and data.draw(st.integers(0, 5)):
        with suppress(Malformed):
            return encode(mutated(data, decode(value)))
    if isinstance(value, tuple | list | dict) and value and data.draw(st.integers(0, 7)):
        copy = dict(value) if isinstance(value, dict) else list(value)
        place = data.draw(
            st.sampled_from(list(copy) if isinstance(copy, dict) else range(len(copy)))
        )
        if data.draw(st.integers(0, 15)):
            copy[place] = mutated(data, copy[place])
        else:
            del copy[place]
        return copy
    return data.draw(PLAIN)


def damaged(data, content, kind):
    if data.draw(st.integers(0, 3)) == 0:
        start_at = data.draw(st.integers(0, len(content)))
        return (
            content[:start_at]
            + data.draw(st.binary(max_size=20))
            + content[start_at + data.draw(st.integers(0, 50)) :]
        )
    items = [item for _, item in read_items(Disk(content), kind, Path())]
    place = data.draw(st.integers(0, len(items) - 1))
    items[place] = encode(mutated(data, decode(items[place])))
    return f"paravent {kind} 1\n".encode() + b"".join(map(frame_item, items))


@cache
def a_record():
    world = World("arena").start()
    world.play(until=lambda: len(world.table.ledger) > 8)
    world.abandon()
    return world.players[1].disk.getvalue()


def a_save(folder):
    async def play_a_little():
        plan = TableOptions("arena", 2, held=2, save=folder / "whole.save")
        async with start.play(plan, PlayerOptions("Solo")) as session:
            while len(session.seat.ledger) < 8:
                for posed in session.snapshot.prompts:
                    session.answer(posed.id, posed.prompt.fallback())
                await asyncio.sleep(0)

    if not (folder / "whole.save").exists():
        asyncio.run(play_a_little())
    return (folder / "whole.save").read_bytes()


@quick
@given(st.binary(max_size=60) | PLAIN.map(encode))
def test_bytes_are_a_frame_or_malformed(message):
    for shape in (FromSeat, FromTable):
        with suppress(Malformed):
            frame = decode(message, shape)
            assert decode(encode(frame), shape) == frame


@quick
@given(st.data())
def test_no_frame_from_a_guest_breaks_the_table(data):
    world = World("arena")
    guest, countdown = world.players[1], [data.draw(st.integers(0, 12))]

    def tamper(frame):
        countdown[0] -= 1
        with suppress(Malformed):
            return (
                frame
                if countdown[0]
                else decode(
                    encode(mutated(data, to_builtins(frame, builtin_types=(bytes,)))), FromSeat
                )
            )
        return frame

    guest.tamper = tamper
    try:
        world.start()
    except Malformed:  # the guest refuses a header that holds its own changed greeting
        assert not world.table.running
    if world.table.running:
        world.play(until=lambda: len(world.table.ledger) > 14)
    assert not world.players[0].seat.alarm
    assert world.players[0].seat.ledger.head == world.table.ledger.head


@quick
@given(st.data())
def test_no_frame_from_a_host_breaks_a_seat_or_reaches_its_terminal(data):
    world = World("arena")
    guest, route, countdown = world.players[1], world.route, [data.draw(st.integers(1, 14))]

    def tamper(peer, frame):
        countdown[0] -= not peer.local
        with suppress(Malformed):
            if not (countdown[0] or peer.local):
                return decode(
                    encode(mutated(data, to_builtins(frame, builtin_types=(bytes,)))), FromTable
                )
        return frame

    world.route = lambda mail: route([(peer, tamper(peer, frame)) for peer, frame in mail])
    with suppress(Malformed):
        world.start()
        if world.table.running:
            world.play(until=lambda: len(world.table.ledger) > 10)
    shown = repr(
        [guest.seat.log, guest.seat.status.players, guest.seat.deadlines, guest.seat.observation]
    )
    assert "x1b[2J" not in shown and "u202e" not in shown


@quick
@given(st.data())
def test_a_damaged_record_gets_a_verdict_in_words(tmp_path, data):
    (path := tmp_path / "paravent" / "records" / "game.record").parent.mkdir(
        parents=True, exist_ok=True
    )
    path.write_bytes(damaged(data, a_record(), "record"))
    report = verify(path)
    assert report.verdict in ("invalid", "unreadable", "unfinished") and not report.by_host
    for line in (verdict.headline(report, "fr"), *verdict.details(report, "en")):
        assert clean(line) == line
    assert all(
        clean(each.game + "".join(each.names)) == each.game + "".join(each.names)
        for each in files.records()
    )


@quick
@given(st.data())
def test_a_damaged_save_resumes_or_is_refused_and_left_alone(tmp_path, monkeypatch, data):
    (path := tmp_path / "damaged.save").write_bytes(
        content := damaged(data, a_save(tmp_path), "save")
    )
    monkeypatch.setenv("PARAVENT_HOME", str(tmp_path / f"home-{hash(content)}"))

    async def resume():
        async with start.resume(path, PlayerOptions(), **LOOPBACK) as session:
            return session.snapshot.game.info.id

    try:
        assert asyncio.run(resume()) == "arena"
    except (Problem, RuleError):
        assert path.read_bytes() == content


@pytest.mark.parametrize("size", [limits.FILE - 1, limits.FILE + 1])
def test_a_huge_record_is_refused_in_little_memory(tmp_path, size):
    with (path := tmp_path / "huge.record").open("wb") as file:
        file.write(b"paravent record 1\n" + frame_item(b"\xdc\x27\x10" + b"\x80" * 10_000))
        file.truncate(size)
    tracemalloc.start()
    report = verify(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert report.verdict in ("invalid", "unreadable")
    assert peak < 8 * limits.MIB
