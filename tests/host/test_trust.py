"""Each "cannot" of docs/trust.md, tried by a modified host or guest."""

from random import Random

import pytest
from msgspec.structs import replace

from host.audit import compare, notes, verify
from host.referee import Referee
from host.updates import UpdateBuilder
from net.codec import Malformed, decode, encode
from net.files.journal import Journal
from net.files.record import Evidence, Received, RecordHeader, RecordItem
from net.identity import Key
from net.ledger.actions import Action, Answer, Motion, Open, Vote
from net.ledger.chance import Dice, DiceAndDraws
from net.ledger.entries import (
    Committed,
    Declared,
    Drawn,
    Entry,
    Member,
    Played,
    Revealed,
    RoundRestarted,
    SeatTaken,
    SecretsDisclosed,
    TakenBack,
    TimerExpired,
    VotePassed,
    Withdrawn,
)
from net.ledger.ledger import Phase
from net.problem import Problem
from net.protocol.frames import Act, Events, Share, Told
from rules.core.flow import Answered
from rules.core.questions import Menu
from tests.world import Disk, World, body_of


def first_option(player):
    return player.seat.prompts[0].prompt.question.options[0]


def broadcast(world):
    world.route(world.table.tick(world.now))
    world.flow()


def shove(world, player, fact, witnesses=None):
    """Signs an entry that the host's own ledger might refuse, and sends it to one player."""
    ledger = player.seat.ledger
    entry = Entry(len(ledger), ledger.head, int(world.now), fact, witnesses, ())
    signed = world.table.key.sign("entry", world.table.id, encode(entry))
    player.send(player.seat.receive(Events((Told(signed, None),)), world.now))


def assert_host_named(report, reason):
    assert (report.verdict, report.reason, report.by_host) == ("invalid", reason, True)


def rewrite(path, change):
    disk = Disk()
    Journal(disk, "record", RecordItem, path).append(change(list(notes(path))), sync=False)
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


def test_a_guest_opens_nothing_until_the_host_has_committed(arena):
    host, guest = arena.players
    sent, alien = guest.overhear(), first_option(guest)
    guest.answer(alien)
    arena.flow()
    assert not any(isinstance(body_of(frame), Open) for frame in sent)
    assert not any(alien.encode() in encode(frame) for frame in sent)
    host.answer(first_option(host))
    arena.flow()
    assert any(isinstance(body_of(frame), Open) for frame in sent)


def test_a_host_that_says_all_have_committed_gets_no_opening(arena):
    guest = arena.players[1]
    sent = guest.overhear()
    guest.answer(first_option(guest))
    shove(arena, guest, Committed(sent[0].action, missing=()))
    assert guest.seat.ledger.phase is Phase.OPENING
    assert not any(isinstance(body_of(frame), Open) for frame in sent)


def test_a_guest_that_changes_its_opening_forfeits(arena, tmp_path):
    host, guest = arena.players
    first, second, *_ = guest.seat.prompts[0].prompt.question.options

    def change(frame):
        if isinstance(body := body_of(frame), Open):
            return guest.seat.act(replace(body, choice=encode(second)))
        return frame

    guest.tamper = change
    guest.answer(first)
    host.answer(first)
    arena.flow()
    report = host.audit(tmp_path)
    assert (report.winners, report.outcome.reason) == (["North"], "forfeit")
    assert [seat for _, seat in report.ledger.seals.false_openings] == [1]


def test_a_host_that_changes_its_opening_is_named(arena, tmp_path, monkeypatch):
    host, guest = arena.players
    first, second, *_ = host.seat.prompts[0].prompt.question.options
    reveal = Referee.reveal
    monkeypatch.setattr(
        Referee, "reveal", lambda r, chosen: reveal(r, chosen | {0: encode(second)})
    )
    host.answer(first)
    arena.play()
    monkeypatch.undo()
    assert_host_named(guest.audit(tmp_path), "lie")


def test_a_host_cannot_open_for_a_guest(arena):
    host, guest = arena.players
    guest.tamper = lambda frame: None if isinstance(body_of(frame), Open) else frame
    arena.play()
    false = Action(1, 0, guest.seat.ledger.digests[0], bytes(16), Open(1, bytes(32), b""))
    shove(arena, guest, Revealed((host.key.sign("action", arena.table.id, encode(false)),)))
    assert guest.seat.alarm[0] == "forged"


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
    tell = UpdateBuilder._tell

    def lie(teller, match, happenings, viewer, entry):
        told = decode(tell(teller, match, happenings, viewer, entry))
        if viewer == 1 and "fighters" in told.get("view", {}) and entry > 20:
            told["view"]["fighters"][0]["hp"] += 1
        return encode(told)

    monkeypatch.setattr(UpdateBuilder, "_tell", lie)
    arena.play()
    assert arena.players[0].audit(tmp_path).verdict == "fair"
    assert_host_named(arena.players[1].audit(tmp_path), "lie")


