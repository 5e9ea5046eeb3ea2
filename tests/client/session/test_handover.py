"""Handing over, as the screens see it, in one process."""

import asyncio
import socket
from contextlib import AsyncExitStack
from random import Random

import pytest

from client.model import Chat, Notice, Refusal
from client.options import PlayerOptions
from client.session import start
from client.storage import files
from net import limits
from net.ledger.ledger import Phase
from net.reach.invite_parser import parse_invite
from rules.core.library import game_ids
from tests.client.guest.tables import hosting, in_a_loop, is_in, loopback, playing, until, verdicts


def joining(invite, name="Bob", network=None, **person):
    options = PlayerOptions(name, pace=0, **person)
    return start.join(parse_invite(invite), options, network=network or loopback())


def is_offered(session, command):
    return any(each.id == command for each in session.commands())


async def run(session, command):
    await until(lambda: is_offered(session, command))
    session.run(command)


async def hand_over(host, heir, name="Bob", how="hand_over"):
    await run(host, f"{how}:{name}")
    await run(heir, "accept_hosting")


async def has_moved(host, heir):
    await until(lambda: heir.host and heir.is_ready and not host.host and is_in(host))


async def is_told(session, key):
    def told(line):
        if isinstance(line, Refusal):
            return line.error.code == key
        return isinstance(line, Notice) and line.phrase.key == key

    await until(lambda: any(map(told, session.seat.log)))


async def choose(session):
    await until(lambda: session.snapshot.prompts)
    prompt = session.snapshot.prompts[0]
    session.answer(prompt.id, choice := prompt.prompt.question.options[3])
    return choice


async def abandon(*sessions):
    await until(lambda: all(player.present for player in sessions[0].snapshot.players))
    for session in sessions:
        await run(session, "abandon")


async def play_until(condition, *sessions):
    rng = Random(1)
    while not condition():
        await asyncio.sleep(0.001)
        for session in sessions:
            for prompt in [each for each in session.seat.prompts if not each.is_aside][:1]:
                session.answer(prompt.id, prompt.prompt.question.sample(rng))


@pytest.mark.parametrize("game", game_ids())
@in_a_loop
async def test_any_game_changes_hosts_twice_and_ends_fair(game):
    async with hosting(game, name="Ann") as ann, joining(ann.snapshot.invite) as bob:
        await play_until(lambda: len(bob.seat.ledger) > 4, ann, bob)
        await hand_over(ann, bob)
        await has_moved(ann, bob)
        length = len(bob.seat.ledger)
        await play_until(lambda: len(bob.seat.ledger) > length + 2, ann, bob)
        await hand_over(bob, ann, "Ann")
        await has_moved(bob, ann)
        await play_until(lambda: ann.seat.is_over, ann, bob)
        assert await verdicts(ann, bob) == {"fair"}
        assert len(bob.seat.ledger.hosts) == 3


@in_a_loop
async def test_a_sealed_choice_lasts_through_it_and_so_does_the_chat():
    async with hosting(name="Ann") as ann, joining(ann.snapshot.invite) as bob:
        for session in (ann, bob):
            await run(session, "ready")
        ann.say("one more minute")
        choice = await choose(bob)
        await until(lambda: ann.seat.ledger.phase is Phase.SEALING)
        await hand_over(ann, bob)
        await has_moved(ann, bob)
        await choose(ann)
        await until(lambda: ann.seat.ledger.seals.decisions)
        assert choice.encode() in ann.seat.ledger.seals.choices[1]
        for session in (ann, bob):
            chat = [line.text for line in session.snapshot.log if isinstance(line, Chat)]
            assert chat == ["one more minute"]


@in_a_loop
async def test_it_waits_for_a_sealed_choice_that_would_leave_with_the_host():
    async with hosting(name="Ann") as ann, joining(ann.snapshot.invite) as bob:
        for session in (ann, bob):
            await run(session, "ready")
        await choose(ann)
        await hand_over(ann, bob, how="hand_over_and_go")
        await is_told(ann, "handover.accepted")
        assert ann.host and not is_offered(bob, "accept_hosting")
        await choose(bob)
        await until(lambda: ann.has_handed_over and bob.host)
        assert [player.bot for player in bob.snapshot.players] == [True, False]
        assert not bob.seat.ledger.roster.disputes


