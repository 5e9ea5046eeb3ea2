"""The lobby, spectators, votes and full disks."""

import pytest

from client.session.situation import held_up
from net import limits
from net.ledger.actions import Motion
from net.problem import Problem
from net.protocol.frames import ClaimSeat, Fetch
from tests.world import Player, World


def refusal(world, name, **kinds):
    with pytest.raises(Problem) as raised:
        Player(world, name, **kinds).link()
    return raised.value.code


@pytest.fixture
def lobby():
    world = World("robobellum", seats=3)
    world.resume(guests=False)
    world.players[1].link()
    world.flow()
    return world


def test_the_game_starts_when_the_seats_are_full(lobby):
    assert [player.name for player in lobby.players[1].seat.status.players] == ["North", "East"]
    assert not len(lobby.table.ledger)
    lobby.players[2].link()
    lobby.flow()
    assert [member.name for member in lobby.table.ledger.header.members] == [
        "North",
        "East",
        "South",
    ]


def test_the_host_may_start_short(lobby, tmp_path):
    lobby.table.lobby.start_now()
    lobby.sleep(0)
    assert lobby.play().players[1].audit(tmp_path).names == ["North", "East"]


def test_a_name_is_taken_whatever_its_case(lobby):
    assert refusal(lobby, "EAST") == "name_taken"
    assert refusal(lobby, "North", key=lobby.players[0].key) == "name_taken"


def test_a_guest_who_leaves_the_lobby_frees_its_seat(lobby):
    lobby.players[1].cut()
    assert lobby.newcomer("Late").seat.seat == 1


def test_a_removed_guest_stays_out(lobby):
    guest = lobby.players[1]
    lobby.table.lobby.remove(guest.wire.peer)
    lobby.sleep(0)
    assert guest.goodbye == refusal(lobby, "Again", key=guest.key) == "removed"


def test_spectators_are_limited(trio):
    for number in range(limits.SPECTATORS):
        Player(trio, f"Watcher {number}", watching=True).link()
    assert refusal(trio, "One more", watching=True) == "gallery_full"


def test_a_new_link_displaces_the_old(trio):
    twin = trio.newcomer("East", key=trio.players[1].key)
    assert (trio.players[1].goodbye, twin.seat.seat) == ("displaced", 1)


def test_abandoning_takes_everyone_present_and_opens_the_game(trio, tmp_path):
    north, east, south = trio.players
    north.vote("abandon")
    east.vote("abandon")
    assert not trio.table.ledger.motions.abandoned
    south.vote("abandon")
    report = south.audit(tmp_path)
    assert (report.verdict, report.ledger.is_closed) == ("unfinished", True)


def test_a_guest_alone_cannot_abandon_everyones_game():
    world = World("robobellum", seats=3, dedicated=True).start()
    world.players[0].kill()
    world.players[1].kill()
    world.players[2].vote("abandon")
    assert not world.table.ledger.motions.abandoned


def test_a_vote_lapses(trio):
    trio.players[1].vote("abandon")
    assert [ballot.motion for ballot in trio.players[0].seat.status.ballots] == [Motion("abandon")]
    trio.wait(121)
    assert not trio.players[0].seat.status.ballots


def test_a_full_disk_holds_the_table_and_tells_nobody_of_the_move(trio, tmp_path):
    south = trio.players[2]
    trio.disk.full, length = True, len(south.seat.ledger)
    south.answer(south.seat.prompts[0].prompt.fallback())
    trio.flow()
    trio.wait(60)
    assert (south.seat.status.stuck, len(south.seat.ledger)) == ("disk", length)
    trio.disk.full = False
    trio.wait(6)
    assert south.seat.status.stuck is None
    assert len(south.seat.ledger) > length
    assert trio.play().players[2].audit(tmp_path).verdict == "fair"


def test_a_guest_opens_nothing_that_it_could_not_write_down():
    world = World("robobellum").start()
    guest = world.players[1]
    guest.disk.full = True
    world.play(until=lambda: world.table.ledger.rounds.open)
    assert world.table.running.play.owing() == [1]
    guest.disk.full = False
    guest.send(guest.seat.duties())
    world.flow()
    assert world.table.running.play.owing() == []


