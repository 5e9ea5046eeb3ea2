"""Moves, and what each seat is told."""

import pytest
from msgspec.structs import replace

from host.referee import Referee
from host.updates import UpdateBuilder
from net.codec import Malformed, decode, encode
from net.ledger.actions import Action, Answer, Motion, Vote
from net.ledger.entries import (
    Played,
    SecretsDisclosed,
    TakenBack,
    TimerExpired,
)
from net.problem import Problem
from net.protocol.frames import Act, Told
from rules.core.flow import Answered
from rules.core.questions import Menu
from tests.host.trust.cheating import assert_host_named, broadcast, shove
from tests.world import World, body_of


def test_a_host_cannot_call_a_game_over(arena, tmp_path):
    guest = arena.players[1]
    shove(arena, guest, SecretsDisclosed(arena.table.derived.secret, (), abandoned=False))
    assert_host_named(guest.audit(tmp_path), "early_end")


def test_a_move_forged_for_a_guest_is_named(arena, tmp_path):
    host, guest = arena.players
    arena.play(until=lambda: arena.table.ledger.seals.decisions and guest.seat.prompts)
    posed, ledger = guest.seat.prompts[0], arena.table.ledger
    body = Answer(posed.id, posed.prompt.question.simplest())
    action = Action(1, len(ledger) - 1, ledger.head, bytes(16), body)
    arena.table.running.play.answer(host.key.sign("action", ledger.table, encode(action)), action)
    broadcast(arena)
    arena.play()
    assert_host_named(host.audit(tmp_path), "forged")
    assert_host_named(guest.audit(tmp_path), "forged")


def test_an_illegal_move_of_the_hosts_is_named(arena, tmp_path, monkeypatch):
    host, guest = arena.players
    arena.play(
        until=lambda: (
            arena.table.ledger.seals.decisions
            and host.seat.prompts
            and isinstance(host.seat.prompts[0].prompt.question, Menu)
        )
    )
    posed = host.seat.prompts[0]
    legal = Answered(0, posed.prompt.question.simplest())
    with monkeypatch.context() as cheating:
        cheating.setattr(Referee, "play", lambda referee, *_: referee.match.apply(legal))
        host.send([host.seat.act(Answer(posed.id, ("win", None)))])
        arena.flow()
    arena.play()
    assert_host_named(guest.audit(tmp_path), "illegal")


@pytest.mark.parametrize("answer", [("win", None), "end!", None, {"a": 1}, 7.5])
def test_a_guests_illegal_move_changes_nothing(arena, answer):
    guest = arena.players[1]
    arena.play(until=lambda: arena.table.ledger.seals.decisions and guest.seat.prompts)
    head = arena.table.ledger.head
    guest.send([guest.seat.act(Answer(guest.seat.prompts[0].id, answer))])
    arena.flow()
    assert arena.table.ledger.head == head
    assert guest.seat.prompts


@pytest.mark.parametrize("who", ["guest", "spectator"])
def test_nobody_moves_for_another(arena, who):
    host, guest = arena.players
    cheat = guest if who == "guest" else arena.newcomer("Watcher", watching=True)
    arena.play(until=lambda: arena.table.ledger.seals.decisions and host.seat.prompts)
    posed, ledger = host.seat.prompts[0], arena.table.ledger
    head = ledger.head
    action = Action(0, 0, ledger.digests[0], bytes(16), Answer(posed.id, posed.prompt.fallback()))
    cheat.send([Act(cheat.key.sign("action", ledger.table, encode(action)))])
    arena.flow()
    assert ledger.head == head


def test_a_guest_cannot_slip_in_a_move_with_a_bad_signature(arena):
    """It would make an honest host's record look forged."""
    guest = arena.players[1]
    arena.play(until=lambda: arena.table.ledger.seals.decisions and guest.seat.prompts)
    head = arena.table.ledger.head
    guest.tamper = lambda frame: Act(replace(frame.action, signature=bytes(64)))
    guest.due() and guest.move()
    arena.flow()
    assert (arena.table.ledger.head, guest.goodbye) == (head, "bad_frame")


def test_a_lie_to_one_seat_is_named_by_that_seats_record(arena, tmp_path, monkeypatch):
    tell = UpdateBuilder._update

    def lie(teller, match, happenings, viewer, entry):
        told = decode(tell(teller, match, happenings, viewer, entry))
        if viewer == 1 and "fighters" in told.get("view", {}) and entry > 20:
            told["view"]["fighters"][0]["hp"] += 1
        return encode(told)

    monkeypatch.setattr(UpdateBuilder, "_update", lie)
    arena.play()
    assert arena.players[0].audit(tmp_path).verdict == "fair"
    assert_host_named(arena.players[1].audit(tmp_path), "lie")


def test_an_update_that_the_host_did_not_sign_is_stopped_live(arena, monkeypatch):
    monkeypatch.setattr(
        "host.ledger_writer._told",
        lambda saved, seat: Told(saved.entry, saved.updates[-1] if saved.updates else None),
    )
    arena.play()
    assert arena.players[1].seat.alarm[0] == "telling"


def test_private_actions_stay_out_of_sight_until_the_end(arena):
    host, guest = arena.players
    sent = host.overhear()
    arena.play(until=lambda: len(arena.table.ledger) > 60)
    private = [frame.action for frame in sent if isinstance(body_of(frame), Answer)]
    assert private
    assert not any(action.signature in guest.disk.getvalue() for action in private)
    assert arena.table.derived.secret not in guest.disk.getvalue()
    arena.play()
    assert all(action.signature in guest.disk.getvalue() for action in private)


def test_a_lie_under_a_key_that_only_the_seat_reads_is_named(arena, tmp_path, monkeypatch):
    tell = UpdateBuilder._update

    def lie(teller, match, happenings, viewer, entry):
        told = decode(tell(teller, match, happenings, viewer, entry))
        return encode(told | {"view\u200b": {"turn": 7}} if viewer == 1 else told)

    monkeypatch.setattr(UpdateBuilder, "_update", lie)
    arena.play(until=lambda: arena.table.ledger.seals.decisions and arena.table.ledger.rounds.drawn)
    assert_host_named(arena.players[1].audit(tmp_path), "malformed")


def test_a_guest_signs_no_header_whose_views_would_go_unchecked():
    world = World("arena")
    world.resume(guests=False)
    world.table.lobby._terms = replace(world.config.terms, view_revision=999)
    world.players[0].cut()
    with pytest.raises(Problem, match="other_rules"):
        for player in world.players:
            player.link()
        world.flow()


def test_a_guest_signs_no_header_of_the_format_that_allowed_unsigned_timeouts(monkeypatch):
    monkeypatch.setattr("host.lobby.FORMAT", 1)
    with pytest.raises(Malformed):
        World("arena").start()


@pytest.mark.parametrize(
    "fact",
    [TimerExpired("day-1"), Played((bytes(32), bytes(32)), late=True)],
    ids=["timer", "window"],
)
def test_time_never_runs_out_on_the_hosts_word(fact, tmp_path):
    world = World("incursions", options={"timer": "1"}).start()
    shove(world, world.players[1], fact)
    assert_host_named(world.players[1].audit(tmp_path), "unsigned")


def test_a_host_cannot_take_back_a_guests_move(trio, tmp_path):
    north, east, _ = trio.players
    motion = Motion("undo", 1, at=trio.table.ledger.last_input)
    shove(trio, east, TakenBack(1, (north.seat.act(Vote(motion, 0)).action,)))
    assert_host_named(east.audit(tmp_path), "consent")
