"""Games over links that are slow, that stall, and that are cut."""

import asyncio
from random import Random

from client.model import Notice
from host import ledger_writer
from net import limits
from tests.client.guest.tables import hosting, in_a_loop, is_in, joining, playing, until, verdicts
from tests.relay import wire


@in_a_loop
async def test_long_round_trips_and_a_stall_drop_nobody():
    async with (
        hosting(bot="random") as host,
        wire(("127.0.0.1", host.online.port), delay=0.12, jitter=0.06) as link,
        joining(host.snapshot.invite, bot="random", address=link.address) as guest,
    ):
        await until(lambda: len(guest.seat.ledger) > 5)
        await link.stall(3)
        await until(lambda: len(guest.seat.ledger) > 12)
        link.delay = link.jitter = 0
        assert await verdicts(host, guest) == {"fair"}
        assert link.links == 1
        news = [line.phrase.key for line in host.seat.log if isinstance(line, Notice)]
        assert "news.left" not in news


@in_a_loop
async def test_a_slow_catch_up_shows_progress_and_goes_on_where_it_was_cut(monkeypatch):
    monkeypatch.setattr(ledger_writer, "BATCH_BYTES", 2 * limits.KIB)
    monkeypatch.setattr("client.session.start._CATCH_UP_UNSEEN_SECONDS", 0)
    async with hosting() as host, joining(host.snapshot.invite) as guest:
        await playing(host, guest)
        rng = Random(1)
        while len(host.seat.ledger) < 30:
            await asyncio.sleep(0.001)
            for session in (host, guest):
                for prompt in session.seat.prompts[:1]:
                    session.answer(prompt.id, prompt.prompt.question.sample(rng))
        async with (
            wire(("127.0.0.1", host.online.port), rate=16_000) as link,
            joining(host.snapshot.watch_invite, "Late", address=link.address) as late,
        ):
            starts, shown = [], []
            catch_up = host.host.table.writer.catch_up

            def noting(peer, start):
                starts.append(start)
                if len(starts) == 2:
                    link.hang_up()
                catch_up(peer, start)

            def note_progress():
                if (held_up := late.snapshot.held_up) and held_up.key == "held.catching_up":
                    shown.append(held_up.fields["percent"])

            monkeypatch.setattr(host.host.table.writer, "catch_up", noting)
            late.watch(note_progress)
            await until(lambda: is_in(late))
            assert link.links == 2
            assert starts == sorted(starts) and starts[1] > 0
            assert shown == sorted(shown) and len(set(shown)) > 2
