"""What a replay shows beside the game: take-backs, leaves, votes, new seats and new hosts."""

import pytest

from client.records.replay import Replay
from net.protocol.frames import ClaimSeat
from tests.client.commands.test_replay import lines_of, on_screen
from tests.host.test_audit import hand_over
from tests.host.test_take_back import walk
from tests.world import Player, World


def assert_in_order(text, *parts):
    for part in parts:
        _, found, text = text.partition(part)
        assert found, part


def play_a_little(world):
    entries = len(world.table.ledger) + 3
    return world.play(until=lambda: len(world.table.ledger) >= entries)


@pytest.mark.parametrize("has_ended", [True, False])
def test_a_move_that_was_taken_back_is_marked(has_ended, paravent, tmp_path):
    world = World("incursions").start()
    east = world.players[1]
    walk(east)
    east.run("take_back")
    if has_ended:
        world.abandon()
    out = paravent("replay", east.record(tmp_path), "--plain").out
    assert_in_order(out, "(taken back) East", "East takes back a move.", "1 move was taken back")
    assert ("The game was abandoned.\n" in out) == has_ended


def test_votes_leaves_and_absences_are_steps_of_their_own(paravent, tmp_path):
    world = play_a_little(World("robobellum", 3).start())
    north, east, south = world.players
    south.run("pause")
    north.run("unpause")
    east.quit()
    east.link()
    world.flow()
    east.cut()
    for player in (north, south):
        player.run("stand_in:East")
    world.play()
    east.link()
    east.run("accept_absence")
    path = south.record(tmp_path)
    assert_in_order(
        paravent("replay", path, "--plain").out,
        *("South has paused the game.", "North ends the pause"),
        *("East has quit.", "East is back", "A bot now plays for East", "by North and South"),
        *("East accepts what happened", "Verdict: fair."),
    )

    async def script(screen):
        await screen.press("g", *"has quit", "enter")
        assert "East has quit." in screen.text

    on_screen(Replay(path, "en", whole=False), script)
    assert all(lines_of(Replay(path, "fr"), None))


def test_a_handover_is_shown(paravent, tmp_path):
    world = play_a_little(World("robobellum", 3).start())
    hand_over(world, world.players[1])
    out = paravent("replay", world.players[2].record(tmp_path), "--plain").out
    assert_in_order(out, "East now hosts the table.", "East became the host")


@pytest.mark.parametrize("whole", [True, False])
def test_a_seat_that_changes_hands_has_the_name_of_the_time(whole, tmp_path):
    world = World("arena", dedicated=True)
    world.players[1] = Player(world, "Robby", local=True, bot=True)
    world.start().play(until=lambda: len(world.table.ledger) > 30)
    world.players.pop().cut()
    world.newcomer("Late").send([ClaimSeat(1)])
    world.play(until=lambda: len(world.table.ledger) > 60)
    replay = Replay(world.players[0].record(tmp_path), "en", whole)
    while not replay.is_loaded:
        replay.load_entry()
    before, after = " ".join(lines_of(replay, 0)).split("Late takes the seat of Robby.")
    assert "Robby" in before and "Late" not in before
    assert "Late" in after and "Robby" not in after
    assert replay.seats_by_name == {"North": 0, "Robby": 1, "Late": 1}
