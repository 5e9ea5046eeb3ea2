"""Whom the audit blames, what it leaves unread, and what `verify` says has held."""

import pytest
from msgspec.structs import replace

from client.hosting.takeover import Takeover
from client.records import verdict
from host.audit import compare, record_items, verify
from host.handover import HandoverOffer
from host.referee import set_up
from host.updates import UpdateBuilder
from net.codec import decode, encode
from net.files.journal import Journal
from net.files.record import Received, RecordItem
from net.identity import Key, fingerprint
from net.ledger import entries
from net.ledger.entries import Entry, RoundRestarted
from net.protocol.frames import ClaimSeat, Events, Told
from net.protocol.succession import Directions
from rules.core.flow import Alarm
from rules.core.match import Match
from rules.core.take_back import TakeBackOffer
from tests.world import Disk, Player, World


def hand_over(world, heir):
    """As far as the entry that names the new host. Returns the key that signs from then on."""
    world.table.running.handover.offer(HandoverOffer(heir.seat.seat, {}))
    heir.send(Takeover(heir.seat, world.shares).accept(Directions()))
    world.flow()
    return Key(heir.key.derive("host", world.table.id, 1))


def show(player, key, entry):
    signed = key.sign("entry", player.seat.table, encode(entry))
    player.seat.receive(Events((Told(signed, None),)), player.world.now)
    return signed


def misplaced(number, previous):
    return Entry(number, previous, 0, RoundRestarted(), (), ())


def rewritten(path, items):
    disk = Disk()
    Journal(disk, "record", RecordItem, path).append(items, sync=False)
    path.write_bytes(disk.getvalue())
    return path


def blamed(report):
    assert report.verdict == "invalid"
    assert all(fingerprint(host.key) in verdict.headline(report, "fr") for host in report.suspects)
    return [host.key for host in report.suspects]


def change_updates(monkeypatch, change):
    build = UpdateBuilder._update

    def changed(builder, match, happenings, viewer, entry):
        return encode(change(decode(build(builder, match, happenings, viewer, entry))))

    monkeypatch.setattr(UpdateBuilder, "_update", changed)


def test_a_fault_after_a_handover_is_the_new_hosts(trio, tmp_path):
    _, east, south = trio.players
    new_host, ledger = hand_over(trio, east), south.seat.ledger
    show(south, new_host, misplaced(len(ledger), ledger.head))
    report = south.audit(tmp_path)
    assert blamed(report) == [new_host.public]
    assert "signed by East, who had taken the table over" in verdict.headline(report, "en")
    assert verdict.as_json(report, "en")["suspects"] == [fingerprint(new_host.public)]


def test_a_second_history_from_before_a_handover_is_the_old_hosts(trio, tmp_path):
    _, east, south = trio.players
    hand_over(trio, east)
    show(south, trio.table.key, misplaced(3, south.seat.ledger.digests[2]))
    report = south.audit(tmp_path)
    assert blamed(report) == [trio.table.key.public]
    assert "The first host's key" in verdict.headline(report, "en")


def test_an_old_host_signs_for_nobody_after_a_handover(trio, tmp_path):
    _, east, south = trio.players
    hand_over(trio, east)
    show(south, trio.table.key, misplaced(len(south.seat.ledger), south.seat.ledger.head))
    assert blamed(south.audit(tmp_path)) == []


def test_an_old_host_cannot_frame_the_new_one_with_two_handovers(trio, tmp_path):
    _, east, south = trio.players
    south.cut()
    new_host, old_host = hand_over(trio, east), trio.table.key
    handed_over = decode(east.seat.head.body, Entry)
    show(south, old_host, replace(handed_over, time=handed_over.time + 1))
    show(south, new_host, misplaced(handed_over.number + 1, east.seat.ledger.head))
    reports = [south.audit(tmp_path), east.audit(tmp_path)]
    assert blamed(reports[0]) == [old_host.public, new_host.public]
    assert verdict.as_json(reports[0], "en")["blame"] is None
    compare(reports)
    assert [blamed(report) for report in reports] == [[old_host.public]] * 2


