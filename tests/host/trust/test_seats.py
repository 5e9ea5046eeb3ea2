"""Votes, absences and who holds a seat."""

import pytest

from client.session.situation import open_votes
from net.ledger.actions import Motion, Vote
from net.ledger.entries import (
    Declared,
    Member,
    SeatTaken,
    VotePassed,
)
from net.protocol.frames import Welcome
from tests.host.trust.cheating import assert_host_named, shove


def test_a_vote_serves_only_once(arena):
    guest = arena.players[1]
    sent = guest.overhear()
    guest.vote("stand_in", 1)
    guest.vote("take_back", 1)
    shove(arena, guest, VotePassed(Motion("stand_in", 1), (sent[0].action,), (0, 1), bytes(32)))
    assert guest.seat.alarm[0] == "consent"


def test_a_motion_about_a_seat_that_is_not_there_is_named(arena, tmp_path):
    host, guest = arena.players
    motion = Motion("pause", 9)
    shove(arena, guest, VotePassed(motion, (host.seat.act(Vote(motion, 0)).action,), (0,)))
    assert_host_named(guest.audit(tmp_path), "consent")


def test_the_hosts_own_vote_for_a_stand_in_makes_a_dispute(trio):
    north, east, _ = trio.players
    motion = Motion("stand_in", 2)
    vote = north.seat.act(Vote(motion, 0)).action
    shove(trio, east, VotePassed(motion, (vote,), present=(0,), bot=bytes(32)))
    assert [(each.seat, each.cause) for each in east.seat.ledger.roster.disputes] == [
        (2, "stand_in")
    ]


def test_a_leave_that_the_host_held_back_is_void_once_the_guest_is_back(trio, tmp_path):
    _, east, south = trio.players
    [leave] = east.seat.leave()
    east.kill()
    east.link()
    trio.flow()
    shove(trio, south, Declared(leave.action))
    assert_host_named(south.audit(tmp_path), "consent")


def test_a_host_cannot_give_a_persons_seat_to_a_latecomer(trio, tmp_path):
    shove(trio, trio.players[1], SeatTaken(2, Member("Late", bytes(32), bytes(32)), bytes(64)))
    assert_host_named(trio.players[1].audit(tmp_path), "consent")


def test_a_lobby_that_is_only_claimed_does_not_keep_a_held_leave_alive(trio, tmp_path):
    _, east, south = trio.players
    [leave] = east.seat.leave()
    east.kill()
    east.wake()
    east.seat.receive(Welcome(1, 3, trio.config.terms, 0, None), trio.now)
    east.link()
    trio.flow()
    shove(trio, south, Declared(leave.action))
    assert_host_named(south.audit(tmp_path), "consent")


def test_a_host_cannot_seat_a_latecomers_key_with_shares_of_its_own(with_a_bot, tmp_path):
    late, east = with_a_bot.newcomer("Late"), with_a_bot.players[1]
    member = Member("Late", late.key.public, bytes(32))
    shove(with_a_bot, east, SeatTaken(2, member, late.wire.peer.shares_signature))
    assert_host_named(east.audit(tmp_path), "forged")


def test_a_seat_that_is_given_the_hosts_shares_plays_no_more(trio):
    north, east, _ = trio.players
    motion = Motion("rekey", 1, east.key.public, bytes(32))
    shove(trio, east, VotePassed(motion, (north.seat.act(Vote(motion, 0)).action,), (0,)))
    assert (east.seat.alarm[0], east.seat.absences) == ("share", [])


def test_a_host_cannot_make_a_guest_of_its_own_seat(trio, tmp_path):
    north, east, _ = trio.players
    motion = Motion("rekey", 0, north.key.public, bytes(32))
    shove(trio, east, VotePassed(motion, (north.seat.act(Vote(motion, 0)).action,), (0,)))
    assert_host_named(east.audit(tmp_path), "consent")


@pytest.fixture
def east_is_back(trio):
    """The table went on without East, who has returned, and whose seat a bot still plays."""
    north, east, south = trio.players
    east.cut()
    trio.play()
    north.run("go_on:East")
    south.run("go_on:East")
    east.link()
    trio.flow()
    return trio


def test_an_acceptance_that_the_host_held_back_lifts_nothing(east_is_back, tmp_path):
    world, east = east_is_back, east_is_back.players[1]
    [acceptance] = east.seat.accept_absence()
    world.play()
    east.send([acceptance])
    world.flow()
    assert east.audit(tmp_path).verdict == "disputed"
    shove(world, east, Declared(acceptance.action))
    assert_host_named(east.audit(tmp_path), "order")


def test_a_wish_for_a_bot_cannot_be_kept_for_later(trio, tmp_path):
    east, motion = trio.players[1], Motion("stand_in", 1)
    [vote] = east.seat.vote(motion)
    drawn = trio.table.ledger.rounds.drawn
    trio.play(until=lambda: trio.table.ledger.rounds.drawn > drawn)
    shove(trio, east, VotePassed(motion, (vote.action,), (0, 1, 2), bytes(32)))
    assert_host_named(east.audit(tmp_path), "order")


def test_a_host_that_keeps_its_bot_in_a_seat_gets_no_more_shares(trio):
    east = trio.players[1]
    east.run("stand_in:East")
    east.withhold(Vote)
    east.run("take_back:East")
    drawn = trio.table.ledger.rounds.drawn
    trio.play()
    assert (trio.table.ledger.rounds.drawn, trio.table.ledger.is_closed) == (drawn, False)


def test_everyone_is_told_who_has_yet_to_vote(trio):
    trio.players[1].vote("abandon")
    awaited = {"names": [], "others": ["North", "South"]}
    assert list(open_votes(trio.players[2].seat)) == [("open_vote.abandon", awaited)]


def test_an_acceptance_cannot_be_kept_until_its_guest_has_left(east_is_back, tmp_path):
    world, (_, east, south) = east_is_back, east_is_back.players
    [acceptance] = east.seat.accept_absence()
    east.quit()
    shove(world, south, Declared(acceptance.action))
    assert_host_named(south.audit(tmp_path), "order")
