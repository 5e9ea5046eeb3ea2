"""Guests who quit, are cut off or lose their files, and a host who resumes."""

import pytest

from client.session.commands import latecomer_offers
from client.session.situation import held_up
from net.ledger.actions import AcceptAbsence, Open
from net.protocol.frames import Fetch, Share
from tests.world import Disk, World, body_of


def verdicts(world, folder):
    return {player.audit(folder).verdict for player in world.players if player.wire}


def go_on(world, name):
    for player in world.players:
        if player.wire and (ids := [each for each in player.offers() if each.endswith(f":{name}")]):
            player.run(next(each for each in ids if each.startswith(("go_on", "stand_in"))))


def play_rounds(world, rounds):
    target = world.table.ledger.rounds.drawn + rounds
    world.play(until=lambda: world.table.ledger.rounds.drawn >= target)


def come_back(player):
    player.tamper = lambda frame: frame
    player.link()
    player.world.flow()


def test_a_short_cut_holds_the_dice_and_costs_no_key(trio, tmp_path):
    north, east, _ = trio.players
    east.cut()
    drawn = trio.table.ledger.rounds.drawn
    trio.play()
    assert trio.table.ledger.rounds.drawn == drawn
    assert held_up(north.as_link) == ("held.share", {"names": ["East"]})
    come_back(east)
    assert verdicts(trio.play(), tmp_path) == {"fair"}
    assert set(trio.table.ledger.rounds.shares_given.values()) == {trio.table.ledger.rounds.drawn}


def test_a_guest_who_quits_properly_holds_up_nobodys_dice(trio, tmp_path):
    east = trio.players[1]
    east.quit()
    drawn = trio.table.ledger.rounds.drawn
    trio.play()
    assert trio.table.ledger.rounds.drawn > drawn
    assert trio.players[0].seat.awaited == [1]
    come_back(east)
    assert verdicts(trio.play(), tmp_path) == {"fair"}


def test_a_guest_who_leaves_a_bot_and_quits_keeps_the_game_fair(trio, tmp_path):
    east = trio.players[1]
    east.run("stand_in:East")
    east.quit()
    assert verdicts(trio.play(), tmp_path) == {"fair"}


def test_with_its_only_guest_gone_the_host_waits_rather_than_draw_alone(tmp_path):
    world = World("robobellum").start()
    host, guest = world.players
    guest.run("stand_in:East")
    guest.quit()
    drawn = world.table.ledger.rounds.drawn
    world.play()
    assert world.table.ledger.rounds.drawn == drawn
    assert held_up(host.as_link) == ("held.guest", {"names": ["East"]})
    come_back(guest)
    assert verdicts(world.play(), tmp_path) == {"fair"}


def test_nothing_lifts_a_round_that_had_no_guests_share(tmp_path):
    world = World("robobellum").start()
    host, guest = world.players
    guest.kill()
    world.play()
    [offer] = [o for name, o in host.offers().items() if name.startswith(("go_on", "stand_in:E"))]
    assert offer.command.confirm.key == "sure.go_on_alone"
    go_on(world, "East")
    play_rounds(world, 2)
    come_back(guest)
    assert guest.offers()["accept_absence"].command.confirm.key == "sure.accept_partly"
    guest.run("accept_absence")
    assert verdicts(world.play(), tmp_path) == {"disputed"}


@pytest.mark.parametrize(("accepts", "verdict"), [(True, "fair"), (False, "disputed")])
def test_going_on_is_disputed_until_the_person_accepts(trio, accepts, verdict, tmp_path):
    north, east, south = trio.players
    east.kill()
    trio.play()
    north.run("go_on:East")
    assert not trio.table.ledger.holders[1].stand_in
    south.run("go_on:East")
    play_rounds(trio, 3)
    sent = east.overhear()
    east.link()
    trio.flow()
    assert not any(isinstance(body_of(frame), AcceptAbsence) for frame in sent)
    assert east.seat.log[east.seat.missed_from :]
    assert east.offers()["accept_absence"].command.confirm.key == "sure.accept"
    east.run("accept_absence" if accepts else "take_back:East")
    assert east.seat.acts
    assert verdicts(trio.play(), tmp_path) == {verdict}


def test_an_absence_can_be_accepted_after_the_end(trio, tmp_path):
    east = trio.players[1]
    east.kill()
    trio.play()
    go_on(trio, "East")
    assert verdicts(trio.play(), tmp_path) == {"disputed"}
    come_back(east)
    east.run("accept_absence")
    assert verdicts(trio, tmp_path) == {"fair"}


