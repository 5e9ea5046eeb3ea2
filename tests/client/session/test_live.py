"""Hosts and guests as their screens see them, in one process, over loopback."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from client import launch
from client.i18n.messages import explain
from client.model import GameEvent, Refusal
from client.options import PlayerOptions, TableOptions
from client.session import start
from client.storage import files
from host.audit import verify
from net.problem import Problem
from rules.core.library import load_game
from tests.client.guest.tables import in_a_loop, until
from tests.client.session.sessions import hosting, joining, offered, ready
from tests.client.terminal import terminal


@in_a_loop
async def test_the_host_arranges_its_lobby():
    async with hosting("robobellum", 4) as host:
        with pytest.raises(Problem, match="removed"):
            async with joining(host) as guest:
                assert (guest.snapshot.phase, guest.snapshot.names) == ("lobby", ["Host", "Guest"])
                assert offered(guest) == []
                host.run("remove:Guest")
                await asyncio.Future()
        host.run("bot")
        host.run("bot")
        host.run("remove:Bot 1")
        async with joining(host, "Friend") as friend:
            host.run("start")
            await until(lambda: friend.snapshot.phase == "playing")
            assert friend.snapshot.names == ["Host", "Friend", "Bot 2"]


@in_a_loop
async def test_a_lobby_that_is_left_leaves_no_files():
    async with hosting("arena", 2) as host:
        assert offered(host) == ["fill", "arrange"]
        assert host.farewell() is None
    assert (files.saves(), files.records()) == ([], [])


@in_a_loop
async def test_a_rematch_keeps_the_people_and_gives_each_a_new_record(tmp_path):
    async with (
        hosting("robobellum", 3, "random", bots=["random"]) as host,
        joining(host, bot="random", record=tmp_path / "evening.record") as guest,
    ):
        await until(lambda: host.verdicts and guest.verdicts)
        guest.run("rematch")
        host.run("rematch")
        await until(lambda: len(host.verdicts) == len(guest.verdicts) == 2)
        assert guest.snapshot.names == ["Host", "Guest", "Bot 1"]
        assert guest.snapshot.fairness.key == "fair.short.fair"
    first, second = (verify(tmp_path / f"{name}.record") for name in ("evening", "evening-2"))
    assert (first.verdict, second.verdict) == ("fair", "fair")
    assert first.ledger.table != second.ledger.table
    assert (len(files.records()), files.saves()) == (4, [])


@in_a_loop
async def test_one_person_holds_several_seats_and_is_shown_the_one_awaited():
    shown = set()
    async with start.play(TableOptions("dalek", 3, held=3), PlayerOptions("Solo")) as session:
        await until(lambda: session.snapshot.phase != "lobby")
        assert session.snapshot.names == ["Solo", "Solo 2", "Solo 3"]
        while not session.verdicts:
            for posed in session.snapshot.prompts[:1]:
                shown.add(session.snapshot.me)
                session.answer(posed.id, posed.prompt.fallback())
            await asyncio.sleep(0)
    assert (shown, *session.verdicts.values()) == ({0, 1, 2}, "fair")


@in_a_loop
async def test_a_guest_goes_back_with_no_invite_and_is_shown_what_it_missed():
    async with hosting("incursions", 2) as host:
        async with joining(host) as guest:
            await ready(host, guest)
            await until(lambda: guest.snapshot.prompts and host.snapshot.prompts)
            assert guest.farewell().key == "bye.rejoin"
            seen = sum(isinstance(line, GameEvent) for line in guest.snapshot.log)
        await until(lambda: "skip:Guest" in offered(host))
        host.run("skip:Guest")
        [record] = [each for each in files.records() if each.rejoinable]
        async with start.rejoin(record.path, PlayerOptions()) as guest:
            missed = guest.snapshot.log[guest.snapshot.missed_from :]
            known = guest.snapshot.log[: guest.snapshot.missed_from]
            assert sum(isinstance(line, GameEvent) for line in known) == seen
            assert missed[0].phrase == ("news.skipped", {"name": "Guest"})


@in_a_loop
async def test_a_bot_waits_for_people_until_it_is_told_to_end_its_turn():
    async with start.play(
        TableOptions("incursions", 2, bots=["strong"]), PlayerOptions("Solo", pace=0)
    ) as solo:
        await until(lambda: "skip:Bot 1" in offered(solo))
        solo.run("skip:Bot 1")
        await until(lambda: solo.snapshot.awaited == [0])
        assert not solo.seat.ledger.roster.disputes


@in_a_loop
async def test_a_move_that_another_has_overtaken_is_refused_in_words():
    async with AsyncExitStack() as stack:
        host = await stack.enter_async_context(hosting("robobellum", 2))
        guest = await stack.enter_async_context(joining(host))
        await ready(host, guest)
        await until(lambda: host.snapshot.prompts or guest.snapshot.prompts)
        mover = host if host.snapshot.prompts else guest
        [posed] = mover.snapshot.prompts
        mover.run("pause")
        await until(lambda: mover.snapshot.held_up)
        mover.answer(posed.id, posed.prompt.fallback())
        await until(lambda: isinstance(mover.snapshot.log[-1], Refusal))
        assert "paused" in explain(mover.snapshot.log[-1].error, "en")
        assert (mover.snapshot.prompts, mover.snapshot.held_up.key) == ([posed], "held.paused")


@in_a_loop
async def test_a_line_of_chat_that_cannot_be_sent_is_not_lost():
    async with hosting("arena", 2) as host:
        host.say("word " * 100)
        assert explain(host.snapshot.log[-1].error, "en").endswith("word word")


@in_a_loop
async def test_a_guest_who_missed_the_end_can_still_fetch_it():
    async with hosting("robobellum", 2, "random") as host:
        async with joining(host) as guest:
            await ready(guest)
            await until(lambda: guest.snapshot.prompts)
        await until(lambda: "stand_in:Guest" in offered(host))
        host.run("stand_in:Guest")
        await until(lambda: host.verdicts)
        assert host.farewell().key == "bye.missed"
    [save] = files.saves()
    async with start.resume(save.path, PlayerOptions(), port=0) as host, joining(host) as guest:
        await until(lambda: guest.verdicts)
        assert list(guest.verdicts.values()) == ["disputed"]
    assert files.saves() == []


@pytest.mark.parametrize("plain", [False, True])
@in_a_loop
async def test_a_view_that_makes_no_sense_is_refused_in_words(plain, monkeypatch):
    monkeypatch.setattr(type(load_game("arena")), "view", lambda *_: {"junk": 1})
    monkeypatch.setattr(launch, "can_fill_screen", lambda: True)
    async with hosting("arena", 2) as host, joining(host) as guest:
        await until(lambda: guest.snapshot.view)
        with pytest.raises(Problem) as raised:
            async with terminal(launch.show(guest, "en", plain)):
                pass
    assert explain(raised.value, "en").startswith("What the host sent can't be shown")


@in_a_loop
async def test_a_table_that_could_not_open_leaves_its_save_free(tmp_path):
    plan = TableOptions("arena", 2, save=tmp_path / "evening.save")
    async with hosting("arena", 2) as other:
        with pytest.raises(Problem, match="port_busy"):
            async with start.host(plan, PlayerOptions("Late"), other.host.settings.network):
                pass
    assert not plan.save.exists()