@in_a_loop
async def test_an_offer_that_is_withdrawn_frees_the_port_and_can_be_made_again():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        network = loopback(port=taken.getsockname()[1])
        async with (
            hosting(name="Ann") as ann,
            joining(ann.snapshot.invite, network=network) as bob,
        ):
            for session in (ann, bob):
                await run(session, "ready")
            await choose(ann)
            await hand_over(ann, bob, how="hand_over_and_go")
            await is_told(bob, "port_busy")
            taken.close()
            await run(bob, "accept_hosting")
            await is_told(ann, "handover.accepted")
            await run(ann, "keep_hosting")
            await until(lambda: bob.seat.status.heir is None)
            await asyncio.sleep(0)
            socket.create_server(("127.0.0.1", network.port)).close()
            await hand_over(ann, bob)
            await has_moved(ann, bob)
            assert bob.online.port == network.port


@in_a_loop
async def test_the_new_host_deals_a_rematch_which_can_be_joined_and_handed_on():
    async with AsyncExitStack() as stack, AsyncExitStack() as visit:
        ann = await stack.enter_async_context(hosting("robobellum", 3, "Ann"))
        invite = ann.snapshot.invite
        bob = await stack.enter_async_context(joining(invite))
        cy = await visit.enter_async_context(joining(invite, "Cy"))
        await hand_over(ann, bob)
        await has_moved(ann, bob)
        await abandon(bob, ann, cy)
        await verdicts(ann, bob, cy)
        for session in (ann, bob, cy):
            await run(session, "rematch")
        await until(lambda: all(each.seat.pin.deal == 1 for each in (ann, bob, cy)))
        await playing(ann, bob, cy)
        await visit.aclose()
        cy = await stack.enter_async_context(joining(invite, "Cy"))
        await hand_over(bob, cy, "Cy")
        await has_moved(bob, cy)
        await abandon(cy, ann, bob)
        await until(lambda: all(cy.seat.table in each.verdicts for each in (ann, bob, cy)))
        assert {each.verdicts[cy.seat.table] for each in (ann, bob, cy)} == {"unfinished"}


@in_a_loop
async def test_a_host_who_left_a_bot_comes_back_by_the_record_and_takes_the_seat():
    async with AsyncExitStack() as hosted:
        ann = await hosted.enter_async_context(hosting("robobellum", name="Ann"))
        async with joining(ann.snapshot.invite) as bob:
            await hand_over(ann, bob, how="hand_over_and_go")
            await until(lambda: ann.has_handed_over)
            await hosted.aclose()
            [record] = [each for each in files.records() if each.seat == 0 and each.rejoinable]
            async with start.rejoin(record.path, PlayerOptions(bot="random", pace=0)) as ann:
                await until(lambda: bob.seat.ledger.roster.guests == (0,))
                await run(bob, "stand_in:Bob")
                assert await verdicts(ann, bob) == {"fair"}


@in_a_loop
async def test_a_table_changes_hosts_only_so_often(monkeypatch):
    monkeypatch.setattr(limits, "HANDOVERS", 1)
    async with hosting(name="Ann") as ann, joining(ann.snapshot.invite) as bob:
        await hand_over(ann, bob)
        await has_moved(ann, bob)
        await hand_over(bob, ann, "Ann")
        await is_told(bob, "handovers_spent")
        assert len(bob.seat.ledger.hosts) == 2


@in_a_loop
async def test_it_is_refused_if_the_guests_could_not_follow():
    async with hosting(name="Ann") as ann, joining(ann.snapshot.invite) as bob:
        ann.online._server.routes_used.add("tunnel")
        await hand_over(ann, bob)
        for session in (ann, bob):
            await is_told(session, "successor_unreachable")
        assert len(ann.seat.ledger.hosts) == 1


@in_a_loop
async def test_a_shared_keyboard_is_told_why_it_cannot_host():
    async with (
        hosting("robobellum", 3, "Ann") as ann,
        joining(ann.snapshot.invite, companions=("Cy",)) as both,
    ):
        await run(ann, "hand_over:Cy")
        await is_told(both, "handover.shared_keyboard")
        assert not is_offered(both, "accept_hosting")