def test_a_guests_full_disk_is_told_to_everyone(trio):
    north, east, south = trio.players
    east.disk.full = True
    trio.play()
    for player in (north, south):
        assert held_up(player.as_link) == ("held.their_disk", {"names": ["East"]})
    assert held_up(east.as_link).key == "held.own_disk"
    east.disk.full = False
    trio.wait(3)
    assert held_up(north.as_link) is None
    assert trio.play().table.ledger.is_closed


def test_a_move_that_crosses_a_pause_waits_for_its_end(trio):
    north, east, south = trio.players
    east.vote("pause")
    length = len(trio.table.ledger)
    south.answer(south.seat.prompts[0].prompt.fallback())
    trio.flow()
    assert len(trio.table.ledger) == length
    north.vote("unpause")
    assert not south.seat.refusals
    assert len(trio.table.ledger) > length + 1


@pytest.mark.parametrize("name", ["Еast", "East\u200d", "East (away)"])
def test_a_name_that_looks_like_a_players_is_taken(lobby, trio, name):
    assert refusal(lobby, name) == "name_taken"
    assert refusal(trio, name) == "name_taken"


def test_an_arranged_table_waits_for_the_word_and_starts_in_that_order(lobby):
    lobby.table.lobby.is_held = True
    lobby.players[2].link()
    lobby.table.lobby.arrange(["South", "North", "East"])
    lobby.sleep(0)
    assert not len(lobby.table.ledger)
    lobby.table.lobby.start_now()
    lobby.sleep(0)
    assert lobby.table.ledger.names == ["South", "North", "East"]
    assert [player.seat.seat for player in lobby.players] == [1, 2, 0]


def test_guests_are_told_whether_the_host_closed_the_lobby_or_paused_the_game(lobby, trio):
    for world in (lobby, trio):
        world.route(world.table.close())
        world.players[1].pull()
    assert (lobby.players[1].goodbye, trio.players[1].goodbye) == ("closed", "paused")


def test_a_latecomer_takes_a_bots_seat_and_the_game_stays_fair(with_a_bot, tmp_path):
    world = with_a_bot
    late = world.newcomer("Late")
    assert (late.seat.is_late, late.seat.status.open_seats) == (True, (2,))
    assert ("news.late", {"name": "Late"}) in [
        getattr(n, "phrase", 0) for n in world.players[0].seat.log
    ]
    late.send([ClaimSeat(2)])
    world.flow()
    assert world.table.ledger.names == ["North", "East", "Late"]
    world.play()
    report = late.audit(tmp_path)
    assert report.verdict == "fair"
    assert report.ledger.rounds.shares_given[2] > 0


@pytest.mark.parametrize("seat", [0, 1, 7])
def test_a_latecomer_takes_no_persons_seat_and_is_told_nothing(with_a_bot, seat):
    late = with_a_bot.newcomer("Late")
    late.send([ClaimSeat(seat), Fetch(0)])
    with_a_bot.play()
    assert with_a_bot.table.ledger.names == ["North", "East", "Bot"]
    assert not len(late.seat.ledger)


def test_a_spectator_may_come_at_any_time(trio, tmp_path):
    watcher = trio.newcomer("Late", watching=True)
    trio.play()
    assert watcher.audit(tmp_path).verdict == "fair"


def test_a_person_signs_slow_plays_terms_only_when_they_agree():
    world = World("incursions", options={"tempo": "slow"})
    host, guest = world.players
    guest.wake()
    guest.seat.is_ready = False
    world.start()
    assert not len(world.table.ledger)
    assert held_up(host.as_link) == ("held.terms", {"names": ["East"]})
    guest.send(guest.seat.agree())
    world.flow()
    assert guest.seat.ledger.is_slow


def test_a_bot_opens_what_it_sealed_after_a_latecomer_has_taken_its_seat(tmp_path):
    world = World("arena")
    world.players.pop()
    world.resume()
    bot = Player(world, "Bot", local=True, key=world.table.derived.bot("Bot"), bot=True)
    world.others.append(bot)
    bot.link()
    world.flow()
    bot.move()
    late = world.newcomer("Late")
    late.send([ClaimSeat(1)])
    world.play()
    assert late.audit(tmp_path).verdict == "fair"
