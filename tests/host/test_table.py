"""The lobby, and what the table does about absent players."""

import pytest

from client.model import Chat
from net import limits
from net.ledger.actions import Motion, Open, read_action
from net.problem import Problem
from net.protocol.frames import Act, Fetch, Share
from tests.world import Disk, Player, World


def refusal(world, name, **kinds):
    with pytest.raises(Problem) as raised:
        Player(world, name, **kinds).link()
    return raised.value.code


def chat(player):
    return [line for line in player.seat.log if isinstance(line, Chat)]


def withholding(kind):
    def tamper(frame):
        sent = read_action(frame.action).deed if isinstance(frame, Act) else frame
        return None if isinstance(sent, kind) else frame

    return tamper


@pytest.fixture
def lobby():
    world = World("robobellum", seats=3)
    world.resume(guests=False)
    world.players[1].link()
    world.flow()
    return world


@pytest.fixture
def trio():
    world = World("robobellum", seats=3).start()
    return world.play(until=lambda: len(world.table.ledger) > 5 and world.players[2].seat.prompts)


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
    lobby.table.lobby.shrink()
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
    assert guest.farewell == refusal(lobby, "Again", key=guest.key) == "removed"


def test_a_full_table_takes_only_spectators(trio, tmp_path):
    assert refusal(trio, "Late") == "table_full"
    watcher = trio.newcomer("Late", watching=True)
    trio.play()
    assert watcher.audit(tmp_path).verdict == "fair"


def test_spectators_are_limited(trio):
    for number in range(limits.SPECTATORS):
        Player(trio, f"Watcher {number}", watching=True).link()
    assert refusal(trio, "One more", watching=True) == "gallery_full"


def test_a_new_link_displaces_the_old(trio):
    twin = trio.newcomer("East", key=trio.players[1].key)
    assert (trio.players[1].farewell, twin.seat.seat) == ("displaced", 1)


def test_chat_reaches_everyone_and_names_spectators_apart(trio):
    watcher = trio.newcomer("North", watching=True)
    trio.players[1].send(trio.players[1].seat.say("<b>{hello}</b>"))
    watcher.send(watcher.seat.say("hi"))
    trio.flow()
    for player in trio.everyone:
        assert chat(player) == [Chat("East", "<b>{hello}</b>"), Chat("(North)", "hi")]


def test_a_flood_of_chat_is_cut_off(trio):
    for _ in range(50):
        trio.players[1].send(trio.players[1].seat.say("spam"))
    trio.flow()
    assert len(chat(trio.players[0])) == limits.CHAT_BURST


@pytest.mark.parametrize("text", ["\x1b[2J", "a\x9bb", "\u202eab"])
def test_chat_with_controls_goes_no_further(trio, text):
    trio.players[1].send(trio.players[1].seat.say(text))
    trio.flow()
    assert (trio.players[1].farewell, chat(trio.players[0])) == ("bad_frame", [])


def test_a_pause_refuses_moves_until_anyone_ends_it(trio):
    north, east, south = trio.players
    east.vote("pause")
    length = len(trio.table.ledger)
    south.answer(south.seat.prompts[0].prompt.fallback())
    trio.flow()
    assert len(trio.table.ledger) == length
    assert [refused.key for _, refused in south.seat.refusals] == ["paused"]
    north.vote("unpause")
    assert trio.play().table.ledger.is_closed


def test_a_bot_stands_in_with_everyones_consent_and_gives_the_seat_back(trio, tmp_path):
    north, east, south = trio.players
    north.vote("stand_in", 2)
    assert not north.seat.status.ballots
    south.kill()
    north.vote("stand_in", 2)
    assert not trio.table.ledger.holders[2].stand_in
    east.vote("stand_in", 2)
    length = len(trio.table.ledger)
    trio.play(until=lambda: len(trio.table.ledger) > length + 6)
    south.link()
    trio.flow()
    assert not south.seat.acts
    south.vote("take_back", 2)
    assert south.seat.acts
    assert trio.play().players[2].audit(tmp_path).verdict == "fair"


def test_a_lost_laptop_gets_a_new_key(trio, tmp_path):
    north, east, south = trio.players
    assert refusal(trio, "South") == "name_taken"
    south.kill()
    again = trio.newcomer("south")
    assert not len(again.seat.ledger)
    [ballot] = north.seat.status.ballots
    assert ballot.motion.key == again.key.public
    for voter in (north, east):
        voter.send(voter.seat.vote(ballot.motion))
    trio.flow()
    assert again.seat.prompts and not trio.table.knows(south.key.public)
    trio.play()
    assert [each.audit(tmp_path).verdict for each in (north, again)] == ["fair", "fair"]


def test_abandoning_takes_everyone_present_and_opens_the_game(trio, tmp_path):
    north, east, south = trio.players
    north.vote("abandon")
    east.vote("abandon")
    assert not trio.table.ledger.abandoned
    south.vote("abandon")
    report = south.audit(tmp_path)
    assert (report.verdict, report.ledger.is_closed) == ("unfinished", True)