def test_going_on_starts_a_round_with_shares_that_nobody_has_seen(trio):
    _, east, south = trio.players
    east.withhold(Share)
    sent = south.overhear()
    trio.play()
    trio.wait(6)
    trio.players[0].run("go_on:East")
    south.run("go_on:East")
    first, second, *_ = [frame.share for frame in sent if isinstance(frame, Share)]
    assert first != second
    assert first not in trio.disk.getvalue()
    assert trio.table.ledger.rounds.restarted


def test_a_person_who_had_sent_their_share_is_warned_before_accepting(trio):
    east = trio.players[1]
    east.withhold(Share)
    trio.play()
    east.cut()
    trio.flow()
    go_on(trio, "East")
    come_back(east)
    assert east.offers()["accept_absence"].command.confirm.key == "sure.accept_sent"


def test_a_missing_opening_forfeits_and_is_disputed_until_accepted(arena, tmp_path):
    host, guest = arena.players
    guest.withhold(Open)
    arena.play()
    guest.kill()
    arena.flow()
    assert held_up(host.as_link) == ("held.opening", {"names": ["East"]})
    host.run("go_on:East")
    assert arena.table.running.play.match.outcome.reason == "forfeit"
    assert verdicts(arena, tmp_path) == {"disputed"}
    come_back(guest)
    guest.run("accept_absence")
    assert verdicts(arena, tmp_path) == {"fair"}


@pytest.mark.parametrize("keeps_record", [True, False])
@pytest.mark.parametrize("who", [0, 1], ids=["host", "guest"])
def test_a_seat_that_is_killed_after_sealing_opens_the_same_choice(
    arena, who, keeps_record, tmp_path
):
    sealer, other = arena.players[who], arena.players[1 - who]
    alien = sealer.seat.prompts[0].prompt.question.options[3]
    sealer.answer(alien)
    arena.flow()
    arena.crash()
    sealer.kill()
    sealer.disk = sealer.disk if keeps_record else Disk()
    arena.resume()
    arena.flow()
    assert (sealer.seat.sealed.answer, sealer.seat.prompts) == (alien, [])
    other.answer(other.seat.prompts[0].prompt.fallback())
    arena.flow()
    assert arena.table.running.play.match.state.fighters[who].alien == alien
    assert verdicts(arena.play(), tmp_path) == {"fair"}


def test_a_stand_in_opens_what_it_sealed_after_the_person_is_back(arena, tmp_path):
    host, guest = arena.players
    guest.run("stand_in:East")
    arena.others[0].move()
    arena.flow()
    guest.run("take_back:East")
    assert not guest.seat.prompts
    host.move()
    arena.flow()
    assert (arena.table.ledger.seals.decisions, arena.others) == (1, [])
    assert verdicts(arena.play(), tmp_path) == {"fair"}


def test_an_absent_teammates_turn_can_be_ended_until_they_accept(tmp_path):
    world = World("incursions", seats=3).start()
    north, east, south = world.players
    east.quit()
    world.play()
    for player in (north, south):
        player.run("skip:East")
    assert [each.cause for each in world.table.ledger.roster.disputes] == ["skipped"]
    come_back(east)
    east.run("accept_absence")
    assert verdicts(world.play(), tmp_path) == {"fair"}


def give_new_key(world):
    north, east, south = world.players
    south.kill()
    again = world.newcomer("south")
    assert not len(again.seat.ledger)
    for voter in (north, east):
        voter.run("rekey:South")
    return again


def test_a_person_on_a_new_machine_is_offered_their_seat_under_any_name(trio):
    north, east, south = trio.players
    east.kill()
    back = trio.newcomer("laptop")
    assert held_up(back.as_link) == ("held.late_or_back", {"names": ["East"]})
    offers = {each.command.id: each for each in latecomer_offers(back.as_link, None)}
    offers["take_seat:East"].run()
    north.run("rekey:East")
    south.run("rekey:East")
    assert (back.seat.seat, back.seat.acts, back.wire.peer.name) == (1, True, "East")


def test_a_new_key_plays_on_but_cannot_lift_the_dispute(trio, tmp_path):
    again = give_new_key(trio)
    assert again.seat.prompts and "accept_absence" not in again.offers()
    again.send(again.seat.accept_absence())
    trio.play()
    assert again.audit(tmp_path).verdict == "disputed"


def test_the_old_key_can_take_its_seat_back_and_accept(trio, tmp_path):
    north, east, south = trio.players
    give_new_key(trio).kill()
    come_back(south)
    assert south.seat.is_late and not south.seat.host_behind
    for voter in (north, east):
        voter.run("rekey:South")
    south.run("accept_absence")
    assert [each.key for each in trio.table.ledger.roster.disputes] == [trio.others[0].key.public]
    assert south.seat.acts


