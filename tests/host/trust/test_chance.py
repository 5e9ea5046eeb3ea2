"""Dice, draws and their shares."""

import pytest

from net.identity import Key
from net.ledger.actions import Motion, Vote
from net.ledger.chance import Dice, DiceAndDraws
from net.ledger.entries import (
    Drawn,
    Played,
    RoundRestarted,
    SecretsDisclosed,
    VotePassed,
)
from net.protocol.frames import Share
from tests.host.trust.cheating import assert_host_named, broadcast, shove
from tests.world import World


def test_a_loaded_die_is_stopped_live_and_named(tmp_path, monkeypatch):
    monkeypatch.setattr(
        DiceAndDraws, "die", lambda dice, sides: Dice.die(dice, sides) % sides + 1, False
    )
    world = World("robobellum").start().play()
    guest = world.players[1]
    assert guest.seat.alarm[0] == "die"
    assert not guest.seat.prompts
    assert_host_named(guest.audit(tmp_path), "die")


@pytest.mark.parametrize("whose", ["guest", "host"])
def test_a_share_of_the_hosts_choosing_is_stopped_live(whose, tmp_path):
    world = World("robobellum")
    guest, shares = world.players[1], []
    guest.tamper = lambda frame: shares.append(frame.share) if isinstance(frame, Share) else frame
    world.start().play()
    own = world.table.derived.shares.share(1)
    shove(
        world,
        guest,
        Drawn((bytes(32),), own) if whose == "guest" else Drawn((shares[0],), bytes(32)),
    )
    assert_host_named(guest.audit(tmp_path), "share")


def test_a_guests_share_of_its_own_choosing_is_ignored():
    world = World("robobellum")
    guest = world.players[1]
    guest.tamper = lambda frame: (
        Share(frame.entry, bytes(32)) if isinstance(frame, Share) else frame
    )
    world.start().play()
    assert world.table.ledger.rounds.drawn == 0
    assert world.table.running.play.owing() == [1]


def test_the_hosts_secrets_do_not_fix_the_dice():
    def first_dice(guest_seed):
        world = World("robobellum")
        world.players[1].key = Key(guest_seed * 32)
        world.start().play(until=lambda: world.table.ledger.rounds.drawn > 2)
        return [
            line.event["values"]
            for line in world.players[1].seat.log
            if getattr(line, "event", {}).get("kind") == "dice"
        ]

    assert first_dice(b"a") == first_dice(b"a") != first_dice(b"b")


def test_no_input_comes_between_a_move_and_its_chance(tmp_path):
    world = World("robobellum")
    guest = world.players[1]
    guest.tamper = lambda frame: None if isinstance(frame, Share) else frame
    world.start().play()
    shove(world, guest, Played((bytes(32),)))
    assert_host_named(guest.audit(tmp_path), "chance_order")


def test_a_stacked_draw_is_named(arena, tmp_path, monkeypatch):
    monkeypatch.setattr(DiceAndDraws, "pick", lambda draws, cards: 0)
    arena.play()
    monkeypatch.undo()
    assert_host_named(arena.players[1].audit(tmp_path), "lie")


def test_a_host_cannot_change_its_secret_afterwards(arena, tmp_path):
    guest = arena.players[1]
    shove(arena, guest, SecretsDisclosed(bytes(32), (), abandoned=False))
    assert_host_named(guest.audit(tmp_path), "secret")


def test_a_seat_given_its_own_key_again_repeats_no_share(tmp_path):
    world = World("robobellum", seed=3)
    host, guest = world.players
    sent = guest.overhear()
    world.start().play(until=lambda: world.table.ledger.rounds.drawn > 2)
    motion = Motion("rekey", 1, guest.key.public, world.table.ledger.header.members[1].shares)
    vote = host.seat.act(Vote(motion, 0)).action
    world.table.writer.write(VotePassed(motion, (vote,), (0,)), world.now)
    broadcast(world)
    world.play()
    shares = [frame.share for frame in sent if isinstance(frame, Share)]
    assert len(set(shares)) == len(shares) == world.table.ledger.rounds.drawn > 3


def test_a_guest_that_is_left_out_of_chance_stops_at_once_and_names_the_host(trio, tmp_path):
    shove(trio, trio.players[1], Played((bytes(32),)), witnesses=(2,))
    assert trio.players[1].seat.alarm[0] == "left_out"
    assert_host_named(trio.players[1].audit(tmp_path), "left_out")


def test_a_round_cannot_be_drawn_without_a_share_that_it_asked_for(trio, tmp_path):
    _, east, south = trio.players
    south.withhold(Share)
    sent = east.overhear()
    trio.play()
    own = trio.table.derived.shares.share(trio.table.ledger.host_shares.asked + 1)
    shove(trio, east, Drawn((sent[-1].share, None), own))
    assert_host_named(east.audit(tmp_path), "left_out")


def test_a_host_that_has_seen_the_shares_cannot_restart_the_round(trio, tmp_path):
    trio.players[2].withhold(Share)
    trio.play()
    shove(trio, trio.players[1], RoundRestarted(), witnesses=(1, 2))
    assert_host_named(trio.players[1].audit(tmp_path), "chance_order")


def test_going_on_in_mid_round_takes_the_vote_of_every_other_witness(trio, tmp_path):
    north, east, south = trio.players
    south.withhold(Share)
    trio.play()
    motion = Motion("go_on", seats=(2,), at=trio.table.ledger.rounds.open.entry)
    vote = north.seat.act(Vote(motion, 0)).action
    shove(trio, east, VotePassed(motion, (vote,), present=(0,), bots=(bytes(32),)))
    assert_host_named(east.audit(tmp_path), "consent")


def test_a_share_leaves_only_once_its_entry_is_on_the_drive(trio):
    east, unsynced = trio.players[1], []

    def check(frame):
        if isinstance(frame, Share):
            unsynced.append(len(east.disk.getvalue()) - east.disk.synced)
        return frame

    east.tamper = check
    trio.play()
    assert set(unsynced) == {0}