def test_a_guest_alone_cannot_abandon_everyones_game():
    world = World("robobellum", seats=3, dedicated=True).start()
    world.players[0].kill()
    world.players[1].kill()
    world.players[2].vote("abandon")
    assert not world.table.ledger.abandoned


def test_a_vote_lapses(trio):
    trio.players[1].vote("abandon")
    assert [ballot.motion for ballot in trio.players[0].seat.status.ballots] == [Motion("abandon")]
    trio.wait(121)
    assert not trio.players[0].seat.status.ballots


def test_a_guest_killed_between_commit_and_reveal_opens_the_same_choice(tmp_path):
    world = World("arena").start()
    host, guest = world.players
    alien = guest.seat.prompts[0].prompt.question.options[3]
    guest.answer(alien)
    world.flow()
    guest.kill()
    host.answer(host.seat.prompts[0].prompt.fallback())
    world.flow()
    assert host.seat.status.owing == (1,)
    guest.link()
    world.flow()
    assert world.table.play.match.state.fighters[1].alien == alien
    assert world.play().players[1].audit(tmp_path).verdict == "fair"


def test_the_hosts_sealed_choice_travels_with_the_save(tmp_path):
    world = World("arena").start()
    host = world.players[0]
    alien = host.seat.prompts[0].prompt.question.options[2]
    host.answer(alien)
    world.flow()
    world.crash()
    host.disk = Disk()
    world.resume()
    world.flow()
    world.play()
    assert world.table.play.match.state.fighters[0].alien == alien
    assert host.audit(tmp_path).verdict == "fair"


def test_a_stand_in_never_replaces_a_commitment():
    world = World("arena").start()
    host, guest = world.players
    guest.tamper = withholding(Open)
    world.play()
    guest.kill()
    host.vote("stand_in", 1)
    assert not world.table.ledger.holders[1].stand_in
    host.vote("go_on", 1)
    assert world.table.play.match.outcome.reason == "forfeit"


@pytest.mark.parametrize(("had_sent", "verdict"), [(False, "fair"), (True, "disputed")])
def test_a_burnt_share_is_disputed_unless_the_seat_had_sent_nothing(had_sent, verdict, tmp_path):
    world = World("robobellum").start()
    host, guest = world.players
    world.play(until=lambda: len(world.table.ledger) > 3 and host.seat.prompts)
    if had_sent:
        guest.tamper = withholding(Share)
    else:
        guest.kill(noticed=False)
    world.play(until=lambda: world.table.ledger.witnesses)
    world.wait(6)
    host.vote("go_on", 1)
    assert len(world.table.ledger.disputes) == 1
    guest.tamper = lambda frame: frame
    guest.link()
    world.flow()
    assert world.play().players[0].audit(tmp_path).verdict == verdict


def test_chance_with_no_guest_present_is_unwitnessed(tmp_path):
    world = World("robobellum").start()
    world.players[1].kill()
    world.players[0].vote("stand_in", 1)
    report = world.play().players[0].audit(tmp_path)
    assert report.verdict == "fair"
    assert report.ledger.unwitnessed > 0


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
    world.play(until=lambda: world.table.ledger.witnesses)
    assert world.table.play.owing() == [1]
    guest.disk.full = False
    guest.send(guest.seat.duties())
    world.flow()
    assert world.table.play.owing() == []


def test_chat_that_crosses_the_start_is_only_chat(lobby):
    east = lobby.players[1]
    greeting = east.seat.say("hello")
    lobby.players[2].link()
    lobby.flow()
    east.send(greeting)
    lobby.flow()
    assert (east.farewell, chat(lobby.players[0])) == (None, [Chat("East", "hello")])


def test_chat_while_chance_is_owed_does_not_crowd_out_a_vote(trio):
    north, east, south = trio.players
    east.kill(noticed=False)
    trio.play(until=lambda: trio.table.ledger.witnesses)
    for number in range(40):
        south.send(south.seat.say(f"still there? {number}"))
        trio.wait(2)
    north.vote("go_on", 1)
    south.vote("go_on", 1)
    assert trio.table.ledger.disputes


def test_a_seat_chats_under_its_own_name(trio):
    twin = trio.newcomer("North", key=trio.players[1].key)
    twin.send(twin.seat.say("I resign"))
    trio.flow()
    assert chat(trio.players[2]) == [Chat("East", "I resign")]


def test_a_replaced_key_is_turned_out(trio):
    north, east, south = trio.players
    south.kill()
    trio.newcomer("South")
    south.tamper = withholding(Fetch)
    south.link()
    trio.flow()
    for voter in (north, east):
        voter.send(voter.seat.vote(north.seat.status.ballots[0].motion))
    trio.flow()
    assert south.farewell == "unknown_key"
