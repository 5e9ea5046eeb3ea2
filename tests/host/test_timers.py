"""Timers, the move clock and slow play, on a fake clock."""

from datetime import datetime
from itertools import permutations
from zoneinfo import ZoneInfo

import pytest

from client.session.situation import held_up
from host.alarms import next_ring
from host.audit import compare
from net.ledger.actions import Answer, Lapse
from net.protocol.frames import ActionRefused
from rules.core.flow import Alarm
from tests.world import World, body_of

PARIS = ZoneInfo("Europe/Paris")
HOUR, DAY = 3600, 86_400


def at(text):
    return datetime.fromisoformat(text).replace(tzinfo=PARIS).timestamp()


def day(world):
    return world.table.running.play.match.state.day


def slow(start="2027-01-10 12:00", **options):
    options |= {"tempo": "slow", "zone": "Europe/Paris"}
    return World("incursions", options=options, now=at(start)).start()


def move_once(world):
    length = len(world.table.ledger)
    return world.play(until=lambda: len(world.table.ledger) > length)


def come_back(world):
    for player in world.players:
        if not player.wire:
            player.link()
    world.flow()


@pytest.mark.parametrize(
    ("hour", "since", "ring"),
    [
        ("03:00", "2027-01-10 12:00", "2027-01-11T03:00:00+01:00"),
        ("03:00", "2027-01-10 21:00", "2027-01-11T03:00:00+01:00"),
        ("03:00", "2027-01-10 21:01", "2027-01-12T03:00:00+01:00"),
        ("02:30", "2027-03-27 12:00", "2027-03-28T03:00:00+02:00"),
        ("02:30", "2027-10-30 12:00", "2027-10-31T02:30:00+02:00"),
        ("02:30", "2027-10-31 02:30", "2027-11-01T02:30:00+01:00"),
    ],
)
def test_night_falls_once_a_local_date_and_never_within_six_hours(hour, since, ring):
    due = next_ring(Alarm("night", hour, "Europe/Paris", 6 * HOUR, "once"), at(since))
    assert datetime.fromtimestamp(due, PARIS).isoformat() == ring


def test_slow_play_keeps_its_hour_across_a_clock_change():
    world = slow("2027-03-27 12:00")
    first = day(world)
    world.wait(at("2027-03-28 02:59:50") - HOUR - world.now)
    assert day(world) == first
    world.wait(20)
    assert day(world) == first + 1
    assert min(world.table.writer.alarms.due.values()) == at("2027-03-29 03:00")


@pytest.mark.parametrize("down", ["asleep", "crashed"])
@pytest.mark.parametrize(
    ("played", "strict", "nights"), [(False, "off", 0), (True, "off", 1), (False, "on", 2)]
)
def test_nights_that_the_host_missed(down, played, strict, nights, tmp_path):
    world = slow(strict=strict)
    first = day(move_once(world) if played else world)
    if down == "crashed":
        world.crash()
        world.now += 2 * DAY
        world.resume()
    else:
        world.sleep(2 * DAY)
    come_back(world)
    assert day(world) == first + nights
    assert min(world.table.writer.alarms.due.values()) == at("2027-01-13 03:00")
    world.abandon()
    report = world.players[1].audit(tmp_path)
    assert (report.verdict, report.ledger.is_closed) == ("unfinished", True)
    assert report.ledger.rounds.unwitnessed == nights


def test_the_day_timer_stops_while_the_table_is_paused_or_asleep():
    world = World("incursions", options={"timer": "1"}).start()
    first = day(world)
    world.wait(30)
    world.players[1].vote("pause")
    world.wait(600)
    world.players[1].vote("unpause")
    world.sleep(600)
    come_back(world)
    assert world.players[1].seat.deadlines[f"day-{first}"] == pytest.approx(world.now + 30, abs=1)
    world.wait(29)
    assert day(world) == first
    world.wait(2)
    assert day(world) == first + 1