def test_a_telling_that_the_host_did_not_sign_is_stopped_live(arena, monkeypatch):
    monkeypatch.setattr(
        "host.ledger_writer._told",
        lambda saved, seat: Told(saved.entry, saved.updates[-1] if saved.updates else None),
    )
    arena.play()
    assert arena.players[1].seat.alarm[0] == "telling"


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


def test_a_vote_serves_only_once(arena):
    guest = arena.players[1]
    sent = guest.overhear()
    guest.vote("stand_in", 1)
    guest.vote("take_back", 1)
    shove(arena, guest, VotePassed(Motion("stand_in", 1), (sent[0].action,), (0, 1), bytes(32)))
    assert guest.seat.alarm[0] == "consent"


def lie_in_telling(found):
    place = next(
        n for n, note in enumerate(found) if isinstance(note, Received) and note.told.update
    )
    update = decode(found[place].told.update) | {"awaited": (5,)}
    found[place] = Received(Told(found[place].told.entry, encode(update)))
    return found


FRAMINGS = {
    "a changed telling": lie_in_telling,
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
    tell = UpdateBuilder._tell

    def lie(teller, match, happenings, viewer, entry):
        told = decode(tell(teller, match, happenings, viewer, entry))
        return encode(told | {"view\u200b": {"turn": 7}} if viewer == 1 else told)

    monkeypatch.setattr(UpdateBuilder, "_tell", lie)
    arena.play(until=lambda: arena.table.ledger.seals.decisions and arena.table.ledger.rounds.drawn)
    assert_host_named(arena.players[1].audit(tmp_path), "malformed")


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


def test_a_guest_signs_no_header_whose_views_would_go_unchecked():
    world = World("arena")
    world.resume(guests=False)
    world.table.lobby._terms = replace(world.config.terms, view_revision=999)
    world.players[0].cut()
    with pytest.raises(Problem, match="other_rules"):
        for player in world.players:
            player.link()
        world.flow()


def test_a_motion_about_a_seat_that_is_not_there_is_named(arena, tmp_path):
    host, guest = arena.players
    motion = Motion("pause", 9)
    shove(arena, guest, VotePassed(motion, (host.seat.act(Vote(motion, 0)).action,), (0,)))
    assert_host_named(guest.audit(tmp_path), "consent")


def test_a_guest_signs_no_header_of_the_format_that_allowed_unsigned_timeouts(monkeypatch):
    monkeypatch.setattr("host.lobby.FORMAT", 1)
    with pytest.raises(Malformed):
        World("arena").start()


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


def test_the_hosts_own_vote_for_a_stand_in_makes_a_dispute(trio):
    north, east, _ = trio.players
    motion = Motion("stand_in", 2)
    vote = north.seat.act(Vote(motion, 0)).action
    shove(trio, east, VotePassed(motion, (vote,), present=(0,), bot=bytes(32)))
    assert [(each.seat, each.cause) for each in east.seat.ledger.roster.disputes] == [
        (2, "stand_in")
    ]


@pytest.mark.parametrize(
    "fact",
    [TimerExpired("day-1"), Played((bytes(32), bytes(32)), late=True)],
    ids=["timer", "window"],
)
def test_time_never_runs_out_on_the_hosts_word(fact, tmp_path):
    world = World("incursions", options={"timer": "1"}).start()
    shove(world, world.players[1], fact)
    assert_host_named(world.players[1].audit(tmp_path), "unsigned")


def test_a_leave_that_the_host_held_back_is_void_once_the_guest_is_back(trio, tmp_path):
    _, east, south = trio.players
    [leave] = east.seat.leave()
    east.kill()
    east.link()
    trio.flow()
    shove(trio, south, Declared(leave.action))
    assert_host_named(south.audit(tmp_path), "consent")


def test_a_host_cannot_take_back_a_guests_move(trio, tmp_path):
    north, east, _ = trio.players
    motion = Motion("undo", 1, at=trio.table.ledger.last_input)
    shove(trio, east, TakenBack(1, (north.seat.act(Vote(motion, 0)).action,)))
    assert_host_named(east.audit(tmp_path), "consent")


def test_a_host_cannot_withdraw_once_a_guest_may_have_opened(arena, tmp_path):
    host, guest = arena.players
    guest.withhold(Open)
    arena.play()
    shove(arena, guest, Withdrawn(host.seat.take_back()[0].action))
    assert_host_named(guest.audit(tmp_path), "seal_order")


def test_a_host_cannot_give_a_persons_seat_to_a_latecomer(trio, tmp_path):
    shove(trio, trio.players[1], SeatTaken(2, Member("Late", bytes(32), bytes(32))))
    assert_host_named(trio.players[1].audit(tmp_path), "consent")
