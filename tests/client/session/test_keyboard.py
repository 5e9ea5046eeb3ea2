"""Several people at one keyboard, and what a table's terms let a screen offer."""

import asyncio
from random import Random

import pytest

from client.model import Phrase
from client.options import PlayerOptions, TableOptions
from client.session import keyboard, start
from client.storage import files
from tests.client.guest.tables import in_a_loop, until
from tests.client.session.sessions import hosting, joining, offered, ready


@pytest.fixture(autouse=True)
def no_last_look(monkeypatch):
    monkeypatch.setattr(keyboard, "_LAST_LOOK_SECONDS", 0)


async def play_on(session, curtains):
    """Plays every seat of the keyboard to the end, and notes for whom each curtain fell."""
    rng, reader = Random(0), None
    while not session.verdicts:
        snapshot = session.snapshot
        if snapshot.curtain:
            assert not (snapshot.view or snapshot.prompts or snapshot.log or snapshot.sealed)
            curtains.append(reader := snapshot.curtain)
            session.run("lift_curtain")
        elif "ready" in offered(session):
            session.run("ready")
        elif snapshot.prompts:
            assert reader in (None, snapshot.names[snapshot.me])
            prompt = snapshot.prompts[0]
            session.answer(prompt.id, prompt.prompt.question.sample(rng))
        await asyncio.sleep(0)


@pytest.mark.parametrize(("game", "has_secrets"), [("arena", True), ("robobellum", False)])
@in_a_loop
async def test_a_curtain_falls_between_two_people_only_where_there_are_secrets(game, has_secrets):
    ana, curtains = PlayerOptions("Ana", companions=("Bob",)), []
    async with start.play(TableOptions(game, 2, held=2), ana) as session:
        await play_on(session, curtains)
    assert set(curtains) == ({"Ana", "Bob"} if has_secrets else set())
    assert list(session.verdicts.values()) == ["fair"]
    assert len(files.records()) == 2


@in_a_loop
async def test_two_guests_at_one_keyboard_each_sign_for_their_own_seat():
    async with (
        hosting("robobellum", 3, "random") as host,
        joining(host, "Ana", companions=("Bob",)) as guests,
    ):
        await play_on(guests, [])
        ledger = guests.seat.ledger
    assert list(guests.verdicts.values()) == ["fair"]
    assert ledger.names == ["Host", "Ana", "Bob"]
    assert ledger.rounds.shares_given == {1: ledger.rounds.drawn, 2: ledger.rounds.drawn}


@pytest.mark.parametrize(
    ("game", "hints", "allowed"),
    [("arena", False, False), ("arena", True, True), ("dalek", False, True)],
)
@in_a_loop
async def test_hints_between_opponents_take_the_tables_terms(game, hints, allowed):
    async with hosting(game, 2, hints=hints) as host, joining(host) as guest:
        await ready(host, guest)
        assert host.snapshot.hints_allowed == guest.snapshot.hints_allowed == allowed


@in_a_loop
async def test_a_yes_to_a_question_that_has_changed_does_nothing():
    async with hosting("arena", 2) as host, joining(host) as guest:
        await ready(host, guest)
        [abandon] = [each for each in host.commands() if each.id == "abandon"]
        host.run_as_shown(abandon._replace(confirm=Phrase("sure.skip")))
        assert host.snapshot.log[-1].error.code == "question_changed"
        host.run_as_shown(abandon)
        await until(lambda: guest.snapshot.open_votes)


@in_a_loop
async def test_a_slip_can_be_taken_back_once_the_screen_has_moved_to_the_next_person():
    ana, rng = PlayerOptions("Ana", companions=("Cy",)), Random(0)
    async with start.play(TableOptions("dalek", 2, held=2), ana) as session:
        mover = None
        while not (mover not in (None, session.snapshot.me) and "take_back" in offered(session)):
            await until(lambda: session.snapshot.prompts)
            mover, prompt = session.snapshot.me, session.snapshot.prompts[0]
            session.answer(prompt.id, prompt.prompt.question.sample(rng))
            await until(lambda: session.snapshot.prompts)
        session.run("take_back")
        await until(lambda: session.snapshot.me == mover and session.snapshot.prompts)
        assert session.snapshot.prompts[0].prompt == prompt.prompt