def test_a_move_clock_plays_the_fallback_but_not_for_time_asleep(tmp_path):
    world = World("robobellum", clock=20).start()
    length = len(world.table.ledger)
    assert world.players[1].seat.deadlines == {"clock": pytest.approx(world.now + 20)}
    world.sleep(HOUR)
    come_back(world)
    world.wait(19)
    assert len(world.table.ledger) == length
    world.wait(2)
    assert len(world.table.ledger) > length
    assert world.play().players[1].audit(tmp_path).verdict == "fair"


def test_four_moves_at_once_end_in_one_state_in_every_order(tmp_path):
    states = []
    for order in permutations(range(4)):
        world = World("incursions", seats=4, dedicated=True).start()
        for player in world.players:
            branches = player.seat.prompts[0].prompt.question.branches
            walk, roads = next(iter(branches.items()))
            player.answer((walk, roads.simplest()))
        for seat in order:
            world.players[seat].push()
        world.flow()
        assert not any(player.seat.refusals for player in world.players)
        states.append(world.players[0].seat.observation.view)
        world.abandon()
        reports = [player.audit(tmp_path) for player in world.players]
        compare(reports)
        assert {(report.verdict, len(report.ledger.disclosure.private)) for report in reports} == {
            ("unfinished", 4)
        }
    assert all(state == states[0] for state in states)


def test_a_timer_waits_for_an_absent_guests_signature_and_says_so():
    world = World("incursions", seats=3, options={"timer": "1"}).start()
    north, east, south = world.players
    first = day(world)
    south.cut()
    world.wait(100)
    assert day(world) == first
    assert held_up(east.as_link) == ("held.timeout", {"names": ["South"]})
    south.link()
    world.flow()
    world.wait(61)
    assert day(world) == first + 1
    assert not north.seat.ledger.roster.disputes


def test_a_clock_plays_for_nobody_who_is_away():
    world = World("robobellum", clock=5).start()
    guest = world.players[1]
    world.play(until=lambda: guest.seat.prompts)
    guest.kill()
    length = len(world.table.ledger)
    world.wait(60)
    assert len(world.table.ledger) == length


def test_nothing_counts_down_until_everyone_is_ready():
    world = World("robobellum", clock=5)
    world.resume()
    world.players[1].seat.is_ready = False
    world.flow()
    length = len(world.table.ledger)
    world.wait(60)
    assert (len(world.table.ledger), world.players[0].seat.status.unready) == (length, (1,))
    assert not any(player.due() for player in world.players)
    world.players[1].seat.is_ready = True
    world.wait(6)
    world.wait(6)
    assert len(world.table.ledger) > length


@pytest.fixture
def window():
    world = World("cosmic", seats=3, options={"window": "2"}).start()
    return world.play(
        until=lambda: all(any(each.timer for each in p.seat.prompts) for p in world.players)
    )


def test_each_seat_signs_its_own_pass_when_the_beat_ends(window):
    length, sent = len(window.table.ledger), window.players[1].overhear()
    window.wait(1.9)
    assert (sent, len(window.table.ledger)) == ([], length)
    window.wait(0.2)
    assert isinstance(body_of(sent[0]), Lapse)
    assert len(window.table.ledger) > length


def test_one_seat_holds_a_window_open_without_being_named(window):
    north, east, _ = window.players
    length, awaited = len(window.table.ledger), north.seat.awaited
    east.run("stretch")
    window.wait(50)
    assert (len(window.table.ledger), north.seat.awaited) == (length, awaited)
    assert max(north.seat.deadlines.values()) == pytest.approx(window.now + 10, abs=0.1)
    assert "stretch" not in east.offers()
    east.answer(east.seat.prompts[0].prompt.fallback())
    window.flow()
    assert len(window.table.ledger) > length


def test_a_host_that_refuses_a_windows_answer_gets_no_pass_in_its_place(window):
    east = window.players[1]
    sent, prompt = [], east.seat.prompts[0]
    east.tamper = sent.append
    east.answer(prompt.prompt.fallback())
    east.send(east.seat.receive(ActionRefused(prompt.id, "refused.stale"), window.now))
    window.wait(10)
    assert [type(body_of(frame)) for frame in sent] == [Answer]
