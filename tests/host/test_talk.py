"""Chat, whispers, pointing and suggestions."""

import pytest

from client.model import Chat, GameEvent
from net import limits
from net.protocol.frames import AnnouncePlan, Follow, Point, Suggest, Whisper
from tests.world import World


def chat(player):
    return [line[:3] for line in player.seat.log if isinstance(line, Chat)]


def send(player, *frames):
    player.send(frames)
    player.world.flow()


def refusals(player):
    return [refused.key for _, refused in player.seat.refusals]


def test_chat_reaches_everyone_and_names_spectators_apart(trio):
    watcher = trio.newcomer("North", watching=True)
    send(trio.players[1], *trio.players[1].seat.say("<b>{hello}</b>"))
    send(watcher, *watcher.seat.say("hi"))
    for player in trio.everyone:
        assert chat(player) == [("East", "<b>{hello}</b>", None), ("(North)", "hi", None)]


def test_a_flood_of_chat_is_cut_off(trio):
    send(trio.players[1], *trio.players[1].seat.say("spam") * 50)
    assert len(chat(trio.players[0])) == limits.CHAT_BURST


@pytest.mark.parametrize("to", [None, "North"])
@pytest.mark.parametrize("text", ["\x1b[2J", "a\x9bb", "\u202eab"])
def test_chat_with_controls_goes_no_further(trio, text, to):
    east = trio.players[1]
    send(east, *([Whisper(to, text)] if to else east.seat.say(text)))
    assert (east.goodbye, chat(trio.players[0])) == ("bad_frame", [])


def test_chat_that_crosses_the_start_is_only_chat():
    world = World("robobellum", seats=3)
    world.resume(guests=False)
    north, east, south = world.players
    east.link()
    world.flow()
    greeting = east.seat.say("hello")
    south.link()
    world.flow()
    send(east, *greeting)
    assert (east.goodbye, chat(north)) == (None, [("East", "hello", None)])


def test_chat_while_chance_is_owed_does_not_crowd_out_a_vote(trio):
    north, east, south = trio.players
    east.kill(noticed=False)
    trio.play()
    for number in range(40):
        south.send(south.seat.say(f"still there? {number}"))
        trio.wait(2)
    north.run("go_on:East")
    south.run("go_on:East")
    assert trio.table.ledger.roster.disputes


def test_a_seat_chats_under_its_own_name(trio):
    twin = trio.newcomer("North", key=trio.players[1].key)
    send(twin, *twin.seat.say("I resign"))
    assert chat(trio.players[2]) == [("East", "I resign", None)]


def test_chat_comes_back_in_its_place_after_a_resume_and_only_once(trio):
    north, east, south = trio.players
    send(east, *east.seat.say("good luck"))
    drawn = trio.table.ledger.rounds.drawn
    trio.play(until=lambda: trio.table.ledger.rounds.drawn > drawn + 1)
    before = [line for line in east.seat.log if isinstance(line, Chat | GameEvent)]
    trio.crash()
    east.kill()
    trio.resume()
    trio.flow()
    assert [line for line in east.seat.log if isinstance(line, Chat | GameEvent)] == before
    assert chat(north) == chat(south) == [("East", "good luck", None)]


def test_others_see_that_a_whisper_passed_and_no_file_holds_its_words(trio):
    north, east, south = trio.players
    watcher = trio.newcomer("South", watching=True, key=south.key)
    send(east, Whisper("South", "attack North"))
    assert chat(east) == chat(south) == [("East", "attack North", "South")]
    assert chat(north) == chat(watcher) == [("East", "", "South")]
    south.kill()
    south.link()
    trio.flow()
    assert chat(south) == [("East", "attack North", "South")]
    trio.play()
    assert not any(b"attack North" in each.disk.getvalue() for each in (trio, *trio.everyone))


@pytest.mark.parametrize("to", ["Nobody", "East"])
def test_a_whisper_to_no_other_player_goes_nowhere(trio, to):
    send(trio.players[1], Whisper(to, "psst"))
    assert (refusals(trio.players[1]), chat(trio.players[0])) == (["whisper_unsent"], [])


def test_a_table_can_forbid_whispers():
    north, east = World("robobellum", whispers=False).start().players
    send(east, Whisper("North", "psst"))
    assert (refusals(east), chat(north)) == (["whispers_off"], [])


@pytest.mark.parametrize("frame", [Whisper("North", "he has a 6"), Point("die:0"), Follow(0)])
def test_a_spectator_can_only_chat(trio, frame):
    watcher = trio.newcomer("Watcher", watching=True)
    send(watcher, frame)
    assert refusals(watcher) == ["spectators_only_chat"]
    assert (chat(trio.players[0]), trio.players[0].seat.conversation.marks) == ([], {})


@pytest.mark.parametrize("speaker", [1, 2])
def test_a_seat_that_the_rules_listen_to_has_no_whispers(speaker, monkeypatch):
    world = World("cosmic", seats=3).start()
    monkeypatch.setattr(type(world.game.sideline), "listens", lambda _, state, seat: seat == 1)
    send(world.players[speaker], Whisper(world.players[3 - speaker].name, "psst"))
    assert refusals(world.players[speaker]) == ["whisper_unsent"]


def test_everyone_sees_where_a_player_points(trio):
    send(trio.players[1], Point("die:0"))
    for player in trio.players:
        assert player.seat.conversation.marks["East"].spot == "die:0"


def test_a_teammate_is_shown_a_prompt_and_suggests_a_legal_move():
    world = World("dalek").start()
    mover, helper = sorted(world.players, key=lambda player: not player.seat.prompts)
    send(helper, Follow(mover.seat.seat))
    seat, prompt = helper.seat.conversation.teammate_prompt
    assert prompt == mover.seat.prompts[0]
    send(helper, Suggest(seat, prompt.id, "no such move"))
    assert (refusals(helper), mover.seat.conversation.suggestions) == (["suggestion_late"], {})
    send(helper, Suggest(seat, prompt.id, prompt.prompt.fallback()))
    assert mover.seat.conversation.suggestions[helper.name].answer == prompt.prompt.fallback()


def test_an_opponents_prompt_is_never_shown(arena):
    send(arena.players[1], Follow(0))
    assert arena.players[1].seat.conversation.teammate_prompt is None


def test_a_guest_cannot_have_the_others_fill_a_template(trio):
    length = len(trio.players[0].seat.log)
    send(trio.players[1], AnnouncePlan("no.such.text", {}))
    assert len(trio.players[0].seat.log) == length
