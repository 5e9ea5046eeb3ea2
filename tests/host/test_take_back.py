"""Taking a move back, and changing a sealed choice, at a table."""

import pytest

from client.session.commands import take_back_refusal
from tests.world import World


def walk(player):
    """An Incursions move that draws nothing."""
    branch, roads = next(iter(player.seat.prompts[0].prompt.question.branches.items()))
    player.answer((branch, roads.simplest()))
    player.world.flow()


def views(world):
    return [player.seat.observation.view for player in world.players]


@pytest.fixture
def team():
    return World("incursions", seats=3).start()


def test_moves_come_back_one_by_one_with_new_prompt_ids_and_survive_a_crash(team, tmp_path):
    east = team.players[1]
    seen, ids = [], []
    for _ in range(2):
        seen.append(views(team))
        ids.append(east.seat.prompts[0].id)
        walk(east)
    east.run("take_back")
    assert views(team) == seen.pop()
    team.crash()
    team.resume()
    team.flow()
    east.run("take_back")
    assert views(team) == seen.pop()
    assert east.seat.prompts[0].id > max(ids)
    assert "take_back" not in east.offers()
    assert team.play().players[1].audit(tmp_path).verdict == "fair"


def test_past_another_persons_move_that_person_must_agree(team):
    north, east, south = team.players
    before = views(team)
    walk(east)
    walk(south)
    east.run("take_back")
    assert views(team) != before
    assert take_back_refusal(east.seat).key == "take_back.asked"
    north.run("allow_take_back:East")
    assert views(team) != before
    south.run("allow_take_back:East")
    assert views(team) == before


def test_the_terms_may_ask_for_everyones_consent():
    world = World("incursions", take_backs="agreed").start()
    north, east = world.players
    before = views(world)
    walk(east)
    east.run("take_back")
    assert views(world) != before
    north.run("allow_take_back:East")
    assert views(world) == before


def test_the_terms_may_forbid_it():
    world = World("incursions", take_backs="off").start()
    east = world.players[1]
    walk(east)
    head = world.table.ledger.head
    assert take_back_refusal(east.seat).key == "take_back.off"
    east.send(east.seat.take_back())
    world.flow()
    assert world.table.ledger.head == head


def test_a_roll_is_final_and_the_refusal_says_so(trio):
    south = trio.players[2]
    drawn = trio.table.ledger.rounds.drawn
    south.answer(("reroll", None))
    trio.flow()
    assert trio.table.ledger.rounds.drawn == drawn + 1
    assert take_back_refusal(south.seat).fields == {"key": "take_back.dice"}
    head = trio.table.ledger.head
    south.send(south.seat.take_back())
    trio.flow()
    assert trio.table.ledger.head == head


def test_a_sealed_choice_can_be_changed_until_everyone_has_sealed(arena, tmp_path):
    host, guest = arena.players
    [first_prompt] = guest.seat.prompts
    first, second, *_ = first_prompt.prompt.question.options
    guest.answer(first)
    arena.flow()
    guest.run("take_back")
    assert guest.seat.sealed is None
    assert guest.seat.prompts[0].id > first_prompt.id
    guest.answer(second)
    arena.flow()
    too_late = guest.seat.take_back()
    host.answer(first)
    arena.flow()
    guest.send(too_late)
    arena.flow()
    assert [refused.key for _, refused in guest.seat.refusals] == ["all_sealed"]
    assert arena.table.running.play.match.state.fighters[1].alien == second
    assert arena.play().players[1].audit(tmp_path).verdict == "fair"
