"""Rules that need a real table or screen to show: seats that change hands, clocks, and passing."""

import asyncio
from unittest.mock import patch

from client.tui.table import show_table
from net.protocol.frames import ClaimSeat
from rules.cosmic.game import GAME, Cosmic
from rules.cosmic.model.places import PLANETS
from tests.client.engine_session import EngineSession
from tests.client.terminal import terminal
from tests.rules.cosmic.table import BLUE, GREEN, PEACE, RED, Table
from tests.world import World


def arranged(**scene):
    """While it lasts, every game starts as this scene does."""
    start = Cosmic.start

    def start_scene(game, setup):
        with patch.object(Cosmic, "start", start):
            state = Table(setup.seats, bots=setup.bots, **scene).state
        state.happenings.clear()
        state.phase = "turn"
        return state

    return patch.object(Cosmic, "start", start_scene)


def state_of(world):
    return world.table.running.play.match.state


def asked(player):
    return next((each.prompt.question.key for each in player.seat.prompts if not each.is_aside), "")


def test_a_latecomer_is_a_person_to_the_rules_through_a_take_back_a_crash_and_the_audit(tmp_path):
    world = World("cosmic", seats=3)
    north, east, bot = world.players
    bot.local = bot.bot = True
    near_a_win = {seat: [*PLANETS[(seat + 1) % 3][1:]] * 3 for seat in range(3)}
    with arranged(on={"yesno": (RED, 1)}, bases=near_a_win):
        world.start()
        assert (state_of(world).bots, bot.seat.prompts[1:]) == ({GREEN}, [])
        late = world.players[GREEN] = world.newcomer("Late")
        world.others.remove(late)
        late.send([ClaimSeat(GREEN)])
        world.play(until=lambda: "take_back" in north.offers())
        north.run("take_back")
        assert state_of(world).bots == set()
        assert "call_out_aloud" in late.seat.prompts[-1].prompt.question.branches
        world.crash()
        world.resume()
        world.flow()
        assert state_of(world).bots == set()
        world.play()
        reports = [player.audit(tmp_path) for player in (east, late)]
    assert [each.verdict for each in reports] == ["fair", "fair"]


def test_a_stand_in_is_no_bot_to_the_rules():
    world = World("cosmic", seats=3).start()
    world.players[BLUE].vote("stand_in", BLUE)
    duel = state_of(world).duel.number
    world.play(until=lambda: state_of(world).duel.number > duel)
    assert world.table.ledger.holders[BLUE].is_played_by_bot and not state_of(world).bots


def test_a_blindfolded_seat_that_goes_to_a_bot_is_played_as_a_bots():
    t = Table(moons=["caeca"]).land("caeca")
    GAME.set_bots(t.state, frozenset([RED]))
    t.rig(cards=[3])
    assert t.view(RED)["senses"] == "table"
    assert t.again().until("launch").match.prompted() == (t.state.right_of(RED),)


def test_a_minute_that_is_granted_runs_on_every_seats_clock():
    world = World("cosmic", seats=2, options={"moons": "none"})
    with arranged(hands={RED: [PEACE], BLUE: [PEACE]}):
        north, east = world.start().players
    world.play(until=lambda: asked(north) == "deal")
    world.wait(55)
    for player in (north, east):
        player.answer(("more_time", None))
        world.flow()
    world.wait(59)
    assert asked(north) == "deal"
    world.wait(2)
    assert state_of(world).duel.result == "no_deal"


def test_a_lone_healer_who_keeps_passing_is_stopped_when_there_are_pawns_to_heal():
    hands = {RED: [8, "edict:finder"], BLUE: [20], GREEN: [4]}

    def send_blue_to_green(g):
        g.turn, g.discs = BLUE, [GREEN] * 3

    with arranged(powers={RED: "healer"}, hands=hands, prepare=send_blue_to_green):
        session = EngineSession("cosmic", seats=3, seed=2)

    async def play():
        async with terminal(show_table(session, "en"), 80, 24) as screen:
            await screen.wait_for("keep passing")
            await screen.press("down", "enter")
            await screen.wait_for("[ ] Healer")

    asyncio.run(play())
    assert session.answers == [(), ()]