def test_an_alarm_rings_only_in_slow_play(monkeypatch, tmp_path):
    """With no guest, the ledger asks for no signature, so only the rules can tell."""
    world = World("incursions", 2, {"tempo": "slow"})
    world.players[1].local = True
    world.start()
    assert any(isinstance(each, Alarm) for each in world.table.running.play.match.timers())
    world.wait(2 * 86_400)
    world.abandon()
    assert world.players[0].audit(tmp_path).verdict == "unfinished"
    monkeypatch.setattr("host.audit.is_slow_play", lambda game, options: False)
    assert world.players[0].audit(tmp_path).reason == "unsigned"


def test_a_false_offer_of_a_take_back_is_a_lie(monkeypatch, tmp_path):
    with monkeypatch.context() as lying:
        lying.setattr(Match, "take_back_offer", lambda *_: TakeBackOffer("take_back.draw"))
        world = World("robobellum").start().play()
    assert world.players[1].audit(tmp_path).reason == "lie"


def test_a_field_blanked_under_a_name_that_only_the_seat_cleans_is_a_lie(monkeypatch, tmp_path):
    change_updates(monkeypatch, lambda told: told | {"view": told["view"] | {"wa\u200bve": None}})
    world = World("robobellum").start().play()
    assert world.players[1].seat.observation.view["wave"] is None
    assert world.players[1].audit(tmp_path).reason == "lie"


def test_the_truth_in_another_order_is_still_the_truth(monkeypatch, tmp_path):
    def reverse(told):
        return told | {"events": [dict(reversed(each.items())) for each in told.get("events", ())]}

    change_updates(monkeypatch, reverse)
    assert World("robobellum").start().play().players[1].audit(tmp_path).verdict == "fair"


def test_a_latecomers_record_is_sound_before_it_reaches_their_seat(tmp_path):
    world = World("robobellum", 3)
    world.players[2] = Player(world, "Bot", local=True, bot=True)
    world.start().play(until=lambda: len(world.table.ledger) > 4)
    late = world.newcomer("Late")
    late.send([ClaimSeat(2)])
    world.flow()
    assert late.seat.holder
    path = late.record(tmp_path)
    items = list(record_items(path))
    first_entry = next(place for place, item in enumerate(items) if isinstance(item, Received))
    assert verify(rewritten(path, items[: first_entry + 2])).verdict == "unfinished"


@pytest.mark.parametrize("part", ["edition", "view_revision"])
def test_later_rules_are_unreadable_whatever_their_updates_hold(part, monkeypatch, tmp_path):
    world = World("robobellum")
    world.players[1].local, terms = True, world.config.terms
    ours = getattr(terms, part)
    world.config = replace(world.config, terms=replace(terms, **{part: ours + 1}))
    with monkeypatch.context() as later:
        later.setattr("host.referee.set_up", lambda _, *others: set_up(terms, *others))
        later.setattr("host.lobby.game_info", lambda _: world.config.terms)
        change_updates(later, lambda told: told | {"new": 1})
        world.start()
    report = world.players[1].audit(tmp_path)
    said = verdict.headline(report, "en")
    assert report.verdict == "unreadable" and f" {ours + 1}" in said and f" {ours}" in said


def test_a_later_format_is_unreadable_even_under_our_first_line(monkeypatch, tmp_path):
    ours = entries.FORMAT
    with monkeypatch.context() as later:
        for module in ("net.ledger.entries", "host.lobby", "client.seat.pin"):
            later.setattr(f"{module}.FORMAT", ours + 1)
        world = World("robobellum").start()
    said = verdict.headline(world.players[1].audit(tmp_path), "en")
    assert said.startswith("unreadable")
    assert f"format {ours + 1}" in said and f"format {ours}" in said


def test_verify_says_which_guarantees_held(trio, tmp_path):
    east = trio.players[1]
    east.run("stand_in:East")
    east.quit()
    report = trio.play().players[2].audit(tmp_path)
    rounds, said = report.ledger.rounds, "\n".join(verdict.details(report, "en"))
    assert report.verdict == "fair" and rounds.shares_given[1] < rounds.drawn
    assert f"East gave a share in {rounds.shares_given[1]} of {rounds.drawn} rounds" in said
    assert f"South gave a share in {rounds.drawn} of {rounds.drawn} rounds" in said
    assert "a bot stood in for East, signed by East" in said and "No record can show" in said