def test_a_new_key_in_mid_round_starts_the_round_afresh(trio):
    trio.players[2].withhold(Share)
    trio.play()
    drawn = trio.table.ledger.rounds.drawn
    give_new_key(trio)
    assert trio.table.ledger.rounds.drawn == drawn + 1
    assert trio.table.ledger.rounds.restarted


def test_a_replaced_key_is_turned_out(trio):
    north, east, south = trio.players
    south.kill()
    trio.newcomer("South")
    south.withhold(Fetch)
    south.link()
    trio.flow()
    for voter in (north, east):
        voter.run("rekey:South")
    assert south.goodbye == "unknown_key"


def test_a_resumed_host_appends_nothing_until_its_guests_have_shown_their_heads(tmp_path):
    world = World("robobellum", seats=3, clock=5).start()
    north, east, _ = world.players
    world.play(until=lambda: len(world.table.ledger) > 8 and north.seat.prompts)
    old_copy = world.disk.getvalue()
    play_rounds(world, 3)
    latest, north_record = world.disk, north.disk
    world.crash()
    world.disk, north.disk = Disk(old_copy), Disk()
    world.resume(guests=False)
    world.flow()
    north.answer(north.seat.prompts[0].prompt.fallback())
    world.wait(60)
    assert held_up(north.as_link) == ("held.head", {"names": ["East", "South"]})
    come_back(east)
    world.wait(60)
    assert held_up(north.as_link).key == "held.outdated"
    assert world.disk.getvalue() == old_copy
    world.crash()
    world.disk, north.disk = latest, north_record
    world.resume()
    world.flow()
    assert verdicts(world.play(), tmp_path) == {"fair"}


def test_a_resumed_table_may_go_on_without_a_guest(trio, tmp_path):
    _, east, south = trio.players
    trio.crash()
    trio.resume(guests=False)
    come_back(south)
    go_on(trio, "East")
    trio.play()
    come_back(east)
    east.run("accept_absence")
    assert verdicts(trio, tmp_path) == {"fair"}


def test_a_resumed_table_does_not_wait_for_a_guest_who_had_quit(trio):
    _, east, south = trio.players
    east.quit()
    trio.crash()
    trio.resume(guests=False)
    come_back(south)
    assert held_up(south.as_link) is None


def test_a_resumed_slow_game_goes_on_alone_at_no_cost_to_the_verdict():
    world = World("incursions", options={"tempo": "slow", "zone": "UTC"}).start()
    host = world.players[0]
    world.crash()
    world.resume(guests=False)
    world.flow()
    assert host.offers()["go_on:East"].command.confirm.key == "sure.go_on_unheard"
    host.run("go_on:East")
    play_rounds(world, 1)
    assert world.table.ledger.rounds.unwitnessed == 1
    assert not world.table.ledger.roster.disputes


def test_two_people_who_ask_for_a_bot_at_once_both_get_one(trio):
    for player in trio.players[1:]:
        player.send(player.seat.set_stand_in(True))
    trio.flow()
    assert [holder.is_played_by_bot for holder in trio.table.ledger.holders] == [False, True, True]


def test_what_a_killed_host_left_unsynced_is_synced_before_anyone_hears_of_it(trio):
    trio.crash()
    trio.disk.synced = 0
    trio.resume()
    assert trio.disk.synced == len(trio.disk.getvalue())


def test_a_choice_that_crossed_a_wish_for_a_bot_is_sealed_once_the_seat_is_back(arena):
    east = arena.players[1]
    east.send(east.seat.set_stand_in(True))
    east.move()
    arena.flow()
    assert not arena.table.ledger.seals.commitments
    east.run("take_back:East")
    assert list(arena.table.ledger.seals.commitments) == [1]


def test_a_wish_that_reaches_a_resumed_host_early_is_granted_later(trio):
    _, east, south = trio.players
    east.run("stand_in:East")
    trio.crash()
    east.seat.set_stand_in(False)
    trio.resume(guests=False)
    come_back(east)
    come_back(south)
    assert trio.table.ledger.holders[1].stand_in is None


def test_a_vote_to_go_on_is_asked_again_if_the_last_guest_has_left_since(trio):
    north, east, south = trio.players
    south.cut()
    offer = north.offers()["stand_in:South"]
    assert offer.command.confirm.key == "sure.go_on"
    offer.run()
    east.quit()
    assert not trio.table.ledger.roster.disputes
    assert north.offers()["stand_in:South"].command.confirm.key == "sure.go_on_alone"
